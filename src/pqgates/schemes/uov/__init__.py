# SPDX-License-Identifier: Apache-2.0
"""UOV (Unbalanced Oil and Vinegar), a candidate among NIST's additional signatures."""
