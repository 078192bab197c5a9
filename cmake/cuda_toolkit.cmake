# FindCUDAToolkit's targets and variables, from one install that the helper chooses.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# The body of find_package(CUDAToolkit). A call with the inputs of an earlier one does not search again.
function(_cuda_pathfinder_cuda_toolkit)
  # <target>, or <target>=<component> where our name differs.
  string(
    CONCAT targets
    "cuda_driver=cuda;nvtx3=nvtx;cuFile=cufile;cuFile_static=cufile_static;cuFile_rdma=cufile_rdma;"
    "cuFile_rdma_static=cufile_rdma_static;OpenCL;bin2c;cudla;cufft_static_nocallback;cufilt;culibos;nvToolsExt;nvblas;"
    "nvperf_target;nvptxcompiler_static;nvtx3_interop;pcsamplingutil;sanitizer"
  )
  string(
    CONCAT also_static
    "cublas;cublasLt;cudart;cufft;cufftw;cupti;curand;cusolver;cusparse;nppc;nppial;nppicc;nppidei;nppif;nppig;nppim;"
    "nppist;nppisu;nppitc;npps;nvJitLink;nvfatbin;nvjpeg;nvml;nvperf_host;nvrtc;nvrtc_builtins"
  )
  list(TRANSFORM also_static APPEND _static OUTPUT_VARIABLE static)
  list(APPEND targets ${also_static} ${static})
  list(TRANSFORM targets REPLACE ".*=" "" OUTPUT_VARIABLE components)
  list(TRANSFORM targets REPLACE "=.*" "")

  string(MD5 inputs "${CUDAToolkit_ROOT}|${CudaPathfinder_REQUIRE_CUDA}|${CudaPathfinder_SOURCES}")
  get_property(variables GLOBAL PROPERTY _cuda_pathfinder_toolkit_${inputs})
  set(answer "")
  set(_cuda_pathfinder_error "")
  if(NOT variables)
    _cuda_pathfinder_require_version(CUDAToolkit)
    list(JOIN components "," optional)
    _cuda_pathfinder_search(cudart --one-install "--optional=nvcc,profiler,${optional}")
    cmake_language(EVAL CODE "${answer}")
    set(variables "${_cuda_pathfinder_toolkit_variables}")
  endif()
  cmake_language(EVAL CODE "${variables}")

  if(_cuda_pathfinder_error STREQUAL "" AND CUDAToolkit_FIND_VERSION)
    include(FindPackageHandleStandardArgs)
    find_package_check_version(${CUDAToolkit_VERSION} suitable HANDLE_VERSION_RANGE RESULT_MESSAGE_VARIABLE reason)
    if(NOT suitable)
      string(
        CONCAT _cuda_pathfinder_error
        "${reason} (in ${CUDAToolkit_LIBRARY_ROOT}).\n"
        "    Fix: set CUDAToolkit_ROOT or CudaPathfinder_REQUIRE_CUDA to choose another."
      )
    endif()
  endif()
  if(NOT _cuda_pathfinder_error STREQUAL "")
    set(CUDAToolkit_FOUND FALSE PARENT_SCOPE)
    set(CUDAToolkit_NOT_FOUND_MESSAGE "  ${_cuda_pathfinder_error}" PARENT_SCOPE)
    return()
  endif()
  set(CUDAToolkit_FOUND TRUE PARENT_SCOPE)
  if(NOT answer STREQUAL "")
    set_property(GLOBAL PROPERTY _cuda_pathfinder_toolkit_${inputs} "${variables}")
    _cuda_pathfinder_accept()
    _cuda_pathfinder_toolkit_targets("${targets}" "${components}")
    set(
      line
      "CUDAToolkit ${CUDAToolkit_VERSION}: ${CUDAToolkit_LIBRARY_ROOT} (found via ${_cuda_pathfinder_toolkit_via})"
    )
    _cuda_pathfinder_say("${CUDAToolkit_FIND_QUIETLY}" "${line}${_cuda_pathfinder_notices}")
  endif()
endfunction()

# Makes the CUDA:: targets of an evaluated answer.
function(_cuda_pathfinder_toolkit_targets targets components)
  # For projects that link CUDA::toolkit and then `nvrtc` by name: wheels have no libnvrtc.so for the linker to find.
  set(names "${CMAKE_BINARY_DIR}/_cuda_pathfinder/lib")
  set(directories "${CUDAToolkit_LIBRARY_DIR}")
  set(run_path "")
  file(REMOVE_RECURSE "${names}")
  foreach(target component IN ZIP_LISTS targets components)
    set(answer _cuda_pathfinder_${component})
    if(NOT DEFINED ${answer}_type)
      continue()
    endif()
    # Every target has every header, as in a toolkit; CUDA 12's wheels give each library a directory of its own.
    set(${answer}_includes "${CUDAToolkit_INCLUDE_DIRS}")
    _cuda_pathfinder_target(CUDA::${target} ${component})
    list(APPEND run_path ${${answer}_link_options})
    if(${answer}_location MATCHES "^(.*(/[^/]*\\.so))\\.[0-9.]+$")
      if(NOT EXISTS "${CMAKE_MATCH_1}")
        file(MAKE_DIRECTORY "${names}")
        file(CREATE_LINK "${${answer}_location}" "${names}${CMAKE_MATCH_2}" SYMBOLIC)
        set(directories "${CUDAToolkit_LIBRARY_DIR};${names}")
      endif()
    endif()
  endforeach()
  list(FILTER run_path INCLUDE REGEX "-rpath")
  list(REMOVE_DUPLICATES run_path)
  _cuda_pathfinder_headers(CUDA::toolkit cudart)
  set_target_properties(
    CUDA::toolkit
    PROPERTIES INTERFACE_LINK_DIRECTORIES "${directories}" INTERFACE_LINK_OPTIONS "${run_path}"
  )
endfunction()

cmake_policy(POP)
