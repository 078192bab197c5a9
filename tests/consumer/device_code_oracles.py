"""Asks NVIDIA's own tools about GPU code.

ptx <libnvidia-ptxjitcompiler> <file>    exits with 1 if that driver's compiler refuses the PTX for its version
listing <cuobjdump> <helper> <library>   fails unless cuobjdump and `check` count the same code for each architecture
"""

import ctypes
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def ptx(library, file):
    compiler = ctypes.CDLL(library)
    text = Path(file).read_bytes()
    handle = ctypes.c_void_p()
    assert compiler.nvPTXCompilerCreate(ctypes.byref(handle), ctypes.c_size_t(len(text)), text) == 0
    status = compiler.nvPTXCompilerCompile(handle, 1, (ctypes.c_char_p * 1)(b"--gpu-name=sm_90"))
    log = ctypes.create_string_buffer(1 << 16)
    compiler.nvPTXCompilerGetErrorLog(handle, log)
    assert status == 0 or b"Unsupported .version" in log.value, log.value
    print("PTX compiler:", status, log.value.decode())
    sys.exit(status != 0)


def listing(cuobjdump, helper, library):
    said = subprocess.run([cuobjdump, "-lelf", "-lptx", library], capture_output=True, text=True, check=True).stdout
    # Its listing leaves out the suffix `f`.
    theirs = Counter(re.findall(r"\.sm_(\d+a?)f?\.(cubin|ptx)$", said, re.MULTILINE))
    report = subprocess.run([helper, "check", library, "--format", "json"], capture_output=True, check=False).stdout
    ours = Counter()
    for entry in json.loads(report)["device_code"]:
        if entry["kind"] != "lto":
            ours[entry["architecture"].rstrip("f"), "ptx" if entry["kind"] == "ptx" else "cubin"] += entry["count"]
    assert theirs and ours == theirs, (ours, theirs)
    print(f"{Path(library).name}: {sum(ours.values())} pieces agree")


{"ptx": ptx, "listing": listing}[sys.argv[1]](*sys.argv[2:])
