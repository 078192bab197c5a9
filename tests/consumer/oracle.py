"""oracle.py <cuda-pathfinder> [<allowed difference>...]

Compares our answer with that of NVIDIA's cuda.pathfinder, for every name that it knows, in this environment.
"""

import json
import os
import re
import subprocess
import sys

from cuda import pathfinder
from cuda.pathfinder._headers.header_descriptor import HEADER_DESCRIPTORS  # no public list has them all

LOAD = """
import sys, cuda.pathfinder as p
library = p.load_nvidia_dynamic_lib(sys.argv[1])
print(library.abs_path, library.found_via, sep="\\n")
"""


def library_names():
    try:
        pathfinder.load_nvidia_dynamic_lib("?")
    except pathfinder.DynamicLibUnknownError as error:
        return re.findall(r"'(\w+)'", str(error))
    raise AssertionError("the oracle knows a library called ?")


def theirs(kind, name):
    if kind == "library":  # in a new process, since what is loaded already would decide
        child = subprocess.run([sys.executable, "-c", LOAD, name], capture_output=True, text=True, check=False)
        return tuple(child.stdout.splitlines()) if child.returncode == 0 else None
    if kind == "tool":
        path = pathfinder.find_nvidia_binary_utility(name)
        return path and (path, None)
    locate = {
        "headers": pathfinder.locate_nvidia_header_directory,
        "static": pathfinder.locate_static_lib,
        "bitcode": pathfinder.locate_bitcode_lib,
    }[kind]
    try:
        found = locate(name)
    except (pathfinder.StaticLibNotFoundError, pathfinder.BitcodeLibNotFoundError):
        return None
    return found and (found.abs_path, found.found_via)


def ours(helper, kind, name):
    asked = name + "_headers" if kind == "headers" else name
    child = subprocess.run([helper, "find", asked, "--format=json"], capture_output=True, text=True, check=False)
    assert child.returncode != 2, f"the oracle knows {asked}, and we do not: {child.stderr}"
    found = {key.lower(): value for key, value in json.loads(child.stdout)["components"].items()}[asked.lower()]
    return (found["include_dir" if kind == "headers" else "path"], found["found_via"]) if found["found"] else None


def difference(kind, mine, other, header):
    if not mine or not other:
        return None if mine == other else "only-ours" if mine else "only-theirs"
    if not os.path.samefile(mine[0] + header, other[0] + header):
        return f"not {other[0]}"
    return None if kind == "tool" or mine[1] == other[1] else f"{other[1]}->{mine[1]}"


def main(helper, *allowed):
    names = {
        "library": library_names(),
        "headers": {name: each.header_basename for name, each in HEADER_DESCRIPTORS.items()},
        "static": pathfinder.SUPPORTED_STATIC_LIBS,
        "bitcode": pathfinder.SUPPORTED_BITCODE_LIBS,
        "tool": pathfinder.SUPPORTED_BINARY_UTILITIES,
    }
    same = unexplained = 0
    for kind, members in names.items():
        for name in members:
            mine, other = ours(helper, kind, name), theirs(kind, name)
            if how := difference(kind, mine, other, "/" + members[name] if kind == "headers" else ""):
                line = f"{kind} {name} {how}"
                explained = any(re.fullmatch(pattern, line) for pattern in allowed)
                unexplained += not explained
                print(line, "" if explained else f"UNEXPLAINED: ours {mine}, theirs {other}")
            else:
                same += mine is not None
    print(f"{same} the same, {unexplained} unexplained")
    return unexplained != 0 or same < 5


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
