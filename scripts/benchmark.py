#!/usr/bin/env python3
"""benchmark.py <installed copy> [<rounds>]

Measures us and the peers, interleaved in one run, and prints its table in docs/evidence.md.
It needs the packages of the tests, a toolkit in /usr/local/cuda, and GNU time.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
FIND = "find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc profiler)"
THREE = ["cupti", "nvrtc", "profiler"]
ORACLE = (
    "import cuda.pathfinder as p\\n[p.load_nvidia_dynamic_lib(n) for n in ('cupti', 'nvrtc')]\\n"
    "p.find_nvidia_header_directory('profiler')"
)
# It makes the deferred calls itself. If it waited for them, our last step would wait for it in turn.
PRINT_TIME = """function(print_time)
  cmake_language(DEFER GET_CALL_IDS deferred_calls)
  foreach(id IN LISTS deferred_calls)
    cmake_language(DEFER GET_CALL ${id} call)
    cmake_language(DEFER CANCEL_CALL ${id})
    list(POP_FRONT call command)
    cmake_language(CALL ${command} ${call})
  endforeach()
  string(TIMESTAMP end "%s%f")
  math(EXPR took "${end} - ${start}")
  message(STATUS "took ${took}")
endfunction()"""
Measure = Callable[[], float]


def run(*command: str | Path, env: dict[str, str] | None = None, check: bool = True) -> str:
    child = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, check=False)
    if check and child.returncode != 0:
        sys.exit(f"{command} failed:\n{child.stdout}{child.stderr}")
    return child.stdout + child.stderr


def number_after(label: str, text: str) -> float:
    found = re.search(label + r"\s*([0-9.]+)", text)
    if found is None:
        sys.exit(f"no {label} in:\n{text}")
    return float(found[1])


def wall_time(*command: str | Path, env: dict[str, str] | None = None) -> Measure:
    def measure() -> float:
        start = time.perf_counter()
        run(*command, env=env)
        return (time.perf_counter() - start) * 1000

    return measure


class Bench:
    def __init__(self, prefix: Path, work: Path) -> None:
        self.prefix = prefix
        self.work = work
        self.helper = prefix / "bin/cuda-pathfinder"
        self.cache = Path(run("cmake", "-P", CHECKOUT / "tests/packages/cache.cmake").strip())
        self.venv = {"VIRTUAL_ENV": str(self.cache / "wheels13")}

    def project(self, code: str, before: str = "") -> tuple[str | Path, ...]:
        """The command that configures a C project which times `code`, with all that it defers."""
        source = Path(tempfile.mkdtemp(dir=self.work))
        (source / "main.c").write_text("int main(void) { return 0; }\n")
        (source / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.24)\nproject(p LANGUAGES C)\nadd_executable(p main.c)\n{before}\n"
            f'{PRINT_TIME}\nstring(TIMESTAMP start "%s%f")\n{code}\nprint_time()\n'
        )
        package = self.prefix / "lib/cmake/CudaPathfinder"
        return ("cmake", "-G", "Ninja", "-S", source, "-B", source / "build", f"-DCudaPathfinder_DIR={package}")

    def second_configure(self, code: str, env: dict[str, str], *options: str, before: str = "") -> Measure:
        command = (*self.project(code, before), *options)
        run(*command, env=env)
        return lambda: number_after("took", run(*command, env=env)) / 1000

    def crowded(self, count: int) -> Measure:
        """A venv and a conda environment with `count` packages each, and a fifteenth as many library directories."""
        root = self.work / f"crowded{count}"
        site = root / "lib/python3.12/site-packages"
        wheels = next((self.cache / "wheels13").glob("lib/python*/site-packages"))
        shutil.copytree(wheels, site, copy_function=os.link)
        shutil.copytree(self.cache / "conda13", root / "conda", copy_function=os.link, symlinks=True)
        (root / "pyvenv.cfg").write_text("version = 3.12\n")
        for index in range(count):
            (site / f"package{index}-1.0.dist-info").mkdir()
            (root / f"conda/conda-meta/package{index}-1.0-0.json").touch()
        path = [str(site / f"package{index}-1.0.dist-info") for index in range(count // 15)]
        env = {"VIRTUAL_ENV": str(root), "CONDA_PREFIX": str(root / "conda"), "LD_LIBRARY_PATH": ":".join(path)}
        return wall_time(self.helper, "find", *THREE, "--optional=cutensor,nvml", env=env)

    def shim(self) -> dict[str, str]:
        shim = self.work / "shims/python3"
        shim.parent.mkdir()
        shim.write_text(f'#!/bin/sh\nexec "{self.cache}/wheels13/bin/python" "$@"\n')
        shim.chmod(0o755)
        return {"PATH": f"{shim.parent}:{os.environ['PATH']}"}

    def fetching(self) -> dict[str, str]:
        """The variables with which the venv's wheels are fetched from the tests' packages."""
        return {
            "CudaPathfinder_FETCH": "ON",
            "CUDA_PATHFINDER_CACHE_DIR": str(self.work / "cache"),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"{self.cache}/wheelhouse {self.cache}/wheelhouse_fetch",
            "VIRTUAL_ENV": str(self.cache / "tools"),
        }

    def loader(self) -> Measure:
        build = self.work / "loader"
        source = CHECKOUT / "tests/consumer/projects/loader"
        options = (f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_BUILD_TYPE=Release")
        run("cmake", "-G", "Ninja", "-S", source, "-B", build, *options, env=self.venv)
        run("cmake", "--build", build, "--target", "calls")
        return lambda: number_after("time cupti:", run(build / "calls", "time", "cupti", env=self.venv))

    def loader_cost(self) -> dict[str, Measure]:
        """What the loader adds to a Release build: the processor time to compile it, and a program's size."""
        source = self.work / "cost"
        source.mkdir()
        (source / "without.c").write_text("int main(void) { return 0; }\n")
        (source / "with.c").write_text(
            '#include <cuda_pathfinder/cuda_pathfinder.h>\nint main(void) { return !cuda_pathfinder_dlopen("cupti"); }\n'
        )
        (source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.24)\nproject(p LANGUAGES C CXX)\n"
            "find_package(CudaPathfinder REQUIRED COMPONENTS loader cupti_headers)\n"
            "add_executable(without without.c)\nadd_executable(with with.c)\n"
            "target_link_libraries(with PRIVATE CudaPathfinder::loader)\n"
        )
        build = source / "build"
        options = (f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_BUILD_TYPE=Release")
        run("cmake", "-G", "Ninja", "-S", source, "-B", build, *options, env=self.venv)

        def processor_time() -> float:
            output = run("time", "-f", "user %U system %S", "cmake", "--build", build, "--clean-first", env=self.venv)
            return number_after("user ", output) + number_after("system ", output)

        def size() -> float:
            return ((build / "with").stat().st_size - (build / "without").stat().st_size) / 1000

        return {
            "processor time to build the loader (s)": processor_time,
            "what it adds to a program, unstripped (kB)": size,
        }

    def measures(self) -> dict[str, Measure]:
        oracle = self.venv | {"PYTHONPATH": str(next((self.cache / "oracle").glob("lib/python*/site-packages")))}
        python = f'execute_process(COMMAND "{self.cache}/wheels13/bin/python" -c "{ORACLE}" COMMAND_ERROR_IS_FATAL ANY)'
        toolkit = "find_package(CUDAToolkit REQUIRED)"
        # The drop-in also works when it is included, so that is timed with the call.
        drop_in = f'include("{self.prefix}/lib/cmake/CudaPathfinder/CudaPathfinderDropIn.cmake")\n{toolkit}'
        everything = "--optional=" + ",".join(json.loads(run(self.helper, "list", "--format=json"))["components"])
        fetch = (
            f'include(FetchContent)\nFetchContent_Declare(CudaPathfinder GIT_REPOSITORY "{CHECKOUT}" GIT_TAG main)\n'
            "FetchContent_MakeAvailable(CudaPathfinder)"
        )
        whole = (self.helper, "find", everything)

        def first_configure(env: dict[str, str]) -> float:
            return wall_time(*self.project(FIND, fetch), env=env)() / 1000

        return {
            "floor: a bare `execute_process`": self.second_configure("execute_process(COMMAND true)", {}),
            "FindCUDAToolkit": self.second_configure(toolkit, {}),
            "cuda.pathfinder through `execute_process`": self.second_configure(python, oracle),
            "`find_package`, venv": self.second_configure(FIND, self.venv),
            "`find_package`, a warm cache of fetched wheels": self.second_configure(
                FIND, self.fetching(), "-DCudaPathfinder_SOURCES=fetched"
            ),
            "`find_package`, conda": self.second_configure(FIND, {"CONDA_PREFIX": str(self.cache / "conda13")}),
            "`find_package`, toolkit": self.second_configure(FIND, {}),
            "`find_package`, a shim on `PATH`": self.second_configure(FIND, self.shim()),
            "`find_package`, FetchContent": self.second_configure(FIND, self.venv, before=fetch),
            "the drop-in, toolkit": self.second_configure(drop_in, {}),
            "the drop-in, venv": self.second_configure(drop_in, {"VIRTUAL_ENV": str(self.cache / "compiler13_5")}),
            "`find` of three components": wall_time(self.helper, "find", *THREE, env=self.venv),
            "`find` of the whole catalog": wall_time(*whole, env=self.venv),
            "its peak memory (MB)": lambda: number_after("peak", run("time", "-f", "peak %M", *whole, env=self.venv))
            / 1024,
            "`find` with 300 packages, 20 directories": self.crowded(300),
            "`find` with 3,000 packages, 200 directories": self.crowded(3000),
            "the loader's first search": self.loader(),
            **self.loader_cost(),
            "first configure through FetchContent, helper in the cache (s)": lambda: first_configure(self.venv),
            "first configure through FetchContent, empty cache (s)": lambda: first_configure(
                self.venv | {"CUDA_PATHFINDER_CACHE_DIR": tempfile.mkdtemp(dir=self.work)}
            ),
        }


def main(prefix: str, rounds: str = "21") -> None:
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "LD_LIBRARY_PATH", "PYTHONPATH"):
        os.environ.pop(name, None)
    cache = run("cmake", "-P", CHECKOUT / "tests/packages/cache.cmake").strip()
    with tempfile.TemporaryDirectory(dir=cache) as work:
        os.environ["CUDA_PATHFINDER_CACHE_DIR"] = f"{work}/cache"
        measures = Bench(Path(prefix).resolve(), Path(work)).measures()
        samples: dict[str, list[float]] = {name: [] for name in measures}
        for round_number in range(int(rounds)):
            for name, measure in measures.items():
                if round_number < 5 or not name.endswith("(s)"):
                    samples[name].append(measure())
    medians = {name: statistics.median(values) for name, values in samples.items()}
    floor, toolkit, python = list(medians.values())[:3]
    print("| Measure | Median (ms) | Times the floor | Faster than FindCUDAToolkit | Faster than cuda.pathfinder |")
    print("|---|---|---|---|---|")
    for name, value in medians.items():
        in_cmake = "find_package" in name or "drop-in" in name
        ratios = [f"{ratio:.1f}" if in_cmake else "" for ratio in (value / floor, toolkit / value, python / value)]
        print("|", " | ".join([name, f"{value:.{2 if value < 1 else 1}f}", *ratios]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
