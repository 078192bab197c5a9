# Makes the CudaPathfinder:: targets of an evaluated answer.
#
# They are global, since a build has one file for each component, and a later call may reorder their directories.
function(_cuda_pathfinder_targets)
  if(CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()
  foreach(component IN LISTS _cuda_pathfinder_targets)
    # Other spellings are targets too, not aliases, which try_compile does not see.
    foreach(name IN ITEMS ${component} LISTS _cuda_pathfinder_${component}_aliases)
      _cuda_pathfinder_target(CudaPathfinder::${name} ${component})
    endforeach()
    if(_cuda_pathfinder_${component}_headers_too)
      _cuda_pathfinder_headers(CudaPathfinder::${component}_headers ${component})
    endif()
  endforeach()
endfunction()

# Gives the targets of earlier calls the order of directories, and the pinning, of a later answer.
function(_cuda_pathfinder_refresh_targets)
  get_property(entries GLOBAL PROPERTY _cuda_pathfinder_made)
  while(entries)
    list(POP_FRONT entries target component)
    set(answer _cuda_pathfinder_${component})
    if(DEFINED ${answer}_type)
      get_property(includes TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
      list(PREPEND includes ${${answer}_includes})
      list(REMOVE_DUPLICATES includes)
      set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${includes}")
      get_property(type TARGET ${target} PROPERTY TYPE)
      if(NOT type STREQUAL "INTERFACE_LIBRARY")
        set_property(TARGET ${target} PROPERTY INTERFACE_LINK_OPTIONS "${${answer}_link_options}")
      endif()
    endif()
  endwhile()
endfunction()

# Makes `target` an interface library of a component's headers.
function(_cuda_pathfinder_headers target component)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_made ${target} ${component})
  set_target_properties(
    ${target}
    PROPERTIES
      _CUDA_PATHFINDER ON
      INTERFACE_INCLUDE_DIRECTORIES "${_cuda_pathfinder_${component}_includes}"
      INTERFACE_COMPILE_DEFINITIONS "${_cuda_pathfinder_${component}_define}"
  )
endfunction()

# Makes `target` stand for a component.
function(_cuda_pathfinder_target target component)
  set(answer _cuda_pathfinder_${component})
  if(TARGET ${target})
    return()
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
  set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_made ${target} ${component})
  set_target_properties(
    ${target}
    PROPERTIES
      _CUDA_PATHFINDER ON
      IMPORTED_LOCATION "${${answer}_location}"
      IMPORTED_SONAME "${${answer}_soname}"
      INTERFACE_INCLUDE_DIRECTORIES "${${answer}_includes}"
      INTERFACE_COMPILE_DEFINITIONS "${${answer}_define}"
      INTERFACE_LINK_LIBRARIES "${${answer}_links}"
      INTERFACE_LINK_OPTIONS "${${answer}_link_options}"
  )
endfunction()
