# SPDX-License-Identifier: Apache-2.0
"""Released names of what is now in `gf_solver` and `mq`."""
