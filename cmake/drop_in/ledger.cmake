# What the helper's ledger needs to know of the cache. helper/drop_in/ledger.hpp describes it.

# Sets `out_text` to the cache entries, in the form of CMakeCache.txt. A project that gets no toolkit from us is spared
# the time of sending them all.
function(_cuda_pathfinder_cache_text out_text)
  _cuda_pathfinder_note_awaited(CMAKE_CUDA_COMPILER)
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
# those entries and their values in _CudaPathfinder_MADE_BY_CMAKE. If a later CMake does it otherwise, the entry counts as
# the user's.
function(_cuda_pathfinder_watch_cmakes_modules)
  foreach(
    variable
    IN
    ITEMS _D_CMAKE_GENERATOR_INSTANCE CMAKE_CUDA_COMPILER_INIT CMAKE_CUDA_COMPILER_ID_RUN CUDA_TOOLKIT_ROOT_DIR_NVCC
  )
    variable_watch(${variable} _cuda_pathfinder_note_default)
  endforeach()
  # A later CMake has a log of its checks, which the helper reads.
  if(CALL_HAS_DROP_IN AND CMAKE_VERSION VERSION_LESS 3.26)
    foreach(variable IN ITEMS CMAKE_REQUIRED_DEFINITIONS CMAKE_TRY_COMPILE_CONFIGURATION CMAKE_REQUIRED_QUIET)
      variable_watch(${variable} _cuda_pathfinder_note_check)
    endforeach()
  endif()
endfunction()

function(_cuda_pathfinder_note_default variable access)
  if(
    variable STREQUAL "CMAKE_CUDA_COMPILER_INIT"
    OR "${variable} ${_desc}" STREQUAL "_D_CMAKE_GENERATOR_INSTANCE Looking for a CUDA compiler"
  )
    set(name CMAKE_CUDA_COMPILER)
  elseif(variable STREQUAL "CUDA_TOOLKIT_ROOT_DIR_NVCC")
    set(name CUDA_TOOLKIT_ROOT_DIR)
  elseif(
    "${variable} ${access} ${CMAKE_CUDA_ARCHITECTURES}$ENV{CUDAARCHS}"
      STREQUAL
      "CMAKE_CUDA_COMPILER_ID_RUN UNKNOWN_READ_ACCESS "
  )
    set(name CMAKE_CUDA_ARCHITECTURES)
  else()
    return()
  endif()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_awaits_${name} TRUE)
  variable_watch(${name} _cuda_pathfinder_note_awaited)
endfunction()

# The value that an entry has when it is first used is CMake's. Any later one is not.
function(_cuda_pathfinder_note_awaited name)
  get_property(is_awaited GLOBAL PROPERTY _cuda_pathfinder_awaits_${name})
  if(is_awaited AND DEFINED CACHE{${name}})
    _cuda_pathfinder_note_entry(${name})
    if(NOT "$CACHE{${name}}" MATCHES "^$|NOTFOUND$")
      set_property(GLOBAL PROPERTY _cuda_pathfinder_awaits_${name} FALSE)
    endif()
  endif()
endfunction()

# A check_* command reads CMAKE_REQUIRED_DEFINITIONS, runs try_compile, stores its result, and reads CMAKE_REQUIRED_QUIET.
# For any other try_compile, the helper looks for the name of the result in the calling file.
function(_cuda_pathfinder_note_check variable access value list_file)
  get_property(last_use GLOBAL PROPERTY _cuda_pathfinder_last_use)
  get_property(before GLOBAL PROPERTY _cuda_pathfinder_entries_before_check)
  set_property(GLOBAL PROPERTY _cuda_pathfinder_last_use "${variable} ${access}")
  if(variable MATCHES "TRY_COMPILE" AND last_use MATCHES "DEFINITIONS .*READ")
    get_cmake_property(names CACHE_VARIABLES)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_entries_before_check "${names}")
  elseif(variable MATCHES "TRY_COMPILE")
    set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_files_with_checks "${list_file}")
  elseif(variable MATCHES "QUIET" AND before)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_entries_before_check "")
    get_cmake_property(names CACHE_VARIABLES)
    list(REMOVE_ITEM names ${before})
    # The project's own try_compile may look like the start of a check. What follows that is no result.
    foreach(name IN LISTS names)
      get_property(type CACHE "${name}" PROPERTY TYPE)
      if("${type}=$CACHE{${name}}" MATCHES "^INTERNAL=([0-9]*|TRUE|FALSE|FAILED_TO_RUN)$")
        # Most checks go on to store their result as 1 or as nothing.
        _cuda_pathfinder_note_entry("${name}" "${name}=1" "${name}=")
      endif()
    endforeach()
  endif()
endfunction()

# The list is in the cache, so that it outlasts a configure that fails.
function(_cuda_pathfinder_note_entry name)
  set(notes $CACHE{_CudaPathfinder_MADE_BY_CMAKE} "${name}=$CACHE{${name}}" ${ARGN})
  list(REMOVE_DUPLICATES notes)
  set(_CudaPathfinder_MADE_BY_CMAKE "${notes}" CACHE INTERNAL "For the ledger")
endfunction()
