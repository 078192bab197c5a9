#!/usr/bin/env python3
"""benchmark_projects.py <installed copy> [<rounds> [<cmake>]]

Measures large projects with us and with FindCUDAToolkit, and prints its table in docs/evidence.md.
It needs a toolkit in /usr/local/cuda, Ninja and GNU time.

The build check runs inside the build, so the build is counted on both sides. The sources are nearly empty, which makes
the check's share larger than in any real project.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SOURCE = "#include <nvrtc.h>\nint NAME(void) { int major, minor; return nvrtcVersion(&major, &minor); }\n"


@dataclass(frozen=True)
class Finder:
    command: str
    target: str


OURS = Finder("find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc)", "CudaPathfinder::nvrtc")
PEER = Finder("find_package(CUDAToolkit REQUIRED)", "CUDA::nvrtc")


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def write_flat(root: Path, finder: Finder, count: int) -> str:
    """Programs, ten to a directory. Returns the rest of the top CMakeLists.txt."""
    for directory in range(count // 10):
        names = [f"program{directory * 10 + index}" for index in range(10)]
        lines = [f"add_executable({name} ../main.c)\ntarget_link_libraries({name} {finder.target})" for name in names]
        (root / f"d{directory}").mkdir()
        (root / f"d{directory}/CMakeLists.txt").write_text("\n".join(lines))
    return "\n".join(f"add_subdirectory(d{directory})" for directory in range(count // 10))


def write_deep(_: Path, finder: Finder, count: int) -> str:
    """Static libraries that each link the two before them, and one program on top."""
    lines = []
    for index in range(count):
        below = [f"library{other}" for other in (index - 1, index - 2) if other >= 0] or [finder.target]
        lines.append(f"add_library(library{index} STATIC library.c)")
        lines.append(f"target_link_libraries(library{index} PUBLIC {' '.join(below)})")
    lines.append(f"add_executable(program0 main.c)\ntarget_link_libraries(program0 library{count - 1})")
    return "\n".join(lines)


def measure(*command: str | Path) -> Usage:
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["time", "-o", report.name, "-f", "%e %M", *command], check=True, stdout=subprocess.DEVNULL)
        seconds, kilobytes = report.read().split()
    return Usage(float(seconds), int(kilobytes) / 1024)


def cell(ours: float, peer: float, digits: int = 1) -> str:
    return f"{ours:.{digits}f} / {peer:.{digits}f} = {ours / peer:.2f}"


def row(write: Callable[[Path, Finder, int], str], count: int, prefix: Path, rounds: int, cmake: str) -> list[str]:
    with tempfile.TemporaryDirectory() as work:
        roots = {OURS: Path(work, "ours"), PEER: Path(work, "peer")}
        for finder, root in roots.items():
            root.mkdir()
            (root / "main.c").write_text(SOURCE.replace("NAME", "main"))
            (root / "library.c").write_text(SOURCE.replace("NAME", "version"))
            top = f"cmake_minimum_required(VERSION 3.24)\nproject(p C)\n{finder.command}\n"
            (root / "CMakeLists.txt").write_text(top + write(root, finder, count))

        def configure_anew(root: Path) -> Usage:
            shutil.rmtree(root / "build", ignore_errors=True)
            return measure(cmake, "-S", root, "-B", root / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")

        # CMake uses one core, so the two run side by side, and a slow minute of the machine hits both.
        configures: dict[Finder, list[Usage]] = {OURS: [], PEER: []}
        with ThreadPoolExecutor(len(roots)) as pool:
            for _ in range(rounds):
                for finder, usage in zip(roots, pool.map(configure_anew, roots.values()), strict=True):
                    configures[finder].append(usage)
        configure = {finder: statistics.median(usage.seconds for usage in configures[finder]) for finder in roots}
        memory = {finder: configures[finder][0].megabytes for finder in roots}

        # The two builds take turns in small steps, for the same reason.
        total = dict(configure)
        kind = "program" if write is write_flat else "library"
        steps = [[f"{kind}{index}" for index in range(start, start + 250)] for start in range(0, count, 250)]
        for targets in [*steps, ["all"]]:
            for finder, root in roots.items():
                total[finder] += measure("ninja", "-C", root / "build", *targets).seconds
    return [
        cell(configure[OURS], configure[PEER], 2),
        cell(total[OURS], total[PEER]),
        cell(memory[OURS], memory[PEER], 0),
    ]


def main(prefix: str, rounds: str = "3", cmake: str = "cmake") -> None:
    print(
        "| Project | Configure and generate (s) | The same, and the whole build with the check (s) | CMake's peak memory (MB) |"
    )
    print("|---|---|---|---|")
    for name, write, count in [
        ("500 programs", write_flat, 500),
        ("2,000 deeply linked libraries", write_deep, 2000),
        ("5,000 programs", write_flat, 5000),
    ]:
        print("|", " | ".join([name, *row(write, count, Path(prefix).resolve(), int(rounds), cmake)]), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
