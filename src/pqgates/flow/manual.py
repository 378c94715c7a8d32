# SPDX-License-Identifier: Apache-2.0
"""Where the manual describes a design."""

from pqgates.design import Design
from pqgates.schemes import designs


def page_of(design: Design) -> str:
    """Its page's path within docs/. A kernel that only one scheme uses shares that core's page."""
    if design.files:
        return f"guides/{design.page}.md"
    has_core = any(other.kind == "core" and other.page == design.page for other in designs())
    return f"{'cores' if has_core else 'kernels'}/{design.page}.md"
