# SPDX-License-Identifier: Apache-2.0
"""What pqgates reports. Each error carries the command line's exit status; none ever quotes a secret."""


class PqgatesError(Exception):
    """Base of every error that has a one-line explanation for the user."""

    exit_status = 2


class OperationFailed(PqgatesError):
    """The input was read, and the operation has no result for it: a failed decryption, an unsolvable system."""

    exit_status = 1


class InputError(PqgatesError, ValueError):
    """Bad usage or bad input."""


class BadKey(InputError):
    """A key of the wrong size, or one that the scheme refuses."""


class Unsupported(InputError):
    """The design does not offer this operation."""


class ToolError(PqgatesError):
    """A tool is missing or failed."""

    exit_status = 3


class SimulationError(ToolError):
    """The RTL broke one of its own assertions or the stream protocol, or ran past its cycle bound."""


class BrokenSchemeWarning(UserWarning):
    """A scheme that is known to be broken was used."""


class WeakPrehashWarning(UserWarning):
    """A message's digest resists collisions less than the parameter set resists forgery."""
