# The run-time loader. Each test compiles it, so each makes the most of one build.

function(test_it_picks_what_the_build_picked)
  need(wheels13 wheels12 conda13 conda12)
  clone_venv("${wheels13}")
  configure("${projects}/loader" "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wshadow -Werror")
  compile()
  deactivate()
  set(lib "${site}/nvidia/cu13/lib")
  set(ENV{CUDA_PATHFINDER_LOG_LEVEL} INFO)
  run("${build}/example/jit")
  expect("INFO: loaded nvrtc from ${lib}/libnvrtc.so.13 (found via site-packages)" "cupti: ${lib}/libcupti.so.13" "kernel: NVRTC_SUCCESS")
  unset(ENV{CUDA_PATHFINDER_LOG_LEVEL})

  set(calls "${build}/calls")
  run("${calls}" locate NVVM header profiler static cudadevrt bitcode device header cutlass load cupty load nvcc symbol nope load cutensor)
  expect("locate NVVM: ${lib}/libnvvm.so.4 13.0.88 site-packages\n" "header profiler: ${site}/nvidia/cu13/include\n"
    "static cudadevrt: ${lib}/libcudadevrt.a" "bitcode device: ${site}/nvidia/cu13/nvvm/libdevice/libdevice.10.bc" "header cutlass: nothing"
    "UnknownNameError Unknown component \"cupty\". Did you mean cupti?" "UnknownNameError nvcc is not a shared library"
    "Error 4 cudart: ${lib}/libcudart.so.13 (13.0.96) has no symbol nope." "Error 1 cutensor: libcutensor.so.2 for CUDA 13 was not found" "pip install cutensor-cu13"
  )

  # A loaded copy is taken, and its headers follow; one of another major never is.
  run("${calls}" open "${conda13}/lib/libcupti.so.13" load cupti header cupti)
  expect("load cupti: ${conda13}/lib/libcupti.so.13 13.1.115 was-already-loaded-from-elsewhere already" "header cupti: ${conda13}/targets/")
  run("${calls}" open "${conda12}/lib/libnvrtc.so.12" load nvrtc open "${conda12}/nvvm/lib64/libnvvm.so.4" load nvvm)
  expect("load nvrtc: ${lib}/libnvrtc.so.13" "load nvvm: Error 2 nvvm: ${conda12}/nvvm/lib64/libnvvm.so.4 is loaded already and is CUDA 12.8")

  run("${calls}" open "${conda12}/lib/libnvperf_host.so" load cupti open "${conda13}/targets/x86_64-linux/lib/stubs/libcuda.so" load cuda)
  expect("load cupti: Error 2 cupti: ${conda12}/lib/libnvperf_host.so is loaded already" "load cuda: Error 1 cuda: This machine has no NVIDIA driver")

  # An active environment wins where it has the major.
  activate("${conda13}")
  run("${calls}" load cupti)
  expect("${conda13}/targets/x86_64-linux/lib/libcupti.so.13 13.1.115 conda")
  activate("${wheels12}")
  run("${calls}" load cupti)
  expect("${lib}/libcupti.so.13")
  deactivate()

  # Without pinning the program holds no path, and without the libraries it still starts.
  configure("${projects}/loader" -DCudaPathfinder_RPATH=NONE)
  compile()
  run(FAILS grep -c "${venv}/" "${calls}")
  set(ENV{CUDAToolkit_ROOT} "${work}/project")
  file(MAKE_DIRECTORY "${work}/project")
  run("${build}/example/jit")
  expect("Running without profiling.\ncupti: libcupti.so.13 for CUDA 13 is not in CUDAToolkit_ROOT" "Running without a compiler.")
endfunction()

function(test_a_python_process_has_one_cupti)
  need(wheels13 conda13 compiler13_5 oracle)
  # Built against another install than the interpreter's, and from the source tree.
  unset(ENV{CudaPathfinder_DIR})
  configure("${projects}/loader" "-DPython_EXECUTABLE=${compiler13_5}/bin/python" "-DCUDAToolkit_ROOT=${conda13}" "-DSOURCE_TREE=${checkout}"
    "-DCudaPathfinder_HELPER=${helper}"
  )
  compile(--target linked loading)
  run(nm -D --defined-only --demangle "${build}/loading.so")
  expect(PyInit_loading)
  expect_no("cuda_pathfinder")

  site_of("${oracle}" oracle_site)
  set(ENV{PYTHONPATH} "${build}:${oracle_site}")
  set(first "import cuda.pathfinder as p\np.load_nvidia_dynamic_lib('cupti')\n")
  set(count "\nprint('copies', {line.split()[-1] for line in open('/proc/self/maps') if 'libcupti' in line})")
  site_of("${compiler13_5}" site)
  foreach(
    case
    IN
    ITEMS
      "${first}import linked|version"
      "${first}import loading|found via was-already-loaded-from-elsewhere"
      "import loading|found via site-packages"
  )
    string(REPLACE "|" ";" case "${case}")
    list(POP_FRONT case script text)
    file(WRITE "${work}/script.py" "${script}${count}")
    run("${compiler13_5}/bin/python" script.py)
    expect("copies {'${site}/nvidia/cu13/lib/libcupti.so.13'}" "${text}")
  endforeach()

  file(WRITE "${work}/script.py" "${first}import linked")
  run(FAILS "${wheels13}/bin/python" script.py)
  expect("ImportError: ${build}/linked.so was built for CUDA 13.1." [[Fix: pip install "nvidia-cuda-cupti>=13.1,<14"]])
endfunction()

# A project's own -std comes after ours on the command line, so it applies to the loader's sources too.
function(test_it_compiles_under_a_later_standard)
  need(wheels12)
  activate("${wheels12}")
  write_project(CXX [[
    set_property(DIRECTORY APPEND PROPERTY COMPILE_OPTIONS -std=c++2b)
    find_package(CudaPathfinder REQUIRED COMPONENTS loader)
    message(STATUS "release=[${CudaPathfinder_CUDA_VERSION}]")
    list(APPEND CMAKE_MODULE_PATH "${CudaPathfinder_MODULE_DIR}")
    find_package(NVRTC REQUIRED)
    add_executable(program program.cpp)
    target_link_libraries(program PRIVATE CudaPathfinder::loader)]]
  )
  file(
    WRITE "${project}/program.cpp"
    "#include <cuda_pathfinder/cuda_pathfinder.hpp>\n#include <cstdio>\n"
    "int main() { std::puts(cuda_pathfinder::load_library(\"nvrtc\").path.c_str()); }\n"
  )
  configure("${project}")
  # The loader alone selects nothing. What the find-module selects afterwards is compiled into it.
  expect("release=[]")
  compile()
  deactivate()
  run("${build}/program")
  expect("${wheels12}/" "/libnvrtc.so.12")
endfunction()

function(test_from_c_and_in_awkward_threads)
  need(wheels13 wheels12)
  activate("${wheels13}")
  site_of("${wheels13}" site)
  set(cuda "${site}/nvidia/cu13")
  # Without optimisation, its stack frames are largest.
  configure("${projects}/loader" -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror")
  compile()
  run("${build}/from_c")
  expect("located: ${cuda}/lib/libnvrtc.so.13 13.0.88 site-packages, handle 0" "dlopen: ok, code 0 []" "same: 1 1" "major: 13"
    "include: ${cuda}/include\ninclude: ${cuda}/include/cccl\n"
    "files: ${cuda}/include ${cuda}/lib/libcudadevrt.a ${cuda}/nvvm/libdevice/libdevice.10.bc"
    "no name: null, code 1" "absent: null, code 2 [cutensor: libcutensor.so.2 for CUDA 13 was not found." "symbol: null, code 5"
    "headers: null, code 2" "tool: null, code 2"
  )

  file(MAKE_DIRECTORY "${work}/slow")
  file(COPY_FILE "${build}/libplugin.so" "${work}/slow/libcudart.so.13")
  set(ENV{CudaPathfinder_cudart_ROOT} "${work}/slow")
  foreach(case IN ITEMS stack initialiser fork)
    run("${build}/threads" ${case} "${build}/libplugin.so")
    expect("${cuda}/lib/libnvrtc.so.13")
  endforeach()

  site_of("${wheels12}" site12)
  run("${build}/calls" open "${site12}/nvidia/cuda_cupti/lib/libcupti.so.12" load cupti)
  expect("load cupti: Error 2" "libcupti.so.12 is loaded already and is CUDA 12.9")
endfunction()

function(test_one_build_for_two_majors)
  need(wheels13 wheels12 conda12)
  activate("${wheels13}")
  configure("${projects}/loader" FAILS -DCudaPathfinder_LOADER_CUDA_MAJORS=12,13)
  expect("Write a list of CUDA majors")
  file(WRITE "${work}/majors.cmake" "set(CudaPathfinder_LOADER_CUDA_MAJORS 12 13 CACHE STRING [[]] FORCE)")
  configure("${projects}/loader" -C "${work}/majors.cmake" -DCMAKE_BUILD_TYPE=Release)
  compile(--target calls)
  site_of("${wheels12}" site12)
  run("${build}/calls" major - load cupti)
  expect("major -: 13" "load cupti: ${wheels13}/")
  # The process comes before the environment, and all later libraries follow it.
  run("${build}/calls" open "${conda12}/lib/libcudart.so.12" major - load nvrtc)
  expect("major -: 12" "libnvrtc.so.12 for CUDA 12 was not found" "(CUDA 13.0)")
  activate("${wheels12}")
  run("${build}/calls" load nvrtc major - load cupti header cupti)
  expect("load nvrtc: ${wheels12}/" "major -: 12" "load cupti: ${wheels12}/" "header cupti: ${site12}/nvidia/cuda_cupti/include")

  # The program itself is a small part of this.
  file(SIZE "${build}/calls" size)
  if(size GREATER 300000)
    fail("A program with the loader has ${size} bytes.")
  endif()
endfunction()

function(test_each_target_has_the_loader_of_its_link_style)
  need(wheels13 toolkit)
  activate("${wheels13}")
  write_project("C CXX" [[
    find_package(CudaPathfinder REQUIRED COMPONENTS loader nvrtc)
    add_library(opener STATIC opener.c)
    target_link_libraries(opener PRIVATE CudaPathfinder::loader)
    foreach(name IN ITEMS pinned bundled)
      add_executable(${name} run.c)
      target_link_libraries(${name} PRIVATE opener)
      install(TARGETS ${name})
    endforeach()
    cuda_pathfinder_deploy(bundled DESTINATION lib BUNDLE)]]
  )
  file(
    WRITE "${project}/opener.c"
    "#include <cuda_pathfinder/cuda_pathfinder.h>\nint open_it(void) { return !cuda_pathfinder_dlopen(\"nvrtc\"); }\n"
  )
  file(WRITE "${project}/run.c" "int open_it(void);\nint main(void) { return open_it(); }\n")
  configure("${project}")
  compile()
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  deactivate()
  foreach(
    case
    IN
    ITEMS
      "${build}/bundled;${wheels13}"
      "${work}/installed/bin/pinned;${wheels13}"
      "${work}/installed/bin/bundled;${work}/installed"
  )
    list(POP_FRONT case program root)
    run("${cmake}" -E env LD_DEBUG=libs "${program}")
    string(REGEX REPLACE "[^\n]*calling init: " "loaded: " output "${output}")
    expect_only_from("${root}" libnvrtc.so libnvrtc-builtins)
  endforeach()
  file(STRINGS "${work}/installed/bin/bundled" output REGEX "${wheels13}")
  expect_no(site-packages/)
endfunction()
