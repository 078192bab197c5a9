# Makes a program or library name no path of the build machine once it is installed. Our imported targets and the loader
# read the property when they are linked into it. `style` is `movable`, or `wheel` for a module in a Python wheel.
function(_cuda_pathfinder_set_link_style target style)
  set_property(TARGET ${target} PROPERTY _CUDA_PATHFINDER_LINK_STYLE ${style})
  set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_link_styles ${style})
  if(TARGET _cuda_pathfinder_loader AND CMAKE_CXX_COMPILER_LOADED)
    _cuda_pathfinder_add_loader_library(_cuda_pathfinder_loader_${style} ${style})
  endif()
endfunction()
