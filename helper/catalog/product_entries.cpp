// The catalog's entries for products that NVIDIA ships separately from the CUDA toolkit.
// package.hpp and component.hpp explain each field, and builder.hpp gives the defaults.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

void add_cudnn(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cudnn", "cuDNN", Versioning::per_cuda_major);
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
  Package& package = catalog.add_package("nccl", "NCCL", Versioning::per_cuda_major);
  package.wheel.name = "nvidia-nccl";
  package.wheel.directories = {"nvidia/nccl"};
  package.conda.runtime = "nccl";
  package.conda.development = "nccl";
  package.version_header = catalog.header_with_numbers("nccl.h", "NCCL_");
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
  Package& package = catalog.add_lib_package("nvshmem", "NVSHMEM", Versioning::per_cuda_major);
  package.conda.runtime = "libnvshmem3";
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
  Package& package = catalog.add_lib_package("cublasmp", "cuBLASMp", Versioning::per_cuda_major);
  package.wheel.per_major_directories = {since_cuda_12("nvidia/cublasmp")};
  package.version_header = catalog.header_with_numbers("cublasmp.h", "CUBLASMP_VER_");
  package.wheel.releases = Releases::since({12, 0});
  package.wheel.directories = {};

  Component& cublasmp = catalog.add("cublasmp", ComponentKind::library, package);
  cublasmp.soname_versions = {"0"};
  cublasmp.header = "cublasmp.h";
  cublasmp.included_headers = {required("cublas"), required("nccl")};
  cublasmp.dependencies = {required("cublas"), required("cublasLt"), if_present("nvshmem_host")};
}

void add_cufftmp(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cufftmp", "cuFFTMp", Versioning::per_cuda_major);
  package.wheel.per_major_directories = {since_cuda_12("nvidia/cufftmp")};
  package.wheel.releases = Releases::since({12, 0});

  Component& cufft_mp = catalog.add("cufftMp", ComponentKind::library, package);
  cufft_mp.soname_scheme = SonameScheme::per_cuda_major;
  cufft_mp.header = "cufftMp.h";
  cufft_mp.included_headers = {required("cudart")};
  cufft_mp.dependencies = {required("nvshmem_host")};
  cufft_mp.needs_deep_bind = true;
}

void add_cusolvermp(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusolvermp", "cuSOLVERMp", Versioning::per_cuda_major);
  package.wheel.name = "nvidia-cusolvermp";
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.conda.runtime = "libcusolvermp0";
  package.conda.development = "libcusolvermp-dev";
  package.version_header = catalog.header_with_numbers("cusolverMp.h", "CUSOLVERMP_VER_");
  package.wheel.releases = Releases::since({12, 0});

  Component& cusolver_mp = catalog.add("cusolverMp", ComponentKind::library, package);
  cusolver_mp.soname_versions = {"0"};
  cusolver_mp.header = "cusolverMp.h";
  cusolver_mp.included_headers = {required("cusolver"), required("nccl")};
  cusolver_mp.dependencies = {required("cublas"), required("cudart"), required("cusolver"), required("nccl")};
}

void add_mathdx(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("mathdx", "libmathdx", Versioning::per_cuda_major);
  package.wheel.name = "nvidia-libmathdx";
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.conda.runtime = "libmathdx0";
  package.conda.development = "libmathdx-dev";
  package.version_header = catalog.header_with_numbers("libmathdx.h", "LIBMATHDX_VER_");
  package.wheel.releases = Releases::since({12, 0});

  Component& mathdx = catalog.add("mathdx", ComponentKind::library, package);
  mathdx.soname_versions = {"0"};
  mathdx.dll_names = {NamePattern{"mathdx64_", any_version, ".dll"}};
  mathdx.header = "libmathdx.h";
  mathdx.included_headers = {if_present("cudart")};
  mathdx.dependencies = {required("nvrtc")};
}

void add_cudss(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cudss", "cuDSS", Versioning::per_cuda_major);
  package.wheel.per_major_directories = {since_cuda_12("nvidia")};
  package.per_major_parent = "libcudss";
  package.version_header = catalog.header_with_numbers("cudss.h", "CUDSS_VERSION_");
  package.wheel.releases = Releases::since({12, 0});
  package.wheel.directories = {};

  Component& cudss = catalog.add("cudss", ComponentKind::library, package);
  cudss.soname_versions = {"1", "0"};
  cudss.dll_names = {NamePattern{"cudss64_", any_version, ".dll"}};
  cudss.header = "cudss.h";
  cudss.included_headers = {required("cudart")};
  cudss.dependencies = {required("cublas"), required("cublasLt"), if_present("nvrtc")};
}

void add_cusparselt(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusparselt", "cuSPARSELt", Versioning::per_cuda_major);
  package.wheel.name = "nvidia-cusparselt";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cusparselt"};
  package.conda.runtime = "cusparselt";
  package.conda.development = "cusparselt";
  package.conda.releases = Releases::none(); // that package has no header
  package.per_major_parent = "libcusparseLt";
  package.version_header = catalog.header_with_numbers("cusparseLt.h", "CUSPARSELT_VER_");
  package.wheel.releases = Releases::since({12, 0});

  Component& cusparse_lt = catalog.add("cusparseLt", ComponentKind::library, package);
  cusparse_lt.soname_versions = {"0"};
  cusparse_lt.dll_names = {NamePattern{"cusparseLt_", any_version, ".dll"}, NamePattern{"cusparseLt.dll"}};
  cusparse_lt.header = "cusparseLt.h";
  cusparse_lt.included_headers = {required("cusparse")};
}

void add_cutensor(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cutensor", "cuTENSOR", Versioning::per_cuda_major);
  package.wheel.name = "cutensor";
  package.wheel.directories = {"cutensor"};
  package.conda.runtime = "cutensor";
  package.conda.development = "cutensor";
  package.per_major_parent = "libcutensor";
  package.version_header = catalog.header_with_numbers("cutensor.h", "CUTENSOR_");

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

/// Each of cuQuantum's libraries is a package of its own. Its wheel, its conda package and its header have its name.
Component& add_cuquantum_library(CatalogBuilder& catalog, const char* name, const char* title,
                                 const Releases& wheel_releases = {}) {
  Package& package = catalog.add_package(name, title, Versioning::per_cuda_major);
  package.wheel.name = name;
  package.wheel.directories = {"cuquantum"};
  package.wheel.releases = wheel_releases;
  package.conda.runtime = name;
  package.conda.development = name;

  Component& library = catalog.add(name, ComponentKind::library, package);
  library.header = catalog.keep(std::string(name) + ".h");
  library.included_headers = {required("cudart")};
  return library;
}

void add_cuquantum(CatalogBuilder& catalog) {
  Component& custatevec = add_cuquantum_library(catalog, "custatevec", "cuStateVec");
  custatevec.soname_versions = {"1"};
  custatevec.dependencies = {required("cublas"), required("cublasLt")};

  Component& cutensornet = add_cuquantum_library(catalog, "cutensornet", "cuTensorNet");
  cutensornet.soname_versions = {"2"};
  cutensornet.dependencies = {required("cutensor"), required("cublas"), required("cusolver")};

  Component& cudensitymat = add_cuquantum_library(catalog, "cudensitymat", "cuDensityMat");
  cudensitymat.soname_versions = {"0"};
  cudensitymat.dependencies = {required("cutensornet"), required("cutensor"), required("cusolver"),
                               required("cublasLt"),    required("cublas"),   required("curand"),
                               required("cusparse"),    required("nvJitLink")};

  Component& cupauliprop = add_cuquantum_library(catalog, "cupauliprop", "cuPauliProp", Releases::since({12, 0}));
  cupauliprop.soname_versions = {"0"};

  Component& custabilizer = add_cuquantum_library(catalog, "custabilizer", "cuStabilizer", Releases::since({12, 0}));
  custabilizer.soname_versions = {"0"};
}

Component& add_tensorrt_library(CatalogBuilder& catalog, const char* name, const Package& package) {
  Component& library = catalog.add(name, ComponentKind::library, package);
  library.soname_versions = {"11", "10", "8"};
  library.dll_names = {NamePattern{name, "_", any_version, ".dll"}, NamePattern{name, ".dll"}};
  return library;
}

/// This entry has not been checked on a real package. TensorRT's wheels have no headers, so no fix names them.
void add_tensorrt(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("tensorrt", "TensorRT", Versioning::per_cuda_major);
  package.wheel.directories = {"tensorrt_libs", "tensorrt"};
  package.version_header = catalog.header_with_numbers("NvInferVersion.h", "NV_TENSORRT_");
  package.root_variable = "TENSORRT_ROOT";

  Component& nvinfer = add_tensorrt_library(catalog, "nvinfer", package);
  nvinfer.header = "NvInfer.h";
  nvinfer.included_headers = {required("cudart")};

  Component& plugin = add_tensorrt_library(catalog, "nvinfer_plugin", package);
  plugin.header = "NvInferPlugin.h";
  plugin.included_headers = {required("nvinfer")};
  plugin.dependencies = {required("nvinfer")};

  Component& parser = add_tensorrt_library(catalog, "nvonnxparser", package);
  parser.header = "NvOnnxParser.h";
  parser.included_headers = {required("nvinfer")};
  parser.dependencies = {required("nvinfer")};
}

void add_nvpl(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvpl", "NVPL FFT", Versioning::independent);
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
  Package& package = catalog.add_package("cutlass", "CUTLASS", Versioning::independent);
  package.is_often_vendored = true;
  package.wheel.name = "nvidia-cutlass";
  package.wheel.directories = {"cutlass_library/source"};
  package.conda.runtime = "cutlass";
  package.conda.development = "cutlass";
  package.version_header = catalog.header_with_numbers("cutlass/version.h", "CUTLASS_");

  Component& cutlass = catalog.add("cutlass", ComponentKind::headers, package);
  cutlass.header = "cutlass/cutlass.h";
  cutlass.included_headers = {if_present("cudart")};

  Component& cute = catalog.add("cute", ComponentKind::headers, package);
  cute.header = "cute/tensor.hpp";
  cute.included_headers = {if_present("cudart")};
}

void add_nsight_systems(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nsight-systems", "Nsight Systems", Versioning::independent);
  package.wheel.directories = {"nvidia/nsight_systems"};
  package.conda.runtime = "nsight-systems";
  package.conda.releases = Releases::none();

  catalog.add("nsys", ComponentKind::tool, package);
  catalog.add("nsight-sys", ComponentKind::tool, package);
}

void add_nsight_compute(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nsight-compute", "Nsight Compute", Versioning::independent);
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
  add_cuquantum(catalog);
  add_tensorrt(catalog);
  add_nvpl(catalog);
  add_cutlass(catalog);
  add_nsight_systems(catalog);
  add_nsight_compute(catalog);
}

} // namespace cuda_pathfinder::core::catalog_entries
