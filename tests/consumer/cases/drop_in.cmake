# Projects that only know find_package(CUDAToolkit).
set(drop_in "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${package_dir}/CudaPathfinderDropIn.cmake")

function(test_an_unmodified_project_on_wheels_and_conda)
  need(wheels12 wheels13 conda13 tools oldest_cmake)
  foreach(case IN ITEMS "${wheels12};${oldest_cmake}" "${wheels13};${tools}" "${conda13};${tools}")
    list(POP_FRONT case root cmake)
    string(APPEND cmake /bin/cmake)
    activate("${root}")
    file(REMOVE_RECURSE "${build}")
    expect_example_from("${projects}/either" "${root}" -DFINDER=CUDAToolkit "${drop_in}")
  endforeach()
endfunction()

function(test_it_is_as_the_newest_find_module_on_a_toolkit)
  need(toolkit tools)
  set(cmake "${tools}/bin/cmake")
  set(root "-DCUDAToolkit_ROOT=${toolkit}")
  configure("${projects}/toolkit_report" "${root}")
  file(STRINGS "${build}/report.txt" theirs)
  configure("${projects}/toolkit_report" --fresh "${root}" "${drop_in}")
  file(STRINGS "${build}/report.txt" ours)
  if(NOT ours MATCHES "CUDA::cupti=${toolkit}/.*CUDAToolkit_VERSION_MINOR=[0-9]")
    fail("The report is empty: ${ours}")
  endif()
  set(only_ours ${ours})
  list(REMOVE_ITEM only_ours ${theirs})
  list(REMOVE_ITEM theirs ${ours})
  # docs/other-projects.md lists each.
  set(differences ${only_ours} ${theirs})
  list(FILTER differences EXCLUDE REGEX "^(CUDAToolkit_VERSION(_PATCH)?|CUDA::(OpenCL|nvblas))=")
  if(differences)
    fail("Differences: ${differences}")
  endif()
endfunction()

function(test_awkward_projects)
  need(wheels12)
  activate("${wheels12}")
  file(
    WRITE "${work}/provider.cmake"
    "macro(provide method name)\n  message(STATUS \"provider saw \${name}\")\nendmacro()\n"
    "cmake_language(SET_DEPENDENCY_PROVIDER provide SUPPORTED_METHODS FIND_PACKAGE)"
  )
  write_project(C [[
    set(CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR})
    add_subdirectory(first)
    find_package(CUDAToolkit 13 QUIET)
    message(STATUS "thirteen=${CUDAToolkit_FOUND}")
    find_package(CUDAToolkit 12.4...<13 MODULE REQUIRED)
    find_package(CUDAToolkit 12.9 EXACT REQUIRED)
    message(STATUS "version=${CUDAToolkit_VERSION}")
    if(TARGET CUDA::cublas OR TARGET CUDA::cupti_static OR NOT TARGET CUDA::cudart_static OR NOT TARGET CUDA::nvperf_host)
      message(FATAL_ERROR "wrong targets")
    endif()
    file(GENERATE OUTPUT where.txt CONTENT "$<TARGET_FILE_DIR:CUDA::cupti>")]]
  )
  file(WRITE "${project}/first/CMakeLists.txt" "find_package(CUDAToolkit REQUIRED)")
  file(WRITE "${project}/FindCUDAToolkit.cmake" "message(FATAL_ERROR \"the project's own module ran\")")
  file(
    WRITE "${work}/both.cmake"
    "set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES [[${work}/provider.cmake;${package_dir}/CudaPathfinderDropIn.cmake]] CACHE STRING \"\")"
  )
  configure("${project}" -C "${work}/both.cmake")
  expect("provider saw CUDAToolkit" "thirteen=0" "version=12.9.79")
  file(READ "${build}/where.txt" output)
  expect("${wheels12}/" "nvidia/cuda_cupti/lib")
endfunction()

function(test_a_version_request_steers_the_search)
  need(wheels12 conda13)
  set(ENV{VIRTUAL_ENV} "${wheels12}")
  set(ENV{CONDA_PREFIX} "${conda13}")
  write_project(C "find_package(CUDAToolkit \${WANTED} REQUIRED)")
  configure("${project}" "${drop_in}" -DWANTED=13.1)
  expect("CUDAToolkit 13.1.80: ${conda13} (found via conda)")
  configure("${project}" FAILS -DWANTED=98)
  expect("cudart: libcudart.so.98 for CUDA 98 or later was not found")
  write_project(C "find_package(CUDAToolkit 12.9.999 EXACT QUIET)\nfind_package(CUDAToolkit 13.1 REQUIRED)
    set(CUDAToolkit_ROOT [[${wheels12}]])\nfind_package(CUDAToolkit REQUIRED)"
  )
  configure("${project}" FAILS)
  expect("CUDAToolkit 13.1.80: ${conda13}" "CUDAToolkit_ROOT now points elsewhere")
endfunction()

function(test_with_the_cuda_language)
  need(conda_nvcc)
  activate("${conda_nvcc}")
  write_project("CXX CUDA" [[
    find_package(CUDAToolkit REQUIRED)
    message(STATUS "nvcc=${CUDAToolkit_NVCC_EXECUTABLE} ${CUDAToolkit_VERSION}")
    add_executable(program program.cu)
    target_link_libraries(program PRIVATE CUDA::nvrtc CUDA::cudart_static)]]
  )
  file(
    WRITE "${project}/program.cu"
    "#include <nvrtc.h>\nint main() { int a, b; nvrtcVersion(&a, &b); return a * 100 + b != CUDART_VERSION / 10; }\n"
  )
  configure("${project}" "${drop_in}" "-DCMAKE_CUDA_COMPILER=${conda_nvcc}/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=80)
  expect("found via cuda-compiler" "nvcc=${conda_nvcc}/bin/nvcc 13.1.115")
  compile()
  run("${build}/program")
endfunction()

function(test_linking_by_name_through_the_toolkit_target)
  need(wheels12 conda12)
  activate("${wheels12}")
  write_project(C [[
    find_package(CUDAToolkit REQUIRED)
    add_executable(program program.c)
    target_compile_definitions(program PRIVATE "HEADER=<cuda_runtime.h>" SYMBOL=cudaFree)
    target_link_libraries(program PRIVATE CUDA::toolkit cudart)]]
  )
  file(COPY "${projects}/component/program.c" DESTINATION "${project}")
  configure("${project}" "${drop_in}")
  compile()
  set(ENV{LD_LIBRARY_PATH} "${conda12}/lib")
  run("${build}/program")
  expect_only_from("${wheels12}" libcudart)
endfunction()

function(test_a_directory_that_searches_only_if_the_targets_are_missing)
  need(wheels12)
  activate("${wheels12}")
  write_project(C "add_subdirectory(first)\nadd_subdirectory(second)")
  file(WRITE "${project}/first/CMakeLists.txt" "if(NOT CUDAToolkit_FOUND)\n  find_package(CUDAToolkit)\nendif()\n")
  file(
    WRITE "${project}/second/CMakeLists.txt"
    "if(NOT TARGET CUDA::cudart)\n  message(FATAL_ERROR \"no search was made\")\nendif()\n"
    "message(STATUS \"second: \${CUDAToolkit_FOUND} \${CUDAToolkit_VERSION} \${CUDAToolkit_INCLUDE_DIRS}\")\n"
    "find_package(CUDAToolkit 98 QUIET)\nif(CUDAToolkit_FOUND)\n  message(FATAL_ERROR \"CUDA 98 was found\")\nendif()\n"
  )
  foreach(time IN ITEMS first second)
    configure("${project}" "${drop_in}")
    expect("second: TRUE 12.9.79 ${wheels12}/")
  endforeach()
endfunction()
