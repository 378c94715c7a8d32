# SPDX-License-Identifier: Apache-2.0
"""The command line."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        # Imported here, so that Ctrl-C while the commands load is as quiet as it is later.
        from pqgates.cli.app import run

        return run(arguments)
    except KeyboardInterrupt:
        return 130
