"""`python -m pqgates`."""

import sys

from pqgates.cli import main

sys.exit(main())
