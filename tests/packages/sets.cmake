# The real packages that tests use, at pinned versions. Each set becomes a directory of its name in the cache.
#
#   wheelhouse  wheel files, from which tests install without the network
#   venv        a virtual environment
#   target      wheels of another platform, unpacked; the first word lists pip's platform tags
#   conda       a conda-forge environment
#   conda_files  conda packages without their dependencies, and their files, from which tests make a channel
#   debian      the root directory of a Debian release, with these packages
#   conda_windows  the same for Windows
#   non_free    packages of Debian's non-free section, unpacked
#   toolkit     wheels, laid out as NVIDIA's installer does; the first word is the conda set that has the driver's stub

set(
  cuda12
  nvidia-cuda-cupti-cu12==12.9.79
  nvidia-cuda-nvrtc-cu12==12.9.86
  nvidia-cuda-runtime-cu12==12.9.79
  nvidia-cuda-profiler-api-cu12==12.9.79
  nvidia-cuda-nvcc-cu12==12.9.86
  nvidia-cuda-cccl-cu12==12.9.27
)
set(
  cuda13
  nvidia-cuda-cupti==13.0.85
  nvidia-cuda-nvrtc==13.0.88
  nvidia-cuda-runtime==13.0.96
  nvidia-cuda-profiler-api==13.0.85
  nvidia-cuda-crt==13.0.88
  nvidia-cuda-cccl==13.0.85
  nvidia-nvvm==13.0.88
)
set(
  cuda13_2
  nvidia-cuda-cupti==13.2.86
  nvidia-cuda-runtime==13.2.86
  nvidia-cuda-profiler-api==13.2.86
  nvidia-cuda-crt==13.2.86
)

package_set(wheelhouse wheelhouse ${cuda12} ${cuda13} nvidia-cuda-nvcc==13.0.88 nvidia-nvjitlink==13.0.88)
package_set(wheelhouse13_5 wheelhouse nvidia-cuda-nvrtc==13.5.37 nvidia-nvvm==13.5.37 nvidia-nvjitlink==13.5.37)
package_set(wheelhouse13_2 wheelhouse ${cuda13_2})
package_set(wheelhouse_fetch wheelhouse cuda-toolkit==13.0.2 nvidia-nvjpeg==13.0.1.86 nvidia-nvml-dev==13.0.87)
package_set(wheelhouse_fetch12 wheelhouse cuda-toolkit==12.9.1)
package_set(wheelhouse_fetch13_2 wheelhouse cuda-toolkit==13.2.2 nvidia-cuda-cccl==13.2.86)
package_set(wheelhouse_compiler13_2 wheelhouse nvidia-cuda-nvcc==13.2.86 nvidia-nvvm==13.2.86)
package_set(wheels12 venv ${cuda12} nvidia-nvml-dev-cu12==12.9.79)
package_set(wheels13 venv ${cuda13})
package_set(compiler13_0 venv cuda-toolkit[nvcc,nvvm,crt,cudart,cccl,nvrtc,nvml,cupti]==13.0.2)
package_set(compiler13_5 venv cuda-toolkit[nvcc,nvvm,crt,cudart,cccl,nvrtc,nvml,cupti]==13.5.0)
package_set(tools venv cmake==4.5.1 meson==1.9.1 pip==25.2 uv==0.9.5)
package_set(pip_tools venv pip==25.2 pip-tools==7.5.1)
package_set(wheel_tools venv auditwheel==6.4.2 patchelf==0.17.2.4)
# cuda.pathfinder needs Python 3.11, so it has a set of its own: the tools can then be had with an older Python.
package_set(oracle venv cuda-pathfinder==1.10.2)
package_set(old_driver non_free libcuda1)
package_set(oldest_cmake venv cmake==3.24.3)

set(
  conda_names
  cuda-cupti-dev
  cuda-nvrtc-dev
  cuda-profiler-api
  cuda-cudart-dev
  cuda-crt-dev_linux-64
  cuda-nvvm-impl
  cuda-nvvm-tools
)
package_set(conda12 conda cuda-version=12.8 cuda-cupti=12.8.90 cuda-nvrtc=12.8.93 cuda-cudart=12.8.90 ${conda_names})
package_set(conda13 conda cuda-version=13.1 cuda-cupti=13.1.115 cuda-nvrtc=13.1.115 cuda-cudart=13.1.80 ${conda_names}
  cuda-driver-dev cuda-nvml-dev
)
package_set(conda13_2 conda cuda-version=13.2 cuda-cupti=13.2.23 cuda-nvrtc=13.2.51 cuda-cudart=13.2.51 ${conda_names})
package_set(conda_nvcc conda cuda-version=13.1 cuda-nvcc=13.1.115 cuda-cupti=13.1.115 cuda-nvrtc=13.1.115 ${conda_names})
package_set(conda_python conda python=3.11 cuda-version=13.1 cuda-cupti=13.1.115 cuda-nvrtc=13.1.115 ${conda_names})
package_set(conda_nvcc12 conda cuda-version=12.9 cuda-nvcc-tools=12.9.86)
package_set(channel12_9 conda_files cuda-version=12.9 cuda-nvcc-tools=12.9.86 cuda-nvvm-tools=12.9.86 cuda-crt-tools=12.9.86)
package_set(channel12_6 conda_files cuda-version=12.6 cuda-nvcc-tools=12.6.85 cuda-nvvm-tools=12.6.85 cuda-crt-tools=12.6.85
  cuda-cudart-static_linux-64=12.6.77
)
package_set(wheelhouse12_6 wheelhouse cuda-toolkit==12.6.3 nvidia-cuda-runtime-cu12==12.6.77 nvidia-cuda-nvcc-cu12==12.6.85
  nvidia-cuda-cccl-cu12==12.6.77 nvidia-cuda-profiler-api-cu12==12.6.77 nvidia-cuda-nvrtc-cu12==12.6.85 py-rattler==0.30.0
  nvidia-cuda-cupti-cu12==12.6.80
)
# The tests see this one in /usr/local/cuda.
if(NOT machine_has_toolkit)
  package_set(toolkit13_0 toolkit conda13 ${cuda13} nvidia-cuda-nvcc==13.0.88 nvidia-nvjitlink==13.0.88
    nvidia-curand==10.4.0.35 nvidia-nvtx==13.0.85
  )
endif()

# Only the slow suites use the rest.
if(ALL)
  package_set(full12 venv cuda-toolkit[all]==12.9.1 nvidia-nccl-cu12==2.28.9 nvidia-cudnn-cu12==9.19.0.56)
  package_set(full13 venv cuda-toolkit[all]==13.0.2 nvidia-nccl-cu13==2.28.9 nvidia-cudnn-cu13==9.19.0.56)
  package_set(conda_products conda cuda-version=13.1 cuda-cudart-dev cuda-crt-dev_linux-64 cudnn=9.20.0.48 nccl)
  package_set(pytorch venv torch==2.16.0 numpy setuptools cuda-toolkit[nvcc,nvvm,crt,cccl]==13.2.*)
  package_set(pytorch12 venv torch==2.10.0 numpy)
  package_set(arm13 target manylinux2014_aarch64,manylinux_2_25_aarch64,manylinux_2_28_aarch64 ${cuda13})
  package_set(wheelhouse_arm wheelhouse --only-binary=:all: --platform=manylinux2014_aarch64 --platform=manylinux_2_25_aarch64 ${cuda13})
  package_set(wheelhouse_cufft wheelhouse nvidia-cufft==12.0.0.61)
  package_set(wheelhouse_windows wheelhouse --only-binary=:all: --platform=win_amd64 nvidia-cuda-nvrtc==13.0.88)
  package_set(windows12 target win_amd64 ${cuda12})
  package_set(windows13 target win_amd64 ${cuda13})
  package_set(windows_python conda_windows python=3.11)
  package_set(windows_tools target win_amd64 cmake==4.5.1 ninja==1.13.0 ziglang==0.14.1)
  package_set(windows_oldest_cmake target win_amd64 cmake==3.24.3)
  package_set(newest_libraries conda libboost-headers=1.91.0 catch2=3.16.0)
  package_set(channel_gcc13 conda_files gxx_impl_linux-64=13.4.0 gcc_impl_linux-64=13.4.0 libstdcxx-devel_linux-64=13.4.0
    libgcc-devel_linux-64=13.4.0
  )
  package_set(gcc16 conda gxx=16.2.0)
  package_set(clang22 conda clangxx=22.1.0 clang-tools=22.1.0)
  package_set(debian13 debian trixie cmake,g++,make,python3-pip)
  package_set(driver595 conda cuda-compat=13.2.0)
  package_set(driver575 conda cuda-compat=12.9.1)
  package_set(cuobjdump venv nvidia-cuda-cuobjdump==13.5.76)
  package_set(rattler conda rattler-build=0.63.0)
endif()
