"""import_in_order.py <module>...

Imports the modules in this order, has the one that is not torch compile a kernel, and prints each of NVIDIA's files
that the process has mapped. Fails if a library is mapped from two files.
"""

import importlib
import sys
from collections import defaultdict
from pathlib import Path

HEADERS = {"cuda_versions": "#include <cooperative_groups.h>\n#include <mma.h>\n#include <cuda/std/array>\n"}

modules = {name: importlib.import_module(name) for name in sys.argv[1:]}
for name, module in modules.items():
    if name != "torch":
        print("verdict:", module.compile_kernel(HEADERS.get(name, "") + "__global__ void kernel() {}"))

copies = defaultdict(set)
for line in Path("/proc/self/maps").read_text().splitlines():
    file = Path(line.split(maxsplit=5)[-1])
    if file.name.startswith(("libcu", "libnv")):
        copies[file.name.split(".")[0]].add(file)
for files in copies.values():
    for file in files:
        print("loaded:", file)
sys.exit(any(len(files) > 1 for files in copies.values()))
