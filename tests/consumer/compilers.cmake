# What the cases about a working compiler share: made-up compilers, glibcs and drivers.
include("${CMAKE_CURRENT_LIST_DIR}/fetching.cmake")
set(
  optional_cuda
  "include(CheckLanguage)\ncheck_language(CUDA)\nif(CMAKE_CUDA_COMPILER)\nenable_language(CUDA)
  add_executable(kernel main.cu)\nendif()"
)

# Puts a gcc, g++ and c++ first on PATH that claim this major.
function(use_gcc major)
  foreach(name IN ITEMS gcc g++ c++)
    file(WRITE "${work}/gcc/${name}" "#!/bin/sh\nexec /usr/bin/${name} -U__GNUC__ -D__GNUC__=${major} \"$@\"\n")
    file(CHMOD "${work}/gcc/${name}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
  set(ENV{PATH} "${work}/gcc:$ENV{PATH}")
endfunction()

# Makes glibc's headers declare these functions, and claim this minor.
function(use_glibc minor)
  file(
    WRITE "${work}/glibc/features.h"
    "#include_next <features.h>\n#undef __GLIBC_MINOR__\n#define __GLIBC_MINOR__ ${minor}\n"
  )
  list(TRANSFORM ARGN REPLACE ".+" "__MATHCALL(\\0,, (_Mdouble_ __x))" OUTPUT_VARIABLE declarations)
  file(WRITE "${work}/glibc/bits/mathcalls.h" "#include_next <bits/mathcalls.h>\n${declarations};\n")
  set(ENV{CPLUS_INCLUDE_PATH} "${work}/glibc")
endfunction()

# Gives the machine a driver of this version, with one GPU of this architecture. It runs no kernel.
function(use_gpu version architecture)
  file(REMOVE_RECURSE "${work}/driver")
  file(
    WRITE "${work}/driver/driver.c"
    "#include <stdlib.h>\nint cuInit(unsigned flags) { return getenv(\"DRIVER_FAILS\") != 0; }\n"
    "int cuDeviceGetCount(int* count) { *count = 1; return 0; }\n"
    "int cuDeviceGetAttribute(int* value, int which, int gpu) {\n"
    "  *value = which == 75 ? ${architecture} / 10 : ${architecture} % 10; return 0; }\n"
  )
  set(command_prefix "")
  run(cc -shared -fPIC driver/driver.c -Wl,-soname,libcuda.so.1 -o driver/libcuda.so.${version})
  file(CREATE_LINK libcuda.so.${version} "${work}/driver/libcuda.so.1" SYMBOLIC)
  set(ENV{LD_LIBRARY_PATH} "${work}/driver")
endfunction()

# Configure has stopped, and from its error to the fix there are only a few lines.
function(expect_short_error)
  expect(${ARGN})
  string(REGEX MATCH "CMake Error.*Fix:" error "${output}")
  string(REGEX REPLACE "[^\n]" "" line_ends "${error}")
  string(LENGTH "${line_ends}" count)
  if(error STREQUAL "" OR count GREATER 6)
    fail("There is no short error with a fix.")
  endif()
endfunction()

# Sets `options` to those in the line `Fix: ... configure with <options>`.
function(read_options_of_fix)
  if(NOT output MATCHES "Fix: configure with ([^\n,]+)")
    fail("The fix names no options.")
  endif()
  separate_arguments(options UNIX_COMMAND "${CMAKE_MATCH_1}")
  set(options "${options}" PARENT_SCOPE)
endfunction()
