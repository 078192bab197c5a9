#!/usr/bin/env python3
"""benchmark_language.py <installed copy> <another installed copy> [<rounds>]

Measures the first and a later configure of examples/kernel under the drop-in of each copy, in turns, for
docs/evidence.md. It uses the active environment, and needs Ninja.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples/kernel"


def milliseconds_to_configure(prefix: Path, build: Path) -> float:
    drop_in = prefix / "lib/cmake/CudaPathfinder/CudaPathfinderDropIn.cmake"
    command = ["cmake", "-GNinja", f"-S{EXAMPLE}", f"-B{build}", f"-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={drop_in}"]
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    prefixes = [Path(argument).resolve() for argument in sys.argv[1:3]]
    rounds = int(sys.argv[3]) if len(sys.argv) == 4 else 21
    times: dict[tuple[str, Path], list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        build = Path(scratch) / "build"
        for _ in range(rounds):
            for prefix in prefixes:
                for kind in ["first"] + 5 * ["later"]:
                    times.setdefault((kind, prefix), []).append(milliseconds_to_configure(prefix, build))
                shutil.rmtree(build)
    print("| Configure | This copy (ms) | The other (ms) | Difference |\n|---|---|---|---|")
    for kind in ("first", "later"):
        this, other = (statistics.median(times[kind, prefix]) for prefix in prefixes)
        print(f"| {kind} | {this:.0f} | {other:.0f} | {this / other - 1:+.1%} |")


if __name__ == "__main__":
    main()
