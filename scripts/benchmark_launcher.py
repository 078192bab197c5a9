#!/usr/bin/env python3
"""benchmark_launcher.py <installed copy> [<rounds>]

Measures what the build check adds to a link with many shared libraries, beside the link itself, for
docs/evidence.md. It needs the packages of the tests, and Ninja.
"""

import os
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = """cmake_minimum_required(VERSION 3.24)
project(p LANGUAGES C)
find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
add_executable(app main.c)
file(STRINGS libraries.txt libraries)
target_link_libraries(app PRIVATE -Wl,--no-as-needed CudaPathfinder::nvrtc ${libraries})
"""
MAIN = "#include <nvrtc.h>\nint main(void) { int major, minor; return nvrtcVersion(&major, &minor); }\n"
LAYOUTS = ["by path, in one directory", "by path, each in its own directory", "by `-L` and `-l`, each in its own"]
TEMPLATE = "libpart00000.so"


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def processor_time(command: list[str], cwd: Path) -> float:
    """Returns the milliseconds that a command and its children take."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command, cwd=cwd)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def write_libraries(root: Path, layout: str, count: int) -> list[str]:
    """Writes libraries that differ only in their SONAMEs, and returns the link items for them."""
    (root / "part.c").write_text("int part(void) { return 0; }\n")
    run("cc", "-shared", "-fPIC", f"-Wl,-soname,{TEMPLATE}", "part.c", "-o", TEMPLATE, cwd=root)
    template = (root / TEMPLATE).read_bytes()
    items = []
    for index in range(1, count + 1):
        file = root / ("lib" if layout == LAYOUTS[0] else str(index)) / f"libpart{index:05}.so"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(template.replace(TEMPLATE.encode(), file.name.encode()))
        items += [f"-L{file.parent}", f"-lpart{index:05}"] if layout == LAYOUTS[2] else [str(file)]
    return items


def build_project(prefix: Path, root: Path, layout: str, count: int) -> tuple[list[str], list[str]]:
    """Returns the commands for the link alone and for the launcher alone."""
    (root / "libraries.txt").write_text("\n".join(write_libraries(root, layout, count)))
    (root / "main.c").write_text(MAIN)
    (root / "CMakeLists.txt").write_text(PROJECT)
    build = root / "build"
    run("cmake", "-G", "Ninja", "-S", root, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("ninja", "-d", "keeprsp", cwd=build)
    line = run("ninja", "-t", "commands", "app", cwd=build).splitlines()[-1]
    launched = shlex.split(line.removeprefix(": && ").removesuffix(" && :"))
    link = launched[launched.index("--") + 1 :]
    # The stand-in for the compiler only prints the linker's trace. So the launcher does all of its work, on the program
    # that the real link has left.
    (build / "trace.txt").write_text("".join(f"{file}\n" for file in root.glob("*/libpart*.so")))
    return link, [*launched[: -len(link)], "sh", "-c", "cat trace.txt", *link]


def main(prefix: str, rounds: str = "5") -> None:
    cache = subprocess.run(["cmake", "-P", CHECKOUT / "tests/packages/cache.cmake"], capture_output=True, check=True)
    os.environ["VIRTUAL_ENV"] = os.fsdecode(cache.stderr).strip() + "/wheels13"
    print("| Shared libraries | 300: link | 300: launcher | 3,000: launcher | The launcher's growth |")
    print("|---|---|---|---|---|")
    for layout in LAYOUTS:
        times: list[float] = []
        for count in (300, 3000):
            with tempfile.TemporaryDirectory() as root:
                link, launcher = build_project(Path(prefix).resolve(), Path(root), layout, count)
                # The larger link can take a minute, and is not what the launcher is compared with.
                for command in [link, launcher] if count == 300 else [launcher]:
                    samples = [processor_time(command, Path(root, "build")) for _ in range(int(rounds))]
                    times.append(statistics.median(samples))
        print("|", " | ".join([layout, *(f"{time:.0f}" for time in times), f"{times[2] / times[1]:.1f}"]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
