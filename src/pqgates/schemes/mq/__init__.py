# SPDX-License-Identifier: Apache-2.0
"""The quadratic forms that Rainbow and UOV share."""
