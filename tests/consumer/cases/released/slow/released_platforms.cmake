# What the release does with the files of other platforms. None of their code is run.
include("${CMAKE_CURRENT_LIST_DIR}/../../../released.cmake")

function(test_target)
  need(arm13 windows13)
  run_helper(0 find cupti --format json --target linux-aarch64 --find-root "${windows13};${arm13}")
  expect_found(cupti "${arm13}/nvidia/cu13/lib/libcupti.so.13" CMAKE_PREFIX_PATH)
  run_helper(0 find cupti --format json --target windows-x86_64 --find-root "${arm13};${windows13}")
  expect_found(cupti "${windows13}/nvidia/cu13/bin/x86_64/cupti64_2025.3.1.dll" CMAKE_PREFIX_PATH)
endfunction()

# `directory` holds copies of the NVRTC in `dlls`, and of its companion.
function(expect_nvrtc_deployed directory)
  foreach(name IN ITEMS nvrtc64_130_0.dll nvrtc-builtins64_130.dll)
    run("${cmake}" -E compare_files "${dlls}/${name}" "${directory}/${name}")
  endforeach()
endfunction()

function(test_deploy_and_check_for_windows)
  need(windows13)
  need_program(x86_64-w64-mingw32-gcc-posix)
  set(dlls "${windows13}/nvidia/cu13/bin/x86_64")
  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
    foreach(target IN ITEMS plain with_destination)
      add_executable(${target} program.c)
      set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${target})
      target_link_libraries(${target} PRIVATE CudaPathfinder::nvrtc)
    endforeach()
    cuda_pathfinder_deploy(plain)
    cuda_pathfinder_deploy(with_destination DESTINATION programs)
    cuda_pathfinder_verify(plain)]]
  )
  file(
    WRITE "${project}/program.c"
    "#include <nvrtc.h>\nint main(void) { int major, minor; return nvrtcVersion(&major, &minor); }\n"
  )
  configure("${project}" --toolchain "${checkout}/tests/toolchains/mingw.cmake" "-DCUDAToolkit_ROOT=${windows13}")
  compile()
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  expect_nvrtc_deployed("${build}/plain")
  expect_nvrtc_deployed("${build}/with_destination")
  expect_nvrtc_deployed("${work}/installed/programs")

  run_helper(0 check "${build}/plain/plain.exe" --format json)
  json_find_entry(nvrtc "${output}" libraries name nvrtc64_130_0.dll)
  expect_field("${nvrtc}" path STRING "${build}/plain/nvrtc64_130_0.dll")
  expect_field("${nvrtc}" rule STRING "the program's directory")
endfunction()
