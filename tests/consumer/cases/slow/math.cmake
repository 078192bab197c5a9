# The math libraries, which depend on one another, from real wheels with rival copies on LD_LIBRARY_PATH.

# Sets `rivals` to a value for LD_LIBRARY_PATH that has another file for every library in the venv `own`.
#
# The wheels of the other CUDA major come first, since cuRAND and cuSPARSE have the same SONAME in CUDA 12 and 13.
# After them come the venv's own libraries under other paths.
function(make_rivals own other_major)
  site_of("${own}" own_site)
  site_of("${other_major}" other_site)
  clone("${own_site}/nvidia" "${work}/rivals")
  file(GLOB other_major_directories "${other_site}/nvidia/*/lib")
  file(GLOB copied_directories "${work}/rivals/*/lib")
  string(JOIN ":" rivals ${other_major_directories} ${copied_directories})
  set(rivals "${rivals}" PARENT_SCOPE)
endfunction()

# expect_math_program(<component> VERSION <version> HEADERS <name>... LIBRARIES <name>...)
#
# Builds the program of one component, and runs it in the build tree and installed. Every NVIDIA file that is read or
# loaded must be below `root`, and the named ones must be among them.
function(expect_math_program component)
  cmake_parse_arguments(PARSE_ARGV 1 expected "" VERSION "HEADERS;LIBRARIES")
  compile(--target ${component})
  expect_only_from("${root}" ${expected_HEADERS} crt/host_defines.h)
  run("${cmake}" --install "${build}" --prefix "${work}/installed" --component ${component})
  foreach(program IN ITEMS "${build}/${component}" "${work}/installed/bin/${component}")
    run("${program}")
    expect("header version: ${expected_VERSION}\n" "library version: ${expected_VERSION}\n")
    expect_only_from("${root}" ${expected_LIBRARIES})
  endforeach()
endfunction()

function(test_cuda_12_wheels)
  need(full12 full13)
  set(root "${full12}")
  make_rivals("${full12}" "${full13}")
  set(ENV{LD_LIBRARY_PATH} "${rivals}")
  activate("${full12}")
  configure("${projects}/math" -DCMAKE_C_FLAGS=-H)
  deactivate()

  expect_math_program(cublasLt VERSION 12.9.1 HEADERS cublasLt.h cublas_api.h LIBRARIES libcublasLt.so.12)
  expect_math_program(cublas VERSION 12.9.1 HEADERS cublas_v2.h LIBRARIES libcublas.so.12 libcublasLt.so.12)
  expect_math_program(cusparse VERSION 12.5.10 HEADERS cusparse.h LIBRARIES libcusparse.so.12 libnvJitLink.so.12)
  expect_math_program(cufft VERSION 11.4.1 HEADERS cufft.h LIBRARIES libcufft.so.11)
  expect_math_program(curand VERSION 10.3.10 HEADERS curand.h LIBRARIES libcurand.so.10)
  expect_math_program(
    cusolver
    VERSION 11.7.5
    HEADERS cusolverDn.h cublas_v2.h
    LIBRARIES libcusolver.so.11 libcublas.so.12 libcublasLt.so.12 libcusparse.so.12 libnvJitLink.so.12
  )
endfunction()

function(test_cuda_13_wheels)
  need(full12 full13)
  set(root "${full13}")
  make_rivals("${full13}" "${full12}")
  set(ENV{LD_LIBRARY_PATH} "${rivals}")
  activate("${full13}")
  configure("${projects}/math" -DCMAKE_C_FLAGS=-H)
  deactivate()

  expect_math_program(cublasLt VERSION 13.1.0 HEADERS cublasLt.h cublas_api.h LIBRARIES libcublasLt.so.13)
  expect_math_program(cublas VERSION 13.1.0 HEADERS cublas_v2.h LIBRARIES libcublas.so.13 libcublasLt.so.13)
  expect_math_program(cusparse VERSION 12.6.3 HEADERS cusparse.h LIBRARIES libcusparse.so.12 libnvJitLink.so.13)
  expect_math_program(cufft VERSION 12.0.0 HEADERS cufft.h LIBRARIES libcufft.so.12)
  expect_math_program(curand VERSION 10.4.0 HEADERS curand.h LIBRARIES libcurand.so.10)
  expect_math_program(
    cusolver
    VERSION 12.0.4
    HEADERS cusolverDn.h cublas_v2.h
    LIBRARIES libcusolver.so.12 libcublas.so.13 libcublasLt.so.13 libcusparse.so.12 libnvJitLink.so.13
  )
endfunction()
