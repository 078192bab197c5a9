# What a static library tells the build check of those who link it.

# Makes a static library carry the CUDA release that it was compiled with, whatever its config file says, and the
# components that it may open itself. A compiler ignores the option in a link, and the launcher of its user reads it.
function(_cuda_pathfinder_export_release target libraries)
  get_property(cuda GLOBAL PROPERTY _cuda_pathfinder_cuda)
  _cuda_pathfinder_components_behind("${libraries}" components)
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

# Our components in a list of libraries, and those that an interface or shared library in it passes on. Other static
# libraries carry their own.
function(_cuda_pathfinder_components_behind libraries out_components)
  set(name_pattern "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*")
  string(REGEX MATCHALL "${name_pattern}" waiting "${libraries}")
  set(seen CudaPathfinder::loader)
  set(components "")
  while(NOT "${waiting}" STREQUAL "")
    list(POP_FRONT waiting library)
    if(library IN_LIST seen)
      continue()
    elseif(library MATCHES "^CudaPathfinder::(.+)")
      list(APPEND components ${CMAKE_MATCH_1})
    elseif(TARGET ${library})
      get_property(type TARGET ${library} PROPERTY TYPE)
      if(type MATCHES "^(INTERFACE|SHARED)_LIBRARY$")
        get_property(libraries TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
        string(REGEX MATCHALL "${name_pattern}" names "${libraries}")
        list(APPEND waiting ${names})
      endif()
    endif()
    list(APPEND seen ${library})
  endwhile()
  set(${out_components} "${components}" PARENT_SCOPE)
endfunction()
