# Makes a project search again for what it has found in a toolkit directory that it no longer uses.
# Only the stage START, which comes before the project's own code, can be sure that a check is from an earlier configure.
function(_cuda_pathfinder_forget_results stage old_directory new_directory)
  get_cmake_property(names CACHE_VARIABLES)
  # FindCUDA resets itself when it sees its old root in the last of these.
  list(FILTER names EXCLUDE REGEX "^(_CudaPathfinder_.*|CMAKE_CUDA_COMPILER|.*_ROOT|CUDA_TOOLKIT_ROOT_DIR_INTERNAL)$")
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    get_property(description CACHE ${name} PROPERTY HELPSTRING)
    string(FIND "$CACHE{${name}}/" "${old_directory}/" position)
    if(description MATCHES "command line")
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
