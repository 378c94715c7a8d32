# SPDX-License-Identifier: Apache-2.0
"""`python -m pqgates`."""

import sys

from pqgates.cli import main

sys.exit(main())
