"""CudaPathfinder's CMake package and its `cuda-pathfinder` program."""

import os
import subprocess
import sys
from pathlib import Path

_PREFIX = Path(__file__).parent


def cmake_dir() -> Path:
    """The value for CudaPathfinder_DIR."""
    return _PREFIX / "lib" / "cmake" / "CudaPathfinder"


def main() -> int:
    """Runs the program with this process's arguments, and returns its exit status."""
    program = _PREFIX / "bin" / ("cuda-pathfinder.exe" if os.name == "nt" else "cuda-pathfinder")
    return subprocess.call([str(program), *sys.argv[1:]])
