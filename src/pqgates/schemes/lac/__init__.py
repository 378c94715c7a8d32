# SPDX-License-Identifier: Apache-2.0
"""LAC key encapsulation, version 3a."""
