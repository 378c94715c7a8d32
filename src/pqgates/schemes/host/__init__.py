# SPDX-License-Identifier: Apache-2.0
"""The parts from which the host side of a core is made."""
