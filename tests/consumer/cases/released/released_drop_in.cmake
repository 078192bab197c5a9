# The drop-in for FindCUDAToolkit, as released.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")
set(drop_in "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${package_dir}/CudaPathfinderDropIn.cmake")

# On wheels, the release gave the runtime wheel's own directories. The variables now name a tree that has more, so this
# asserts what a project could get from them.
function(expect_variable_leads_to name relative_path file)
  read_variable(directory ${name})
  file(REAL_PATH "${directory}/${relative_path}" actual)
  expect_equal("${name}/${relative_path}" "${actual}" "${file}")
endfunction()

function(test_every_target)
  # The CUDA:: targets that have the name of their component.
  set(
    same_names
    OpenCL
    bin2c
    cublas
    cublas_static
    cublasLt
    cublasLt_static
    cudart
    cudart_static
    cudla
    cufft
    cufft_static
    cufft_static_nocallback
    cufftw
    cufftw_static
    cufilt
    culibos
    cupti
    cupti_static
    curand
    curand_static
    cusolver
    cusolver_static
    cusparse
    cusparse_static
    nppc
    nppc_static
    nppial
    nppial_static
    nppicc
    nppicc_static
    nppidei
    nppidei_static
    nppif
    nppif_static
    nppig
    nppig_static
    nppim
    nppim_static
    nppist
    nppist_static
    nppisu
    nppisu_static
    nppitc
    nppitc_static
    npps
    npps_static
    nvJitLink
    nvJitLink_static
    nvToolsExt
    nvblas
    nvfatbin
    nvfatbin_static
    nvjpeg
    nvjpeg_static
    nvml
    nvml_static
    nvperf_host
    nvperf_host_static
    nvperf_target
    nvptxcompiler_static
    nvrtc
    nvrtc_static
    nvrtc_builtins
    nvrtc_builtins_static
    nvtx3_interop
    pcsamplingutil
    sanitizer
  )
  list(TRANSFORM same_names PREPEND CUDA:: OUTPUT_VARIABLE same_name_targets)
  make_toolkit_with_every_component("${work}/toolkit")
  write_reporting_project(C "
    find_package(CUDAToolkit REQUIRED)
    report_targets(${same_name_targets})
    report_targets(CUDA::cuda_driver CUDA::cuFile CUDA::cuFile_static CUDA::cuFile_rdma CUDA::cuFile_rdma_static)
    report_targets(CUDA::nvtx3 CUDA::toolkit CUDA::nvgraph CUDA::nppicom)"
  )
  configure("${project}" "${drop_in}" "-DCUDAToolkit_ROOT=${work}/toolkit")

  foreach(name IN LISTS same_names)
    expect_target_file(CUDA::${name} "${path_of_${name}}")
  endforeach()
  expect_target_file(CUDA::cuda_driver "${path_of_cuda}")
  expect_target_file(CUDA::cuFile "${path_of_cufile}")
  expect_target_file(CUDA::cuFile_static "${path_of_cufile_static}")
  expect_target_file(CUDA::cuFile_rdma "${path_of_cufile_rdma}")
  expect_target_file(CUDA::cuFile_rdma_static "${path_of_cufile_rdma_static}")
  expect_target_file(CUDA::nvtx3 "")
  expect_target_file(CUDA::toolkit "")
  expect_no_target(CUDA::nvgraph)
  expect_no_target(CUDA::nppicom)
endfunction()

function(test_variables_on_conda_with_nvcc)
  need(conda_nvcc)
  activate("${conda_nvcc}")
  write_reporting_project(C "find_package(CUDAToolkit REQUIRED)")
  configure("${project}" "${drop_in}")
  expect_variable_is_true(CUDAToolkit_FOUND)
  expect_variable(CUDAToolkit_VERSION 13.1.115)
  expect_variable(CUDAToolkit_VERSION_MAJOR 13)
  expect_variable(CUDAToolkit_VERSION_MINOR 1)
  expect_variable(CUDAToolkit_VERSION_PATCH 115)
  expect_variable(CUDAToolkit_BIN_DIR "${conda_nvcc}/bin")
  expect_variable(CUDAToolkit_NVCC_EXECUTABLE "${conda_nvcc}/bin/nvcc")
  expect_variable(CUDAToolkit_LIBRARY_DIR "${conda_nvcc}/targets/x86_64-linux/lib")
  expect_variable(CUDAToolkit_LIBRARY_ROOT "${conda_nvcc}")
  # The release gave the prefix, which has no headers. That was a wrong result.
  expect_variable(CUDAToolkit_TARGET_DIR "${conda_nvcc}/targets/x86_64-linux")
  expect_variable_has(
    CUDAToolkit_INCLUDE_DIRS
    "${conda_nvcc}/targets/x86_64-linux/include"
    "${conda_nvcc}/targets/x86_64-linux/include/cccl"
  )
endfunction()

function(test_variables_and_programs_on_wheels)
  need(conda12)
  activate_cuda_12_wheels()
  write_reporting_project(C [[
    add_subdirectory(search)
    add_executable(by_target program.c)
    target_compile_definitions(by_target PRIVATE HEADER=<cupti.h> SYMBOL=cuptiGetVersion)
    target_link_libraries(by_target PRIVATE CUDA::cupti)

    find_package(CUDAToolkit REQUIRED)
    report_targets(CUDA::cublas)
    add_executable(by_name program.c)
    target_compile_definitions(by_name PRIVATE HEADER=<nvrtc.h> SYMBOL=nvrtcVersion)
    target_link_libraries(by_name PRIVATE CUDA::toolkit nvrtc)]]
  )
  file(WRITE "${project}/search/CMakeLists.txt" "find_package(CUDAToolkit REQUIRED)\n")
  configure("${project}" "${drop_in}" -DCMAKE_C_FLAGS=-H)
  expect_variable(CUDAToolkit_VERSION 12.9.79)
  expect_variable_leads_to(CUDAToolkit_LIBRARY_DIR libcudart.so.12 "${nvidia}/cuda_runtime/lib/libcudart.so.12")
  foreach(file IN ITEMS lib/libcudart.so.12 lib/libcudart_static.a include/cuda_runtime.h)
    expect_variable_leads_to(CUDAToolkit_LIBRARY_ROOT ${file} "${nvidia}/cuda_runtime/${file}")
  endforeach()
  expect_variable_has(CUDAToolkit_INCLUDE_DIRS "${nvidia}/cuda_runtime/include" "${nvidia}/cuda_cupti/include")
  expect_variable_is_false(CUDAToolkit_NVCC_EXECUTABLE)
  expect_no_target(CUDA::cublas)

  compile()
  expect_only_from("${wheels12}" cupti.h nvrtc.h crt/host_defines.h)
  set(ENV{LD_LIBRARY_PATH} "${conda12}/lib")
  run("${build}/by_target")
  expect_only_from("${wheels12}" libcupti.so.12)
  run("${build}/by_name")
  expect_only_from("${wheels12}" libnvrtc.so.12)
endfunction()

function(test_a_version_request_and_our_inputs_steer_the_search)
  need(conda13)
  activate_cuda_12_wheels()
  set(ENV{CONDA_PREFIX} "${conda13}")
  write_reporting_project(C "find_package(CUDAToolkit \${VERSION})")
  configure("${project}" "${drop_in}" -DVERSION=13.1)
  expect_variable(CUDAToolkit_LIBRARY_ROOT "${conda13}")
  configure("${project}" -DVERSION=98)
  expect_variable_is_false(CUDAToolkit_FOUND)
  configure("${project}" -DVERSION=12)
  expect_variable_leads_to(CUDAToolkit_LIBRARY_DIR libcudart.so.12 "${nvidia}/cuda_runtime/lib/libcudart.so.12")
  configure("${project}" -DVERSION= -DCudaPathfinder_SOURCES=conda)
  expect_variable(CUDAToolkit_LIBRARY_ROOT "${conda13}")
endfunction()
