#!/usr/bin/env python3
"""benchmark_wrappers.py <installed copy> [<rounds>]

Measures what the wrappers of `run` add to commands that have nothing to do with CUDA, beside what the launcher of a
CMake build adds to the same ones, for docs/evidence.md. It needs the packages of the tests, and
Ninja.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = "cmake_minimum_required(VERSION 3.24)\nproject(p C)\nadd_executable(app main.c)\n"


def output_of(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def milliseconds(command: str, environment: dict[str, str], cwd: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, shell=True, env=environment, cwd=cwd, check=True)
    return (time.perf_counter() - start) * 1000


def main(prefix: str, rounds: str = "200") -> None:
    cache = subprocess.run(["cmake", "-P", CHECKOUT / "tests/packages/cache.cmake"], capture_output=True, check=True)
    os.environ["VIRTUAL_ENV"] = os.fsdecode(cache.stderr).strip() + "/compiler13_5"
    run: list[str | Path] = [Path(prefix).resolve() / "bin/cuda-pathfinder", "run", "--"]
    print("| Command | Alone (ms) | The launcher adds | A wrapper adds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        os.environ["CUDA_PATHFINDER_CACHE_DIR"] = str(root / "cache")
        (root / "main.c").write_text("#include <stdio.h>\nint main(void) { return puts(__FILE__) < 0; }\n")
        (root / "CMakeLists.txt").write_text(PROJECT)
        output_of(*run, "cmake", "-GNinja", "-B", "build", cwd=root)
        build = root / "build"
        output_of("ninja", cwd=build)
        entries = output_of(*run, "env", "-0", cwd=root).split("\0")[:-1]
        below_run = dict(entry.split("=", 1) for entry in entries)
        commands = output_of("ninja", "-t", "commands", cwd=build).splitlines()
        for title, launched in zip(["compile", "link"], commands, strict=True):
            plain = "cc " + launched.split(" -- ")[1].split(" ", 1)[1]
            ways = [(plain, dict(os.environ)), (launched, dict(os.environ)), (plain, below_run)]
            samples = [[milliseconds(*way, build) for way in ways] for _ in range(int(rounds))]
            alone, with_launcher, with_wrapper = (statistics.median(each) for each in zip(*samples, strict=True))
            print(f"| {title} | {alone:.1f} | {with_launcher - alone:.1f} | {with_wrapper - alone:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
