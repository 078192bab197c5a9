# For CMake on Windows, with the environment's CC set to clang-cl or clang. It puts the directory `runtime` in the place
# of Microsoft's C runtime. Its library, runtime.lib, must be in a directory of the environment's LIB.
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/runtime")
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
if("$ENV{CC}" STREQUAL "clang-cl")
  set(CMAKE_C_STANDARD_LIBRARIES runtime.lib CACHE STRING "")
  set(CMAKE_C_FLAGS_INIT /GS-)
  set(CMAKE_EXE_LINKER_FLAGS_INIT "/manifest:no /nodefaultlib")
else()
  set(CMAKE_C_STANDARD_LIBRARIES -lruntime CACHE STRING "")
  set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-Xlinker /nodefaultlib")
endif()
