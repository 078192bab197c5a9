"""Makes `python -m cuda_pathfinder_cmake` run the program."""

import sys

from cuda_pathfinder_cmake import main

sys.exit(main())
