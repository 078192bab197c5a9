# Makes a program or library name no path of the build machine once it is installed. Our imported targets read the
# property when they are linked into it. `style` is `movable`, or `wheel` for a module in a Python wheel.
function(_cuda_pathfinder_set_link_style target style)
  set_property(TARGET ${target} PROPERTY _CUDA_PATHFINDER_LINK_STYLE ${style})
  set_property(GLOBAL PROPERTY _cuda_pathfinder_has_link_styles TRUE)
  if(TARGET _cuda_pathfinder_loader)
    set_property(TARGET _cuda_pathfinder_loader PROPERTY _CUDA_PATHFINDER_PORTABLE ON)
  endif()
endfunction()

# Keeps the flags among our targets' link libraries away from the targets that have a link style. Only a project with
# such targets gets this condition, since one in a link library can double the time that CMake takes to generate.
function(_cuda_pathfinder_apply_link_styles)
  get_property(has_link_styles GLOBAL PROPERTY _cuda_pathfinder_has_link_styles)
  if(NOT has_link_styles)
    return()
  endif()
  get_property(targets GLOBAL PROPERTY _cuda_pathfinder_targets)
  foreach(target IN LISTS targets)
    set(flags "")
    # If the project had a target of this name first, we never defined ours.
    if(TARGET ${target})
      get_property(flags TARGET ${target} PROPERTY _CUDA_PATHFINDER_LATE_FLAGS)
    endif()
    if(flags)
      string(REPLACE ">" "$<ANGLE-R>" flags "${flags}")
      string(REPLACE "," "$<COMMA>" flags "${flags}")
      set(has_no_style "$<STREQUAL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_LINK_STYLE>,>")
      _cuda_pathfinder_replace_late_flags(${target} "$<IF:${has_no_style},${flags},-Wl$<COMMA>--disable-new-dtags>")
    endif()
  endforeach()
endfunction()
