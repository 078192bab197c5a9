# What the helper's answer calls to look after targets. It defines new ones with CMake's own commands.

# Gives a target of an earlier call its new include directories and pinning, which later components can change.
function(_cuda_pathfinder_update_target target include_directories link_options link_directories)
  # If the project had a target of this name first, we never defined ours. It may not even be visible from here.
  if(NOT TARGET ${target})
    return()
  endif()
  get_property(is_ours TARGET ${target} PROPERTY _CUDA_PATHFINDER)
  if(NOT is_ours)
    return()
  endif()

  get_property(directories TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  list(PREPEND directories ${include_directories})
  list(REMOVE_DUPLICATES directories)
  set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${directories}")

  # A component's headers may have a target of their own, which links nothing.
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    _cuda_pathfinder_replace_pinning(${target} INTERFACE_LINK_OPTIONS "${link_options}")
    _cuda_pathfinder_replace_pinning(${target} INTERFACE_LINK_DIRECTORIES "${link_directories}")
  endif()
endfunction()

# Replaces our own items in a property, and keeps those that the project has added. Each of ours asks for the link style.
function(_cuda_pathfinder_replace_pinning target property new_items)
  get_property(items TARGET ${target} PROPERTY ${property})
  list(FILTER items EXCLUDE REGEX "_CUDA_PATHFINDER_LINK_STYLE")
  list(APPEND items ${new_items})
  set_property(TARGET ${target} PROPERTY ${property} "${items}")
endfunction()

# Makes the build run CMake again when one of `files` changes.
function(_cuda_pathfinder_watch files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()

# Has _cuda_pathfinder_last_step run when configure ends.
function(_cuda_pathfinder_schedule_last_step)
  get_property(is_scheduled GLOBAL PROPERTY _cuda_pathfinder_is_scheduled)
  if(NOT is_scheduled)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_is_scheduled TRUE)
    cmake_language(DEFER DIRECTORY "${CMAKE_BINARY_DIR}" CALL _cuda_pathfinder_last_step 0)
  endif()
endfunction()

# Does what needs all of the project's targets. Other deferred calls may still add targets or launchers, so this goes to
# the back of the queue while there are any. It does so only a few times, since another package may be doing the same.
function(_cuda_pathfinder_last_step times_waited)
  cmake_language(DEFER GET_CALL_IDS other_calls)
  if(NOT other_calls STREQUAL "" AND times_waited LESS 10)
    math(EXPR times_waited "${times_waited} + 1")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuda_pathfinder_last_step ${times_waited})")
    return()
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/build_check.cmake")
  get_property(has_toolkit GLOBAL PROPERTY _cuda_pathfinder_link_directories)
  if(has_toolkit)
    _cuda_pathfinder_finish_project_toolkit()
  endif()
  get_property(has_lock_file GLOBAL PROPERTY _cuda_pathfinder_lock_file SET)
  if(has_lock_file)
    _cuda_pathfinder_finish_lock_file()
  endif()
  _cuda_pathfinder_set_up_build_check()
endfunction()
