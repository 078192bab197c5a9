# Windows, as far as MinGW and wine can show it.
include("${checkout}/tests/consumer/wine.cmake")
set(mingw --toolchain "${checkout}/tests/toolchains/mingw.cmake")

function(test_the_helper_and_unit_tests_pass_under_wine)
  need(windows13)
  start_wine()
  # Only these two of /usr/include, whose other headers are glibc's.
  file(MAKE_DIRECTORY "${work}/include")
  file(CREATE_LINK /usr/include/boost "${work}/include/boost" SYMBOLIC)
  file(CREATE_LINK /usr/include/catch2 "${work}/include/catch2" SYMBOLIC)
  file(
    WRITE "${work}/Catch2Config.cmake"
    "add_library(Catch2::Catch2 INTERFACE IMPORTED)\n"
    "set_property(TARGET Catch2::Catch2 PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${work}/include)"
  )
  file(WRITE "${work}/Catch2ConfigVersion.cmake" "set(PACKAGE_VERSION 2.13)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)")
  configure("${checkout}" ${mingw} -DCMAKE_BUILD_TYPE=None -DCudaPathfinder_STRICT=ON "-DBoost_ROOT=${work}" "-DCatch2_DIR=${work}")
  compile()
  run(${wine} "${build}/tests/unit_tests.exe")
  expect("All tests passed")

  clone("${windows13}" "${work}/venv é日本/Lib/site-packages")
  file(TOUCH "${work}/venv é日本/pyvenv.cfg")
  string(REPLACE "/" "\\" venv "Z:${work}/venv é日本")
  set(ENV{VIRTUAL_ENV} "${venv}")
  run(${wine} "${build}/helper/cuda-pathfinder.exe" find cupti nvrtc --load ${generous_timeout})
  expect("cupti 13.0.85: Z:${work}/venv é日本/Lib/site-packages/nvidia/cu13/bin/x86_64/cupti64_2025.3.1.dll" "loaded: 130001" "loaded: 13.0")
endfunction()

function(test_real_wheels_link_and_load)
  need(windows12 windows13)
  need_program(clang)
  start_wine()
  foreach(case IN ITEMS "${windows12};cupti64_2025.2.1.dll;129" "${windows13};cupti64_2025.3.1.dll;130")
    list(POP_FRONT case wheels cupti release)
    file(REMOVE_RECURSE "${build}" "${work}/installed")
    configure("${projects}/windows" ${mingw} -DUSE_CLANG=ON "-DCMAKE_PREFIX_PATH=${wheels}" -DWITHOUT_DEPLOY=ON)
    # The same names on PATH must lose.
    set(ENV{WINEPATH} "${windows12}/nvidia/cuda_nvrtc/bin;${windows13}/nvidia/cu13/bin/x86_64")
    file(WRITE "${build}/nvperf_host.dll" "the project's own")
    compile(FAILS)
    expect("It would load ${build}/nvperf_host.dll, but the build selected")
    file(REMOVE "${build}/nvperf_host.dll")
    compile()
    run(${wine} "${build}/program.exe")
    expect("cupti matches, nvvm 2" "kernel: NVRTC_SUCCESS")
    expect_no("nvidia")
    configure("${projects}/windows" -DWITHOUT_DEPLOY=OFF)
    compile()
    run("${cmake}" --install "${build}" --prefix "${work}/installed")

    foreach(directory IN ITEMS "${build}" "${work}/installed/bin")
      run(${wine} "${directory}/program.exe")
      string(REPLACE "\\" "/" output "${output}")
      expect("cupti matches, nvvm 2" "kernel: NVRTC_SUCCESS" "Z:${directory}/${cupti}" "Z:${directory}/nvvm64_40_0.dll")
      expect_no("/nvidia/")
      if(NOT EXISTS "${directory}/nvrtc-builtins64_${release}.dll" OR NOT EXISTS "${directory}/nvperf_host.dll")
        fail("A companion is missing from ${directory}.")
      endif()
    endforeach()
  endforeach()
endfunction()

# Microsoft's tools are not to be had here; LLVM's take the same arguments and files.
function(test_an_import_library_is_made_for_microsofts_linker)
  need(windows13)
  need_program(clang lld-link)
  start_wine()
  find_program(linker lld-link)
  write_project(C [[
    set(CMAKE_AR "${CMAKE_LINKER}")
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
    add_executable(program program.c)
    target_link_libraries(program PRIVATE CudaPathfinder::nvrtc)
    target_link_options(program PRIVATE /entry:start /subsystem:console /nodefaultlib)
    cuda_pathfinder_deploy(program)
    cuda_pathfinder_verify(program)]]
  )
  file(
    WRITE "${project}/program.c"
    "int nvrtcVersion(int*, int*);\nint start(void) { int a, b; nvrtcVersion(&a, &b); return a; }\n"
  )
  find_program(clang clang)
  file(REAL_PATH "${clang}" clang)
  file(CREATE_LINK "${clang}" "${work}/clang-cl" SYMBOLIC)
  configure("${project}" -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=${work}/clang-cl" "-DCMAKE_LINKER=${linker}" -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_C_COMPILER_WORKS=ON -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_C_STANDARD_LIBRARIES= -DCMAKE_C_FLAGS=/GS-
    -DCMAKE_EXE_LINKER_FLAGS=/manifest:no "-DCUDAToolkit_ROOT=${windows13}"
  )
  compile(--verbose)
  expect("imports/nvrtc-")
  run(FAILS ${wine} "${build}/program.exe")
  if(NOT failed EQUAL 13)
    fail("The program should exit with NVRTC's major, not ${failed}.")
  endif()

  # The build check reads which headers this compiler used from what it prints.
  need(windows12)
  file(WRITE "${project}/stdlib.h" "typedef unsigned long long size_t;\n")
  file(APPEND "${project}/program.c" "#include <nvrtc.h>\n")
  file(APPEND "${project}/CMakeLists.txt" "\ntarget_include_directories(program PRIVATE . \${OTHER})")
  configure("${project}")
  compile()
  configure("${project}" "-DOTHER=${windows12}/nvidia/cuda_nvrtc/include")
  compile(FAILS)
  expect("The compiler read ${windows12}/nvidia/cuda_nvrtc/include/nvrtc.h (CUDA 12.9) instead of ${windows13}/")
endfunction()

function(test_the_loader_under_wine)
  need(windows13)
  start_wine()
  configure("${projects}/loader" ${mingw} "-DCUDAToolkit_ROOT=${windows13}")
  compile()
  set(ENV{CUDAToolkit_ROOT} "Z:${windows13}")
  set(bin "${windows13}/nvidia/cu13/bin/x86_64")
  run(${wine} "${build}/example/jit.exe")
  expect("cupti: Z:${bin}/cupti64_2025.3.1.dll" "kernel: NVRTC_SUCCESS")
  file(COPY_FILE "${bin}/cupti64_2025.3.1.dll" "${work}/renamed.dll")
  run(${wine} "${build}/calls.exe" open "Z:${work}/renamed.dll" load cupti threads nvrtc)
  expect("load cupti: Z:${work}/renamed.dll" "was-already-loaded-from-elsewhere" "threads nvrtc: Z:${bin}/nvrtc64_130_0.dll")
endfunction()

function(test_the_preload_in_a_windows_python)
  need(windows13 windows_python)
  start_wine()
  write_project(C "find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
    add_library(_native MODULE [[${projects}/pyd/module.c]])
    set_target_properties(_native PROPERTIES PREFIX [[]] SUFFIX .pyd)
    target_include_directories(_native SYSTEM PRIVATE [[${windows_python}/include]])
    target_link_libraries(_native PRIVATE CudaPathfinder::nvrtc [[${windows_python}/python311.dll]])
    cuda_pathfinder_wheel_install(_native DESTINATION package PRELOAD package/_cuda.py)
    add_library(_other MODULE empty.c)
    cuda_pathfinder_wheel_install(_other DESTINATION package)"
  )
  configure("${project}" ${mingw} "-DCUDAToolkit_ROOT=${windows13}")
  expect("so _other does not find the DLLs")
  expect_no("so _native does not find the DLLs")
  compile()
  run("${cmake}" --install "${build}" --prefix "${work}")
  file(
    WRITE "${work}/use.py"
    "from package import _cuda, _native\n"
    "print(_cuda.loaded_files(), _native.compile('#include <cuda_fp16.h>', '-I' + _cuda.include_directories()[0]))\n"
  )
  run_in_wine(FAILS "${windows_python}/python.exe" -B use.py)
  expect("ImportError: package needs nvrtc64_130_0.dll, which this Python lacks.")
  set(ENV{PYTHONPATH} "Z:${windows13}")
  run_in_wine("${windows_python}/python.exe" -B use.py)
  expect("windows13" "x86_64" "nvrtc64_130_0.dll'} NVRTC_SUCCESS")
endfunction()
