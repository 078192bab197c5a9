// The catalog's entries for the math, image and storage libraries of the CUDA toolkit.
// package.hpp and component.hpp explain each field, and builder.hpp gives the defaults.
//
// Headers that include cuda_fp16.h need CCCL's headers as well as the runtime's.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

/// Its header states the version in macros named like CUBLAS_VER_MAJOR.
Package& add_math_package(CatalogBuilder& catalog, const char* name, const char* title, const char* version_header) {
  Package& package = catalog.add_lib_package(name, title, Versioning::own_in_toolkit);
  package.version_header = catalog.header_with_numbers(version_header, upper(name) + "_VER_");
  return package;
}

/// A library whose SONAME follows the CUDA major, whose DLL is named like `cublas64_13.dll`, and whose header needs the
/// runtime's.
Component& add_math_library(CatalogBuilder& catalog, const char* name, const Package& package, const char* header) {
  Component& library = catalog.add(name, ComponentKind::library, package);
  library.soname_scheme = SonameScheme::per_cuda_major;
  library.dll_names = {NamePattern{name, "64_", any_version, ".dll"}};
  library.header = header;
  library.included_headers = {required("cudart")};
  return library;
}

void add_cublas(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "cublas", "cuBLAS", "cublas_api.h");
  package.wheel.unpinned_requirements = {"nvrtc"};

  Component& cublas_lt = add_math_library(catalog, "cublasLt", package, "cublasLt.h");
  cublas_lt.included_headers = {required("cudart"), required("cccl")};
  cublas_lt.dependencies = {if_present("nvrtc")};
  cublas_lt.version_function = {"cublasLtGetProperty", VersionCall::get_property};

  Component& cublas = add_math_library(catalog, "cublas", package, "cublas.h");
  cublas.included_headers = {required("cudart"), required("cccl")};
  cublas.dependencies = {required("cublasLt")};
  cublas.version_function = {"cublasGetProperty", VersionCall::get_property};

  Component& nvblas = add_math_library(catalog, "nvblas", package, "nvblas.h");
  nvblas.dependencies = {required("cublas"), required("cublasLt")};

  catalog.add_static_form(cublas_lt).dependencies = {if_present("culibos"), required("cudart_static")};
  catalog.add_static_form(cublas).dependencies = {required("cublasLt_static")};
}

void add_cufft(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "cufft", "cuFFT", "cufft.h");

  Component& cufft = add_math_library(catalog, "cufft", package, "cufft.h");
  cufft.dependencies = {if_present("nvJitLink"), if_present("nvrtc")};
  cufft.version_function = {"cufftGetProperty", VersionCall::get_property};

  Component& cufftw = add_math_library(catalog, "cufftw", package, "cufftw.h");
  cufftw.included_headers = {required("cufft")};
  cufftw.dependencies = {required("cufft")};

  catalog.add_static_form(cufft).dependencies = {if_present("culibos"), required("cudart_static")};

  Component& cufft_static_nocallback = catalog.add("cufft_static_nocallback", ComponentKind::static_library, package);
  cufft_static_nocallback.releases = Releases::before({13, 0});
  cufft_static_nocallback.successor = "cufft_static";
  cufft_static_nocallback.header = "cufft.h";
  cufft_static_nocallback.included_headers = {required("cudart")};
  cufft_static_nocallback.dependencies = {if_present("culibos"), required("cudart_static")};
  cufft_static_nocallback.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};

  catalog.add_static_form(cufftw).dependencies = {required("cufft_static")};
}

void add_curand(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "curand", "cuRAND", "curand.h");

  Component& curand = add_math_library(catalog, "curand", package, "curand.h");
  curand.soname_scheme = SonameScheme::fixed;
  curand.soname_versions = {"11", "10"};
  curand.version_function = {"curandGetProperty", VersionCall::get_property};

  catalog.add_static_form(curand).dependencies = {if_present("culibos"), required("cudart_static")};
}

void add_cusparse(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "cusparse", "cuSPARSE", "cusparse.h");

  Component& cusparse = add_math_library(catalog, "cusparse", package, "cusparse.h");
  cusparse.included_headers = {required("cudart"), required("cccl")};
  cusparse.dependencies = {required("nvJitLink")};
  cusparse.version_function = {"cusparseGetProperty", VersionCall::get_property};

  catalog.add_static_form(cusparse).dependencies = {if_present("nvJitLink_static"), if_present("culibos"),
                                                    required("cudart_static")};
}

void add_cusolver(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "cusolver", "cuSOLVER", "cusolver_common.h");

  Component& cusolver = add_math_library(catalog, "cusolver", package, "cusolverDn.h");
  cusolver.included_headers = {required("cublas"), required("cusparse")};
  cusolver.dependencies = {required("nvJitLink"), required("cusparse"), required("cublasLt"), required("cublas")};
  cusolver.version_function = {"cusolverGetProperty", VersionCall::get_property};

  Component& cusolver_mg = add_math_library(catalog, "cusolverMg", package, "cusolverMg.h");
  cusolver_mg.included_headers = {required("cublas"), required("cusparse")};
  cusolver_mg.dependencies = {required("nvJitLink"), required("cublasLt"), required("cublas")};
  cusolver_mg.cuda_toolkit_target = "";

  // FindCUDAToolkit defines targets for these two, though it does not document them.
  catalog.add("cusolver_lapack_static", ComponentKind::static_library, package);

  Component& metis = catalog.add("cusolver_metis_static", ComponentKind::static_library, package);
  metis.older_file_stem = "metis_static";

  catalog.add_static_form(cusolver).dependencies = {if_present("cusolver_lapack_static"),
                                                    if_present("cusolver_metis_static"), required("cublas_static"),
                                                    required("cusparse_static")};
}

void add_npp(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "npp", "NPP", "npp.h");

  Component& nppc = add_math_library(catalog, "nppc", package, "npp.h");

  catalog.add_static_form(nppc).dependencies = {if_present("culibos"), required("cudart_static")};

  Component& npp = catalog.add("npp", ComponentKind::headers, package);
  npp.header = "npp.h";
  npp.included_headers = {required("cudart")};
  npp.dependencies = {required("nppc")};

  for (const char* name :
       {"nppial", "nppicc", "nppidei", "nppif", "nppig", "nppim", "nppist", "nppisu", "nppitc", "npps"}) {
    Component& library = add_math_library(catalog, name, package, "npp.h");
    library.dependencies = {required("nppc")};

    catalog.add_static_form(library).dependencies = {required("nppc_static")};
  }
}

void add_nvjpeg(CatalogBuilder& catalog) {
  Package& package = add_math_package(catalog, "nvjpeg", "nvJPEG", "nvjpeg.h");

  Component& nvjpeg = add_math_library(catalog, "nvjpeg", package, "nvjpeg.h");
  nvjpeg.version_function = {"nvjpegGetProperty", VersionCall::get_property};

  catalog.add_static_form(nvjpeg).dependencies = {if_present("culibos"), required("cudart_static")};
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

  catalog.add_static_form(cufile).dependencies = {if_present("culibos"), required("cudart_static")};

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
