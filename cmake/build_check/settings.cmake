# Writes the settings of every step that we add to a build. helper/build_check/build_settings.hpp reads them.
function(_cuda_pathfinder_write_settings file directories)
  set(CALL_FORMAT 2)
  set(CALL_LINE_SCRIPT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find_line.cmake")
  set(
    names
    CALL_FORMAT
    CALL_LINE_SCRIPT
    CALL_WORK_DIRECTORY
    CALL_LISTS_NO_HEADERS
    CALL_BUILDS_WHEEL
    CudaPathfinder_CHECK
    CudaPathfinder_RPATH
    _CudaPathfinder_CACHE_DIR
    _CudaPathfinder_NVCC_HOST
    CMAKE_COMMAND
    CMAKE_VERSION
    CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR
    CMAKE_SOURCE_DIR
    CMAKE_INSTALL_PREFIX
    Python_EXECUTABLE
    SKBUILD_DATA_DIR
    SKBUILD_PLATLIB_DIR
    SKBUILD_SCRIPTS_DIR
  )
  foreach(
    name
    IN
    ITEMS
      selection_file
      platform
      has_drop_in
      is_below_run
      nvcc
      unchecked_targets
      link_directories
      program_directory
      toolkit_directory
      external_sources
      needs
      is_fetching
      lock_file
      is_locked
      fetch_also
      editable_directories
      install_run_paths
  )
    string(TOUPPER "CALL_${name}" variable)
    get_property(${variable} GLOBAL PROPERTY _cuda_pathfinder_${name})
    list(APPEND names ${variable})
  endforeach()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(language IN LISTS languages)
    foreach(suffix IN ITEMS COMPILER COMPILER_ID IMPLICIT_LINK_DIRECTORIES)
      set(variable CMAKE_${language}_${suffix})
      list(APPEND names ${variable})
      # The language may be enabled only in a subdirectory.
      foreach(directory IN LISTS directories)
        if(${variable})
          break()
        endif()
        get_directory_property(${variable} DIRECTORY "${directory}" DEFINITION ${variable})
      endforeach()
    endforeach()
  endforeach()
  _cuda_pathfinder_write_variables("${file}" ${names})
endfunction()
