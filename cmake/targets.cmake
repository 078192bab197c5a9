# Makes or updates the CudaPathfinder:: targets of an evaluated answer.
#
# They are global, since a build has one file for each component, and a later call may reorder their directories.
function(_cuda_pathfinder_targets)
  foreach(component IN LISTS _cuda_pathfinder_targets)
    _cuda_pathfinder_target(CudaPathfinder::${component} ${component})
    if(_cuda_pathfinder_${component}_headers_too)
      _cuda_pathfinder_headers(CudaPathfinder::${component}_headers ${component})
    endif()
    foreach(spelling IN LISTS _cuda_pathfinder_${component}_aliases)
      if(TARGET CudaPathfinder::${spelling})
        continue()
      elseif(_cuda_pathfinder_${component}_type STREQUAL "EXECUTABLE")
        add_executable(CudaPathfinder::${spelling} ALIAS CudaPathfinder::${component})
      else()
        add_library(CudaPathfinder::${spelling} ALIAS CudaPathfinder::${component})
      endif()
    endforeach()
  endforeach()
endfunction()

# Gives a target a component's headers, and makes it an interface library if it does not exist.
function(_cuda_pathfinder_headers target component)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
  endif()
  set_target_properties(
    ${target}
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${_cuda_pathfinder_${component}_includes}"
      INTERFACE_COMPILE_DEFINITIONS "${_cuda_pathfinder_${component}_define}"
  )
endfunction()

# Makes `target` stand for a component.
function(_cuda_pathfinder_target target component)
  set(type "${_cuda_pathfinder_${component}_type}")
  set(location "${_cuda_pathfinder_${component}_location}")
  if(type STREQUAL "EXECUTABLE")
    if(NOT TARGET ${target})
      add_executable(${target} IMPORTED GLOBAL)
    endif()
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION "${location}")
    return()
  endif()
  if(NOT TARGET ${target})
    add_library(${target} ${type} IMPORTED GLOBAL)
  endif()
  _cuda_pathfinder_headers(${target} ${component})
  if(NOT type STREQUAL "INTERFACE")
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION "${location}")
  endif()

  set(links "${_cuda_pathfinder_${component}_links}")
  if(WIN32)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/import_library.cmake")
    _cuda_pathfinder_import_libraries(links)
    if(type STREQUAL "SHARED")
      _cuda_pathfinder_import_libraries(location)
      set_property(TARGET ${target} PROPERTY IMPORTED_IMPLIB "${location}")
    endif()
  else()
    if(type STREQUAL "SHARED")
      set_property(TARGET ${target} PROPERTY IMPORTED_SONAME "${_cuda_pathfinder_${component}_soname}")
    endif()
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_OPTIONS "${_cuda_pathfinder_${component}_link_options}")
    # Before CMP0099, link options stop at a static library that links us privately; link items do not.
    get_property(policy GLOBAL PROPERTY _cuda_pathfinder_cmp0099)
    if(NOT policy STREQUAL "NEW")
      list(APPEND links ${_cuda_pathfinder_${component}_link_items})
    endif()
  endif()
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${links}")
endfunction()
