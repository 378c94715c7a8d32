# SPDX-License-Identifier: Apache-2.0
"""Writes a design as a folder that stands alone."""

from pqgates.flow.export.folder import Export, export

__all__ = ["Export", "export"]
