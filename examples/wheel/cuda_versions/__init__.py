"""An extension module that uses NVIDIA's wheels."""

from . import _cuda, _native  # _cuda must come first


def compile_kernel(source: str) -> str:
    return _native.compile(source, *(f"-I{directory}" for directory in _cuda.include_directories()))
