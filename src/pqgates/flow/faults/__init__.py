# SPDX-License-Identifier: Apache-2.0
"""Flips one register bit in one cycle of an operation, many times over. See docs/guides/leakage.md."""

from pqgates.flow.faults.campaign import ALL, CLASSES, CriticalRun, Outcome, run_campaigns

__all__ = ["ALL", "CLASSES", "CriticalRun", "Outcome", "run_campaigns"]
