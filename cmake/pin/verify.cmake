# cuda_pathfinder_verify(<target>)
#
# Fails the build of an executable, shared library or module that would load anything but the selected files, their
# companions included. The built file is not run. Call it in the directory that defines the target, and on Windows
# after cuda_pathfinder_deploy.
function(cuda_pathfinder_verify target)
  _cuda_pathfinder_require_binary(cuda_pathfinder_verify "${target}" "${ARGN}")
  _cuda_pathfinder_helper(helper)
  get_property(selection_file GLOBAL PROPERTY _cuda_pathfinder_selection_file)
  add_custom_command(
    TARGET ${target}
    POST_BUILD
    COMMAND "${helper}" verify-target "$<TARGET_FILE:${target}>" "${CMAKE_BINARY_DIR}/_cuda_pathfinder/check.txt"
    VERBATIM
  )
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${selection_file}")
endfunction()

# Stops with an error in the name of `caller`, unless `target` is a program or a shared library and `extra` is empty.
function(_cuda_pathfinder_require_binary caller target extra)
  if(NOT extra STREQUAL "")
    message(FATAL_ERROR "${caller}: unknown arguments: ${extra}")
  endif()
  set(type "")
  if(TARGET "${target}")
    get_target_property(type "${target}" TYPE)
  endif()
  if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    message(FATAL_ERROR "${caller}: \"${target}\" is not an executable, shared library or module target.")
  endif()
endfunction()
