# SPDX-License-Identifier: Apache-2.0
"""Rainbow as submitted to round 1 of NIST's process. It is broken."""
