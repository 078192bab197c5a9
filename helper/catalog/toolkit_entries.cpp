// The catalog's entries for the core of the CUDA toolkit: the runtime, the compilers and CUPTI.
// package.hpp and component.hpp explain each field, and builder.hpp gives the defaults.
#include "catalog/builder.hpp"

namespace cuda_pathfinder::core::catalog_entries {
namespace {

void add_cudart(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("cudart", "CUDA Runtime", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-runtime";
  package.wheel.directories = {"nvidia/cuda_runtime"};
  package.conda.runtime = "cuda-cudart";
  package.conda.development = "cuda-cudart-dev";
  package.version_header.file = "cuda_runtime_api.h";
  package.version_header.macros = {"CUDART_VERSION"};
  package.version_header.encoding = VersionEncoding::cudart_number;

  Component& cudart = catalog.add("cudart", ComponentKind::library, package);
  cudart.soname_scheme = SonameScheme::per_cuda_major;
  cudart.dll_names = {NamePattern{"cudart64_", any_version, ".dll"}};
  cudart.header = "cuda_runtime.h";
  cudart.included_headers = {required("crt"), if_present("cccl")};
  cudart.version_function = {"cudaRuntimeGetVersion", VersionCall::writes_number};

  Component& cuda = catalog.add("cuda", ComponentKind::driver, package);
  cuda.soname_versions = {"1"};
  cuda.dll_names = {NamePattern{"nvcuda.dll"}};
  cuda.header = "cuda.h";
  cuda.own_version_header = {"cuda.h", {"CUDA_VERSION"}, VersionEncoding::cudart_number};
  cuda.version_function = {"cuDriverGetVersion", VersionCall::writes_number};
  cuda.stub_recipe.function_prefix = "cu";
  cuda.stub_recipe.more_headers = {"cudaGL.h", "cudaEGL.h", "cudaVDPAU.h"};
  cuda.stub_recipe.more_functions = {"cuProfilerInitialize", "cuProfilerStart", "cuProfilerStop"};
  cuda.cuda_toolkit_target = "cuda_driver";

  Component& cudart_static = catalog.add_static_form(cudart);
  cudart_static.linux_system_libraries = {"pthread", "dl", "rt"};
  cudart_static.in_wheels = Releases::since({12, 9});

  Component& cudadevrt = catalog.add("cudadevrt", ComponentKind::static_library, package);
  cudadevrt.in_wheels = Releases::since({12, 9});
  cudadevrt.cuda_toolkit_target = "";
}

void add_profiler(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("profiler", "CUDA Profiler API", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-profiler-api";
  package.wheel.directories = {"nvidia/cuda_profiler_api"};
  package.conda.runtime = "cuda-profiler-api";
  package.conda.development = "cuda-profiler-api";
  package.wheel.releases = Releases::since({11, 8});

  Component& profiler = catalog.add("profiler", ComponentKind::headers, package);
  profiler.header = "cuda_profiler_api.h";
  profiler.included_headers = {required("cudart")};
  profiler.dependencies = {required("cudart")};
}

void add_crt(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("crt", "CUDA CRT", Versioning::cuda_release);
  package.wheel.name_before_cuda_13 = "nvidia-cuda-nvcc";
  package.wheel.directories = {"nvidia/cuda_nvcc"};
  package.conda.older_development = "cuda-nvcc-dev";
  package.conda.development_has_platform_suffix = true;

  Component& crt = catalog.add("crt", ComponentKind::headers, package);
  crt.header = "crt/host_defines.h";
}

void add_cccl(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("cccl", "CCCL", Versioning::own_in_toolkit);
  package.own_numbers_since = {13, 3};
  package.is_often_vendored = true;
  package.conda.development = "cuda-cccl";
  package.conda.development_has_platform_suffix = true;
  package.header_that_marks_release = "cuda/std/__cccl/version.h";
  package.include_directories = {"include/cccl", "include/targets/x64/cccl", "include/targets/x64"};
  package.cmake_directories = {"cccl/lib/cmake", "cuda_cccl/lib/cmake", "lib/cmake", "lib64/cmake"};
  package.wheel.incomplete_in = {{12, 0}, {12, 3}}; // those lack libcu++

  Component& cccl = catalog.add("cccl", ComponentKind::headers, package);
  cccl.header = "cuda/std/version";
}

void add_nvcc(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("nvcc", "NVCC", Versioning::cuda_release);
  package.wheel.unpinned_requirements = {"crt", "nvvm", "cudart"};
  package.conda.runtime = "cuda-nvcc-tools";
  package.conda.development_has_platform_suffix = true;

  Component& nvcc_headers = catalog.add("nvcc_headers", ComponentKind::headers, package);
  nvcc_headers.header = "fatbinary_section.h";

  Component& nvcc = catalog.add("nvcc", ComponentKind::tool, package);
  nvcc.tool_needs = {"device", "crt", "cudart"};
  nvcc.in_wheels = Releases::since({13, 0});
  nvcc.tool_companions = {"bin/nvcc.profile", "bin/crt",       "bin/cudafe++",  "bin/__nvcc_device_query",
                          "bin/ptxas",        "bin/fatbinary", "bin/nvlink",    "bin/bin2c",
                          "bin/tileiras",     "nvvm/bin",      "nvvm/libdevice"};

  catalog.add("ptxas", ComponentKind::tool, package);

  Component& fatbinary = catalog.add("fatbinary", ComponentKind::tool, package);
  fatbinary.in_wheels = Releases::since({13, 0});

  Component& bin2c = catalog.add("bin2c", ComponentKind::tool, package);
  bin2c.in_wheels = Releases::since({13, 0});
  bin2c.cuda_toolkit_target = "bin2c";

  Component& nvlink = catalog.add("nvlink", ComponentKind::tool, package);
  nvlink.in_wheels = Releases::since({13, 0});
}

void add_culibos(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("culibos", "cuLIBOS", Versioning::cuda_release);
  package.wheel.name = "nvidia-cuda-culibos";
  package.wheel.name_before_cuda_13 = "nvidia-cuda-runtime";
  package.wheel.directories = {"nvidia/cuda_runtime"};
  package.conda.runtime = "cuda-culibos-static";
  package.conda.development = "cuda-culibos-static";
  package.conda.older_runtime = "cuda-cudart-static";
  package.conda.older_development = "cuda-cudart-static";
  package.conda.renamed_in = {13, 0};

  Component& culibos = catalog.add("culibos", ComponentKind::static_library, package);
  culibos.linux_system_libraries = {"pthread", "dl", "rt"};
  culibos.in_wheels = Releases::since({12, 9});
}

void add_cupti(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("cupti", "CUPTI", Versioning::cuda_release);
  package.version_header.file = "cupti_version.h";
  package.version_header.macros = {"CUPTI_API_VERSION"};
  package.version_header.encoding = VersionEncoding::cupti_api_number;
  package.subdirectories = {"extras/CUPTI"};

  Component& cupti = catalog.add("cupti", ComponentKind::library, package);
  cupti.soname_scheme = SonameScheme::per_cuda_major;
  cupti.dll_names = {NamePattern{"cupti64_", any_version, ".dll"}};
  cupti.header = "cupti.h";
  cupti.included_headers = {required("cudart")};
  cupti.needs_included_headers_as_new = true;
  cupti.linux_companions = {file_for_some_calls({"libnvperf_host.so"}), file_for_some_calls({"libnvperf_target.so"})};
  cupti.windows_companions = {file_for_some_calls({"nvperf_host.dll"}), file_for_some_calls({"nvperf_target.dll"})};
  cupti.version_function = {"cuptiGetVersion", VersionCall::writes_number};
  cupti.is_one_per_process = true;

  Component& cupti_static = catalog.add_static_form(cupti);
  cupti_static.dependencies = {if_present("nvperf_host_static")};
  cupti_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt", "util"};

  Component& nvperf_host_static = catalog.add("nvperf_host_static", ComponentKind::static_library, package);
  nvperf_host_static.header = "nvperf_host.h";
  nvperf_host_static.included_headers = {required("cudart")};
  nvperf_host_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
}

void add_nvptxcompiler(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvptxcompiler", "nvPTXCompiler", Versioning::cuda_release);
  package.wheel.name = "nvidia-nvptxcompiler";
  package.conda.runtime = "libnvptxcompiler-dev";
  package.conda.development = "libnvptxcompiler-dev";
  package.wheel.releases = Releases::since({13, 0});
  package.conda.older_development = "cuda-nvcc-dev";
  package.conda.development_has_platform_suffix = true;
  package.conda.renamed_in = {12, 9};

  Component& nvptxcompiler_static = catalog.add("nvptxcompiler_static", ComponentKind::static_library, package);
  nvptxcompiler_static.header = "nvPTXCompiler.h";
  nvptxcompiler_static.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  nvptxcompiler_static.in_wheels = Releases::since({13, 0});
}

void add_nvrtc(CatalogBuilder& catalog) {
  Package& package = catalog.add_cuda_package("nvrtc", "NVRTC", Versioning::cuda_release);

  Component& nvrtc = catalog.add("nvrtc", ComponentKind::library, package);
  nvrtc.soname_scheme = SonameScheme::per_cuda_major;
  nvrtc.dll_names = {NamePattern{"nvrtc64_", any_version, ".dll"}};
  nvrtc.header = "nvrtc.h";
  nvrtc.included_headers = {if_present("cudart")};
  nvrtc.linux_companions = {required_file({"libnvrtc-builtins.so.", major_number, ".", minor_number})};
  nvrtc.windows_companions = {required_file({"nvrtc-builtins64_", major_number, minor_number, ".dll"})};
  nvrtc.release_banner = "Cuda compilation tools, release ";
  nvrtc.version_function = {"nvrtcVersion", VersionCall::writes_major_minor};

  Component& nvrtc_builtins_static = catalog.add("nvrtc_builtins_static", ComponentKind::static_library, package);
  nvrtc_builtins_static.file_stem = "nvrtc-builtins_static";

  Component& nvrtc_static = catalog.add_static_form(nvrtc);
  nvrtc_static.dependencies = {required("nvrtc_builtins_static"), required("nvptxcompiler_static")};
  nvrtc_static.windows_system_libraries = {"ws2_32"};
}

void add_nvvm(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("nvvm", "NVVM", Versioning::cuda_release);
  package.wheel.name = "nvidia-nvvm";
  package.wheel.name_before_cuda_13 = "nvidia-cuda-nvcc";
  package.wheel.per_major_directories = {toolkit_wheel_directory, nvvm_wheel_directory};
  package.wheel.directories = {"nvidia/cuda_nvcc/nvvm"};
  package.conda.runtime = "cuda-nvvm-impl";
  package.conda.development = "cuda-nvvm-impl";
  package.subdirectories = {"nvvm"};
  package.conda.older_runtime = "cuda-nvcc-impl";
  package.conda.older_development = "cuda-nvcc-impl";

  Component& nvvm = catalog.add("nvvm", ComponentKind::library, package);
  nvvm.soname_versions = {"4"};
  nvvm.may_lack_soname_file = true; // CUDA 12's wheel has only libnvvm.so
  nvvm.dll_names = {NamePattern{"nvvm64_", any_version, ".dll"}, NamePattern{"nvvm70.dll"}, NamePattern{"nvvm64.dll"}};
  nvvm.header = "nvvm.h";
  nvvm.release_banner = "Cuda compilation tools, release ";
  nvvm.version_function = {"nvvmVersion", VersionCall::writes_major_minor};
  nvvm.cuda_toolkit_target = "";
}

void add_libdevice(CatalogBuilder& catalog) {
  Package& package = catalog.add_package("libdevice", "NVVM (cicc and libdevice)", Versioning::cuda_release);
  package.wheel.name = "nvidia-nvvm";
  package.wheel.name_before_cuda_13 = "nvidia-cuda-nvcc";
  package.wheel.per_major_directories = {nvvm_wheel_directory};
  package.wheel.directories = {"nvidia/cuda_nvcc/nvvm"};
  package.conda.runtime = "cuda-nvvm-tools";
  package.conda.development = "cuda-nvvm-tools";
  package.subdirectories = {"nvvm", "lib/nvidia-cuda-toolkit"};
  package.conda.older_runtime = "cuda-nvcc-tools";

  Component& device = catalog.add("device", ComponentKind::bitcode, package);
  device.file_stem = "libdevice.10.bc";
}

void add_nvjitlink(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("nvjitlink", "nvJitLink", Versioning::cuda_release);

  Component& nvjitlink = catalog.add("nvJitLink", ComponentKind::library, package);
  nvjitlink.soname_scheme = SonameScheme::per_cuda_major;
  nvjitlink.dll_names = {NamePattern{"nvJitLink_", any_version, ".dll"}};
  nvjitlink.header = "nvJitLink.h";
  nvjitlink.versioned_symbol = "__nvJitLinkCreate_";
  nvjitlink.version_function = {"nvJitLinkVersion", VersionCall::writes_major_minor};

  Component& nvjitlink_static = catalog.add_static_form(nvjitlink);
  nvjitlink_static.dependencies = {required("nvptxcompiler_static")};
  nvjitlink_static.windows_system_libraries = {"ws2_32"};
}

void add_nvfatbin(CatalogBuilder& catalog) {
  Package& package = catalog.add_lib_package("nvfatbin", "nvFatbin", Versioning::cuda_release);
  package.releases = Releases::since({12, 4});

  Component& nvfatbin = catalog.add("nvfatbin", ComponentKind::library, package);
  nvfatbin.soname_scheme = SonameScheme::per_cuda_major;
  nvfatbin.dll_names = {NamePattern{"nvfatbin_", any_version, ".dll"}};
  nvfatbin.header = "nvFatbin.h";
  nvfatbin.version_function = {"nvFatbinVersion", VersionCall::writes_major_minor};

  catalog.add_static_form(nvfatbin);
}

/// The libraries that NVRTC and CUPTI bring with them. They are added after the main libraries, which should be the
/// ones that tell a build's CUDA release.
void add_auxiliary_libraries(CatalogBuilder& catalog) {
  const Package& nvrtc = catalog.package("nvrtc");
  const Package& cupti = catalog.package("cupti");

  Component& nvrtc_builtins = catalog.add("nvrtc_builtins", ComponentKind::library, nvrtc);
  nvrtc_builtins.file_stem = "nvrtc-builtins";
  nvrtc_builtins.soname_scheme = SonameScheme::cuda_release;
  nvrtc_builtins.dll_names = {NamePattern{"nvrtc-builtins64_", any_version, ".dll"}};

  Component& nvperf_host = catalog.add("nvperf_host", ComponentKind::library, cupti);
  nvperf_host.soname_scheme = SonameScheme::unversioned;
  nvperf_host.dll_names = {NamePattern{"nvperf_host.dll"}};
  nvperf_host.header = "nvperf_host.h";
  nvperf_host.included_headers = {required("cudart")};

  Component& nvperf_target = catalog.add("nvperf_target", ComponentKind::library, cupti);
  nvperf_target.soname_scheme = SonameScheme::unversioned;
  nvperf_target.dll_names = {NamePattern{"nvperf_target.dll"}};
  nvperf_target.header = "nvperf_target.h";

  Component& pcsamplingutil = catalog.add("pcsamplingutil", ComponentKind::library, cupti);
  pcsamplingutil.soname_scheme = SonameScheme::unversioned;
  pcsamplingutil.dll_names = {NamePattern{"pcsamplingutil.dll"}};
  pcsamplingutil.header = "cupti_pcsampling_util.h";
  pcsamplingutil.included_headers = {required("cudart")};
}

} // namespace

void add_toolkit_entries(CatalogBuilder& catalog) {
  add_cudart(catalog);
  add_profiler(catalog);
  add_crt(catalog);
  add_cccl(catalog);
  add_nvcc(catalog);
  add_culibos(catalog);
  add_cupti(catalog);
  add_nvptxcompiler(catalog);
  add_nvrtc(catalog);
  add_nvvm(catalog);
  add_libdevice(catalog);
  add_nvjitlink(catalog);
  add_nvfatbin(catalog);
  add_auxiliary_libraries(catalog);
}

} // namespace cuda_pathfinder::core::catalog_entries
