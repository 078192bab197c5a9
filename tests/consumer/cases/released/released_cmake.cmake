# find_package(CudaPathfinder) as released: its output variables, targets and functions.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")

function(test_output_variables)
  activate_cuda_12_wheels()
  write_reporting_project(NONE [[
    find_package(CudaPathfinder 0.1 REQUIRED COMPONENTS cupti NVRTC profiler nvvm_headers cudart_static device ptxas)]]
  )
  configure("${project}")
  expect_variable_is_true(CudaPathfinder_FOUND)
  expect_variable(CudaPathfinder_CUDA_VERSION 12.9)
  expect_variable(CudaPathfinder_MODULE_DIR "${package_dir}")
  set(runtime_headers "${nvidia}/cuda_runtime/include" "${nvidia}/cuda_nvcc/include" "${nvidia}/cuda_cccl/include")

  expect_variable_is_true(CudaPathfinder_cupti_FOUND)
  expect_variable(CudaPathfinder_cupti_VERSION 12.9.79)
  expect_variable(CudaPathfinder_cupti_FOUND_VIA site-packages)
  expect_variable(CudaPathfinder_cupti_LIBRARY "${nvidia}/cuda_cupti/lib/libcupti.so.12")
  expect_variable(CudaPathfinder_cupti_PATH "${nvidia}/cuda_cupti/lib/libcupti.so.12")
  expect_variable(CudaPathfinder_cupti_INCLUDE_DIR "${nvidia}/cuda_cupti/include")
  expect_variable_has(CudaPathfinder_cupti_INCLUDE_DIRS "${nvidia}/cuda_cupti/include" ${runtime_headers})

  # A component has variables under its own name, and under the spelling that was asked for.
  foreach(spelling IN ITEMS nvrtc NVRTC)
    expect_variable_is_true(CudaPathfinder_${spelling}_FOUND)
    expect_variable(CudaPathfinder_${spelling}_VERSION 12.9.86)
    expect_variable(CudaPathfinder_${spelling}_LIBRARY "${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12")
    expect_variable_has(CudaPathfinder_${spelling}_INCLUDE_DIRS "${nvidia}/cuda_nvrtc/include" ${runtime_headers})
  endforeach()

  expect_variable(CudaPathfinder_profiler_LIBRARY "${nvidia}/cuda_runtime/lib/libcudart.so.12")
  expect_variable(CudaPathfinder_profiler_PATH "${nvidia}/cuda_profiler_api/include")
  expect_variable(CudaPathfinder_profiler_INCLUDE_DIR "${nvidia}/cuda_profiler_api/include")
  expect_variable(CudaPathfinder_nvvm_headers_INCLUDE_DIR "${nvidia}/cuda_nvcc/nvvm/include")
  expect_variable(CudaPathfinder_cudart_static_LIBRARY "${nvidia}/cuda_runtime/lib/libcudart_static.a")
  expect_variable(CudaPathfinder_device_PATH "${nvidia}/cuda_nvcc/nvvm/libdevice/libdevice.10.bc")
  expect_variable(CudaPathfinder_ptxas_PATH "${nvidia}/cuda_nvcc/bin/ptxas")

  expect_variable_has(CudaPathfinder_SONAMES libcupti.so.12 libnvperf_host.so libcudart.so.12)
  expect_variable_has(CudaPathfinder_SONAMES libnvrtc.so.12 libnvrtc-builtins.so.12.9)
  expect_variable_has(
    CudaPathfinder_WHEEL_REQUIREMENTS
    nvidia-cuda-cupti-cu12>=12.9,<13
    nvidia-cuda-nvrtc-cu12>=12.9,<13
    nvidia-cuda-runtime-cu12>=12.9,<13
  )
endfunction()

function(test_required_optional_and_quiet)
  activate_cuda_12_wheels()
  set(only_wheels -DCudaPathfinder_SOURCES=site-packages)

  write_reporting_project(NONE "find_package(CudaPathfinder REQUIRED)")
  configure("${project}" ${only_wheels})
  expect("${nvidia}/cuda_cupti/lib/libcupti.so.12")
  expect_variable(CudaPathfinder_cupti_VERSION 12.9.79)
  expect_variable(CudaPathfinder_nvrtc_VERSION 12.9.86)
  expect_variable(CudaPathfinder_profiler_VERSION 12.9.79)
  # Those three are only optional.
  configure("${project}" -DCudaPathfinder_SOURCES=conda)
  expect_variable_is_true(CudaPathfinder_FOUND)
  expect_variable_is_false(CudaPathfinder_cupti_FOUND)

  write_reporting_project(NONE [[
    find_package(CudaPathfinder QUIET REQUIRED COMPONENTS cupti OPTIONAL_COMPONENTS cutensor)
    report_targets(CudaPathfinder::cutensor)]]
  )
  configure("${project}" ${only_wheels})
  expect_no("libcupti")
  expect_variable_is_true(CudaPathfinder_FOUND)
  expect_variable_is_false(CudaPathfinder_cutensor_FOUND)
  expect_no_target(CudaPathfinder::cutensor)

  # What a failed call has found stays.
  write_reporting_project(NONE [[
    find_package(CudaPathfinder QUIET COMPONENTS cupti cutensor)
    report_targets(CudaPathfinder::cupti)]]
  )
  configure("${project}")
  expect_variable_is_false(CudaPathfinder_FOUND)
  expect_target_file(CudaPathfinder::cupti "${nvidia}/cuda_cupti/lib/libcupti.so.12")

  write_project(NONE "find_package(CudaPathfinder REQUIRED COMPONENTS cutensor)")
  configure("${project}" FAILS)
  expect(cutensor)
  write_project(NONE "find_package(CudaPathfinder QUIET OPTIONAL_COMPONENTS no_such_component)")
  configure("${project}" FAILS)
  expect(no_such_component)
endfunction()

function(test_targets)
  need(conda12)
  activate_cuda_12_wheels()
  write_reporting_project(C [[
    add_subdirectory(search)
    report_targets(CudaPathfinder::cupti CudaPathfinder::NVRTC CudaPathfinder::nvrtc CudaPathfinder::ptxas CUDA::cudart)

    add_executable(linked program.c stamps.c)
    target_compile_definitions(linked PRIVATE HEADER=<cupti.h> SYMBOL=cuptiGetVersion)
    target_link_libraries(linked PRIVATE CudaPathfinder::cupti CudaPathfinder::nvrtc CudaPathfinder::profiler)
    install(TARGETS linked)

    add_executable(headers_only program.c)
    target_compile_definitions(headers_only PRIVATE HEADER=<cupti.h> SYMBOL=puts)
    target_link_libraries(headers_only PRIVATE CudaPathfinder::cupti_headers CudaPathfinder::nvvm_headers)
    target_link_options(headers_only PRIVATE LINKER:--no-as-needed)

    add_custom_target(run_tool COMMAND CudaPathfinder::ptxas --version)]]
  )
  # The targets are global, so the directory above sees those of both calls.
  file(
    WRITE "${project}/search/CMakeLists.txt"
    [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cupti)
    find_package(CudaPathfinder REQUIRED COMPONENTS NVRTC profiler nvvm_headers ptxas)]]
  )
  file(
    WRITE "${project}/stamps.c"
    [[
    #include <cuda_profiler_api.h>
    #include <nvrtc.h>
    long long stamps[] = {CUDA_PATHFINDER_CUPTI_STAMP, CUDA_PATHFINDER_NVRTC_STAMP, CUDA_PATHFINDER_PROFILER_STAMP};
    void* functions[] = {(void*)nvrtcVersion, (void*)cudaProfilerStart};
  ]]
  )
  configure("${project}" -DCMAKE_C_FLAGS=-H)
  expect_target_file(CudaPathfinder::cupti "${nvidia}/cuda_cupti/lib/libcupti.so.12")
  expect_target_file(CudaPathfinder::NVRTC "${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12")
  expect_target_file(CudaPathfinder::nvrtc "${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12")
  expect_target_file(CudaPathfinder::ptxas "${nvidia}/cuda_nvcc/bin/ptxas")
  expect_no_target(CUDA::cudart)

  compile(--target linked)
  expect_only_from("${wheels12}" cupti.h nvrtc.h cuda_profiler_api.h crt/host_defines.h)
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  set(ENV{LD_LIBRARY_PATH} "${conda12}/lib")
  foreach(program IN ITEMS "${build}/linked" "${work}/installed/bin/linked")
    run("${program}")
    expect_only_from("${wheels12}" libcupti.so.12 libnvrtc.so.12 libcudart.so.12)
  endforeach()
  unset(ENV{LD_LIBRARY_PATH})

  compile(--target headers_only)
  expect_only_from("${wheels12}" cupti.h crt/host_defines.h)
  run("${build}/headers_only")
  expect_no(libcupti)
  expect_no(libnvvm)

  compile(--target run_tool)
  expect(V12.9.86)
endfunction()

function(test_verify)
  activate_cuda_12_wheels()
  # The generator expression hides the directory from configure. The build check would mend it, so that is off.
  write_reporting_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_executable(executable program.c)
    add_library(shared SHARED program.c)
    add_library(module MODULE program.c)
    foreach(target IN ITEMS executable shared module)
      target_compile_definitions(${target} PRIVATE HEADER=<cuda_runtime_api.h> SYMBOL=cudaFree)
      target_link_options(${target} PRIVATE "$<1:LINKER:-rpath,${PROJECT_SOURCE_DIR}/searched-first>")
      target_link_libraries(${target} PRIVATE CudaPathfinder::cudart)
      cuda_pathfinder_verify(${target})
    endforeach()]]
  )
  configure("${project}" -DCudaPathfinder_CHECK=OFF)
  compile()
  run("${build}/executable")
  expect_only_from("${wheels12}" libcudart.so.12)

  file(COPY "${nvidia}/cuda_runtime/lib/libcudart.so.12" DESTINATION "${project}/searched-first")
  compile(--target clean)
  foreach(target IN ITEMS executable shared module)
    compile(FAILS --target ${target})
    expect("${project}/searched-first/libcudart.so.12")
  endforeach()
endfunction()

function(test_wheel_install)
  need(conda12)
  activate_cuda_12_wheels()
  write_reporting_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cupti)
    foreach(target IN ITEMS plain in_component)
      add_library(${target} MODULE program.c)
      target_compile_definitions(${target} PRIVATE HEADER=<cupti.h> SYMBOL=cuptiGetVersion)
      target_link_libraries(${target} PRIVATE CudaPathfinder::cupti)
    endforeach()
    cuda_pathfinder_wheel_install(plain DESTINATION package)
    cuda_pathfinder_wheel_install(in_component DESTINATION package/below COMPONENT python)]]
  )
  configure("${project}")
  compile()

  # Installed into another venv, a module loads the wheels of that one.
  clone_venv("${wheels12}")
  run("${cmake}" --install "${build}" --prefix "${site}" --component python)
  if(EXISTS "${site}/package/libplain.so" OR NOT EXISTS "${site}/package/below/libin_component.so")
    fail("Only in_component belongs to the install component.")
  endif()
  run("${cmake}" --install "${build}" --prefix "${site}")
  set(ENV{LD_LIBRARY_PATH} "${conda12}/targets/x86_64-linux/lib")
  file(WRITE "${work}/load.py" "import ctypes\nimport sys\n\nctypes.CDLL(sys.argv[1]).main()\n")
  foreach(module IN ITEMS "${site}/package/libplain.so" "${site}/package/below/libin_component.so")
    run("${venv}/bin/python" load.py "${module}")
    expect_only_from("${venv}" libcupti.so.12)
    file(STRINGS "${module}" output)
    expect_no("${wheels12}")
  endforeach()
endfunction()

# slow/released_platforms.cmake has what it does on Windows.
function(test_deploy_does_nothing_on_linux)
  activate_cuda_12_wheels()
  write_reporting_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    foreach(target IN ITEMS plain with_destination)
      add_executable(${target} program.c)
      target_compile_definitions(${target} PRIVATE HEADER=<cuda_runtime_api.h> SYMBOL=cudaFree)
      target_link_libraries(${target} PRIVATE CudaPathfinder::cudart)
    endforeach()
    cuda_pathfinder_deploy(plain)
    cuda_pathfinder_deploy(with_destination DESTINATION bin)
    install(TARGETS with_destination DESTINATION bin)]]
  )
  configure("${project}")
  compile()
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  file(GLOB copies "${build}/libcudart*" "${work}/installed/bin/libcudart*")
  expect_equal("The list of copied libraries" "${copies}" "")
  run("${work}/installed/bin/with_destination")
  expect_only_from("${wheels12}" libcudart.so.12)
endfunction()
