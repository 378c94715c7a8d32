# SPDX-License-Identifier: Apache-2.0
"""LEDAkem and LEDApkc, as submitted to the first round of NIST's process. The scheme is broken."""
