// The catalog's entries for products that NVIDIA ships separately from the CUDA toolkit.
// package.hpp and component.hpp explain each field.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

void add_cudnn(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cudnn", Versioning::per_cuda_major);
  package.title = "cuDNN";
  package.wheel.name = "nvidia-cudnn";
  package.wheel.directories = {"nvidia/cudnn"};
  package.conda.runtime = "libcudnn";
  package.conda.development = "libcudnn-dev";
  package.conda.older_runtime = "cudnn";
  package.conda.older_development = "cudnn";
  package.version_header.file = "cudnn_version.h";
  package.version_header.macros = {"CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL"};
  package.root_variable = "CUDNN_PATH";
  package.is_added_to_toolkits = true;

  Component& cudnn = catalog.add("cudnn", ComponentKind::library, package);
  cudnn.soname_versions = {"9"};
  cudnn.dll_names = {NamePattern{"cudnn64_", any_version, ".dll"}};
  cudnn.header = "cudnn.h";
  cudnn.included_headers = {required("cudart")};
  cudnn.dependencies = {required("cublasLt"), if_present("nvrtc")};
  cudnn.linux_companions = {required_file({"libcudnn_graph.so.9"}), optional_file({"libcudnn_", any_text, ".so.9"})};
  cudnn.windows_companions = {required_file({"cudnn_graph64_", any_version, ".dll"}),
                              optional_file({"cudnn_", any_text, "64_", any_version, ".dll"})};
  cudnn.version_function = {"cudnnGetVersion", VersionCall::returns_number};
}

void add_nccl(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nccl", Versioning::per_cuda_major);
  package.title = "NCCL";
  package.wheel.name = "nvidia-nccl";
  package.wheel.directories = {"nvidia/nccl"};
  package.conda.runtime = "nccl";
  package.conda.development = "nccl";
  package.version_header.file = "nccl.h";
  package.version_header.macros = {"NCCL_MAJOR", "NCCL_MINOR", "NCCL_PATCH"};
  package.subdirectories = {"build"};
  package.root_variable = "NCCL_HOME";
  package.is_added_to_toolkits = true;

  Component& nccl = catalog.add("nccl", ComponentKind::library, package);
  nccl.soname_versions = {"2"};
  nccl.header = "nccl.h";
  nccl.included_headers = {required("cudart"), required("cccl")};
  nccl.release_banner = "+cuda";
  nccl.version_function = {"ncclGetVersion", VersionCall::writes_number};

  Component& nccl_device = catalog.add("nccl_device", ComponentKind::bitcode, package);
  nccl_device.file_stem = "libnccl_device.bc";
  nccl_device.first_version = {2, 30};
}

void add_nvshmem(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvshmem", Versioning::per_cuda_major);
  package.title = "NVSHMEM";
  package.wheel.name = "nvidia-nvshmem";
  package.wheel.directories = {"nvidia/nvshmem"};
  package.conda.runtime = "libnvshmem3";
  package.conda.development = "libnvshmem-dev";
  package.per_major_parent = "nvshmem";
  package.versioned_include_subdirectory = NamePattern{"nvshmem_", any_version};

  Component& nvshmem_host = catalog.add("nvshmem_host", ComponentKind::library, package);
  nvshmem_host.soname_versions = {"3"};
  nvshmem_host.header = "nvshmem.h";
  nvshmem_host.included_headers = {required("cudart"), required("cccl")};

  Component& nvshmem = catalog.add("nvshmem", ComponentKind::headers, package);
  nvshmem.header = "nvshmem.h";
  nvshmem.included_headers = {required("cudart"), required("cccl")};
  nvshmem.dependencies = {required("nvshmem_host")};

  Component& nvshmem_device = catalog.add("nvshmem_device", ComponentKind::bitcode, package);
  nvshmem_device.file_stem = "libnvshmem_device.bc";
}

void add_cublasmp(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cublasmp", Versioning::per_cuda_major);
  package.title = "cuBLASMp";
  package.wheel.name = "nvidia-cublasmp";
  package.wheel.per_major_directories = {since_cuda_12("nvidia/cublasmp")};
  package.conda.runtime = "libcublasmp";
  package.conda.development = "libcublasmp-dev";
  package.version_header.file = "cublasmp.h";
  package.version_header.macros = {"CUBLASMP_VER_MAJOR", "CUBLASMP_VER_MINOR", "CUBLASMP_VER_PATCH"};
  package.wheel.releases = Releases::since({12, 0});

  Component& cublasmp = catalog.add("cublasmp", ComponentKind::library, package);
  cublasmp.soname_versions = {"0"};
  cublasmp.header = "cublasmp.h";
  cublasmp.included_headers = {required("cublas"), required("nccl")};
  cublasmp.dependencies = {required("cublas"), required("cublasLt"), if_present("nvshmem_host")};
}

void add_cufftmp(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cufftmp", Versioning::per_cuda_major);
  package.title = "cuFFTMp";
  package.wheel.name = "nvidia-cufftmp";
  package.wheel.per_major_directories = {since_cuda_12("nvidia/cufftmp")};
  package.wheel.directories = {"nvidia/cufftmp"};
  package.conda.runtime = "libcufftmp";
  package.conda.development = "libcufftmp-dev";
  package.wheel.releases = Releases::since({12, 0});

  Component& cufft_mp = catalog.add("cufftMp", ComponentKind::library, package);
  cufft_mp.soname_scheme = SonameScheme::per_cuda_major;
  cufft_mp.header = "cufftMp.h";
  cufft_mp.included_headers = {required("cudart")};
  cufft_mp.dependencies = {required("nvshmem_host")};
  cufft_mp.needs_deep_bind = true;
}

void add_cusolvermp(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusolvermp", Versioning::per_cuda_major);
  package.title = "cuSOLVERMp";
  package.wheel.name = "nvidia-cusolvermp";
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.conda.runtime = "libcusolvermp0";
  package.conda.development = "libcusolvermp-dev";
  package.version_header.file = "cusolverMp.h";
  package.version_header.macros = {"CUSOLVERMP_VER_MAJOR", "CUSOLVERMP_VER_MINOR", "CUSOLVERMP_VER_PATCH"};
  package.wheel.releases = Releases::since({12, 0});

  Component& cusolver_mp = catalog.add("cusolverMp", ComponentKind::library, package);
  cusolver_mp.soname_versions = {"0"};
  cusolver_mp.header = "cusolverMp.h";
  cusolver_mp.included_headers = {required("cusolver"), required("nccl")};
  cusolver_mp.dependencies = {required("cublas"), required("cudart"), required("cusolver"), required("nccl")};
}

void add_mathdx(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("mathdx", Versioning::per_cuda_major);
  package.title = "libmathdx";
  package.wheel.name = "nvidia-libmathdx";
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.conda.runtime = "libmathdx0";
  package.conda.development = "libmathdx-dev";
  package.version_header.file = "libmathdx.h";
  package.version_header.macros = {"LIBMATHDX_VER_MAJOR", "LIBMATHDX_VER_MINOR", "LIBMATHDX_VER_PATCH"};
  package.wheel.releases = Releases::since({12, 0});

  Component& mathdx = catalog.add("mathdx", ComponentKind::library, package);
  mathdx.soname_versions = {"0"};
  mathdx.dll_names = {NamePattern{"mathdx64_", any_version, ".dll"}};
  mathdx.header = "libmathdx.h";
  mathdx.included_headers = {if_present("cudart")};
  mathdx.dependencies = {required("nvrtc")};
}

void add_cudss(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cudss", Versioning::per_cuda_major);
  package.title = "cuDSS";
  package.wheel.name = "nvidia-cudss";
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.conda.runtime = "libcudss";
  package.conda.development = "libcudss-dev";
  package.per_major_parent = "libcudss";
  package.version_header.file = "cudss.h";
  package.version_header.macros = {"CUDSS_VERSION_MAJOR", "CUDSS_VERSION_MINOR", "CUDSS_VERSION_PATCH"};
  package.wheel.releases = Releases::since({12, 0});

  Component& cudss = catalog.add("cudss", ComponentKind::library, package);
  cudss.soname_versions = {"1", "0"};
  cudss.dll_names = {NamePattern{"cudss64_", any_version, ".dll"}};
  cudss.header = "cudss.h";
  cudss.included_headers = {required("cudart")};
  cudss.dependencies = {required("cublas"), required("cublasLt"), if_present("nvrtc")};
}

void add_cusparselt(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusparselt", Versioning::per_cuda_major);
  package.title = "cuSPARSELt";
  package.wheel.name = "nvidia-cusparselt";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cusparselt"};
  package.conda.runtime = "cusparselt";
  package.conda.development = "cusparselt";
  package.conda.releases = Releases::none(); // that package has no header
  package.per_major_parent = "libcusparseLt";
  package.version_header.file = "cusparseLt.h";
  package.version_header.macros = {"CUSPARSELT_VER_MAJOR", "CUSPARSELT_VER_MINOR", "CUSPARSELT_VER_PATCH"};
  package.wheel.releases = Releases::since({12, 0});

  Component& cusparse_lt = catalog.add("cusparseLt", ComponentKind::library, package);
  cusparse_lt.soname_versions = {"0"};
  cusparse_lt.dll_names = {NamePattern{"cusparseLt_", any_version, ".dll"}, NamePattern{"cusparseLt.dll"}};
  cusparse_lt.header = "cusparseLt.h";
  cusparse_lt.included_headers = {required("cusparse")};
}

void add_cutensor(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cutensor", Versioning::per_cuda_major);
  package.title = "cuTENSOR";
  package.wheel.name = "cutensor";
  package.wheel.directories = {"cutensor"};
  package.conda.runtime = "cutensor";
  package.conda.development = "cutensor";
  package.per_major_parent = "libcutensor";
  package.version_header.file = "cutensor.h";
  package.version_header.macros = {"CUTENSOR_MAJOR", "CUTENSOR_MINOR", "CUTENSOR_PATCH"};

  Component& cutensor = catalog.add("cutensor", ComponentKind::library, package);
  cutensor.soname_versions = {"2"};
  cutensor.dll_names = {NamePattern{"cutensor.dll"}};
  cutensor.header = "cutensor.h";
  cutensor.included_headers = {required("cudart")};
  cutensor.dependencies = {required("cublasLt")};

  Component& cutensor_mg = catalog.add("cutensorMg", ComponentKind::library, package);
  cutensor_mg.soname_versions = {"2"};
  cutensor_mg.dll_names = {NamePattern{"cutensorMg.dll"}};
  cutensor_mg.header = "cutensorMg.h";
  cutensor_mg.included_headers = {required("cudart")};
  cutensor_mg.dependencies = {required("cutensor"), required("cublasLt")};

  Component& cutensor_mp = catalog.add("cutensorMp", ComponentKind::library, package);
  cutensor_mp.soname_versions = {"2"};
  cutensor_mp.first_version = {2, 4};
  cutensor_mp.header = "cutensorMp.h";
  cutensor_mp.included_headers = {required("nccl")};
  cutensor_mp.dependencies = {required("cutensor"), required("cublasLt"), required("cudart"), required("nccl")};
}

void add_custatevec(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("custatevec", Versioning::per_cuda_major);
  package.title = "cuStateVec";
  package.wheel.name = "custatevec";
  package.wheel.directories = {"cuquantum"};
  package.conda.runtime = "custatevec";
  package.conda.development = "custatevec";

  Component& custatevec = catalog.add("custatevec", ComponentKind::library, package);
  custatevec.soname_versions = {"1"};
  custatevec.header = "custatevec.h";
  custatevec.included_headers = {required("cudart")};
  custatevec.dependencies = {required("cublas"), required("cublasLt")};
}

void add_cutensornet(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cutensornet", Versioning::per_cuda_major);
  package.title = "cuTensorNet";
  package.wheel.name = "cutensornet";
  package.wheel.directories = {"cuquantum"};
  package.conda.runtime = "cutensornet";
  package.conda.development = "cutensornet";

  Component& cutensornet = catalog.add("cutensornet", ComponentKind::library, package);
  cutensornet.soname_versions = {"2"};
  cutensornet.header = "cutensornet.h";
  cutensornet.included_headers = {required("cudart")};
  cutensornet.dependencies = {required("cutensor"), required("cublas"), required("cusolver")};
}

void add_cudensitymat(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cudensitymat", Versioning::per_cuda_major);
  package.title = "cuDensityMat";
  package.wheel.name = "cudensitymat";
  package.wheel.directories = {"cuquantum"};
  package.conda.runtime = "cudensitymat";
  package.conda.development = "cudensitymat";

  Component& cudensitymat = catalog.add("cudensitymat", ComponentKind::library, package);
  cudensitymat.soname_versions = {"0"};
  cudensitymat.header = "cudensitymat.h";
  cudensitymat.included_headers = {required("cudart")};
  cudensitymat.dependencies = {required("cutensornet"), required("cutensor"), required("cusolver"),
                               required("cublasLt"),    required("cublas"),   required("curand"),
                               required("cusparse"),    required("nvJitLink")};
}

void add_cupauliprop(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cupauliprop", Versioning::per_cuda_major);
  package.title = "cuPauliProp";
  package.wheel.name = "cupauliprop";
  package.wheel.directories = {"cuquantum"};
  package.conda.runtime = "cupauliprop";
  package.conda.development = "cupauliprop";
  package.wheel.releases = Releases::since({12, 0});

  Component& cupauliprop = catalog.add("cupauliprop", ComponentKind::library, package);
  cupauliprop.soname_versions = {"0"};
  cupauliprop.header = "cupauliprop.h";
  cupauliprop.included_headers = {required("cudart")};
}

void add_custabilizer(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("custabilizer", Versioning::per_cuda_major);
  package.title = "cuStabilizer";
  package.wheel.name = "custabilizer";
  package.wheel.directories = {"cuquantum"};
  package.conda.runtime = "custabilizer";
  package.conda.development = "custabilizer";
  package.wheel.releases = Releases::since({12, 0});

  Component& custabilizer = catalog.add("custabilizer", ComponentKind::library, package);
  custabilizer.soname_versions = {"0"};
  custabilizer.header = "custabilizer.h";
  custabilizer.included_headers = {required("cudart")};
}

/// This entry has not been checked on a real package. TensorRT's wheels have no headers, so no fix names them.
void add_tensorrt(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("tensorrt", Versioning::per_cuda_major);
  package.title = "TensorRT";
  package.wheel.directories = {"tensorrt_libs", "tensorrt"};
  package.version_header.file = "NvInferVersion.h";
  package.version_header.macros = {"NV_TENSORRT_MAJOR", "NV_TENSORRT_MINOR", "NV_TENSORRT_PATCH"};
  package.root_variable = "TENSORRT_ROOT";

  Component& nvinfer = catalog.add("nvinfer", ComponentKind::library, package);
  nvinfer.soname_versions = {"11", "10", "8"};
  nvinfer.dll_names = {NamePattern{"nvinfer_", any_version, ".dll"}, NamePattern{"nvinfer.dll"}};
  nvinfer.header = "NvInfer.h";
  nvinfer.included_headers = {required("cudart")};

  Component& plugin = catalog.add("nvinfer_plugin", ComponentKind::library, package);
  plugin.soname_versions = {"11", "10", "8"};
  plugin.dll_names = {NamePattern{"nvinfer_plugin_", any_version, ".dll"}, NamePattern{"nvinfer_plugin.dll"}};
  plugin.header = "NvInferPlugin.h";
  plugin.included_headers = {required("nvinfer")};
  plugin.dependencies = {required("nvinfer")};

  Component& parser = catalog.add("nvonnxparser", ComponentKind::library, package);
  parser.soname_versions = {"11", "10", "8"};
  parser.dll_names = {NamePattern{"nvonnxparser_", any_version, ".dll"}, NamePattern{"nvonnxparser.dll"}};
  parser.header = "NvOnnxParser.h";
  parser.included_headers = {required("nvinfer")};
  parser.dependencies = {required("nvinfer")};
}

void add_nvpl(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvpl", Versioning::independent);
  package.title = "NVPL FFT";
  package.wheel.name = "nvpl-fft";
  package.wheel.directories = {"nvpl"};
  package.conda.runtime = "libnvpl-fft0";
  package.conda.development = "libnvpl-fft-dev";
  package.only_for = {Arch::aarch64};

  Component& nvpl_fftw = catalog.add("nvpl_fftw", ComponentKind::library, package);
  nvpl_fftw.soname_versions = {"0"};
  nvpl_fftw.header = "nvpl_fftw.h";
}

void add_cutlass(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cutlass", Versioning::independent);
  package.is_often_vendored = true;
  package.title = "CUTLASS";
  package.wheel.name = "nvidia-cutlass";
  package.wheel.directories = {"cutlass_library/source"};
  package.conda.runtime = "cutlass";
  package.conda.development = "cutlass";
  package.version_header.file = "cutlass/version.h";
  package.version_header.macros = {"CUTLASS_MAJOR", "CUTLASS_MINOR", "CUTLASS_PATCH"};

  Component& cutlass = catalog.add("cutlass", ComponentKind::headers, package);
  cutlass.header = "cutlass/cutlass.h";
  cutlass.included_headers = {if_present("cudart")};

  Component& cute = catalog.add("cute", ComponentKind::headers, package);
  cute.header = "cute/tensor.hpp";
  cute.included_headers = {if_present("cudart")};
}

void add_nsight_systems(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nsight-systems", Versioning::independent);
  package.title = "Nsight Systems";
  package.wheel.directories = {"nvidia/nsight_systems"};
  package.conda.runtime = "nsight-systems";
  package.conda.releases = Releases::none();

  catalog.add("nsys", ComponentKind::tool, package);
  catalog.add("nsight-sys", ComponentKind::tool, package);
}

void add_nsight_compute(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nsight-compute", Versioning::independent);
  package.title = "Nsight Compute";
  package.wheel.directories = {"nvidia/nsight_compute"};
  package.conda.runtime = "nsight-compute";

  catalog.add("ncu", ComponentKind::tool, package);
  catalog.add("nsight-compute", ComponentKind::tool, package).on_conda_forge = Releases::none();
}

} // namespace

void add_product_entries(CatalogBuilder& catalog) {
  add_cudnn(catalog);
  add_nccl(catalog);
  add_nvshmem(catalog);
  add_cublasmp(catalog);
  add_cufftmp(catalog);
  add_cusolvermp(catalog);
  add_mathdx(catalog);
  add_cudss(catalog);
  add_cusparselt(catalog);
  add_cutensor(catalog);
  add_custatevec(catalog);
  add_cutensornet(catalog);
  add_cudensitymat(catalog);
  add_cupauliprop(catalog);
  add_custabilizer(catalog);
  add_tensorrt(catalog);
  add_nvpl(catalog);
  add_cutlass(catalog);
  add_nsight_systems(catalog);
  add_nsight_compute(catalog);
}

} // namespace cuda_pathfinder::core::catalog_entries
