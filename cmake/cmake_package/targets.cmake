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
