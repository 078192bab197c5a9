"""Calls CUPTI and NVRTC, and shows which files this process has loaded."""

from pathlib import Path

from . import _native

print("CUPTI", _native.cupti_version())
print("kernel:", _native.compile("__global__ void one(int* x) { *x = 1; }"))
mapped = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
for file in sorted(mapped):
    if Path(file).name.startswith(("libcu", "libnv")):
        print("loaded:", file)
