// The components, one row each.
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {
namespace {

using Text = std::string_view;

/// Spells a row; see Component for what each field means.
struct Row {
  Component row;

  Row(Text name, ComponentKind kind, Text package) : row{name, kind, &package_named(package), name} {}
  Row& stem(Text value) { return row.stem = value, *this; }
  Row& header(Text file, Text includes = "") { return row.header = file, row.includes = includes, *this; }
  Row& needs(Text value) { return row.dependencies = value, *this; }
  Row& opens(Text on_linux, Text on_windows) {
    return row.companions = on_linux, row.windows_companions = on_windows, *this;
  }
  Row& links(Text on_linux, Text on_windows = "") {
    return row.system_libraries = on_linux, row.windows_system_libraries = on_windows, *this;
  }
  Row& embeds(Text value) { return row.embedded_release = value, *this; }
  Row& stamps(Text value) { return row.release_symbol = value, *this; }
  Row& tells(Text function, VersionCall call) {
    return row.version_function = function, row.version_call = call, *this;
  }
  Row& on_newer_includes() { return row.needs_newer_includes = true, *this; }
  Row& in_wheels() { return row.archive_in_wheels = true, *this; }
  Row& shared_name() { return row.shared_name = true, *this; }
  Row& deep_bind() { return row.deep_bind = true, *this; }
  operator Component() const { return row; } // NOLINT(google-explicit-constructor): rows fill a list of components
};

Row library(Text name, Text package, Text sonames, Text dlls = "", ComponentKind kind = ComponentKind::library) {
  Row result(name, kind, package);
  result.row.sonames = sonames;
  result.row.dlls = dlls;
  return result;
}

Row driver(Text name, Text package, Text sonames, Text dlls = "") {
  return library(name, package, sonames, dlls, ComponentKind::driver);
}
Row archive(Text name, Text package) { return {name, ComponentKind::static_library, package}; }
Row headers(Text name, Text package, Text file, Text includes = "") {
  return Row(name, ComponentKind::headers, package).header(file, includes);
}
Row bitcode(Text name, Text package, Text file) { return Row(name, ComponentKind::bitcode, package).stem(file); }
Row tool(Text name, Text package) { return {name, ComponentKind::tool, package}; }

constexpr Text by_major = "13=13 12=12 11=11";
constexpr Text runtime = "cudart";
constexpr Text runtime_and_cccl = "cudart cccl"; // for headers that include cuda_fp16.h
constexpr Text threads = "pthread dl rt";
constexpr Text cxx_and_threads = "stdc++ m pthread dl rt";
constexpr Text compiler_banner = "Cuda compilation tools, release ";

Row npp(Text name, Text dll) { return library(name, "npp", by_major, dll).header("npp.h", runtime).needs("nppc"); }
Row static_math(Text name, Text package, Text header, Text includes, Text needs = "?culibos cudart_static") {
  return archive(name, package).header(header, includes).needs(needs).links(cxx_and_threads);
}
Row static_npp(Text name) { return static_math(name, "npp", "npp.h", runtime, "nppc_static"); }

std::vector<Component> all_components() {
  constexpr VersionCall number = VersionCall::writes_number;
  constexpr VersionCall pair = VersionCall::writes_major_minor;
  constexpr VersionCall property = VersionCall::property;
  // clang-format off
  return {
    library("cudart", "cudart", "13=13 12=12 11.0=11", "cudart64_#.dll").header("cuda_runtime.h", "crt ?cccl")
        .tells("cudaRuntimeGetVersion", number),
    library("cupti", "cupti", "13=13 12=12 11.8=11 11.7=11 11.6=11 11.5=11 11.4=11 11.3=11 11.2=11 11.1=11 11.0=11",
            "cupti64_#.dll").header("cupti.h", runtime).on_newer_includes().tells("cuptiGetVersion", number)
        .opens("?libnvperf_host.so ?libnvperf_target.so", "?nvperf_host.dll ?nvperf_target.dll"),
    library("nvrtc", "nvrtc", "13=13 12=12 11.2=11 11.1=11 11.0=11", "nvrtc64_#.dll").header("nvrtc.h", "?cudart")
        .opens("libnvrtc-builtins.so.{major}.{minor}", "nvrtc-builtins64_{major}{minor}.dll")
        .embeds(compiler_banner).tells("nvrtcVersion", pair),
    library("nvvm", "nvvm", "4 -", "nvvm64_#.dll nvvm70.dll nvvm64.dll").header("nvvm.h").embeds(compiler_banner)
        .tells("nvvmVersion", pair),
    library("nvJitLink", "nvjitlink", "13=13 12=12", "nvJitLink_#.dll").header("nvJitLink.h")
        .stamps("__nvJitLinkCreate_").tells("nvJitLinkVersion", pair),
    library("nvfatbin", "nvfatbin", "13=13 12=12", "nvfatbin_#.dll").header("nvFatbin.h").tells("nvFatbinVersion", pair),
    library("nvrtc_builtins", "nvrtc", "#", "nvrtc-builtins64_#.dll").stem("nvrtc-builtins"),
    library("nvperf_host", "cupti", "-", "nvperf_host.dll").header("nvperf_host.h", runtime),
    library("nvperf_target", "cupti", "-", "nvperf_target.dll").header("nvperf_target.h"),
    library("pcsamplingutil", "cupti", "-", "pcsamplingutil.dll").header("cupti_pcsampling_util.h", runtime),
    library("nvtx3_interop", "nvtx", "1").stem("nvtx3interop").header("nvtx3/nvToolsExt.h"),
    library("nvToolsExt", "nvtx", "1", "nvToolsExt64_#.dll").header("nvToolsExt.h"),
    library("sanitizer", "sanitizer", "-", "sanitizer-public.dll").stem("sanitizer-public").header("sanitizer.h", runtime),
    library("OpenCL", "opencl", "1").header("CL/cl.h").shared_name(),
    library("cudla", "cudla", "1", "cudla.dll").header("cudla.h", runtime),

    library("cublasLt", "cublas", by_major, "cublasLt64_#.dll").header("cublasLt.h", runtime_and_cccl)
        .needs("?nvrtc").tells("cublasLtGetProperty", property),
    library("cublas", "cublas", by_major, "cublas64_#.dll").header("cublas.h", runtime_and_cccl).needs("cublasLt")
        .tells("cublasGetProperty", property),
    library("nvblas", "cublas", by_major, "nvblas64_#.dll").header("nvblas.h", runtime).needs("cublas cublasLt"),
    library("cufft", "cufft", "12=13 11=12 10=11", "cufft64_#.dll").header("cufft.h", runtime).needs("?nvJitLink ?nvrtc")
        .tells("cufftGetProperty", property),
    library("cufftw", "cufft", "12=13 11=12 10=11", "cufftw64_#.dll").header("cufftw.h", "cufft").needs("cufft"),
    library("curand", "curand", "11 10", "curand64_#.dll").header("curand.h", runtime).tells("curandGetProperty", property),
    library("cusparse", "cusparse", "12 11=11", "cusparse64_#.dll").header("cusparse.h", runtime_and_cccl)
        .needs("nvJitLink").tells("cusparseGetProperty", property),
    library("cusolver", "cusolver", "12=13 11 10=11", "cusolver64_#.dll").header("cusolverDn.h", "cublas cusparse")
        .needs("nvJitLink cusparse cublasLt cublas").tells("cusolverGetProperty", property),
    library("cusolverMg", "cusolver", "12=13 11 10=11", "cusolverMg64_#.dll").header("cusolverMg.h", "cublas cusparse")
        .needs("nvJitLink cublasLt cublas"),
    library("nppc", "npp", by_major, "nppc64_#.dll").header("npp.h", runtime),
    npp("nppial", "nppial64_#.dll"), npp("nppicc", "nppicc64_#.dll"), npp("nppidei", "nppidei64_#.dll"),
    npp("nppif", "nppif64_#.dll"), npp("nppig", "nppig64_#.dll"), npp("nppim", "nppim64_#.dll"),
    npp("nppist", "nppist64_#.dll"), npp("nppisu", "nppisu64_#.dll"), npp("nppitc", "nppitc64_#.dll"),
    npp("npps", "npps64_#.dll"),
    library("nvjpeg", "nvjpeg", by_major, "nvjpeg64_#.dll").header("nvjpeg.h", runtime).tells("nvjpegGetProperty", property),
    library("cufile", "cufile", "0").header("cufile.h", runtime).tells("cuFileGetVersion", number),
    library("cufile_rdma", "cufile", "1").needs("cufile"),

    library("cudnn", "cudnn", "9", "cudnn64_#.dll").header("cudnn.h", runtime).needs("cublasLt ?nvrtc")
        .opens("libcudnn_graph.so.9 ?libcudnn_*.so.9", "cudnn_graph64_#.dll ?cudnn_*64_#.dll")
        .tells("cudnnGetVersion", VersionCall::returns_number),
    library("nccl", "nccl", "2").header("nccl.h", runtime_and_cccl).embeds("+cuda").tells("ncclGetVersion", number),
    library("nvshmem_host", "nvshmem", "3").header("nvshmem.h", runtime_and_cccl),
    library("cublasmp", "cublasmp", "0").header("cublasmp.h", "cublas nccl").needs("cublas cublasLt ?nvshmem_host"),
    library("cufftMp", "cufftmp", "12=13 11=12").header("cufftMp.h", runtime).needs("nvshmem_host").deep_bind(),
    library("cusolverMp", "cusolvermp", "0").header("cusolverMp.h", "cusolver nccl").needs("cublas cudart cusolver nccl"),
    library("mathdx", "mathdx", "0", "mathdx64_#.dll").header("libmathdx.h", "?cudart").needs("nvrtc"),
    library("cudss", "cudss", "1 0", "cudss64_#.dll").header("cudss.h", runtime).needs("cublas cublasLt ?nvrtc"),
    library("cusparseLt", "cusparselt", "0", "cusparseLt_#.dll cusparseLt.dll").header("cusparseLt.h", "cusparse"),
    library("cutensor", "cutensor", "2", "cutensor.dll").header("cutensor.h", runtime).needs("cublasLt"),
    library("cutensorMg", "cutensor", "2", "cutensorMg.dll").header("cutensorMg.h", runtime).needs("cutensor cublasLt"),
    library("cutensorMp", "cutensor", "2").header("cutensorMp.h", "nccl").needs("cutensor cublasLt cudart nccl"),
    library("custatevec", "custatevec", "1").header("custatevec.h", runtime).needs("cublas cublasLt"),
    library("cutensornet", "cutensornet", "2").header("cutensornet.h", runtime).needs("cutensor cublas cusolver"),
    library("cudensitymat", "cudensitymat", "0").header("cudensitymat.h", runtime)
        .needs("cutensornet cutensor cusolver cublasLt cublas curand cusparse nvJitLink"),
    library("cupauliprop", "cupauliprop", "0").header("cupauliprop.h", runtime),
    library("custabilizer", "custabilizer", "0").header("custabilizer.h", runtime),
    library("nvpl_fftw", "nvpl", "0").header("nvpl_fftw.h"),

    driver("cuda", "cudart", "1", "nvcuda.dll").header("cuda.h").tells("cuDriverGetVersion", number),
    driver("nvml", "nvml", "1", "nvml.dll").stem("nvidia-ml").header("nvml.h"),
    driver("nvcudla", "cudla", "-"),

    archive("cudart_static", "cudart").header("cuda_runtime.h", "crt ?cccl").links(threads).in_wheels(),
    archive("cudadevrt", "cudart").in_wheels(),
    archive("culibos", "culibos").links(threads).in_wheels(),
    archive("cupti_static", "cupti").header("cupti.h", runtime).on_newer_includes().needs("?nvperf_host_static")
        .links("stdc++ m pthread dl rt util"),
    archive("nvperf_host_static", "cupti").header("nvperf_host.h", runtime).links(cxx_and_threads),
    archive("nvptxcompiler_static", "nvptxcompiler").header("nvPTXCompiler.h").links(cxx_and_threads).in_wheels(),
    archive("nvrtc_builtins_static", "nvrtc").stem("nvrtc-builtins_static"),
    archive("nvrtc_static", "nvrtc").header("nvrtc.h", "?cudart").needs("nvrtc_builtins_static nvptxcompiler_static")
        .links(cxx_and_threads, "ws2_32"),
    archive("nvJitLink_static", "nvjitlink").header("nvJitLink.h").needs("nvptxcompiler_static")
        .links(cxx_and_threads, "ws2_32"),
    archive("nvfatbin_static", "nvfatbin").header("nvFatbin.h").links(cxx_and_threads),
    archive("nvml_static", "nvml").stem("nvidia-ml").header("nvml.h").links(threads),
    archive("cufilt", "cuxxfilt").header("nv_decode.h").links("stdc++"),
    static_math("cublasLt_static", "cublas", "cublasLt.h", runtime_and_cccl),
    static_math("cublas_static", "cublas", "cublas.h", runtime_and_cccl, "cublasLt_static"),
    static_math("cufft_static", "cufft", "cufft.h", runtime),
    static_math("cufft_static_nocallback", "cufft", "cufft.h", runtime),
    static_math("cufftw_static", "cufft", "cufftw.h", "cufft", "cufft_static"),
    static_math("curand_static", "curand", "curand.h", runtime),
    static_math("cusparse_static", "cusparse", "cusparse.h", runtime_and_cccl, "?nvJitLink_static ?culibos cudart_static"),
    archive("cusolver_lapack_static", "cusolver"),
    archive("cusolver_metis_static", "cusolver"),
    static_math("cusolver_static", "cusolver", "cusolverDn.h", "cublas cusparse",
                "?cusolver_lapack_static ?cusolver_metis_static cublas_static cusparse_static"),
    static_math("nppc_static", "npp", "npp.h", runtime),
    static_npp("nppial_static"), static_npp("nppicc_static"), static_npp("nppidei_static"), static_npp("nppif_static"),
    static_npp("nppig_static"), static_npp("nppim_static"), static_npp("nppist_static"), static_npp("nppisu_static"),
    static_npp("nppitc_static"), static_npp("npps_static"),
    static_math("nvjpeg_static", "nvjpeg", "nvjpeg.h", runtime),
    static_math("cufile_static", "cufile", "cufile.h", runtime),
    archive("cufile_rdma_static", "cufile").needs("cufile_static"),

    headers("profiler", "profiler", "cuda_profiler_api.h", runtime).needs("cudart"),
    headers("crt", "crt", "crt/host_defines.h"),
    headers("cccl", "cccl", "cuda/std/version"),
    headers("nvcc_headers", "nvcc", "fatbinary_section.h"),
    headers("nvtx", "nvtx", "nvtx3/nvToolsExt.h").links("dl"),
    headers("npp", "npp", "npp.h", runtime).needs("nppc"),
    headers("nvshmem", "nvshmem", "nvshmem.h", runtime_and_cccl).needs("nvshmem_host"),
    headers("cutlass", "cutlass", "cutlass/cutlass.h", "?cudart"),
    headers("cute", "cutlass", "cute/tensor.hpp", "?cudart"),

    bitcode("device", "libdevice", "libdevice.10.bc"),
    bitcode("nccl_device", "nccl", "libnccl_device.bc"),
    bitcode("nvshmem_device", "nvshmem", "libnvshmem_device.bc"),

    tool("nvcc", "nvcc"), tool("ptxas", "nvcc"), tool("fatbinary", "nvcc"), tool("bin2c", "nvcc"), tool("nvlink", "nvcc"),
    tool("nvdisasm", "nvdisasm"), tool("cuobjdump", "cuobjdump"), tool("nvprune", "nvprune"),
    tool("compute-sanitizer", "sanitizer"), tool("cuda-gdb", "gdb"), tool("cuda-gdbserver", "gdb"), tool("nvprof", "nvprof"),
    tool("nsys", "nsight-systems"), tool("nsight-sys", "nsight-systems"),
    tool("ncu", "nsight-compute"), tool("nsight-compute", "nsight-compute"),
  };
  // clang-format on
}

} // namespace

const std::vector<Component>& catalog() {
  static const std::vector<Component> components = all_components();
  return components;
}

} // namespace cuda_pathfinder::core
