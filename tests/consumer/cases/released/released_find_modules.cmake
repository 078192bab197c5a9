# FindCUPTI, FindNVRTC and FindCudaProfiler, as released.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")
set(module_path "-DCMAKE_MODULE_PATH=${package_dir}")

# expect_find_module(<package> TARGET <target> VERSION <version> LIBRARY <file> INCLUDE_DIR <dir> HEADER <name>
#                    SYMBOL <function>)
#
# Checks the package's variables on the active CUDA 12 wheels. Then builds one program with its target and one with
# its variables, and runs them with other copies on LD_LIBRARY_PATH.
function(expect_find_module package)
  cmake_parse_arguments(PARSE_ARGV 1 expected "" "TARGET;VERSION;LIBRARY;INCLUDE_DIR;HEADER;SYMBOL" "")
  need(conda12)
  write_reporting_project(C "
    find_package(${package} REQUIRED)
    set_property(DIRECTORY APPEND PROPERTY COMPILE_DEFINITIONS HEADER=<${expected_HEADER}> SYMBOL=${expected_SYMBOL})
    add_executable(by_target program.c)
    target_link_libraries(by_target PRIVATE ${expected_TARGET})
    add_executable(by_variables program.c)
    target_include_directories(by_variables PRIVATE \${${package}_INCLUDE_DIRS})
    target_link_libraries(by_variables PRIVATE \${${package}_LIBRARIES})"
  )
  configure("${project}" "${module_path}" -DCMAKE_C_FLAGS=-H)
  expect_variable_is_true(${package}_FOUND)
  expect_variable(${package}_VERSION "${expected_VERSION}")
  expect_variable(${package}_FOUND_VIA site-packages)
  expect_variable(${package}_LIBRARY "${expected_LIBRARY}")
  expect_variable(${package}_INCLUDE_DIR "${expected_INCLUDE_DIR}")
  expect_variable_has(${package}_INCLUDE_DIRS "${expected_INCLUDE_DIR}" "${nvidia}/cuda_runtime/include")

  set(ENV{LD_LIBRARY_PATH} "${conda12}/targets/x86_64-linux/lib")
  foreach(program IN ITEMS by_target by_variables)
    compile(--target ${program})
    expect_only_from("${wheels12}" ${expected_HEADER})
    run("${build}/${program}")
    expect("loaded: ${expected_LIBRARY}\n")
  endforeach()
endfunction()

function(test_cupti)
  activate_cuda_12_wheels()
  expect_find_module(
    CUPTI
    TARGET CUPTI::cupti
    VERSION 12.9.79
    LIBRARY "${nvidia}/cuda_cupti/lib/libcupti.so.12"
    INCLUDE_DIR "${nvidia}/cuda_cupti/include"
    HEADER cupti.h
    SYMBOL cuptiGetVersion
  )
endfunction()

function(test_nvrtc)
  activate_cuda_12_wheels()
  expect_find_module(
    NVRTC
    TARGET NVRTC::nvrtc
    VERSION 12.9.86
    LIBRARY "${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12"
    INCLUDE_DIR "${nvidia}/cuda_nvrtc/include"
    HEADER nvrtc.h
    SYMBOL nvrtcVersion
  )
endfunction()

function(test_cuda_profiler)
  activate_cuda_12_wheels()
  expect_find_module(
    CudaProfiler
    TARGET CudaProfiler::profiler
    VERSION 12.9.79
    LIBRARY "${nvidia}/cuda_runtime/lib/libcudart.so.12"
    INCLUDE_DIR "${nvidia}/cuda_profiler_api/include"
    HEADER cuda_profiler_api.h
    SYMBOL cudaProfilerStart
  )
endfunction()

function(test_roots)
  need(wheels13)
  activate("${wheels13}")
  make_cuda_13_toolkit("${work}/by-environment")
  make_cuda_13_toolkit("${work}/by-variable")
  foreach(package IN ITEMS CUPTI NVRTC CudaProfiler)
    write_reporting_project(NONE "find_package(${package} REQUIRED)")
    set(ENV{${package}_ROOT} "${work}/by-environment")
    configure("${project}" --fresh "${module_path}")
    expect_variable(${package}_INCLUDE_DIR "${work}/by-environment/include")
    expect_variable(${package}_FOUND_VIA component-root)

    configure("${project}" --fresh "${module_path}" "-D${package}_ROOT=${work}/by-variable")
    expect_variable(${package}_INCLUDE_DIR "${work}/by-variable/include")
    expect_variable(${package}_FOUND_VIA component-root)
  endforeach()
endfunction()

function(test_a_version_request_steers_the_search)
  need(conda13)
  activate_cuda_12_wheels()
  set(ENV{CONDA_PREFIX} "${conda13}")
  foreach(package IN ITEMS CUPTI NVRTC CudaProfiler)
    write_reporting_project(NONE "find_package(${package} \${VERSION})")
    configure("${project}" "${module_path}" -DVERSION=12...<13)
    expect_variable(${package}_FOUND_VIA site-packages)
    configure("${project}" -DVERSION=13.1)
    expect_variable_is_true(${package}_FOUND)
    expect_variable(${package}_INCLUDE_DIR "${conda13}/targets/x86_64-linux/include")
    configure("${project}" -DVERSION=98)
    expect_variable_is_false(${package}_FOUND)
  endforeach()
endfunction()
