# The rules between producers, consumers and the driver, on real packages.
include("${CMAKE_CURRENT_LIST_DIR}/../whole_toolkit.cmake")

function(test_an_nvvm_that_is_newer_than_nvcc)
  need(compiler13_0)
  clone_venv("${compiler13_0}")
  run(pip install nvidia-nvvm==13.5.*)
  use_machine(bare)
  configure("${kernel}" FAILS "${drop_in}")
  expect("NVCC 13.0 from site-packages cannot read the PTX of the newer NVVM")
  run_the_fix()
  configure("${kernel}")
  compile()
  expect_kernel_is("${build}/kernel" 13.0)
endfunction()

function(test_an_nvjitlink_that_is_older_than_nvrtc)
  need(compiler13_5 toolkit)
  clone_venv("${compiler13_5}")
  write_project(C "find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc nvJitLink)")
  configure("${project}" FAILS)
  expect("nvJitLink 13.0 from system-search cannot read the PTX")
  run_the_fix()
  configure("${project}")
  expect("${site}/nvidia/cu13/lib/libnvJitLink.so.13")

  # Under the drop-in, only a target that calls both is stopped.
  run(pip install nvidia-nvjitlink==13.0.*)
  write_project(C [[
    find_package(CUDAToolkit REQUIRED)
    add_executable(one empty.c)
    add_executable(both both.c)
    target_link_libraries(one PRIVATE CUDA::nvrtc CUDA::nvJitLink)
    target_link_libraries(both PRIVATE CUDA::nvrtc CUDA::nvJitLink)]]
  )
  file(
    WRITE "${project}/both.c"
    "#include <nvJitLink.h>\n#include <nvrtc.h>\n"
    "int main(void) { return nvrtcVersion(0, 0) + nvJitLinkDestroy(0); }\n"
  )
  configure("${project}" --fresh "${drop_in}")
  compile(--target one)
  compile(FAILS --target both)
  expect("cannot read the PTX" [[Fix: pip install "nvidia-nvjitlink==13.5.*"]])
endfunction()

# Debian's driver answers without a GPU. On another system, an empty library with a driver's name stands in.
function(test_a_driver_that_is_too_old)
  need(wheels12 wheels13)
  file(GLOB_RECURSE driver "${package_cache}/old_driver/usr/*/libcuda.so.5*")
  if(driver)
    file(COPY ${driver} DESTINATION "${work}/driver")
  else()
    file(WRITE "${work}/driver/empty.c" "int cuDriverGetVersion(int* version) { *version = 12020; return 0; }\n")
    run(cc -shared -fPIC driver/empty.c -o driver/libcuda.so.535.54.03 -Wl,-soname,libcuda.so.1)
  endif()
  file(GLOB driver "${work}/driver/libcuda.so.5*")
  file(CREATE_LINK "${driver}" "${work}/driver/libcuda.so.1" SYMBOLIC)
  set(ENV{LD_LIBRARY_PATH} "${work}/driver")
  activate("${wheels12}")
  run("${helper}" find cuda --load ${generous_timeout})
  expect("loaded: 12")

  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_executable(program empty.c)
    target_link_libraries(program PRIVATE -Wl,--no-as-needed CudaPathfinder::cudart)
    cuda_pathfinder_verify(program)]]
  )
  set(message "CUDA 13 needs driver 580 or later")
  activate("${wheels13}")
  configure("${project}")
  expect("CMake Warning" "${message}")
  compile()
  run(FAILS "${helper}" check "${build}/program")
  expect("${message}")
  run(FAILS "${helper}" doctor)
  expect("${message}" "Fix: build for CUDA 12")

  activate("${wheels12}")
  configure("${project}" -DCudaPathfinder_REQUIRE_CUDA=12)
  expect_no("CMake Warning")
  compile()
  run("${helper}" check "${build}/program")
  run("${helper}" doctor)
endfunction()
