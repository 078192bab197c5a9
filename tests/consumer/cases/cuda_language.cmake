# Which nvcc compiles, and what the language links by itself.
include("${CMAKE_CURRENT_LIST_DIR}/../whole_toolkit.cmake")

function(test_the_example_on_each_install_with_and_without_a_toolkit)
  need(compiler13_0 compiler13_5 conda_nvcc tools oldest_cmake)
  foreach(
    case
    IN
    ITEMS
      "bare;13.0;${compiler13_0};${oldest_cmake}"
      "bare;13.5;${compiler13_5};${tools}"
      "bare;13.1;${conda_nvcc};${tools}"
      "beside;13.0;${compiler13_0};${tools}"
      "beside;13.5;${compiler13_5};${oldest_cmake}"
      "beside;13.1;${conda_nvcc};${oldest_cmake}"
  )
    list(POP_FRONT case machine release root cmake)
    string(APPEND cmake /bin/cmake)
    use_machine(${machine})
    activate("${root}")
    file(REMOVE_RECURSE "${build}")
    configure("${kernel}" "${drop_in}" -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared -DCMAKE_CUDA_FLAGS=-Xcompiler=-H)
    expect("CudaPathfinder: nvcc ${release}.")
    compile()
    expect_only_from("${root}" cuda_fp16.h)
    run("${cmake}" --install "${build}" --prefix "${work}/installed")
    file(REMOVE_RECURSE "${build}")
    expect_kernel_is("${work}/installed/bin/kernel" ${release})
    expect_loads_only("${work}/installed/bin/kernel" "${root}" libcudart)
  endforeach()
endfunction()

function(test_any_order_with_find_package)
  need(compiler13_5)
  activate("${compiler13_5}")
  set(find "find_package(CUDAToolkit REQUIRED)\n")
  set(check "include(CheckLanguage)\ncheck_language(CUDA)\n")
  foreach(
    code
    IN
    ITEMS "${find}enable_language(CUDA)\n" "${check}${find}enable_language(CUDA)\n" "enable_language(CUDA)\n"
  )
    write_cuda_project(CXX "add_subdirectory(part)")
    file(
      WRITE "${project}/part/CMakeLists.txt"
      "${code}${find}add_executable(kernel ../main.cu)\n"
      "message(STATUS \"\${CMAKE_CUDA_COMPILER_VERSION} is \${CUDAToolkit_VERSION}\")\n"
    )
    file(REMOVE_RECURSE "${build}")
    configure("${project}" "${drop_in}")
    if(NOT output MATCHES "-- (13.5.[0-9]+) is (13.5.[0-9]+)" OR NOT CMAKE_MATCH_1 STREQUAL CMAKE_MATCH_2)
      fail("The two versions differ.")
    endif()
    compile()
    expect_kernel_is("${build}/part/kernel" 13.5)
    configure("${project}")
    expect_no("compiler identification")
  endforeach()
endfunction()

function(test_a_project_steers_the_compiler_before_it_enables_the_language)
  need(compiler13_0 compiler13_5)
  activate("${compiler13_0}")
  write_cuda_project(CXX "include(CheckLanguage)\ncheck_language(CUDA)\nfind_package(CUDAToolkit REQUIRED)
    enable_language(CUDA)\nadd_executable(kernel main.cu)"
  )
  file(READ "${project}/CMakeLists.txt" text)
  string(REPLACE "find_package" "set(CUDAToolkit_ROOT [[${compiler13_5}]])\nfind_package" text "${text}")
  file(WRITE "${project}/CMakeLists.txt" "${text}")
  configure("${project}" "${drop_in}")
  configure("${project}")
  expect_no("compiler identification")
  compile()
  expect_kernel_is("${build}/kernel" 13.5)
endfunction()

function(test_a_native_project_asks_for_nvcc)
  need(compiler13_0 compiler13_5 conda_nvcc)
  file(READ "${checkout}/docs/wheels-only.md" page)
  string(REGEX MATCH "```cmake\n([^`]*)```" snippet "${page}")
  write_cuda_project(CXX "${CMAKE_MATCH_1}")
  foreach(case IN ITEMS "bare;13.0;${compiler13_0}" "beside;13.5;${compiler13_5}" "beside;13.1;${conda_nvcc}")
    list(POP_FRONT case machine release root)
    use_machine(${machine})
    activate("${root}")
    file(REMOVE_RECURSE "${build}")
    configure("${project}")
    compile()
    expect_kernel_is("${build}/kernel" ${release})
  endforeach()
endfunction()

function(test_the_users_compiler_wins_and_gets_its_own_runtimes)
  need(compiler13_0 compiler13_5)
  activate("${compiler13_5}")
  site_of("${compiler13_0}" site)
  write_cuda_project(CXX [[
    find_package(CUDAToolkit REQUIRED)
    enable_language(CUDA)
    add_executable(kernel main.cu)
    set_property(TARGET kernel PROPERTY CUDA_SEPARABLE_COMPILATION ON)
    target_link_options(kernel PRIVATE $<HOST_LINK:LINKER:--trace>)]]
  )
  # This nvcc looks for its libraries in a directory that its wheel does not have.
  set(ENV{CUDACXX} "${site}/nvidia/cu13/bin/nvcc")
  foreach(option IN ITEMS "" "-DCMAKE_CUDA_COMPILER=$ENV{CUDACXX}")
    file(REMOVE_RECURSE "${build}")
    configure("${project}" "${drop_in}" ${option})
    unset(ENV{CUDACXX})
    configure("${project}" ${option})
    expect("CUDAToolkit 13.0." "(found via cuda-compiler)")
    expect_no("compiler identification")
    compile()
    string(REGEX REPLACE "\n(/[^\n]*/libcuda[a-z_]*\\.a)" "\nloaded: \\1" output "${output}")
    expect_only_from("${compiler13_0}" libcudart_static.a libcudadevrt.a)
    expect_kernel_is("${build}/kernel" 13.0)
  endforeach()
endfunction()

function(test_a_build_directory_follows_a_changed_environment)
  need(compiler13_0 compiler13_5 conda_nvcc)
  write_cuda_project("CXX CUDA" [[
    find_library(found nvrtc REQUIRED)
    add_executable(kernel main.cu)
    target_link_libraries(kernel PRIVATE -Wl,--no-as-needed ${found})]]
  )
  set(generator "Unix Makefiles")
  foreach(case IN ITEMS "13.5;${compiler13_5}" "13.1;${conda_nvcc}" "13.0;${compiler13_0}")
    list(POP_FRONT case release root)
    activate("${root}")
    configure("${project}" "${drop_in}")
    deactivate()
    configure("${project}")
    compile()
    expect_kernel_is("${build}/kernel" ${release})
    expect_loads_only("${build}/kernel" "${root}" libnvrtc.so)
  endforeach()
endfunction()

function(test_commands_that_run_nvcc_by_name_get_the_selected_one)
  need(compiler13_5)
  activate("${compiler13_5}")
  write_cuda_project(C [[
    add_custom_target(by_hand ALL nvcc ${PROJECT_SOURCE_DIR}/main.cu -o kernel VERBATIM)
    add_executable(program empty.c)
    set_property(TARGET program PROPERTY C_COMPILER_LAUNCHER sh ${PROJECT_SOURCE_DIR}/wrapper.sh)
    set_property(TARGET program PROPERTY CUDA_PATHFINDER_CHECK OFF)]]
  )
  file(WRITE "${project}/wrapper.sh" "nvcc --version && exec \"$@\"\n")
  foreach(generator IN ITEMS Ninja "Unix Makefiles")
    file(REMOVE_RECURSE "${build}")
    configure("${project}" "${drop_in}")
    compile()
    expect("release 13.5")
    expect_kernel_is("${build}/kernel" 13.5)
  endforeach()
endfunction()

function(test_the_shared_runtime_with_only_the_build_tree_pinned)
  need(compiler13_5)
  activate("${compiler13_5}")
  configure("${kernel}" "${drop_in}" -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared -DCudaPathfinder_RPATH=BUILD)
  compile()
  expect_kernel_is("${build}/kernel" 13.5)
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  run(readelf -d "${work}/installed/bin/kernel")
  expect_no(site-packages)
endfunction()

function(test_the_fix_for_wheels_without_nvcc)
  need(wheels13)
  clone_venv("${wheels13}")
  use_machine(bare)
  configure("${kernel}" FAILS "${drop_in}")
  expect("CUDA 13.0 in ${site} has no compiler.")
  run_the_fix()
  configure("${kernel}")
  compile()
  expect_kernel_is("${build}/kernel" 13.0)
endfunction()

function(test_cuda_12_wheels_get_condas_compiler)
  need(wheels12 conda_nvcc12 toolkit)
  activate("${wheels12}")
  write_cuda_project("CXX CUDA" [[
    find_package(CUDAToolkit REQUIRED)
    add_executable(kernel main.cu)
    target_link_libraries(kernel PRIVATE -Wl,--no-as-needed CUDA::nvrtc)]]
  )
  set(ENV{PATH} "$ENV{PATH}:${toolkit}/bin")
  foreach(time IN ITEMS first second)
    configure("${project}" "${drop_in}")
    expect("CMake Warning" "would be compiled by ${toolkit}/bin/nvcc (CUDA 13.0)" "cuda-nvcc-tools cuda-version=12.9 &&")
  endforeach()

  # The package cache has what the first half of the fix installs.
  set(ENV{CUDACXX} "${conda_nvcc12}/bin/nvcc")
  configure("${project}" -DCMAKE_CUDA_ARCHITECTURES=80)
  expect_no("CMake Warning")
  unset(ENV{CUDACXX})
  configure("${project}")
  compile()
  expect_kernel_is("${build}/kernel" 12.9)
  expect_loads_only("${build}/kernel" "${wheels12}" libnvrtc.so.12)
endfunction()
