// The packages that components ship in: where each kind of install keeps them, and what it calls them.
#include "catalog/catalog.hpp"

#include <array>
#include <stdexcept>

namespace cuda_pathfinder::core {
namespace {

constexpr Versioning as_release = Versioning::cuda_release;
constexpr Versioning in_toolkit = Versioning::own_in_toolkit;
constexpr Versioning per_major = Versioning::per_cuda_major;
constexpr Versioning any_major = Versioning::independent;

// clang-format off
constexpr std::array all_packages = {
  Package{"cudart", as_release, "nvidia-cuda-runtime", "nvidia/cu13 nvidia/cuda_runtime",
          "cuda-cudart", "cuda-cudart-dev", "cuda_runtime_api.h", "CUDART_VERSION"},
  Package{"crt", as_release, "nvidia-cuda-crt nvidia-cuda-nvcc", "nvidia/cu13 nvidia/cuda_nvcc",
          "cuda-crt", "cuda-crt-dev_{subdir} cuda-nvcc-dev_{subdir}"},
  Package{"cccl", in_toolkit, "nvidia-cuda-cccl", "nvidia/cu13 nvidia/cuda_cccl",
          "cuda-cccl", "cuda-cccl_{subdir}", "", "", "", "include/cccl include/targets/x64/cccl include/targets/x64"},
  Package{"cupti", as_release, "nvidia-cuda-cupti", "nvidia/cu13 nvidia/cuda_cupti",
          "cuda-cupti", "cuda-cupti-dev", "cupti_version.h", "CUPTI_API_VERSION", "extras/CUPTI"},
  Package{"nvrtc", as_release, "nvidia-cuda-nvrtc", "nvidia/cu13 nvidia/cuda_nvrtc", "cuda-nvrtc", "cuda-nvrtc-dev"},
  Package{"profiler", as_release, "nvidia-cuda-profiler-api", "nvidia/cu13 nvidia/cuda_profiler_api",
          "cuda-profiler-api", "cuda-profiler-api"},
  Package{"nvvm", as_release, "nvidia-nvvm nvidia-cuda-nvcc", "nvidia/cu13 nvidia/cu13/nvvm nvidia/cuda_nvcc/nvvm",
          "cuda-nvvm-impl", "cuda-nvvm-impl", "", "", "nvvm"},
  Package{"libdevice", as_release, "nvidia-nvvm nvidia-cuda-nvcc", "nvidia/cu13/nvvm nvidia/cuda_nvcc/nvvm",
          "cuda-nvvm-tools", "cuda-nvvm-tools", "", "", "nvvm lib/nvidia-cuda-toolkit"},
  Package{"nvcc", as_release, "nvidia-cuda-nvcc", "nvidia/cu13 nvidia/cuda_nvcc",
          "cuda-nvcc-tools", "cuda-nvcc-dev_{subdir}"},
  Package{"nvptxcompiler", as_release, "nvidia-nvptxcompiler", "nvidia/cu13",
          "libnvptxcompiler-dev", "libnvptxcompiler-dev"},
  Package{"nvjitlink", as_release, "nvidia-nvjitlink", "nvidia/cu13 nvidia/nvjitlink", "libnvjitlink", "libnvjitlink-dev"},
  Package{"nvfatbin", as_release, "nvidia-nvfatbin", "nvidia/cu13 nvidia/nvfatbin", "libnvfatbin", "libnvfatbin-dev"},
  Package{"nvtx", as_release, "nvidia-nvtx", "nvidia/cu13 nvidia/nvtx", "cuda-nvtx", "cuda-nvtx-dev"},
  Package{"nvml", as_release, "nvidia-nvml-dev", "nvidia/cu13 nvidia/nvml_dev", "cuda-nvml-dev", "cuda-nvml-dev"},
  Package{"culibos", as_release, "nvidia-cuda-culibos nvidia-cuda-runtime", "nvidia/cu13 nvidia/cuda_runtime",
          "cuda-culibos-static", "cuda-culibos-static"},
  Package{"cuxxfilt", as_release, "nvidia-cuda-cuxxfilt", "nvidia/cu13 nvidia/cuda_cuxxfilt",
          "cuda-cuxxfilt", "cuda-cuxxfilt"},
  Package{"opencl", as_release, "nvidia-cuda-opencl", "nvidia/cu13 nvidia/cuda_opencl", "cuda-opencl", "cuda-opencl-dev"},
  Package{"sanitizer", as_release, "nvidia-cuda-sanitizer-api", "nvidia/cu13 nvidia/cuda_sanitizer_api nvidia/cuda_nvcc",
          "cuda-sanitizer-api", "cuda-sanitizer-api", "", "", "compute-sanitizer"},
  Package{"cudla", as_release, "nvidia-cudla", "nvidia/cu13", "libcudla", "libcudla-dev"},
  Package{"cuobjdump", as_release, "nvidia-cuda-cuobjdump", "nvidia/cu13 nvidia/cuda_nvcc", "cuda-cuobjdump", ""},
  Package{"nvdisasm", as_release, "nvidia-cuda-nvdisasm", "nvidia/cu13 nvidia/cuda_nvcc", "cuda-nvdisasm", ""},
  Package{"nvprune", as_release, "", "nvidia/cu13 nvidia/cuda_nvcc", "cuda-nvprune", ""},
  Package{"gdb", as_release, "", "nvidia/cuda_nvcc", "cuda-gdb", ""},
  Package{"nvprof", as_release, "", "nvidia/cuda_nvcc", "cuda-nvprof", ""},
  Package{"nvgraph", in_toolkit, "", "", "", ""},

  Package{"cublas", in_toolkit, "nvidia-cublas", "nvidia/cu13 nvidia/cublas", "libcublas", "libcublas-dev",
          "cublas_api.h", "CUBLAS_VER_MAJOR CUBLAS_VER_MINOR CUBLAS_VER_PATCH"},
  Package{"cufft", in_toolkit, "nvidia-cufft", "nvidia/cu13 nvidia/cufft", "libcufft", "libcufft-dev",
          "cufft.h", "CUFFT_VER_MAJOR CUFFT_VER_MINOR CUFFT_VER_PATCH"},
  Package{"curand", in_toolkit, "nvidia-curand", "nvidia/cu13 nvidia/curand", "libcurand", "libcurand-dev",
          "curand.h", "CURAND_VER_MAJOR CURAND_VER_MINOR CURAND_VER_PATCH"},
  Package{"cusolver", in_toolkit, "nvidia-cusolver", "nvidia/cu13 nvidia/cusolver", "libcusolver", "libcusolver-dev",
          "cusolver_common.h", "CUSOLVER_VER_MAJOR CUSOLVER_VER_MINOR CUSOLVER_VER_PATCH"},
  Package{"cusparse", in_toolkit, "nvidia-cusparse", "nvidia/cu13 nvidia/cusparse", "libcusparse", "libcusparse-dev",
          "cusparse.h", "CUSPARSE_VER_MAJOR CUSPARSE_VER_MINOR CUSPARSE_VER_PATCH"},
  Package{"npp", in_toolkit, "nvidia-npp", "nvidia/cu13 nvidia/npp", "libnpp", "libnpp-dev",
          "npp.h", "NPP_VER_MAJOR NPP_VER_MINOR NPP_VER_PATCH"},
  Package{"nvjpeg", in_toolkit, "nvidia-nvjpeg", "nvidia/cu13 nvidia/nvjpeg", "libnvjpeg", "libnvjpeg-dev",
          "nvjpeg.h", "NVJPEG_VER_MAJOR NVJPEG_VER_MINOR NVJPEG_VER_PATCH"},
  Package{"cufile", in_toolkit, "nvidia-cufile", "nvidia/cu13 nvidia/cufile", "libcufile", "libcufile-dev"},

  Package{"cudnn", per_major, "nvidia-cudnn", "nvidia/cudnn", "libcudnn cudnn", "libcudnn-dev cudnn",
          "cudnn_version.h", "CUDNN_MAJOR CUDNN_MINOR CUDNN_PATCHLEVEL", "", "", "CUDNN_PATH"},
  Package{"nccl", per_major, "nvidia-nccl", "nvidia/nccl", "nccl", "nccl",
          "nccl.h", "NCCL_MAJOR NCCL_MINOR NCCL_PATCH", "build", "", "NCCL_HOME"},
  Package{"nvshmem", per_major, "nvidia-nvshmem", "nvidia/nvshmem", "libnvshmem3", "libnvshmem-dev",
          "", "", "", "include/nvshmem_#"},
  Package{"cublasmp", per_major, "nvidia-cublasmp", "nvidia/cublasmp/cu13 nvidia/cublasmp/cu12",
          "libcublasmp", "libcublasmp-dev", "cublasmp.h", "CUBLASMP_VER_MAJOR CUBLASMP_VER_MINOR CUBLASMP_VER_PATCH"},
  Package{"cufftmp", per_major, "nvidia-cufftmp", "nvidia/cufftmp/cu13 nvidia/cufftmp/cu12 nvidia/cufftmp",
          "libcufftmp", "libcufftmp-dev"},
  Package{"cusolvermp", per_major, "nvidia-cusolvermp", "nvidia/cu13 nvidia/cu12", "libcusolvermp0", "libcusolvermp-dev",
          "cusolverMp.h", "CUSOLVERMP_VER_MAJOR CUSOLVERMP_VER_MINOR CUSOLVERMP_VER_PATCH"},
  Package{"mathdx", per_major, "nvidia-libmathdx", "nvidia/cu13 nvidia/cu12", "libmathdx0", "libmathdx-dev",
          "libmathdx.h", "LIBMATHDX_VER_MAJOR LIBMATHDX_VER_MINOR LIBMATHDX_VER_PATCH"},
  Package{"cudss", per_major, "nvidia-cudss", "nvidia/cu13 nvidia/cu12", "libcudss", "libcudss-dev",
          "cudss.h", "CUDSS_VERSION_MAJOR CUDSS_VERSION_MINOR CUDSS_VERSION_PATCH"},
  Package{"cusparselt", per_major, "nvidia-cusparselt", "nvidia/cu13 nvidia/cusparselt", "cusparselt", "cusparselt",
          "cusparseLt.h", "CUSPARSELT_VER_MAJOR CUSPARSELT_VER_MINOR CUSPARSELT_VER_PATCH"},
  Package{"cutensor", per_major, "cutensor", "cutensor", "cutensor", "cutensor",
          "cutensor.h", "CUTENSOR_MAJOR CUTENSOR_MINOR CUTENSOR_PATCH"},
  Package{"cudensitymat", per_major, "cudensitymat", "cuquantum", "cudensitymat", "cudensitymat"},
  Package{"cupauliprop", per_major, "cupauliprop", "cuquantum", "cupauliprop", "cupauliprop"},
  Package{"cutensornet", per_major, "cutensornet", "cuquantum", "cutensornet", "cutensornet"},
  Package{"custabilizer", per_major, "custabilizer", "cuquantum", "custabilizer", "custabilizer"},
  Package{"custatevec", per_major, "custatevec", "cuquantum", "custatevec", "custatevec"},

  Package{"nvpl", any_major, "nvpl-fft", "nvpl", "libnvpl-fft0", "libnvpl-fft-dev"},
  Package{"cutlass", any_major, "nvidia-cutlass", "cutlass_library/source", "cutlass", "cutlass",
          "cutlass/version.h", "CUTLASS_MAJOR CUTLASS_MINOR CUTLASS_PATCH"},
  Package{"nsight-systems", any_major, "", "nvidia/nsight_systems", "nsight-systems", ""},
  Package{"nsight-compute", any_major, "", "nvidia/nsight_compute", "nsight-compute", ""},
};
// clang-format on

} // namespace

const Package& package_named(std::string_view name) {
  for (const Package& package : all_packages) {
    if (package.name == name) {
      return package;
    }
  }
  throw std::logic_error("the catalog has no package " + std::string(name));
}

} // namespace cuda_pathfinder::core
