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

# Makes `target` an interface library of a component's headers.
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
  set(answer _cuda_pathfinder_${component})
  if(TARGET ${target})
    # An earlier call made it.
  elseif(${answer}_type STREQUAL "EXECUTABLE")
    add_executable(${target} IMPORTED GLOBAL)
  else()
    add_library(${target} ${${answer}_type} IMPORTED GLOBAL)
  endif()
  if(WIN32)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/import_library.cmake")
    set(import_library "${${answer}_location}")
    _cuda_pathfinder_import_libraries(import_library)
    _cuda_pathfinder_import_libraries(${answer}_links)
    if(${answer}_type STREQUAL "SHARED")
      set_property(TARGET ${target} PROPERTY IMPORTED_IMPLIB "${import_library}")
    endif()
  endif()
  set_target_properties(
    ${target}
    PROPERTIES
      IMPORTED_LOCATION "${${answer}_location}"
      IMPORTED_SONAME "${${answer}_soname}"
      INTERFACE_INCLUDE_DIRECTORIES "${${answer}_includes}"
      INTERFACE_COMPILE_DEFINITIONS "${${answer}_define}"
      INTERFACE_LINK_LIBRARIES "${${answer}_links}"
      INTERFACE_LINK_OPTIONS "${${answer}_link_options}"
  )
endfunction()
