# What a static library tells the build check of those who link it.
include("${CMAKE_CURRENT_LIST_DIR}/../cmake_package/components_behind.cmake")

# Makes a static library carry the CUDA release that it was compiled with, whatever its config file says, and the
# components that it may open itself. A compiler ignores the option in a link, and the launcher of its user reads it.
function(_cuda_pathfinder_export_release target libraries)
  get_property(cuda GLOBAL PROPERTY _cuda_pathfinder_cuda)
  # Other static libraries carry their own.
  _cuda_pathfinder_components_behind("${libraries}" "INTERFACE|SHARED" components)
  if(cuda AND components)
    list(FILTER components INCLUDE REGEX "_headers$")
    string(JOIN "@" fields ${target} ${cuda} ${components})
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY INTERFACE_LINK_LIBRARIES "$<LINK_ONLY:-DCUDA_PATHFINDER_COMPILED_WITH=${fields}>"
    )
  endif()
endfunction()
