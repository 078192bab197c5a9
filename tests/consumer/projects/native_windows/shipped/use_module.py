import ctypes
from pathlib import Path

from package import _cuda

module = ctypes.CDLL(str(Path(_cuda.__file__).with_name("_native.pyd")))
files = "".join(_cuda.loaded_files().values())
print("NVRTC", module.nvrtc_major(), "from", files[files.index("site-packages") :])
