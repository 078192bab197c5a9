# cuda_pathfinder_deploy(<target> [DESTINATION <dir>])
#
# Windows has no run path, and looks beside a program first. This copies the DLLs that are selected so far, with their
# dependencies and companions, beside the built target; with DESTINATION, it also installs them there, where the
# target should be installed too. Elsewhere it does nothing, since linking has pinned the files.
function(cuda_pathfinder_deploy target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DESTINATION "")
  _cuda_pathfinder_require_binary(
    cuda_pathfinder_deploy
    "${target}"
    "${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}"
  )
  get_property(dlls GLOBAL PROPERTY _cuda_pathfinder_dlls)
  if(NOT dlls)
    return()
  endif()
  add_custom_command(
    TARGET ${target}
    POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${dlls} "$<TARGET_FILE_DIR:${target}>"
    VERBATIM
  )
  if(DEFINED arg_DESTINATION)
    install(FILES ${dlls} DESTINATION "${arg_DESTINATION}")
  endif()
endfunction()
