# The helper. A project of its own, so that a consumer's configure can build it for the build machine.
cmake_minimum_required(VERSION 3.24...4.1)
include(../cmake/version.cmake)
project(CudaPathfinderHelper VERSION ${_cuda_pathfinder_version} LANGUAGES CXX)

option(CudaPathfinder_STATIC_RUNTIME "Link the C++ runtime into the helper, so that it starts fast and anywhere" ON)
option(CudaPathfinder_UNITY "Compile the helper as a few large files, which takes a quarter of the time" ON)
option(CudaPathfinder_USER_COMMANDS "Build find, doctor, check and list, which the CMake package does not need" ON)

# Only headers are needed, and CMake's ways to find Boost differ from version to version.
find_path(
  CudaPathfinder_BOOST_INCLUDE_DIR
  boost/process.hpp
  HINTS ${Boost_INCLUDE_DIR} ${Boost_ROOT} ${BOOST_ROOT}
  ENV Boost_ROOT
  ENV BOOST_ROOT
  PATHS
  ENV CONDA_PREFIX
  ENV BUILD_PREFIX
  PATH_SUFFIXES include Library/include
)
if(NOT CudaPathfinder_BOOST_INCLUDE_DIR)
  message(
    FATAL_ERROR
    "Building the CudaPathfinder helper needs the headers of Boost 1.74 or later.\n"
    "  Debian, Ubuntu: sudo apt install libboost-dev\n"
    "  Fedora:         sudo dnf install boost-devel\n"
    "  conda:          conda install -c conda-forge libboost-headers\n"
    "  Elsewhere:      set Boost_ROOT"
  )
endif()

# The brackets keep the directory's name from being read as a glob.
string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${PROJECT_SOURCE_DIR}")
file(GLOB sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${pattern}/*/*.cpp")
# Users compile the loader themselves.
list(FILTER sources EXCLUDE REGEX "^loader/|^cli/main|^platform/child_process")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "posix\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "windows\\.cpp$")
endif()
if(CudaPathfinder_USER_COMMANDS)
  list(REMOVE_ITEM sources cli/no_user_commands.cpp)
else()
  list(FILTER sources EXCLUDE REGEX "^(diagnose|lock)/|/(pkg_config|cache_listing|json_syntax|unpacked_wheel)\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "^cli/(help|options|user_commands|toolkit_commands)\\.")
  list(FILTER sources EXCLUDE REGEX "^run/(build_systems|command_hints|run_command|run_settings|whole_toolkit)\\.")
endif()
# The launcher compiles the guard for the user's platform, so the program has its source, as one text.
set(guard_code "")
foreach(
  file
  IN
  ITEMS table.h release.h process.h verdict.h guard.c
)
  file(READ guard/code/${file} text)
  string(REGEX REPLACE "#include \"[a-z.]+\"" "" text "${text}")
  string(APPEND guard_code "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS guard/code/${file})
endforeach()
string(HEX "${guard_code}" guard_code)
string(REGEX REPLACE "(..)" "0x\\1," guard_code "${guard_code}")
configure_file(guard/code.cpp.in guard_code.cpp @ONLY)
list(APPEND sources "${PROJECT_BINARY_DIR}/guard_code.cpp")

add_library(cuda_pathfinder_core STATIC ${sources} platform/child_process.cpp)
target_include_directories(cuda_pathfinder_core PUBLIC .)
target_include_directories(cuda_pathfinder_core SYSTEM PRIVATE "${CudaPathfinder_BOOST_INCLUDE_DIR}")
target_compile_features(cuda_pathfinder_core PUBLIC cxx_std_17)
target_compile_definitions(cuda_pathfinder_core PRIVATE CUDA_PATHFINDER_VERSION="${PROJECT_VERSION}" BOOST_ALL_NO_LIB)
# Two halves compile fastest on two cores, since each further file reads the same headers and templates again. The cut
# is between two layers, where the halves have the fewest templates in common.
set(lower_layers ${sources})
list(
  FILTER lower_layers
  INCLUDE
  REGEX "^(base|catalog|binary|platform|dynamic_linker|installs|model|messages|find|select|compiler)/"
)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP upper_layers)
set_source_files_properties(${lower_layers} PROPERTIES UNITY_GROUP lower_layers)
# On Windows, Boost must come before any other file that includes windows.h.
if(NOT WIN32)
  set_source_files_properties(platform/child_process.cpp PROPERTIES UNITY_GROUP lower_layers)
endif()
set_target_properties(cuda_pathfinder_core PROPERTIES UNITY_BUILD ${CudaPathfinder_UNITY} UNITY_BUILD_MODE GROUP)
if(MSVC)
  target_compile_options(cuda_pathfinder_core PUBLIC /utf-8 /bigobj /EHsc /permissive-)
  target_compile_definitions(cuda_pathfinder_core PUBLIC _CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  target_compile_options(cuda_pathfinder_core PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
endif()
# For a user's first configure. GCC is as quick with -Og as without optimisation, and the program is then nearly as fast
# as a Release build. By default it also collects garbage long before memory is short.
if(NOT CudaPathfinder_USER_COMMANDS AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(cuda_pathfinder_core PRIVATE -Og --param=ggc-min-heapsize=500000)
endif()
if(WIN32)
  target_link_libraries(cuda_pathfinder_core PUBLIC shell32 ws2_32)
else()
  target_link_libraries(cuda_pathfinder_core PUBLIC ${CMAKE_DL_LIBS} pthread)
endif()

add_executable(cuda-pathfinder cli/main.cpp)
target_link_libraries(cuda-pathfinder PRIVATE cuda_pathfinder_core)
# The expression keeps multi-configuration generators from adding a directory.
set_target_properties(cuda-pathfinder PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
if(CudaPathfinder_STATIC_RUNTIME AND MSVC)
  set_target_properties(cuda_pathfinder_core cuda-pathfinder PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreaded)
elseif(CudaPathfinder_STATIC_RUNTIME AND MINGW)
  target_link_options(cuda_pathfinder_core INTERFACE -static)
elseif(CudaPathfinder_STATIC_RUNTIME)
  # Fedora ships the static runtime apart.
  execute_process(
    COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a
    OUTPUT_VARIABLE static_runtime
    OUTPUT_STRIP_TRAILING_WHITESPACE
    ERROR_QUIET
  )
  if(IS_ABSOLUTE "${static_runtime}")
    target_link_options(cuda-pathfinder PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
