# What the helper's ledger needs to know of the cache. helper/drop_in/ledger.hpp describes it.

# Sets `out_text` to the cache entries, in the form of CMakeCache.txt. A project that gets no toolkit from us is spared
# the time of sending them all.
function(_cuda_pathfinder_cache_text out_text)
  get_cmake_property(names CACHE_VARIABLES)
  string(TOLOWER "${CudaPathfinder_FIND_COMPONENTS}" components)
  if(
    NOT
      (
        CALL_HAS_DROP_IN
        OR nvcc IN_LIST components
        OR _CudaPathfinder_LEDGER
        OR _CudaPathfinder_MADE_BY_CMAKE
        OR DEFINED _CudaPathfinder_USERS_COMPILER
      )
  )
    list(FILTER names INCLUDE REGEX "^(CMAKE_CUDA_COMPILER|_CudaPathfinder_LEDGER)$")
  endif()
  set(text "")
  foreach(name IN LISTS names)
    get_property(type CACHE "${name}" PROPERTY TYPE)
    get_property(value CACHE "${name}" PROPERTY VALUE)
    string(APPEND text "${name}:${type}=${value}\n")
  endforeach()
  set(${out_text} "${text}" PARENT_SCOPE)
endfunction()

# No entry says who has made it. So this watches variables that CMake's modules use just before they make one, and lists
# those entries in _CudaPathfinder_MADE_BY_CMAKE. If a later CMake does it otherwise, the entry counts as the user's.
function(_cuda_pathfinder_watch_cmakes_modules)
  foreach(variable IN ITEMS _desc CMAKE_CUDA_COMPILER_INIT CMAKE_CUDA_COMPILER_ID_RUN CUDA_TOOLKIT_ROOT_DIR_NVCC)
    variable_watch(${variable} _cuda_pathfinder_note_default)
  endforeach()
  if(CALL_HAS_DROP_IN)
    foreach(variable IN ITEMS CMAKE_REQUIRED_DEFINITIONS CMAKE_TRY_COMPILE_CONFIGURATION CMAKE_REQUIRED_QUIET)
      variable_watch(${variable} _cuda_pathfinder_note_check)
    endforeach()
  endif()
endfunction()

function(_cuda_pathfinder_note_default variable access value)
  if(variable STREQUAL "CMAKE_CUDA_COMPILER_INIT" OR "${value}" STREQUAL "Looking for a CUDA compiler")
    _cuda_pathfinder_note_entries(CMAKE_CUDA_COMPILER)
  elseif(variable STREQUAL "CUDA_TOOLKIT_ROOT_DIR_NVCC")
    _cuda_pathfinder_note_entries(CUDA_TOOLKIT_ROOT_DIR)
  elseif(
    "${variable} ${access} ${CMAKE_CUDA_ARCHITECTURES}$ENV{CUDAARCHS}"
      STREQUAL
      "CMAKE_CUDA_COMPILER_ID_RUN UNKNOWN_READ_ACCESS "
  )
    _cuda_pathfinder_note_entries(CMAKE_CUDA_ARCHITECTURES)
  endif()
endfunction()

# A check_* command reads CMAKE_REQUIRED_DEFINITIONS, runs try_compile, stores its result, and reads CMAKE_REQUIRED_QUIET.
function(_cuda_pathfinder_note_check variable)
  get_property(last_variable GLOBAL PROPERTY _cuda_pathfinder_last_read)
  get_property(before GLOBAL PROPERTY _cuda_pathfinder_entries_before_check)
  set_property(GLOBAL PROPERTY _cuda_pathfinder_last_read ${variable})
  if(variable MATCHES "TRY_COMPILE" AND last_variable MATCHES "DEFINITIONS")
    get_cmake_property(names CACHE_VARIABLES)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_entries_before_check "${names}")
  elseif(variable MATCHES "QUIET" AND before)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_entries_before_check "")
    get_cmake_property(names CACHE_VARIABLES)
    list(REMOVE_ITEM names ${before})
    _cuda_pathfinder_note_entries(${names})
  endif()
endfunction()

# The list is in the cache, so that it outlasts a configure that fails.
function(_cuda_pathfinder_note_entries)
  set(_CudaPathfinder_MADE_BY_CMAKE "${_CudaPathfinder_MADE_BY_CMAKE};${ARGN}" CACHE INTERNAL "For the ledger")
endfunction()
