#!/usr/bin/env python3
"""benchmark_fetch.py <installed copy> [<rounds>]

Measures a cold fetch of the compiler beside one call of the same installer, and the way from no CUDA to a built
examples/kernel beside micromamba. docs/evidence.md has the result.
It needs the packages of the tests, micromamba, and access to PyPI and conda-forge.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmark import CHECKOUT, run

RELEASE = "13.2"
Way = Callable[[Path], None]


class FetchBench:
    def __init__(self, prefix: Path, work: Path) -> None:
        self.helper = prefix / "bin/cuda-pathfinder"
        self.drop_in = prefix / "lib/cmake/CudaPathfinder/CudaPathfinderDropIn.cmake"
        self.work = work
        self.tools = Path(run("cmake", "-P", CHECKOUT / "tests/packages/cache.cmake").strip()) / "tools/bin"
        self.micromamba = shutil.which("micromamba") or sys.exit("micromamba is not on PATH")
        os.environ["PATH"] = f"{self.tools}:/usr/bin:/bin"
        for name in ("PIP_FIND_LINKS", "CUDA_HOME", "CUDA_PATH", "LD_LIBRARY_PATH"):
            os.environ.pop(name, None)

        self.wheels = work / "wheels.txt"
        lock = ("lock", "cudart", "--require-cuda", RELEASE, "--lock-file", work / "cuda.lock")
        run(self.helper, *lock, env={"CUDA_PATHFINDER_CACHE_DIR": str(work / "cache")})
        lines = (work / "cuda.lock").read_text().splitlines()
        self.wheels.write_text("\n".join(line.split()[0] for line in lines if "==" in line))
        run("pip", "download", "--no-deps", "--dest", work / "wheelhouse", "-r", self.wheels)

    def median_seconds(self, ways: list[Way], rounds: int) -> list[float]:
        """Each way gets an empty directory for its caches and results. They take turns."""
        times: list[list[float]] = [[] for _ in ways]
        for _ in range(rounds):
            for way, its_times in zip(ways, times, strict=True):
                with tempfile.TemporaryDirectory(dir=self.work) as directory:
                    os.sync()
                    start = time.perf_counter()
                    way(Path(directory))
                    its_times.append(time.perf_counter() - start)
        return [statistics.median(its_times) for its_times in times]

    def fetch_row(self, installer: str, index: str, rounds: int) -> str:
        wheelhouse = str(self.work / "wheelhouse")
        local = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": wheelhouse, "UV_OFFLINE": "1", "UV_FIND_LINKS": wheelhouse}
        env = {"CUDA_PATHFINDER_INSTALLER": installer} | (local if index == "a directory" else {})

        def ours(directory: Path) -> None:
            options = ("--fetch", "--sources", "fetched", "--require-cuda", RELEASE)
            cache = {"CUDA_PATHFINDER_CACHE_DIR": str(directory / "cache")}
            run(self.helper, "toolkit", directory / "toolkit", *options, env=env | cache)

        def peer(directory: Path) -> None:
            command = ("uv", "pip") if installer == "uv" else ("pip",)
            places = ("--cache-dir", directory / "cache", "--target", directory / "site")
            run(*command, "install", "--no-deps", *places, "-r", self.wheels, env=env)

        mine, its = self.median_seconds([ours, peer], rounds)
        return f"| {installer} | {index} | {mine:.2f} | {its:.2f} | {mine / its:.2f} |"

    def kernel_row(self, rounds: int) -> str:
        def build(directory: Path, env: dict[str, str], *options: str) -> None:
            run(
                "cmake", "-G", "Ninja", "-S", CHECKOUT / "examples/kernel", "-B", directory / "build", *options, env=env
            )
            run("cmake", "--build", directory / "build", env=env)
            if f"nvcc {RELEASE}," not in run(directory / "build/kernel", check=False):
                sys.exit(f"the kernel was not built with nvcc {RELEASE}")

        def ours(directory: Path) -> None:
            env = {"CUDA_PATHFINDER_INSTALLER": "uv", "CUDA_PATHFINDER_CACHE_DIR": str(directory / "cache")}
            settings = ("FETCH=ON", "SOURCES=fetched", f"REQUIRE_CUDA={RELEASE}")
            options = [f"-DCudaPathfinder_{setting}" for setting in settings]
            build(directory, env, f"-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES={self.drop_in}", *options)

        def peer(directory: Path) -> None:
            prefix = directory / "env"
            env = {
                "HOME": str(directory),
                "MAMBA_ROOT_PREFIX": str(directory),
                "CONDA_PKGS_DIRS": str(directory / "pkgs"),
            }
            packages = ("-c", "conda-forge", "cuda-nvcc", f"cuda-version={RELEASE}")
            run(self.micromamba, "create", "--yes", "--prefix", prefix, *packages, env=env)
            build(directory, {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "CONDA_PREFIX": str(prefix)})

        mine, its = self.median_seconds([ours, peer], rounds)
        return f"| {mine:.1f} | {its:.1f} | {mine / its:.2f} |"


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    rounds = int(sys.argv[2]) if len(sys.argv) == 3 else 7
    with tempfile.TemporaryDirectory() as work:
        bench = FetchBench(Path(sys.argv[1]).resolve(), Path(work))
        print("| Installer | Index | Our fetch (s) | One install (s) | Ratio |\n|---|---|--:|--:|--:|")
        for installer in ("uv", "pip"):
            for index in ("a directory", "PyPI"):
                print(bench.fetch_row(installer, index, rounds), flush=True)
        print("\n| The drop-in with uv (s) | micromamba and plain CMake (s) | Ratio |\n|--:|--:|--:|")
        print(bench.kernel_row(rounds))


if __name__ == "__main__":
    main()
