#!/usr/bin/env python3
"""link_every_component.py <installed copy> <CUDAToolkit_ROOT>...

Checks the catalog against real packages. For each component that an install holds, it compiles, links and starts a
program that includes the header and refers to one of the library's symbols. It ends with the rows that none held.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def run(*command: str | Path, env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, check=False)


def program_for(row: dict[str, Any], found: dict[str, Any]) -> str:
    # nv_decode.h and cutensorMp.h do not include all that they use.
    headers = ["stddef.h", *(["cutensor.h"] if row["header"] == "cutensorMp.h" else []), row["header"]]
    include = "".join(f"#include <{header}>\n" for header in headers if header)
    if not found["library"]:
        return include + "int main() {}\n"
    table = run("nm", "--defined-only", "-g", *([] if row["kind"] == "static" else ["-D"]), found["library"]).stdout
    symbols = re.findall(r" T ([A-Za-z_]\w+)", table) or re.findall(r" [BDRW] ([A-Za-z_]\w+)", table)
    # An assembler name needs no declaration, which a library without a header of its own does not have.
    symbol = min(symbols, key=lambda name: (name.startswith("_"), "Version" not in name, len(name), name))
    return (
        include
        + f'extern "C" void used() __asm__("{symbol}");\nvoid (*volatile kept)() = used;\nint main() {{ return !kept; }}\n'
    )


def needs_device_link(row: dict[str, Any], found: dict[str, Any]) -> bool:
    archives = [found["library"], *found["dependencies"]] if row["kind"] == "static" else []
    return any(" U __cudaRegisterLinkedBinary" in run("nm", "-u", archive).stdout for archive in archives)


def failure_of(name: str, row: dict[str, Any], found: dict[str, Any], prefix: Path, root: str) -> str:
    if row["kind"] == "bitcode":
        magic = Path(found["path"]).read_bytes()[:4]
        return "" if magic in (b"BC\xc0\xde", b"\xde\xc0\x17\x0b") else "it is not bitcode"
    if row["kind"] == "tool":
        child = run(found["path"], "--version")
        return "" if child.returncode == 0 else child.stderr or child.stdout
    with tempfile.TemporaryDirectory() as directory:
        work = Path(directory)
        (work / "main.cpp").write_text(program_for(row, found))
        linked = "" if not needs_device_link(row, found) else "CUDA"
        (work / "device.cu").write_text("__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }\n")
        (work / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.24)\nset(CMAKE_CUDA_ARCHITECTURES 80)\nproject(p CXX {linked})\n"
            f"set(CMAKE_CXX_STANDARD 17)\nset(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\n"
            f"find_package(CudaPathfinder REQUIRED COMPONENTS {name})\nadd_executable(p main.cpp device.cu)\n"
            f"target_link_libraries(p PRIVATE CudaPathfinder::{name})\ncuda_pathfinder_verify(p)\n"
        )
        options = (
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DCUDAToolkit_ROOT={root}",
            f"-DCMAKE_CUDA_COMPILER={root}/bin/nvcc",
            "-DCudaPathfinder_SOURCES=CUDAToolkit_ROOT",
        )
        # Without a driver, a program that needs one starts on the stub that it was linked against.
        for file in [found["library"], *found["dependencies"]]:
            if file and "/stubs/" in file:
                (work / (Path(file).name + ".1")).symlink_to(file)
        steps: list[tuple[str | Path, ...]] = [
            ("cmake", "-G", "Ninja", "-S", work, "-B", work, "-DCMAKE_CXX_COMPILER_WORKS=ON", *options),
            ("cmake", "--build", work),
            ("env", f"LD_LIBRARY_PATH={work}", work / "p"),
        ]
        for step in steps:
            if (child := run(*step)).returncode != 0:
                return "\n".join((child.stdout + child.stderr).splitlines()[-8:]) or f"status {child.returncode}"
    return ""


def main(installed: str, *roots: str) -> int:
    prefix = Path(installed).resolve()
    helper = prefix / "bin/cuda-pathfinder"
    rows = json.loads(run(helper, "list", "--format=json").stdout)["components"]
    checked: set[str] = set()
    failed = 0
    for root in roots:
        passed = []
        for name, row in rows.items():
            answer = run(helper, "find", name, "--format=json", "--sources=CUDAToolkit_ROOT", f"--toolkit-root={root}")
            found = json.loads(answer.stdout)["components"][name]
            if not found["found"] or (needs_device_link(row, found) and not Path(root, "bin/nvcc").exists()):
                continue
            if failure := failure_of(name, row, found, prefix, root):
                failed += 1
                print(f"FAILED {name} in {root}:\n{failure}", flush=True)
            else:
                passed.append(name)
        checked.update(passed)
        print(f"{root}: {len(passed)} passed: {' '.join(passed)}", flush=True)
    print(f"{len(checked)} of {len(rows)} rows checked. Not checked: {' '.join(sorted(rows.keys() - checked))}")
    return failed != 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
