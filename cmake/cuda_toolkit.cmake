# FindCUDAToolkit's targets and variables, from one install that the helper chooses.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# The body of find_package(CUDAToolkit). Only the first successful call of a configure searches.
function(_cuda_pathfinder_cuda_toolkit)
  get_property(known GLOBAL PROPERTY _cuda_pathfinder_toolkit_VERSION SET)
  set(_cuda_pathfinder_error "")
  if(NOT known)
    _cuda_pathfinder_search_toolkit()
  endif()
  foreach(
    name
    IN
    ITEMS
      VERSION
      VERSION_MAJOR
      VERSION_MINOR
      VERSION_PATCH
      BIN_DIR
      INCLUDE_DIRS
      LIBRARY_DIR
      LIBRARY_ROOT
      TARGET_DIR
      NVCC_EXECUTABLE
  )
    get_property(CUDAToolkit_${name} GLOBAL PROPERTY _cuda_pathfinder_toolkit_${name})
    set(CUDAToolkit_${name} "${CUDAToolkit_${name}}" PARENT_SCOPE)
  endforeach()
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
  if(_cuda_pathfinder_error STREQUAL "")
    set(CUDAToolkit_FOUND TRUE PARENT_SCOPE)
  else()
    set(CUDAToolkit_FOUND FALSE PARENT_SCOPE)
    set(CUDAToolkit_NOT_FOUND_MESSAGE "  ${_cuda_pathfinder_error}" PARENT_SCOPE)
  endif()
endfunction()

# Makes the CUDA:: targets and records the variables, or sets _cuda_pathfinder_error.
function(_cuda_pathfinder_search_toolkit)
  # <target>, or <target>=<component> where our name differs.
  set(
    targets
    cuda_driver=cuda
    nvtx3=nvtx
    cuFile=cufile
    cuFile_static=cufile_static
    cuFile_rdma=cufile_rdma
    cuFile_rdma_static=cufile_rdma_static
    OpenCL
    bin2c
    cudla
    cufft_static_nocallback
    cufilt
    culibos
    nvToolsExt
    nvblas
    nvperf_target
    nvptxcompiler_static
    nvtx3_interop
    pcsamplingutil
    sanitizer
  )
  foreach(
    name
    IN
    ITEMS
      cublas
      cublasLt
      cudart
      cufft
      cufftw
      cupti
      curand
      cusolver
      cusparse
      nppc
      nppial
      nppicc
      nppidei
      nppif
      nppig
      nppim
      nppist
      nppisu
      nppitc
      npps
      nvJitLink
      nvfatbin
      nvjpeg
      nvml
      nvperf_host
      nvrtc
      nvrtc_builtins
  )
    list(APPEND targets ${name} ${name}_static)
  endforeach()
  list(TRANSFORM targets REPLACE ".*=" "" OUTPUT_VARIABLE components)
  list(JOIN components "," optional)

  # A version request steers the search, as CudaPathfinder_REQUIRE_CUDA does.
  if(CUDAToolkit_FIND_VERSION AND NOT CudaPathfinder_REQUIRE_CUDA)
    string(REGEX MATCH "^[0-9]+(\\.[0-9]+)?" CudaPathfinder_REQUIRE_CUDA "${CUDAToolkit_FIND_VERSION}")
    if(CUDAToolkit_FIND_VERSION_RANGE)
      set(CudaPathfinder_REQUIRE_CUDA "${CUDAToolkit_FIND_VERSION_RANGE}")
    elseif(NOT CUDAToolkit_FIND_VERSION_EXACT)
      string(APPEND CudaPathfinder_REQUIRE_CUDA "...<99")
    endif()
  endif()
  _cuda_pathfinder_search(cudart --one-install "--optional=nvcc,profiler,${optional}")
  cmake_language(EVAL CODE "${answer}")
  set(_cuda_pathfinder_error "${_cuda_pathfinder_error}" PARENT_SCOPE)
  if(NOT CudaPathfinder_cudart_FOUND)
    return()
  endif()
  _cuda_pathfinder_accept(NO_TARGETS)

  set(includes "")
  # Every target has every header, as in a toolkit; CUDA 12's wheels give each library a directory of its own.
  foreach(component IN ITEMS cudart ${components} profiler)
    list(APPEND includes ${_cuda_pathfinder_${component}_includes})
  endforeach()
  list(REMOVE_DUPLICATES includes)
  foreach(target component IN ZIP_LISTS targets components)
    string(REGEX REPLACE "=.*" "" target "${target}")
    if(DEFINED _cuda_pathfinder_${component}_type AND NOT TARGET CUDA::${target})
      set(_cuda_pathfinder_${component}_includes "${includes}")
      _cuda_pathfinder_target(CUDA::${target} ${component})
    endif()
  endforeach()

  set(root "${_cuda_pathfinder_cudart_root}")
  cmake_path(GET CudaPathfinder_cudart_LIBRARY PARENT_PATH LIBRARY_DIR)
  if(root MATCHES "-packages$" OR LIBRARY_DIR MATCHES "/nvidia/cu")
    cmake_path(GET CudaPathfinder_cudart_INCLUDE_DIR PARENT_PATH root)
  endif()
  if(NOT TARGET CUDA::toolkit)
    set(_cuda_pathfinder_cudart_includes "${includes}")
    _cuda_pathfinder_headers(CUDA::toolkit cudart)
    set_property(TARGET CUDA::toolkit PROPERTY INTERFACE_LINK_DIRECTORIES "${LIBRARY_DIR}")
  endif()

  set(VERSION "${CudaPathfinder_cudart_VERSION}")
  if(CudaPathfinder_nvcc_VERSION MATCHES "^${CudaPathfinder_CUDA_VERSION}\\.")
    set(VERSION "${CudaPathfinder_nvcc_VERSION}")
  endif()
  string(REGEX MATCH "^([0-9]+)\\.([0-9]+)\\.([0-9]+)" VERSION "${VERSION}.0.0")
  set(VERSION_MAJOR "${CMAKE_MATCH_1}")
  set(VERSION_MINOR "${CMAKE_MATCH_2}")
  set(VERSION_PATCH "${CMAKE_MATCH_3}")
  set(INCLUDE_DIRS "${includes}")
  set(LIBRARY_ROOT "${root}")
  set(TARGET_DIR "${root}")
  if(CMAKE_CROSSCOMPILING)
    cmake_path(GET CudaPathfinder_cudart_INCLUDE_DIR PARENT_PATH TARGET_DIR)
  endif()
  set(BIN_DIR "${root}/bin")
  set(NVCC_EXECUTABLE CUDAToolkit_NVCC_EXECUTABLE-NOTFOUND)
  if(CudaPathfinder_nvcc_FOUND)
    set(NVCC_EXECUTABLE "${CudaPathfinder_nvcc_PATH}")
    cmake_path(GET NVCC_EXECUTABLE PARENT_PATH BIN_DIR)
  endif()
  foreach(
    name
    IN
    ITEMS
      VERSION
      VERSION_MAJOR
      VERSION_MINOR
      VERSION_PATCH
      BIN_DIR
      INCLUDE_DIRS
      LIBRARY_DIR
      LIBRARY_ROOT
      TARGET_DIR
      NVCC_EXECUTABLE
  )
    set_property(GLOBAL PROPERTY _cuda_pathfinder_toolkit_${name} "${${name}}")
  endforeach()
  _cuda_pathfinder_say("${CUDAToolkit_FIND_QUIETLY}"
    "CUDAToolkit ${VERSION}: ${root} (found via ${CudaPathfinder_cudart_FOUND_VIA})${_cuda_pathfinder_notices}"
  )
endfunction()

cmake_policy(POP)
