# Makes a program or library name no path of the build machine once it is installed. Our imported targets read the
# property when they are linked into it. `style` is `movable`, or `wheel` for a module in a Python wheel.
function(_cuda_pathfinder_set_link_style target style)
  set_property(TARGET ${target} PROPERTY _CUDA_PATHFINDER_LINK_STYLE ${style})
  if(TARGET _cuda_pathfinder_loader)
    _cuda_pathfinder_update_loader(${style})
  endif()
endfunction()
