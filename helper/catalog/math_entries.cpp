// The catalog's entries for the math, image and storage libraries of the CUDA toolkit.
// package.hpp and component.hpp explain each field.
//
// Headers that include cuda_fp16.h need CCCL's headers as well as the runtime's.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

void add_cublas(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cublas", Versioning::own_in_toolkit);
  package.title = "cuBLAS";
  package.wheel.name = "nvidia-cublas";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cublas"};
  package.conda.runtime = "libcublas";
  package.conda.development = "libcublas-dev";
  package.version_header.file = "cublas_api.h";
  package.version_header.macros = {"CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR", "CUBLAS_VER_PATCH"};
  package.wheel.unpinned_requirements = {"nvrtc"};

  Component& cublas_lt = catalog.add("cublasLt", ComponentKind::library, package);
  cublas_lt.soname_scheme = SonameScheme::per_cuda_major;
  cublas_lt.dll_names = {NamePattern{"cublasLt64_", any_version, ".dll"}};
  cublas_lt.header = "cublasLt.h";
  cublas_lt.included_headers = {required("cudart"), required("cccl")};
  cublas_lt.dependencies = {if_present("nvrtc")};
  cublas_lt.version_function = {"cublasLtGetProperty", VersionCall::get_property};
  cublas_lt.cuda_toolkit_target = "cublasLt";

  Component& cublas = catalog.add("cublas", ComponentKind::library, package);
  cublas.soname_scheme = SonameScheme::per_cuda_major;
  cublas.dll_names = {NamePattern{"cublas64_", any_version, ".dll"}};
  cublas.header = "cublas.h";
  cublas.included_headers = {required("cudart"), required("cccl")};
  cublas.dependencies = {required("cublasLt")};
  cublas.version_function = {"cublasGetProperty", VersionCall::get_property};
  cublas.cuda_toolkit_target = "cublas";

  Component& nvblas = catalog.add("nvblas", ComponentKind::library, package);
  nvblas.soname_scheme = SonameScheme::per_cuda_major;
  nvblas.dll_names = {NamePattern{"nvblas64_", any_version, ".dll"}};
  nvblas.header = "nvblas.h";
  nvblas.included_headers = {required("cudart")};
  nvblas.dependencies = {required("cublas"), required("cublasLt")};
  nvblas.cuda_toolkit_target = "nvblas";

  Component& cublas_lt_static = catalog.add("cublasLt_static", ComponentKind::static_library, package);
  cublas_lt_static.header = "cublasLt.h";
  cublas_lt_static.included_headers = {required("cudart"), required("cccl")};
  cublas_lt_static.dependencies = {if_present("culibos"), required("cudart_static")};
  cublas_lt_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cublas_lt_static.cuda_toolkit_target = "cublasLt_static";

  Component& cublas_static = catalog.add("cublas_static", ComponentKind::static_library, package);
  cublas_static.header = "cublas.h";
  cublas_static.included_headers = {required("cudart"), required("cccl")};
  cublas_static.dependencies = {required("cublasLt_static")};
  cublas_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cublas_static.cuda_toolkit_target = "cublas_static";
}

void add_cufft(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cufft", Versioning::own_in_toolkit);
  package.title = "cuFFT";
  package.wheel.name = "nvidia-cufft";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cufft"};
  package.conda.runtime = "libcufft";
  package.conda.development = "libcufft-dev";
  package.version_header.file = "cufft.h";
  package.version_header.macros = {"CUFFT_VER_MAJOR", "CUFFT_VER_MINOR", "CUFFT_VER_PATCH"};

  Component& cufft = catalog.add("cufft", ComponentKind::library, package);
  cufft.soname_scheme = SonameScheme::per_cuda_major;
  cufft.dll_names = {NamePattern{"cufft64_", any_version, ".dll"}};
  cufft.header = "cufft.h";
  cufft.included_headers = {required("cudart")};
  cufft.dependencies = {if_present("nvJitLink"), if_present("nvrtc")};
  cufft.version_function = {"cufftGetProperty", VersionCall::get_property};
  cufft.cuda_toolkit_target = "cufft";

  Component& cufftw = catalog.add("cufftw", ComponentKind::library, package);
  cufftw.soname_scheme = SonameScheme::per_cuda_major;
  cufftw.dll_names = {NamePattern{"cufftw64_", any_version, ".dll"}};
  cufftw.header = "cufftw.h";
  cufftw.included_headers = {required("cufft")};
  cufftw.dependencies = {required("cufft")};
  cufftw.cuda_toolkit_target = "cufftw";

  Component& cufft_static = catalog.add("cufft_static", ComponentKind::static_library, package);
  cufft_static.header = "cufft.h";
  cufft_static.included_headers = {required("cudart")};
  cufft_static.dependencies = {if_present("culibos"), required("cudart_static")};
  cufft_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cufft_static.cuda_toolkit_target = "cufft_static";

  Component& cufft_static_nocallback = catalog.add("cufft_static_nocallback", ComponentKind::static_library, package);
  cufft_static_nocallback.releases = Releases::before({13, 0});
  cufft_static_nocallback.successor = "cufft_static";
  cufft_static_nocallback.header = "cufft.h";
  cufft_static_nocallback.included_headers = {required("cudart")};
  cufft_static_nocallback.dependencies = {if_present("culibos"), required("cudart_static")};
  cufft_static_nocallback.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cufft_static_nocallback.cuda_toolkit_target = "cufft_static_nocallback";

  Component& cufftw_static = catalog.add("cufftw_static", ComponentKind::static_library, package);
  cufftw_static.header = "cufftw.h";
  cufftw_static.included_headers = {required("cufft")};
  cufftw_static.dependencies = {required("cufft_static")};
  cufftw_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cufftw_static.cuda_toolkit_target = "cufftw_static";
}

void add_curand(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("curand", Versioning::own_in_toolkit);
  package.title = "cuRAND";
  package.wheel.name = "nvidia-curand";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/curand"};
  package.conda.runtime = "libcurand";
  package.conda.development = "libcurand-dev";
  package.version_header.file = "curand.h";
  package.version_header.macros = {"CURAND_VER_MAJOR", "CURAND_VER_MINOR", "CURAND_VER_PATCH"};

  Component& curand = catalog.add("curand", ComponentKind::library, package);
  curand.soname_versions = {"11", "10"};
  curand.dll_names = {NamePattern{"curand64_", any_version, ".dll"}};
  curand.header = "curand.h";
  curand.included_headers = {required("cudart")};
  curand.version_function = {"curandGetProperty", VersionCall::get_property};
  curand.cuda_toolkit_target = "curand";

  Component& curand_static = catalog.add("curand_static", ComponentKind::static_library, package);
  curand_static.header = "curand.h";
  curand_static.included_headers = {required("cudart")};
  curand_static.dependencies = {if_present("culibos"), required("cudart_static")};
  curand_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  curand_static.cuda_toolkit_target = "curand_static";
}

void add_cusparse(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusparse", Versioning::own_in_toolkit);
  package.title = "cuSPARSE";
  package.wheel.name = "nvidia-cusparse";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cusparse"};
  package.conda.runtime = "libcusparse";
  package.conda.development = "libcusparse-dev";
  package.version_header.file = "cusparse.h";
  package.version_header.macros = {"CUSPARSE_VER_MAJOR", "CUSPARSE_VER_MINOR", "CUSPARSE_VER_PATCH"};

  Component& cusparse = catalog.add("cusparse", ComponentKind::library, package);
  cusparse.soname_scheme = SonameScheme::per_cuda_major;
  cusparse.dll_names = {NamePattern{"cusparse64_", any_version, ".dll"}};
  cusparse.header = "cusparse.h";
  cusparse.included_headers = {required("cudart"), required("cccl")};
  cusparse.dependencies = {required("nvJitLink")};
  cusparse.version_function = {"cusparseGetProperty", VersionCall::get_property};
  cusparse.cuda_toolkit_target = "cusparse";

  Component& cusparse_static = catalog.add("cusparse_static", ComponentKind::static_library, package);
  cusparse_static.header = "cusparse.h";
  cusparse_static.included_headers = {required("cudart"), required("cccl")};
  cusparse_static.dependencies = {if_present("nvJitLink_static"), if_present("culibos"), required("cudart_static")};
  cusparse_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cusparse_static.cuda_toolkit_target = "cusparse_static";
}

void add_cusolver(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cusolver", Versioning::own_in_toolkit);
  package.title = "cuSOLVER";
  package.wheel.name = "nvidia-cusolver";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cusolver"};
  package.conda.runtime = "libcusolver";
  package.conda.development = "libcusolver-dev";
  package.version_header.file = "cusolver_common.h";
  package.version_header.macros = {"CUSOLVER_VER_MAJOR", "CUSOLVER_VER_MINOR", "CUSOLVER_VER_PATCH"};

  Component& cusolver = catalog.add("cusolver", ComponentKind::library, package);
  cusolver.soname_scheme = SonameScheme::per_cuda_major;
  cusolver.dll_names = {NamePattern{"cusolver64_", any_version, ".dll"}};
  cusolver.header = "cusolverDn.h";
  cusolver.included_headers = {required("cublas"), required("cusparse")};
  cusolver.dependencies = {required("nvJitLink"), required("cusparse"), required("cublasLt"), required("cublas")};
  cusolver.version_function = {"cusolverGetProperty", VersionCall::get_property};
  cusolver.cuda_toolkit_target = "cusolver";

  Component& cusolver_mg = catalog.add("cusolverMg", ComponentKind::library, package);
  cusolver_mg.soname_scheme = SonameScheme::per_cuda_major;
  cusolver_mg.dll_names = {NamePattern{"cusolverMg64_", any_version, ".dll"}};
  cusolver_mg.header = "cusolverMg.h";
  cusolver_mg.included_headers = {required("cublas"), required("cusparse")};
  cusolver_mg.dependencies = {required("nvJitLink"), required("cublasLt"), required("cublas")};

  // FindCUDAToolkit defines targets for these two, though it does not document them.
  Component& lapack = catalog.add("cusolver_lapack_static", ComponentKind::static_library, package);
  lapack.cuda_toolkit_target = "cusolver_lapack_static";

  Component& metis = catalog.add("cusolver_metis_static", ComponentKind::static_library, package);
  metis.older_file_stem = "metis_static";
  metis.cuda_toolkit_target = "cusolver_metis_static";

  Component& cusolver_static = catalog.add("cusolver_static", ComponentKind::static_library, package);
  cusolver_static.header = "cusolverDn.h";
  cusolver_static.included_headers = {required("cublas"), required("cusparse")};
  cusolver_static.dependencies = {if_present("cusolver_lapack_static"), if_present("cusolver_metis_static"),
                                  required("cublas_static"), required("cusparse_static")};
  cusolver_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cusolver_static.cuda_toolkit_target = "cusolver_static";
}

/// One of NPP's many libraries, with its static form. They differ only in their names.
void add_npp_library(CatalogBuilder& catalog, const Package& package, const char* name, const char* static_name) {
  Component& shared = catalog.add(name, ComponentKind::library, package);
  shared.soname_scheme = SonameScheme::per_cuda_major;
  shared.dll_names = {NamePattern{name, "64_", any_version, ".dll"}};
  shared.header = "npp.h";
  shared.included_headers = {required("cudart")};
  shared.dependencies = {required("nppc")};
  shared.cuda_toolkit_target = name;

  Component& archive = catalog.add(static_name, ComponentKind::static_library, package);
  archive.header = "npp.h";
  archive.included_headers = {required("cudart")};
  archive.dependencies = {required("nppc_static")};
  archive.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  archive.cuda_toolkit_target = static_name;
}

void add_npp(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("npp", Versioning::own_in_toolkit);
  package.title = "NPP";
  package.wheel.name = "nvidia-npp";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/npp"};
  package.conda.runtime = "libnpp";
  package.conda.development = "libnpp-dev";
  package.version_header.file = "npp.h";
  package.version_header.macros = {"NPP_VER_MAJOR", "NPP_VER_MINOR", "NPP_VER_PATCH"};

  Component& nppc = catalog.add("nppc", ComponentKind::library, package);
  nppc.soname_scheme = SonameScheme::per_cuda_major;
  nppc.dll_names = {NamePattern{"nppc64_", any_version, ".dll"}};
  nppc.header = "npp.h";
  nppc.included_headers = {required("cudart")};
  nppc.cuda_toolkit_target = "nppc";

  Component& nppc_static = catalog.add("nppc_static", ComponentKind::static_library, package);
  nppc_static.header = "npp.h";
  nppc_static.included_headers = {required("cudart")};
  nppc_static.dependencies = {if_present("culibos"), required("cudart_static")};
  nppc_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  nppc_static.cuda_toolkit_target = "nppc_static";

  Component& npp = catalog.add("npp", ComponentKind::headers, package);
  npp.header = "npp.h";
  npp.included_headers = {required("cudart")};
  npp.dependencies = {required("nppc")};

  add_npp_library(catalog, package, "nppial", "nppial_static");
  add_npp_library(catalog, package, "nppicc", "nppicc_static");
  add_npp_library(catalog, package, "nppidei", "nppidei_static");
  add_npp_library(catalog, package, "nppif", "nppif_static");
  add_npp_library(catalog, package, "nppig", "nppig_static");
  add_npp_library(catalog, package, "nppim", "nppim_static");
  add_npp_library(catalog, package, "nppist", "nppist_static");
  add_npp_library(catalog, package, "nppisu", "nppisu_static");
  add_npp_library(catalog, package, "nppitc", "nppitc_static");
  add_npp_library(catalog, package, "npps", "npps_static");
}

void add_nvjpeg(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvjpeg", Versioning::own_in_toolkit);
  package.title = "nvJPEG";
  package.wheel.name = "nvidia-nvjpeg";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/nvjpeg"};
  package.conda.runtime = "libnvjpeg";
  package.conda.development = "libnvjpeg-dev";
  package.version_header.file = "nvjpeg.h";
  package.version_header.macros = {"NVJPEG_VER_MAJOR", "NVJPEG_VER_MINOR", "NVJPEG_VER_PATCH"};

  Component& nvjpeg = catalog.add("nvjpeg", ComponentKind::library, package);
  nvjpeg.soname_scheme = SonameScheme::per_cuda_major;
  nvjpeg.dll_names = {NamePattern{"nvjpeg64_", any_version, ".dll"}};
  nvjpeg.header = "nvjpeg.h";
  nvjpeg.included_headers = {required("cudart")};
  nvjpeg.version_function = {"nvjpegGetProperty", VersionCall::get_property};
  nvjpeg.cuda_toolkit_target = "nvjpeg";

  Component& nvjpeg_static = catalog.add("nvjpeg_static", ComponentKind::static_library, package);
  nvjpeg_static.header = "nvjpeg.h";
  nvjpeg_static.included_headers = {required("cudart")};
  nvjpeg_static.dependencies = {if_present("culibos"), required("cudart_static")};
  nvjpeg_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  nvjpeg_static.cuda_toolkit_target = "nvjpeg_static";
}

void add_cufile(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cufile", Versioning::own_in_toolkit);
  package.title = "cuFile";
  package.wheel.name = "nvidia-cufile";
  package.wheel.per_major_directories = {toolkit_wheel_directory};
  package.wheel.directories = {"nvidia/cufile"};
  package.conda.runtime = "libcufile";
  package.conda.development = "libcufile-dev";
  package.wheel.releases = Releases::since({12, 6});

  Component& cufile = catalog.add("cufile", ComponentKind::library, package);
  cufile.soname_versions = {"0"};
  cufile.header = "cufile.h";
  cufile.included_headers = {required("cudart")};
  cufile.version_function = {"cuFileGetVersion", VersionCall::writes_number};
  cufile.cuda_toolkit_target = "cuFile";

  Component& cufile_rdma = catalog.add("cufile_rdma", ComponentKind::library, package);
  cufile_rdma.soname_versions = {"1"};
  cufile_rdma.dependencies = {required("cufile")};
  cufile_rdma.cuda_toolkit_target = "cuFile_rdma";

  Component& cufile_static = catalog.add("cufile_static", ComponentKind::static_library, package);
  cufile_static.header = "cufile.h";
  cufile_static.included_headers = {required("cudart")};
  cufile_static.dependencies = {if_present("culibos"), required("cudart_static")};
  cufile_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  cufile_static.cuda_toolkit_target = "cuFile_static";

  Component& cufile_rdma_static = catalog.add("cufile_rdma_static", ComponentKind::static_library, package);
  cufile_rdma_static.dependencies = {required("cufile_static")};
  cufile_rdma_static.cuda_toolkit_target = "cuFile_rdma_static";
}

} // namespace

void add_math_entries(CatalogBuilder& catalog) {
  add_cublas(catalog);
  add_cufft(catalog);
  add_curand(catalog);
  add_cusparse(catalog);
  add_cusolver(catalog);
  add_npp(catalog);
  add_nvjpeg(catalog);
  add_cufile(catalog);
}

} // namespace cuda_pathfinder::core::catalog_entries
