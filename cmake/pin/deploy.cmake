# cuda_pathfinder_deploy(<target> [DESTINATION <dir> [BUNDLE [HEADERS <dir>]] [COMPONENT <name>]])
#
# Windows has no run path, and looks beside a program first. There, this copies the DLLs that are selected so far, with
# their dependencies and companions, beside the built target; with DESTINATION, it also installs them there, where the
# target should be installed too.
#
# On Linux it does nothing without BUNDLE, since linking has pinned the files. With BUNDLE, it installs the libraries
# into <dir>, and the installed target reaches them through $ORIGIN. NVIDIA's licences go with them, and with
# HEADERS the headers that NVRTC needs while it runs.
function(cuda_pathfinder_deploy target)
  cmake_parse_arguments(PARSE_ARGV 1 arg BUNDLE "DESTINATION;COMPONENT;HEADERS" "")
  _cuda_pathfinder_require_binary(
    cuda_pathfinder_deploy
    "${target}"
    "${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}"
  )
  if(arg_BUNDLE AND "${arg_DESTINATION}" STREQUAL "")
    message(FATAL_ERROR "cuda_pathfinder_deploy: BUNDLE needs DESTINATION <dir>, where the libraries are installed.")
  endif()
  if(DEFINED arg_HEADERS AND NOT arg_BUNDLE)
    message(FATAL_ERROR "cuda_pathfinder_deploy: HEADERS needs BUNDLE.")
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.cmake")
  if(NOT WIN32)
    if(arg_BUNDLE)
      # By the end of the directory, the project has given the target its own run path and install rule.
      _cuda_pathfinder_call_text(call cmake_language DEFER CALL _cuda_pathfinder_bundle ${target} "${arg_DESTINATION}" "${arg_COMPONENT}" "${arg_HEADERS}")
      cmake_language(EVAL CODE "${call}")
    endif()
    return()
  endif()

  get_property(dlls GLOBAL PROPERTY _cuda_pathfinder_loaded_files)
  if(NOT dlls)
    return()
  endif()
  add_custom_command(
    TARGET ${target}
    POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${dlls} "$<TARGET_FILE_DIR:${target}>"
    VERBATIM
  )
  if(DEFINED arg_COMPONENT)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME "${arg_COMPONENT}")
  endif()
  if(DEFINED arg_DESTINATION)
    install(FILES ${dlls} DESTINATION "${arg_DESTINATION}")
  endif()
  if(arg_BUNDLE)
    _cuda_pathfinder_bundle_more(${target} "${arg_DESTINATION}" "${arg_HEADERS}")
  endif()
endfunction()
