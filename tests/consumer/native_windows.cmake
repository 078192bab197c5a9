# The CMake, Ninja, Clang and Python of Windows, under wine. Each path of the user's has a space and letters beyond ASCII.
include("${checkout}/tests/consumer/wine.cmake")
unset(ENV{CudaPathfinder_DIR})
set(home "${work}/user é日本")
set(project "${home}/project")
set(build "${home}/build")
set(site "${home}/venv/Lib/site-packages")

# Puts Ninja and LLVM's tools on wine's PATH, with a C runtime for them.
function(make_tools)
  need(windows_tools)
  file(COPY "${projects}/native_windows/" DESTINATION "${project}")
  file(MAKE_DIRECTORY "${work}/tools")
  foreach(
    tool
    IN
    ITEMS
      "clang-cl;clang --driver-mode=cl"
      "clang;clang"
      "lld-link;lld-link"
      "llvm-lib;lib"
      "llvm-ar;ar"
      "llvm-ranlib;ranlib"
      "llvm-rc;rc"
  )
    list(POP_FRONT tool name arguments)
    run(x86_64-w64-mingw32-gcc-posix "-DTOOL=\"${arguments}\"" "${project}/zig_tool.c" -o "tools/${name}.exe")
  endforeach()
  set(ENV{WINEPATH} "Z:${work}/tools;Z:${windows_tools}/ziglang;Z:${windows_tools}/bin")

  set(runtime "Z:${projects}/native_windows/runtime")
  run_in_wine(clang-cl /c /GS- "${runtime}/start.c")
  run_in_wine(llvm-lib /machine:x64 "/def:${runtime}/kernel32.def" /out:kernel32.lib)
  run_in_wine(llvm-lib /machine:x64 "/def:${runtime}/msvcrt.def" /out:msvcrt.lib)
  run_in_wine(llvm-lib start.obj kernel32.lib msvcrt.lib /out:tools/runtime.lib)
  set(ENV{LIB} "Z:${work}/tools")
  # Zig keeps the compiler's own headers where Clang does not look.
  set(ENV{INCLUDE} "Z:${windows_tools}/ziglang/lib/include")
endfunction()

# Activates a new venv with our wheel, and sets `package_dir` as its program prints it.
function(make_windows_venv)
  need(windows_python)
  run_in_wine("${windows_python}/python.exe" -B -m venv "Z:${home}/venv")
  file(GLOB wheel "${DIST}/*-win_amd64.whl")
  run_in_wine("${home}/venv/Scripts/python.exe" -B -m pip install --no-index --no-compile "Z:${wheel}")
  string(REPLACE "/" "\\" venv "Z:${home}/venv")
  set(ENV{VIRTUAL_ENV} "${venv}")
  run_in_wine("${home}/venv/Scripts/python.exe" -B -m cuda_pathfinder_cmake --cmake-dir)
  expect("Z:${site}/cuda_pathfinder_cmake/lib/cmake/CudaPathfinder")
  string(STRIP "${output}" directory)
  set(package_dir "${directory}" PARENT_SCOPE)
endfunction()

macro(configure_in_wine source)
  run_in_wine("${cmake}" -S "Z:${source}" -B "Z:${build}" -G Ninja -DCMAKE_BUILD_TYPE=Release
    --toolchain "Z:${project}/toolchain.cmake" "-DCudaPathfinder_DIR=${package_dir}" ${ARGN}
  )
endmacro()
