#!/usr/bin/env python3
"""benchmark_guard.py <installed copy> [<rounds>]

Measures the guard's time and size, beside the same program without one. docs/evidence.md has the result.
It needs the packages of the tests, and Ninja.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = """cmake_minimum_required(VERSION 3.24)
project(p LANGUAGES C)
find_package(CudaPathfinder REQUIRED COMPONENTS ${NAMES})
list(TRANSFORM NAMES PREPEND CudaPathfinder::)
add_executable(app main.c)
target_link_libraries(app PRIVATE -Wl,--no-as-needed ${NAMES})
add_library(shared SHARED main.c)
target_link_libraries(shared PRIVATE -Wl,--no-as-needed ${NAMES})
"""
# The guard's constructor has the priority 101.
MAIN = """#include <stdio.h>
#include <time.h>
static struct timespec start, end;
__attribute__((constructor(100))) static void before(void) { clock_gettime(CLOCK_MONOTONIC, &start); }
int main(void) {
  clock_gettime(CLOCK_MONOTONIC, &end);
  printf("%f", (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6);
}
"""


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def put_wheels(source: Path, site: Path) -> None:
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(next(source.glob("lib/python3*/site-packages")), site, copy_function=os.link)


def build(prefix: Path, work: Path, names: str, mode: str) -> Path:
    directory = work / f"{len(names)}-{mode}"
    options = [f"-DNAMES={names}", f"-DCudaPathfinder_RPATH={mode}", f"-DCUDAToolkit_ROOT={work}/site-packages"]
    run("cmake", "-G", "Ninja", "-S", work, "-B", directory, f"-DCMAKE_PREFIX_PATH={prefix}", *options)
    run("cmake", "--build", directory)
    return directory / "app"


def whole_run(program: Path) -> float:
    start = time.perf_counter()
    run(program)
    return (time.perf_counter() - start) * 1000


def loaded_size(program: Path) -> int:
    return sum(map(int, run("size", program).splitlines()[1].split()[:2]))


def main(prefix: str, rounds: str = "101") -> None:
    output = subprocess.run(["cmake", "-P", CHECKOUT / "tests/packages/cache.cmake"], capture_output=True, check=True)
    cache = Path(os.fsdecode(output.stderr).strip())
    print("| Libraries | Whole run (ms) | Guard (ms) | After an upgrade (ms) | Bytes, program | Bytes, library |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=cache) as directory:
        work = Path(directory)
        (work / "CMakeLists.txt").write_text(PROJECT)
        (work / "main.c").write_text(MAIN)
        for names in ("cudart", "cudart;cupti;nvrtc"):
            put_wheels(cache / "wheels13", work / "site-packages")
            guarded, plain = (build(Path(prefix).resolve(), work, names, mode) for mode in ("PIN", "BUILD"))
            times = [statistics.median(whole_run(guarded) for _ in range(int(rounds)))]
            for wheels in ("wheels13", "compiler13_5"):
                put_wheels(cache / wheels, work / "site-packages")
                times.append(statistics.median(float(run(guarded)) for _ in range(int(rounds))))
            cells = [names.replace(";", ", "), *(f"{each:.2f}" for each in times)]
            for name in ("app", "libshared.so"):
                cells.append(f"{loaded_size(guarded.with_name(name)) - loaded_size(plain.with_name(name)):,}")
            print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
