# SPDX-License-Identifier: Apache-2.0
"""NIST's ACVP tests, answered by the cores."""
