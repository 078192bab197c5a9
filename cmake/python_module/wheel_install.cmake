# cuda_pathfinder_wheel_install(<target> DESTINATION <dir> [PRELOAD <file>] [COMPONENT <name>])
#
# Installs a module into a wheel. <dir> and <file> are relative to the install prefix, which is site-packages or
# scikit-build-core's wheel.install-dir below it. The installed file reaches NVIDIA's wheels through $ORIGIN, and holds
# no path of the build machine. <file> is a Python module that finds them where a run path cannot.
function(cuda_pathfinder_wheel_install target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;PRELOAD;COMPONENT" "")
  _cuda_pathfinder_require_binary(cuda_pathfinder_wheel_install "${target}" "${arg_UNPARSED_ARGUMENTS}")
  cmake_path(SET destination NORMALIZE "${arg_DESTINATION}")
  if(destination STREQUAL "" OR IS_ABSOLUTE "${destination}" OR destination MATCHES "^\\.\\.(/|$)|;")
    message(
      FATAL_ERROR
      "cuda_pathfinder_wheel_install: give DESTINATION <dir>, a directory relative to site-packages and without \";\"."
    )
  endif()
  if(DEFINED arg_COMPONENT)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME "${arg_COMPONENT}")
  endif()

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.cmake")
  _cuda_pathfinder_set_link_style(${target} wheel)
  install(TARGETS ${target} LIBRARY DESTINATION "${destination}" RUNTIME DESTINATION "${destination}")
  if(NOT WIN32)
    install(CODE "list(GET CMAKE_INSTALL_MANIFEST_FILES -1 _cuda_pathfinder_file_of_${target})")
  endif()
  if(DEFINED arg_PRELOAD OR PRELOAD IN_LIST arg_KEYWORDS_MISSING_VALUES)
    _cuda_pathfinder_install_preload(${target} "${arg_PRELOAD}")
  elseif(WIN32)
    _cuda_pathfinder_note_missing_preload(${target})
  endif()
  # By the end of the directory, the project has made its last search, and has given the target its own run path.
  _cuda_pathfinder_call_text(call cmake_language DEFER CALL _cuda_pathfinder_finish_wheel_module ${target} "${destination}" "${CMAKE_INSTALL_DEFAULT_COMPONENT_NAME}")
  cmake_language(EVAL CODE "${call}")
endfunction()
