# Makes a project search again for what it has found in a toolkit that it no longer uses.

function(_cuda_pathfinder_forget_last_toolkit stage old_directory new_directory)
  set(old_directories "${old_directory}")
  if(stage STREQUAL "START")
    # The project may have gone on to another toolkit than our first guess, as it does if that has no nvcc.
    list(APPEND old_directories "${_CudaPathfinder_SEARCH_DIRECTORY}")
    unset(_CudaPathfinder_SEARCH_DIRECTORY CACHE)
    get_property(description CACHE CUDA_TOOLKIT_ROOT_DIR PROPERTY HELPSTRING)
    if("${description}" STREQUAL "Toolkit location.")
      unset(CUDA_TOOLKIT_ROOT_DIR CACHE)
    endif()
  else()
    # This configure has been using that one so far.
    list(REMOVE_ITEM old_directories "${_CudaPathfinder_START_DIRECTORY}")
  endif()
  list(REMOVE_ITEM old_directories "" "${new_directory}")
  list(REMOVE_DUPLICATES old_directories)
  # Without the drop-in, only a tree can have come from us.
  get_property(has_drop_in GLOBAL PROPERTY _cuda_pathfinder_has_drop_in)
  if(NOT has_drop_in)
    list(FILTER old_directories INCLUDE REGEX "/_cuda_pathfinder/")
  endif()
  foreach(directory IN LISTS old_directories)
    _cuda_pathfinder_forget_results(${stage} "${directory}" "${new_directory}")
    message(STATUS "CudaPathfinder: The toolkit has changed, so what the project found in ${directory} is forgotten.")
    # CMake may have taken it for one of a compiler's own directories.
    cmake_path(GET directory PARENT_PATH parent)
    if(parent STREQUAL "${CMAKE_BINARY_DIR}/_cuda_pathfinder/toolkits")
      file(REMOVE_RECURSE "${directory}")
    endif()
  endforeach()
endfunction()

# Only the stage START, which comes before the project's own code, can be sure that a check is from an earlier configure.
function(_cuda_pathfinder_forget_results stage old_directory new_directory)
  get_cmake_property(names CACHE_VARIABLES)
  # FindCUDA resets itself when it sees its old root in the last of these.
  list(
    FILTER names
    EXCLUDE
    REGEX "^(_CudaPathfinder_.*|CMAKE_CUDA_COMPILER|CMAKE_INSTALL_.*|.*_ROOT|CUDA_TOOLKIT_ROOT_DIR_INTERNAL)$"
  )
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    get_property(description CACHE ${name} PROPERTY HELPSTRING)
    string(FIND "$CACHE{${name}}/" "${old_directory}/" position)
    if(description MATCHES "command line" OR name IN_LIST _CudaPathfinder_USERS_ENTRIES)
      continue()
    elseif(type STREQUAL "INTERNAL" AND description MATCHES "^(Test|Have|Result of TRY_[A-Z]+)( |$)")
      # The outcome of a check_* or try_compile call may depend on the release.
      if(stage STREQUAL "START")
        unset(${name} CACHE)
      endif()
    elseif(position EQUAL -1)
      continue()
    elseif(type STREQUAL "STRING" AND old_directory MATCHES "/_cuda_pathfinder/" AND new_directory)
      # This may be a list of flags to which the user has added.
      string(REPLACE "${old_directory}" "${new_directory}" value "$CACHE{${name}}")
      set_property(CACHE ${name} PROPERTY VALUE "${value}")
    elseif(NOT type STREQUAL "STRING" OR position EQUAL 0)
      unset(${name} CACHE)
    endif()
  endforeach()
endfunction()
