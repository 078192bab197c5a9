# Compilers, drivers and GPU code, against the real ones.
include("${CMAKE_CURRENT_LIST_DIR}/../../compilers.cmake")
set(oracle_script "${CMAKE_CURRENT_LIST_DIR}/../../device_code_oracles.py")

function(test_fetching_alone_builds_in_a_root_of_debian_13)
  need(debian13)
  list(APPEND index_sets wheelhouse12_6 channel12_6 channel_gcc13)
  use_mounts("mount --bind '${PREFIX}' '${debian13}/opt'\nmount --bind '${work}' '${debian13}/mnt'
    mount --bind '${kernel}' '${debian13}/srv'\nmount -t tmpfs none '${debian13}/tmp'
    mount --rbind /dev '${debian13}/dev'\nmount --rbind /proc '${debian13}/proc'"
  )
  find_program(chroot chroot PATHS /usr/sbin REQUIRED)
  list(
    APPEND command_prefix
    "${chroot}"
    "${debian13}"
    /usr/bin/env
    -u
    CudaPathfinder_DIR
    PATH=/usr/bin
    HOME=/tmp
    XDG_CACHE_HOME=/mnt
  )
  add_index(none)
  foreach(release IN ITEMS 12.6 12.9 13.0)
    run(cmake -S /srv -B /mnt/${release} ${fetch} -DCudaPathfinder_REQUIRE_CUDA=${release} -DCudaPathfinder_LOCK_FILE=/mnt/${release}.lock
      -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=/opt/lib/cmake/CudaPathfinder/CudaPathfinderDropIn.cmake
    )
    if(release STREQUAL "12.6")
      expect("does not accept GCC 14.2, so a fetched GCC 13.4.0" "glibc 2.41 both declare cospi, sinpi")
      # The build directory gets both compilers again.
      run(/opt/bin/cuda-pathfinder cache remove all)
      run(cmake /mnt/${release})
    elseif(release STREQUAL "13.0")
      expect_no("glibc")
    endif()
    run(cmake --build /mnt/${release})
    expect_kernel_is(/mnt/${release}/kernel ${release})
  endforeach()
  file(READ "${work}/12.6.lock" output)
  expect("conda-package: gxx_impl_linux-64==13.4.0" "conda-package: cuda-nvcc-tools==12.6.85")

  # A lock file from a machine that needs no GCC gets one added.
  string(REGEX REPLACE "# conda-package: (gxx|gcc|lib)[^\n]*\n" "" text "${output}")
  file(WRITE "${work}/12.6.lock" "${text}")
  run(FAILS cmake -S /srv -B /mnt/12.6 --fresh ${fetch} -DCudaPathfinder_LOCK_FILE=/mnt/12.6.lock
    -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=/opt/lib/cmake/CudaPathfinder/CudaPathfinderDropIn.cmake
  )
  expect("cuda-pathfinder lock --gcc 13 --lock-file /mnt/12.6.lock")
  run(/opt/bin/cuda-pathfinder lock --gcc 13 --lock-file /mnt/12.6.lock)
  run(cmake /mnt/12.6)
  expect("a fetched GCC 13.4.0")
endfunction()

function(test_a_project_whose_compiler_is_newer_than_nvccs_links)
  need(gcc16 compiler13_0 compiler13_5 tools)
  write_cuda_project("CXX CUDA" "add_executable(kernel main.cu print.cpp)\nset_property(SOURCE print.cpp PROPERTY COMPILE_OPTIONS -std=c++23)")
  file(
    WRITE "${project}/print.cpp"
    "#include <filesystem>\n#include <print>\nvoid print() { std::println(\"{}\", 1.5); }\n"
  )
  set(ENV{CXX} "${gcc16}/bin/g++")
  foreach(
    case
    IN
    ITEMS
      "13.0;${compiler13_0};${CMAKE_COMMAND}"
      "13.0;${compiler13_0};${tools}/bin/cmake"
      "13.5;${compiler13_5};${CMAKE_COMMAND}"
  )
    list(POP_FRONT case release root cmake)
    activate("${root}")
    configure("${project}" --fresh "${drop_in}")
    compile(--clean-first)
    expect_kernel_is("${build}/kernel" ${release})
  endforeach()
endfunction()

function(test_clang_compiles_with_the_selected_headers)
  need(clang22 compiler13_0 compiler13_5 tools oldest_cmake)
  clone_venv("${compiler13_0}")
  file(TOUCH "${site}/nvidia/cu13/include/curand_mtgp32_kernel.h")
  set(ENV{CUDACXX} "${clang22}/bin/clang++")
  set(cmake "${oldest_cmake}/bin/cmake")
  configure("${kernel}" FAILS "${drop_in}")
  expect_short_error("CMake 3.24.3 cannot examine Clang with CUDA 13")
  set(cmake "${tools}/bin/cmake")
  configure("${kernel}" --fresh "${drop_in}")
  # This stands for a release whose headers are in /usr/include.
  site_of("${compiler13_5}" other)
  set(ENV{CPLUS_INCLUDE_PATH} "${other}/nvidia/cu13/include")
  compile()
  run("${build}/kernel")
  expect("headers 13.0, runtime 13.0")
endfunction()

# Sets `nvcc` to that of a package set, through a tree, and `release` to its release.
function(use_nvcc_of set_name)
  need(${set_name})
  activate("${${set_name}}")
  provide_a_compiler()
  run("${helper}" toolkit "${work}/${set_name}")
  string(REGEX MATCH "has CUDA ([0-9]+\\.[0-9]+)" match "${output}")
  set(release ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(nvcc "${work}/${set_name}/bin/nvcc" PARENT_SCOPE)
endfunction()

function(test_the_verdict_on_ptx_is_that_of_real_drivers)
  need(tools driver575 driver595)
  set(verdicts "")
  foreach(set_name IN ITEMS wheels12 compiler13_0 pytorch compiler13_5)
    use_nvcc_of(${set_name})
    run("${nvcc}" "${kernel}/main.cu" -arch=compute_80 -ptx -o kernel.ptx)
    run("${nvcc}" "${kernel}/main.cu" -arch=compute_80 -code=compute_80 -o kernel)
    foreach(root IN ITEMS "${driver575}" "${driver595}")
      file(GLOB_RECURSE compiler "${root}/libnvidia-ptxjitcompiler.so.*.*")
      run(MAY_FAIL "${tools}/bin/python" "${oracle_script}" ptx "${compiler}" kernel.ptx)
      set(expected ${failed})
      expect("PTX compiler:")
      # Under this name, as on WSL, only the driver itself can tell its release.
      string(REPLACE "libnvidia-ptxjitcompiler" libcuda driver "${compiler}")
      file(MAKE_DIRECTORY "${work}/driver")
      file(COPY_FILE "${driver}" "${work}/driver/libcuda.so.1")
      string(REGEX MATCH "[0-9]+\\.[0-9.]+$" version "${compiler}")
      foreach(way IN ITEMS "${helper};check;--driver;${version}" "env;LD_LIBRARY_PATH=${work}/driver;${helper};check")
        run(MAY_FAIL ${way} --gpu 90 kernel)
        if(NOT failed EQUAL expected)
          fail("For CUDA ${release}, driver ${version} gives ${expected}.")
        endif()
      endforeach()
      string(APPEND verdicts ${expected})
    endforeach()
  endforeach()
  if(NOT verdicts STREQUAL "00101011")
    fail("The drivers' verdicts are ${verdicts}.")
  endif()
endfunction()

function(test_gpu_code_is_read_as_cuobjdump_reads_it)
  need(tools cuobjdump full12 full13 pytorch)
  file(GLOB_RECURSE program "${cuobjdump}/lib/cuobjdump")
  foreach(
    pattern
    IN
    ITEMS
      "${full12}/lib/libcublas.so.*"
      "${full12}/lib/libcurand.so.*"
      "${full13}/lib/libcublas.so.*"
      "${full13}/lib/libcufft.so.*"
      "${full13}/lib/libcusparse.so.*"
      "${pytorch}/lib/libtorch_cuda.so"
  )
    file(GLOB_RECURSE library "${pattern}")
    run("${tools}/bin/python" "${oracle_script}" listing "${program}" "${helper}" "${library}")
    message(STATUS "${output}")
  endforeach()
endfunction()

function(test_the_table_of_releases_agrees_with_real_compilers)
  file(READ "${checkout}/helper/catalog/cuda_releases.cpp" table)
  foreach(set_name IN ITEMS wheels12 compiler13_0 pytorch compiler13_5)
    use_nvcc_of(${set_name})
    run("${nvcc}" "${kernel}/main.cu" -ptx -o -)
    string(REGEX MATCH "\\.version ([0-9]+)\\.([0-9]+)" match "${output}")
    set(ptx "{${CMAKE_MATCH_1}, ${CMAKE_MATCH_2}}")
    file(READ "${work}/${set_name}/include/crt/host_config.h" header)
    string(REGEX MATCH "gcc versions later than ([0-9]+).*clang version must be less than ([0-9]+)" match "${header}")
    math(EXPR clang "${CMAKE_MATCH_2} - 1")
    set(limits "${CMAKE_MATCH_1}, ${clang}")
    string(REPLACE "." ", " number "${release}")
    if(NOT table MATCHES "{{${number}}, [0-9]+, ${ptx}, ${limits}}")
      fail("CUDA ${release} writes PTX ${ptx}, and accepts GCC and Clang up to ${limits}.")
    endif()
    # Only CUDA 12 has the architecture 70 besides all of its own.
    run("${nvcc}" --list-gpu-code)
    string(REGEX REPLACE "\n" " " architectures "${output}")
    deactivate()
    run(FAILS env -u CUDACXX "CUDAARCHS=${architectures} 70" "${helper}" find cudart --sources conda)
    if(release VERSION_LESS 13)
      expect("CUDA ${release} is the newest release for")
    else()
      expect_no("is the newest release for")
    endif()
  endforeach()
endfunction()
