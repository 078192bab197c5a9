# Any CMake below `cuda-pathfinder run` gets the drop-in, as does an ExternalProject of one that has it.
include("${CMAKE_CURRENT_LIST_DIR}/../any_build.cmake")

function(test_each_way_to_start_cmake)
  need(tools oldest_cmake)
  start_any_build()
  file(WRITE "${work}/provider.cmake" "message(STATUS \"has the provider\")\n")
  file(WRITE "${work}/toolchain.cmake" "message(STATUS \"has the toolchain\")\n")
  file(WRITE "${work}/before.cmake" "message(STATUS \"has the hook\")\n")
  write_unaware_project("${work}/project" "set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES \"${work}/provider.cmake\")")
  set(options "-GNinja -S project -B build -DCMAKE_PROJECT_INCLUDE_BEFORE='${work}/before.cmake'")
  foreach(program IN ITEMS "${oldest_cmake}/bin/cmake" "${tools}/bin/cmake")
    foreach(way IN ITEMS directly by_name by_path)
      file(REMOVE_RECURSE "${build}")
      if(way STREQUAL "directly")
        run(sh -c "'${helper}' run -- '${program}' ${options} --toolchain '${work}/toolchain.cmake'")
      elseif(way STREQUAL "by_name")
        run(${under_run} sh -c "cmake ${options} --toolchain '${work}/toolchain.cmake'")
      else()
        run(env "CMAKE_TOOLCHAIN_FILE=${work}/toolchain.cmake" ${under_run} sh -c "'${program}' ${options}")
      endif()
      expect("has the provider" "has the toolchain" "has the hook" "CudaPathfinder: CUDAToolkit 13.5")
      # The build directory needs nothing of `run`, even to configure again.
      file(REMOVE_RECURSE "${work}/cache")
      file(TOUCH "${work}/project/CMakeLists.txt")
      run(ninja -C build)
      expect("has the toolchain" "CudaPathfinder: CUDAToolkit 13.5")
      expect_runs_on_13_5(build/program)
    endforeach()
  endforeach()
endfunction()

function(test_a_compiler_that_is_named_as_a_mere_nvcc)
  start_any_build()
  set(kernel "${checkout}/examples/kernel")
  run(${under_run} "${cmake}" -S "${kernel}" -B "${build}" -G Ninja -DCMAKE_CUDA_COMPILER=nvcc)
  expect("identification is NVIDIA 13.5")
  configure("${kernel}")
  compile()
  run("${build}/kernel")
  expect("nvcc 13.5, headers 13.5, runtime 13.5")
  run(${under_run} "${cmake}" "${build}" -DCMAKE_CUDA_COMPILER=nvcc)
  expect_no("NVIDIA 13.0")
  compile()
  run("${build}/kernel")
  expect("nvcc 13.5, headers 13.5, runtime 13.5")
endfunction()

function(test_a_project_that_sets_the_hook_or_a_toolchain_file)
  start_any_build()
  file(WRITE "${work}/own.cmake" "message(STATUS \"has its own\")\n")
  foreach(
    line
    IN
    ITEMS
      "set(CMAKE_PROJECT_INCLUDE_BEFORE \"${work}/own.cmake\")"
      "set(CMAKE_TOOLCHAIN_FILE \"${work}/own.cmake\" CACHE FILEPATH \"\")"
  )
    write_unaware_project("${work}/project" "${line}")
    run(${under_run} sh -c "cmake --fresh -S project -B build")
    expect("has its own" "CudaPathfinder: CUDAToolkit 13.5")
  endforeach()

  file(
    WRITE "${work}/computed/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.24)\nset(CMAKE_PROJECT_INCLUDE_BEFORE \"${work}/own.cmake\")\n"
    "set(name computed)\nproject(\${name} C)\nfind_package(CUDAToolkit REQUIRED)\n"
  )
  run(${under_run} "${cmake}" --fresh -S computed -B build)
  expect("has its own" "CudaPathfinder: CUDAToolkit 13.5")

  file(WRITE "${work}/toolchain.cmake" "set(CMAKE_PROJECT_TOP_LEVEL_INCLUDES \"${work}/own.cmake\")\n")
  file(WRITE "${work}/prelude.cmake" "set(CMAKE_PROJECT_INCLUDE_BEFORE \"${work}/own.cmake\")\n")
  write_unaware_project("${work}/project" "include(\"${work}/prelude.cmake\")"
    "add_custom_target(home COMMAND printenv CUDA_HOME)\n"
  )
  run(${under_run} "${cmake}" --fresh -S project -B build --toolchain "${work}/toolchain.cmake")
  expect("has its own" "CudaPathfinder: CUDAToolkit 13.5")
  compile(--target home)
  expect("${build}/_cuda_pathfinder/toolkits/")
endfunction()

function(test_the_options_of_run_stay_with_the_build_directory)
  start_any_build()
  write_unaware_project("${work}/project" "" "message(STATUS \"home=\$ENV{CUDA_HOME}\")")
  run("${helper}" run --toolkit-root "${compiler13_0}" -- "${cmake}" -S project -B build)
  expect("home=${build}/_cuda_pathfinder/toolkits/")
  run("${cmake}" build)
  expect("CudaPathfinder: CUDAToolkit 13.0")
endfunction()

function(test_external_projects_get_the_same_release)
  start_any_build()
  write_unaware_project("${work}/inner" "")
  write_project(C "find_package(CUDAToolkit REQUIRED)
    include(ExternalProject)
    ExternalProject_Add(plain SOURCE_DIR \"${work}/inner\" BINARY_DIR plain INSTALL_COMMAND \"\" LOG_CONFIGURE ON)
    ExternalProject_Add(own SOURCE_DIR \"${work}/inner\" BINARY_DIR own INSTALL_COMMAND \"\" CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=)
    ExternalProject_Add(made SOURCE_DIR \"${work}\" BUILD_IN_SOURCE ON CONFIGURE_COMMAND \"\" INSTALL_COMMAND \"\"
      BUILD_COMMAND LC_ALL=C make -B program)"
  )
  foreach(generator IN ITEMS Ninja "Unix Makefiles")
    file(REMOVE_RECURSE "${build}")
    activate("${compiler13_5}")
    configure("${project}" "${drop_in}" -Wno-error=dev)
    deactivate()
    compile()
    foreach(program IN ITEMS build/plain/program build/own/program ./program)
      expect_runs_on_13_5(${program})
    endforeach()
  endforeach()
endfunction()

function(test_an_external_project_keeps_its_own_toolchain_file)
  start_any_build()
  file(WRITE "${work}/own.cmake" "message(STATUS \"has its own\")\n")
  write_unaware_project("${work}/inner" "set(CMAKE_TOOLCHAIN_FILE \"${work}/own.cmake\" CACHE FILEPATH \"\")")
  write_project(C "include(ExternalProject)
    ExternalProject_Add(inner SOURCE_DIR \"${work}/inner\" BINARY_DIR inner INSTALL_COMMAND \"\")"
  )
  configure("${project}" "${drop_in}" -Wno-error=dev)
  compile()
  expect("has its own")
  expect_runs_on_13_5(build/inner/program)
endfunction()

function(test_what_a_project_mentions_is_named_or_fetched)
  file(COPY "${projects}/any_build/main.c" "${projects}/any_build/report.c" DESTINATION "${work}")
  write_unaware_project("${work}/project" "" "find_library(jit nvrtc)\nfind_path(headers cupti.h)\n"
    "target_link_libraries(program \${jit})\nmessage(STATUS \"headers=\${headers}\")\n"
  )
  use_machine(bare)
  run(FAILS ${under_run} "${cmake}" -S project -B build)
  expect("CudaPathfinder: No usable CUDA was found")

  make_venv(nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88)
  run(FAILS ${under_run} "${cmake}" -S project -B build)
  expect("The project mentions CUPTI and NVRTC" "the project links a library that it has not found")
  string(REGEX REPLACE ".*the project links a library" "" output "${output}")
  run_the_fix()
  run("${cmake}" build)
  expect_no(NOTFOUND)

  use_installer(pip)
  use_index(bare none)
  run("${helper}" run --fetch --require-cuda 13.0 -- "${cmake}" -S project -B build)
  expect_no(NOTFOUND)
  compile()
  run(build/program)
  expect("headers 13000, runtime 13000")
endfunction()

function(test_all_takes_the_whole_toolkit)
  use_installer(pip)
  use_index(bare none)
  run("${helper}" toolkit cuda --fetch --require-cuda 13.0 --fetch-also all)
  # This index has only a few of the wheels, and each other one is named.
  expect(nvidia-cublas nvidia-cudnn-cu13 nvidia-nccl-cu13)
  run(ls cuda/lib64/libnvjpeg.so cuda/lib64/libcupti.so cuda/lib64/libnvrtc.so cuda/include/nvml.h)
endfunction()

function(test_a_target_that_links_nothing_of_cuda)
  need(toolkit)
  start_any_build()
  set(start "cmake_minimum_required(VERSION 3.24)\nproject(unaware C)\nadd_executable(program main.c opens.c)\n")
  set(commands "cmake -GNinja -B build && ninja -C build")
  foreach(search IN ITEMS "" "find_package(CUDAToolkit REQUIRED)\n")
    file(REMOVE_RECURSE "${build}")
    file(
      WRITE "${work}/CMakeLists.txt"
      "${start}${search}target_include_directories(program PRIVATE /usr/local/cuda/include)\n"
    )
    run(FAILS ${under_run} sh -c "${commands}")
    expect("nvrtc.h (CUDA 13.0)" "CUDA::toolkit")
  endforeach()
  run(FAILS ninja -C build)
  file(
    WRITE "${work}/CMakeLists.txt"
    "${start}find_package(CUDAToolkit REQUIRED)\ntarget_link_libraries(program CUDA::toolkit)\n"
  )
  run(${under_run} sh -c "${commands}")
  expect_runs_on_13_5(build/program)
endfunction()

function(test_a_target_that_opens_a_library_without_its_header)
  start_any_build()
  file(
    WRITE "${work}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.24)\nproject(unaware C)\nadd_library(loads SHARED loads.c)\n"
    "add_executable(program main.c)\ntarget_link_libraries(program loads)\nadd_executable(alone main.c loads.c)\n"
    "install(TARGETS alone DESTINATION bin)\n"
  )
  run(${under_run} "${cmake}" -GNinja -B build)
  run(ninja -C build)
  run("${cmake}" --install build --prefix installed)
  foreach(program IN ITEMS build/program build/alone installed/bin/alone)
    expect_runs_on_13_5(${program})
  endforeach()
endfunction()

function(test_a_shared_library_that_opens_cuda_for_other_targets)
  need(toolkit)
  start_any_build()
  file(
    WRITE "${work}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.24)\nproject(unaware C)\nfind_package(CUDAToolkit REQUIRED)\n"
    "add_library(opener SHARED opener.c)\nset_property(TARGET opener PROPERTY BUILD_RPATH /opt)\n"
    "add_executable(program main.c asks.c)\ntarget_link_libraries(program opener CUDA::toolkit)\n"
  )
  run(FAILS ${under_run} sh -c "cmake -GNinja -B build && ninja -C build")
  expect("libopener.so, which calls dlopen" "#include <nvrtc.h>" "CUDA::toolkit"
  )
  file(APPEND "${work}/opener.c" "#include <nvrtc.h>\n")
  file(APPEND "${work}/CMakeLists.txt" "target_link_libraries(opener CUDA::toolkit)\n")
  run(ninja -C build)
  expect_runs_on_13_5(build/program)
endfunction()
