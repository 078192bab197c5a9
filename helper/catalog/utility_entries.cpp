// The catalog's entries for the toolkit's utilities: the tools that inspect and debug, and the small libraries.
// package.hpp and component.hpp explain each field, and builder.hpp gives the defaults.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

void add_nvtx(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvtx", "NVTX", Versioning::cuda_release);
  package.is_often_vendored = true;
  package.wheel.name = "nvidia-nvtx";
  package.wheel.directories = {"nvidia/nvtx"};
  package.conda.runtime = "cuda-nvtx";
  package.conda.development = "cuda-nvtx-dev";

  Component& nvtx3_interop = catalog.add("nvtx3_interop", ComponentKind::library, package);
  nvtx3_interop.releases = Releases::since({12, 9});
  nvtx3_interop.file_stem = "nvtx3interop";
  nvtx3_interop.soname_versions = {"1"};
  nvtx3_interop.header = "nvtx3/nvToolsExt.h";

  Component& tools_ext = catalog.add("nvToolsExt", ComponentKind::library, package);
  tools_ext.releases = Releases::before({12, 9});
  tools_ext.successor = "nvtx";
  tools_ext.soname_versions = {"1"};
  tools_ext.dll_names = {NamePattern{"nvToolsExt64_", any_version, ".dll"}};
  tools_ext.header = "nvToolsExt.h";

  Component& nvtx = catalog.add("nvtx", ComponentKind::headers, package);
  nvtx.header = "nvtx3/nvToolsExt.h";
  nvtx.linux_system_libraries = {"dl"};
  nvtx.cuda_toolkit_target = "nvtx3";
}

void add_nvdisasm(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvdisasm", "nvdisasm", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-nvdisasm";
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-nvdisasm";
  package.wheel.releases = Releases::since({13, 2});

  catalog.add("nvdisasm", ComponentKind::tool, package);
}

void add_cuobjdump(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cuobjdump", "cuobjdump", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-cuobjdump";
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-cuobjdump";
  package.wheel.releases = Releases::since({13, 2});

  catalog.add("cuobjdump", ComponentKind::tool, package);
}

void add_nvprune(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvprune", "nvprune", Versioning::cuda_release);
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-nvprune";

  catalog.add("nvprune", ComponentKind::tool, package);
}

void add_sanitizer(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("sanitizer", "Compute Sanitizer", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-sanitizer-api";
  package.wheel.per_major_directories = {toolkit_wheel_directory, {"nvidia", "compute-sanitizer", 13}};
  package.wheel.directories = {"nvidia/cuda_sanitizer_api", "nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-sanitizer-api";
  package.conda.development = "cuda-sanitizer-api";
  package.subdirectories = {"compute-sanitizer", "lib/nvidia-cuda-toolkit/compute-sanitizer"};

  Component& sanitizer = catalog.add("sanitizer", ComponentKind::library, package);
  sanitizer.file_stem = "sanitizer-public";
  sanitizer.soname_scheme = SonameScheme::unversioned;
  sanitizer.dll_names = {NamePattern{"sanitizer-public.dll"}};
  sanitizer.header = "sanitizer.h";
  sanitizer.included_headers = {required("cudart")};

  Component& compute_sanitizer = catalog.add("compute-sanitizer", ComponentKind::tool, package);
  compute_sanitizer.in_wheels = Releases::since({12, 9});
}

void add_gdb(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("gdb", "CUDA-GDB", Versioning::cuda_release);
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-gdb";
  package.wheel.per_major_directories = {};

  catalog.add("cuda-gdb", ComponentKind::tool, package);
  catalog.add("cuda-gdbserver", ComponentKind::tool, package);
}

void add_nvprof(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvprof", "nvprof", Versioning::cuda_release);
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.runtime = "cuda-nvprof";
  package.releases = Releases::before({13, 0});
  package.wheel.per_major_directories = {};

  Component& nvprof = catalog.add("nvprof", ComponentKind::tool, package);
  nvprof.successor = "nsys";
}

void add_opencl(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("opencl", "OpenCL", Versioning::cuda_release);
  package.is_often_vendored = true;
  package.only_for = {Arch::x86_64};
  package.wheel.releases = Releases::since({12, 0});

  Component& opencl = catalog.add("OpenCL", ComponentKind::library, package);
  opencl.soname_versions = {"1"};
  opencl.header = "CL/cl.h";
  opencl.other_vendors_use_file_name = true;
}

void add_nvml(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvml", "NVML", Versioning::cuda_release);
  package.wheel.name = "nvidia-nvml-dev";
  package.wheel.directories = {"nvidia/nvml_dev"};
  package.conda.runtime = "cuda-nvml-dev";
  package.conda.development = "cuda-nvml-dev";

  Component& nvml = catalog.add("nvml", ComponentKind::driver, package);
  nvml.file_stem = "nvidia-ml";
  nvml.soname_versions = {"1"};
  nvml.dll_names = {NamePattern{"nvml.dll"}};
  nvml.header = "nvml.h";
  nvml.stub_recipe.function_prefix = "nvml";

  Component& nvml_static = catalog.add_static_form(nvml);
  nvml_static.releases = Releases::since({12, 4});
  nvml_static.file_stem = "nvidia-ml";
  nvml_static.linux_system_libraries = {"pthread", "dl", "rt"};
}

void add_cudla(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("cudla", "cuDLA", Versioning::cuda_release);
  package.only_for = {Arch::aarch64};
  package.wheel.releases = Releases::since({13, 2});
  package.wheel.directories = {};

  Component& cudla = catalog.add("cudla", ComponentKind::library, package);
  cudla.soname_versions = {"1"};
  cudla.dll_names = {NamePattern{"cudla.dll"}};
  cudla.header = "cudla.h";
  cudla.included_headers = {required("cudart")};

  Component& nvcudla = catalog.add("nvcudla", ComponentKind::driver, package);
  nvcudla.soname_scheme = SonameScheme::unversioned;
  nvcudla.cuda_toolkit_target = "";
}

void add_cuxxfilt(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("cuxxfilt", "cu++filt", Versioning::cuda_release);
  package.conda.development = "cuda-cuxxfilt";

  Component& cufilt = catalog.add("cufilt", ComponentKind::static_library, package);
  cufilt.header = "nv_decode.h";
  cufilt.linux_system_libraries = {"stdc++"};
}

} // namespace

void add_utility_entries(CatalogBuilder& catalog) {
  add_nvtx(catalog);
  add_nvdisasm(catalog);
  add_cuobjdump(catalog);
  add_nvprune(catalog);
  add_sanitizer(catalog);
  add_gdb(catalog);
  add_nvprof(catalog);
  add_opencl(catalog);
  add_nvml(catalog);
  add_cudla(catalog);
  add_cuxxfilt(catalog);
}

} // namespace cuda_pathfinder::core::catalog_entries
