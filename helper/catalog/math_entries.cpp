// The catalog's entries for the math, image and storage libraries of the CUDA toolkit.
// package.hpp and component.hpp explain each field, and builder.hpp gives the defaults.
//
// Headers that include cuda_fp16.h need CCCL's headers as well as the runtime's.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

/// A library whose SONAME follows the CUDA major, and whose DLL is named like `cublas64_13.dll`.
Component& add_math_library(CatalogBuilder& catalog, const char* name, const Package& package) {
  Component& library = catalog.add(name, ComponentKind::library, package);
  library.soname_scheme = SonameScheme::per_cuda_major;
  library.dll_names = {NamePattern{name, "64_", any_version, ".dll"}};
  return library;
}

void add_cublas(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cublas", "cuBLAS", Versioning::own_in_toolkit);
  package.version_header.file = "cublas_api.h";
  package.version_header.macros = {"CUBLAS_VER_MAJOR", "CUBLAS_VER_MINOR", "CUBLAS_VER_PATCH"};
  package.wheel.unpinned_requirements = {"nvrtc"};

  Component& cublas_lt = add_math_library(catalog, "cublasLt", package);
  cublas_lt.header = "cublasLt.h";
  cublas_lt.included_headers = {required("cudart"), required("cccl")};
  cublas_lt.dependencies = {if_present("nvrtc")};
  cublas_lt.version_function = {"cublasLtGetProperty", VersionCall::get_property};

  Component& cublas = add_math_library(catalog, "cublas", package);
  cublas.header = "cublas.h";
  cublas.included_headers = {required("cudart"), required("cccl")};
  cublas.dependencies = {required("cublasLt")};
  cublas.version_function = {"cublasGetProperty", VersionCall::get_property};

  Component& nvblas = add_math_library(catalog, "nvblas", package);
  nvblas.header = "nvblas.h";
  nvblas.included_headers = {required("cudart")};
  nvblas.dependencies = {required("cublas"), required("cublasLt")};

  Component& cublas_lt_static = catalog.add_static_form(cublas_lt);
  cublas_lt_static.dependencies = {if_present("culibos"), required("cudart_static")};

  Component& cublas_static = catalog.add_static_form(cublas);
  cublas_static.dependencies = {required("cublasLt_static")};
}

void add_cufft(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cufft", "cuFFT", Versioning::own_in_toolkit);
  package.version_header.file = "cufft.h";
  package.version_header.macros = {"CUFFT_VER_MAJOR", "CUFFT_VER_MINOR", "CUFFT_VER_PATCH"};

  Component& cufft = add_math_library(catalog, "cufft", package);
  cufft.header = "cufft.h";
  cufft.included_headers = {required("cudart")};
  cufft.dependencies = {if_present("nvJitLink"), if_present("nvrtc")};
  cufft.version_function = {"cufftGetProperty", VersionCall::get_property};

  Component& cufftw = add_math_library(catalog, "cufftw", package);
  cufftw.header = "cufftw.h";
  cufftw.included_headers = {required("cufft")};
  cufftw.dependencies = {required("cufft")};

  Component& cufft_static = catalog.add_static_form(cufft);
  cufft_static.dependencies = {if_present("culibos"), required("cudart_static")};

  Component& cufft_static_nocallback = catalog.add("cufft_static_nocallback", ComponentKind::static_library, package);
  cufft_static_nocallback.releases = Releases::before({13, 0});
  cufft_static_nocallback.successor = "cufft_static";
  cufft_static_nocallback.header = "cufft.h";
  cufft_static_nocallback.included_headers = {required("cudart")};
  cufft_static_nocallback.dependencies = {if_present("culibos"), required("cudart_static")};
  cufft_static_nocallback.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};

  Component& cufftw_static = catalog.add_static_form(cufftw);
  cufftw_static.dependencies = {required("cufft_static")};
}

void add_curand(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("curand", "cuRAND", Versioning::own_in_toolkit);
  package.version_header.file = "curand.h";
  package.version_header.macros = {"CURAND_VER_MAJOR", "CURAND_VER_MINOR", "CURAND_VER_PATCH"};

  Component& curand = add_math_library(catalog, "curand", package);
  curand.soname_scheme = SonameScheme::fixed;
  curand.soname_versions = {"11", "10"};
  curand.header = "curand.h";
  curand.included_headers = {required("cudart")};
  curand.version_function = {"curandGetProperty", VersionCall::get_property};

  Component& curand_static = catalog.add_static_form(curand);
  curand_static.dependencies = {if_present("culibos"), required("cudart_static")};
}

void add_cusparse(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cusparse", "cuSPARSE", Versioning::own_in_toolkit);
  package.version_header.file = "cusparse.h";
  package.version_header.macros = {"CUSPARSE_VER_MAJOR", "CUSPARSE_VER_MINOR", "CUSPARSE_VER_PATCH"};

  Component& cusparse = add_math_library(catalog, "cusparse", package);
  cusparse.header = "cusparse.h";
  cusparse.included_headers = {required("cudart"), required("cccl")};
  cusparse.dependencies = {required("nvJitLink")};
  cusparse.version_function = {"cusparseGetProperty", VersionCall::get_property};

  Component& cusparse_static = catalog.add_static_form(cusparse);
  cusparse_static.dependencies = {if_present("nvJitLink_static"), if_present("culibos"), required("cudart_static")};
}

void add_cusolver(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cusolver", "cuSOLVER", Versioning::own_in_toolkit);
  package.version_header.file = "cusolver_common.h";
  package.version_header.macros = {"CUSOLVER_VER_MAJOR", "CUSOLVER_VER_MINOR", "CUSOLVER_VER_PATCH"};

  Component& cusolver = add_math_library(catalog, "cusolver", package);
  cusolver.header = "cusolverDn.h";
  cusolver.included_headers = {required("cublas"), required("cusparse")};
  cusolver.dependencies = {required("nvJitLink"), required("cusparse"), required("cublasLt"), required("cublas")};
  cusolver.version_function = {"cusolverGetProperty", VersionCall::get_property};

  Component& cusolver_mg = add_math_library(catalog, "cusolverMg", package);
  cusolver_mg.header = "cusolverMg.h";
  cusolver_mg.included_headers = {required("cublas"), required("cusparse")};
  cusolver_mg.dependencies = {required("nvJitLink"), required("cublasLt"), required("cublas")};
  cusolver_mg.cuda_toolkit_target = "";

  // FindCUDAToolkit defines targets for these two, though it does not document them.
  catalog.add("cusolver_lapack_static", ComponentKind::static_library, package);

  Component& metis = catalog.add("cusolver_metis_static", ComponentKind::static_library, package);
  metis.older_file_stem = "metis_static";

  Component& cusolver_static = catalog.add_static_form(cusolver);
  cusolver_static.dependencies = {if_present("cusolver_lapack_static"), if_present("cusolver_metis_static"),
                                  required("cublas_static"), required("cusparse_static")};
}

void add_npp(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("npp", "NPP", Versioning::own_in_toolkit);
  package.version_header.file = "npp.h";
  package.version_header.macros = {"NPP_VER_MAJOR", "NPP_VER_MINOR", "NPP_VER_PATCH"};

  Component& nppc = add_math_library(catalog, "nppc", package);
  nppc.header = "npp.h";
  nppc.included_headers = {required("cudart")};

  Component& nppc_static = catalog.add_static_form(nppc);
  nppc_static.dependencies = {if_present("culibos"), required("cudart_static")};

  Component& npp = catalog.add("npp", ComponentKind::headers, package);
  npp.header = "npp.h";
  npp.included_headers = {required("cudart")};
  npp.dependencies = {required("nppc")};

  for (const char* name :
       {"nppial", "nppicc", "nppidei", "nppif", "nppig", "nppim", "nppist", "nppisu", "nppitc", "npps"}) {
    Component& library = add_math_library(catalog, name, package);
    library.header = "npp.h";
    library.included_headers = {required("cudart")};
    library.dependencies = {required("nppc")};

    Component& static_form = catalog.add_static_form(library);
    static_form.dependencies = {required("nppc_static")};
  }
}

void add_nvjpeg(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("nvjpeg", "nvJPEG", Versioning::own_in_toolkit);
  package.version_header.file = "nvjpeg.h";
  package.version_header.macros = {"NVJPEG_VER_MAJOR", "NVJPEG_VER_MINOR", "NVJPEG_VER_PATCH"};

  Component& nvjpeg = add_math_library(catalog, "nvjpeg", package);
  nvjpeg.header = "nvjpeg.h";
  nvjpeg.included_headers = {required("cudart")};
  nvjpeg.version_function = {"nvjpegGetProperty", VersionCall::get_property};

  Component& nvjpeg_static = catalog.add_static_form(nvjpeg);
  nvjpeg_static.dependencies = {if_present("culibos"), required("cudart_static")};
}

void add_cufile(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cufile", "cuFile", Versioning::own_in_toolkit);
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

  Component& cufile_static = catalog.add_static_form(cufile);
  cufile_static.dependencies = {if_present("culibos"), required("cudart_static")};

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
