"""Build with: cuda-pathfinder run -- python setup.py build_ext --inplace"""

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="doubling",
    py_modules=[],
    ext_modules=[CUDAExtension("doubling", ["doubling.cu"], extra_compile_args={"nvcc": ["-std=c++20"]})],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)},
)
