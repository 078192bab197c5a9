# The Linux wheels of a release.
unset(ENV{CudaPathfinder_DIR})

# The program must keep the promise of its wheel's tag, and name no directory of the machine that built it.
function(expect_runs_on_glibc_2_17 program)
  run(readelf --dynamic --version-info "${program}")
  expect("Name: GLIBC_2.")
  if(output MATCHES "GLIBC_2\\.(1[89]|[2-9][0-9])|GLIBC_ABI|GLIBCXX|libstdc|libgcc|RPATH|RUNPATH")
    fail("The program has ${CMAKE_MATCH_0}.")
  endif()
endfunction()

function(test_x86_64_in_a_fresh_venv)
  need(wheels13)
  clone_venv("${wheels13}")
  file(GLOB wheel "${DIST}/*_x86_64.whl")
  run(pip install "${wheel}")
  expect_runs_on_glibc_2_17("${site}/cuda_pathfinder_cmake/bin/cuda-pathfinder")
  set(directory "${site}/cuda_pathfinder_cmake/lib/cmake/CudaPathfinder")
  run(python -B -m cuda_pathfinder_cmake --cmake-dir)
  expect("${directory}\n")
  expect_example_from("${example}" "${venv}" "-DCudaPathfinder_DIR=${directory}")
  run(cuda-pathfinder check "${build}/profiler")
  expect("${site}/nvidia/cu13/lib/libcupti.so.13")
endfunction()

# The helper runs under qemu, while CMake and the cross compiler are this machine's.
function(test_aarch64_under_qemu)
  need(arm13 tools)
  need_program(aarch64-linux-gnu-gcc qemu-aarch64)
  file(GLOB wheel "${DIST}/*_aarch64.whl")
  run("${tools}/bin/python" -m pip install --no-index --platform manylinux_2_17_aarch64 --only-binary=:all: --target site "${wheel}")
  set(program "${work}/site/cuda_pathfinder_cmake/bin/cuda-pathfinder")
  expect_runs_on_glibc_2_17("${program}")
  file(WRITE "${work}/helper" "#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu '${program}' \"$@\"\n")
  file(CHMOD "${work}/helper" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  run("${work}/helper" --cmake-dir)
  string(STRIP "${output}" directory)

  configure("${example}" --toolchain "${checkout}/tests/toolchains/aarch64-linux.cmake" -DCMAKE_C_FLAGS=-H
    "-DCMAKE_FIND_ROOT_PATH=${arm13}" "-DCudaPathfinder_DIR=${directory}" "-DCudaPathfinder_HELPER=${work}/helper"
  )
  compile()
  expect_only_from("${arm13}" cupti.h crt/host_defines.h)
  run(qemu-aarch64 -L /usr/aarch64-linux-gnu "${build}/profiler")
  expect("bytes of PTX")
  expect_only_from("${arm13}" libcupti libnvrtc-builtins)
endfunction()
