# What find_package(CUDAToolkit) does under the drop-in.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Defines FindCUDAToolkit's targets, and sets its variables in the caller's scope. Large projects call this from many
# directories, so a call with the same inputs as an earlier, successful one does not search again.
function(_cuda_pathfinder_cuda_toolkit)
  string(
    JOIN "|"
    inputs
    "${CUDAToolkit_ROOT}"
    "${CUDATOOLKIT_ROOT}"
    "${CUDAToolkit_FIND_VERSION_COMPLETE}"
    "${CUDAToolkit_FIND_VERSION_EXACT}"
    "${CudaPathfinder_REQUIRE_CUDA}"
    "${CudaPathfinder_SOURCES}"
    "${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}"
  )
  string(MD5 key "${inputs}")
  get_property(is_known GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_FOUND)
  if(NOT is_known)
    _cuda_pathfinder_search(FROM drop-in PACKAGE CUDAToolkit)
    set(CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES "${CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES}" PARENT_SCOPE)
  endif()

  foreach(
    suffix
    IN
    ITEMS
      FOUND
      NOT_FOUND_MESSAGE
      VERSION
      VERSION_MAJOR
      VERSION_MINOR
      VERSION_PATCH
      INCLUDE_DIRS
      LIBRARY_DIR
      LIBRARY_ROOT
      TARGET_DIR
      BIN_DIR
      NVCC_EXECUTABLE
  )
    if(NOT is_known)
      set_property(GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_${suffix} "${CUDAToolkit_${suffix}}")
    endif()
    get_property(value GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_${suffix})
    if(NOT "${value}" STREQUAL "")
      set(CUDAToolkit_${suffix} "${value}" PARENT_SCOPE)
    endif()
    # Our targets are global, so a directory that sees them may skip its own find_package and still read these.
    if(CUDAToolkit_FOUND AND NOT is_known AND suffix MATCHES "^(FOUND|VERSION|INCLUDE|LIBRARY|TARGET)")
      set(CUDAToolkit_${suffix} "${value}" CACHE INTERNAL "Set by CudaPathfinder's drop-in, for this configure")
    endif()
  endforeach()
  # Another such file may set a dependency provider. CMake would take this entry for its answer to each later call.
  list(LENGTH CMAKE_PROJECT_TOP_LEVEL_INCLUDES file_count)
  if(file_count GREATER 1)
    unset(CUDAToolkit_FOUND CACHE)
  endif()
endfunction()

# Prepares the cache for a configure under the drop-in.
function(_cuda_pathfinder_start_drop_in)
  set(users_entries "${_CudaPathfinder_USERS_ENTRIES}")
  get_cmake_property(names CACHE_VARIABLES)
  foreach(name IN LISTS names)
    get_property(description CACHE ${name} PROPERTY HELPSTRING)
    if(description MATCHES "for this configure$")
      unset(${name} CACHE)
    elseif(description MATCHES "command line")
      # That text is lost once the project declares the variable.
      list(APPEND users_entries ${name})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES users_entries)
  set(_CudaPathfinder_USERS_ENTRIES "${users_entries}" CACHE INTERNAL "The entries that were given on the command line")

  # A build directory that had a compiler before we first saw it keeps that one.
  if(CMAKE_CUDA_COMPILER AND NOT DEFINED _CudaPathfinder_USERS_COMPILER)
    set(_CudaPathfinder_USERS_COMPILER "${CMAKE_CUDA_COMPILER}" CACHE INTERNAL "The CUDA compiler that the user chose")
  endif()
endfunction()

# The helper's answer calls this with pairs of a name and a value. What the user has set on the command line stays.
function(_cuda_pathfinder_set_cache_entries)
  set(arguments "${ARGN}")
  while(NOT arguments STREQUAL "")
    list(POP_FRONT arguments name value)
    get_property(description CACHE ${name} PROPERTY HELPSTRING)
    if(NOT description MATCHES "command line")
      set(${name} "${value}" CACHE INTERNAL "Set by CudaPathfinder's drop-in")
    endif()
  endwhile()
endfunction()

# FindCUDAToolkit has a function of this name, which some projects call for a library that their CMake does not know.
function(_CUDAToolkit_find_and_add_import_lib name)
  cmake_parse_arguments(
    PARSE_ARGV 1
    arg
    ""
    ""
    "ALT;DEPS;EXTRA_INCLUDE_DIRS;EXTRA_PATH_SUFFIXES;EXTRA_HINTS;ONLY_SEARCH_FOR"
  )
  if(TARGET CUDA::${name} OR NOT TARGET CUDA::toolkit)
    return()
  endif()
  if(NOT arg_ONLY_SEARCH_FOR)
    set(arg_ONLY_SEARCH_FOR ${name} ${arg_ALT})
  endif()
  get_property(directories GLOBAL PROPERTY _cuda_pathfinder_link_directories)
  find_library(
    CUDA_${name}_LIBRARY
    NAMES ${arg_ONLY_SEARCH_FOR}
    PATHS ${directories} "${CUDAToolkit_LIBRARY_DIR}" ${arg_EXTRA_HINTS}
    PATH_SUFFIXES ${arg_EXTRA_PATH_SUFFIXES}
    NO_DEFAULT_PATH
  )
  if(NOT CUDA_${name}_LIBRARY)
    return()
  endif()
  add_library(CUDA::${name} UNKNOWN IMPORTED GLOBAL)
  set_property(TARGET CUDA::${name} PROPERTY IMPORTED_LOCATION "${CUDA_${name}_LIBRARY}")
  target_include_directories(CUDA::${name} INTERFACE ${arg_EXTRA_INCLUDE_DIRS})
  foreach(dependency IN ITEMS toolkit ${arg_DEPS})
    if(TARGET CUDA::${dependency})
      target_link_libraries(CUDA::${name} INTERFACE CUDA::${dependency})
    endif()
  endforeach()
endfunction()

cmake_policy(POP)
