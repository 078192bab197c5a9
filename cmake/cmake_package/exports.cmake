# For a project that exports libraries which link our targets.

# cuda_pathfinder_config_code(<variable> TARGETS <target>...)
#
# Sets <variable> to the lines that the project's config file needs before it includes these targets. They are empty if
# the targets ask nothing of their users, as a shared library that links us privately does not. A user who lacks
# CudaPathfinder gets the toolkit that FindCUDAToolkit finds.
function(cuda_pathfinder_config_code variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" TARGETS)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_TARGETS)
    message(FATAL_ERROR "Write cuda_pathfinder_config_code(<variable> TARGETS <target>...).")
  endif()
  set(components "")
  set(linked_by_shared_libraries "")
  foreach(target IN LISTS arg_TARGETS)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "cuda_pathfinder_config_code: \"${target}\" is not a target.")
    endif()
    get_property(libraries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "CudaPathfinder::[A-Za-z0-9_]+" names "${libraries}")
    list(TRANSFORM names REPLACE "^CudaPathfinder::" "")
    list(APPEND components ${names})

    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
      list(APPEND linked_by_shared_libraries ${libraries})
    endif()
  endforeach()

  set(code "")
  if(components)
    list(REMOVE_DUPLICATES components)
    _cuda_pathfinder_config_code_for("${components}" "${linked_by_shared_libraries}" code)
  endif()
  set(${variable} "${code}" PARENT_SCOPE)
endfunction()

function(_cuda_pathfinder_config_code_for components linked_by_shared_libraries out_code)
  get_property(cuda GLOBAL PROPERTY _cuda_pathfinder_cuda)
  list(JOIN components " " arguments)
  if(loader IN_LIST components AND TARGET _cuda_pathfinder_loader)
    get_property(majors TARGET _cuda_pathfinder_loader PROPERTY _CUDA_PATHFINDER_LOADER_MAJORS)
    if(majors)
      string(JOIN " " arguments "${arguments}" LOADER_CUDA_MAJORS ${majors})
    endif()
  endif()

  # If the package has a fallback, the answer sets the template's stand_ins, needed_cuda and version_pattern.
  set(stand_ins "")
  set(CALL_CUDA "${cuda}")
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/components_behind.cmake")
  set(any_type "[A-Z]+")
  _cuda_pathfinder_components_behind("${linked_by_shared_libraries}" "${any_type}" CALL_LINKED_BY_SHARED_LIBRARIES)
  get_property(CALL_IS_PINNED GLOBAL PROPERTY _cuda_pathfinder_pins_installed)
  _cuda_pathfinder_search(FROM fallback PACKAGE _cuda_pathfinder_export COMPONENT "${components}")
  if(stand_ins)
    string(STRIP "${stand_ins}" stand_ins)
    string(REPLACE "\n" "\n    " stand_ins "${stand_ins}")
    file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config_code.cmake.in" template)
    string(CONFIGURE "${template}" code @ONLY)
  else()
    string(
      CONCAT code
      "include(CMakeFindDependencyMacro)\n"
      "# This selects nothing, and only defines the next command.\n"
      "find_dependency(CudaPathfinder OPTIONAL_COMPONENTS loader)\n"
      "cuda_pathfinder_find_dependency(CUDA \"${cuda}\" COMPONENTS ${arguments})\n"
    )
  endif()
  set(${out_code} "${code}" PARENT_SCOPE)
endfunction()

# cuda_pathfinder_find_dependency(CUDA <release> COMPONENTS <c>... [LOADER_CUDA_MAJORS <major>...])
#
# For a config file: finds the components in the release that the package was compiled with. If they are not found,
# neither is the package, and the config file ends. The user's variables are left as they are.
macro(cuda_pathfinder_find_dependency)
  _cuda_pathfinder_find_for_package(${ARGN})
  if(DEFINED ${CMAKE_FIND_PACKAGE_NAME}_FOUND AND NOT ${CMAKE_FIND_PACKAGE_NAME}_FOUND)
    return()
  endif()
endmacro()

function(_cuda_pathfinder_find_for_package)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" CUDA "COMPONENTS;LOADER_CUDA_MAJORS")
  set(package "${CMAKE_FIND_PACKAGE_NAME}")
  set(CudaPathfinder_REQUIRE_CUDA "${arg_CUDA}")
  if(NOT ${package}_FIND_QUIETLY AND arg_CUDA)
    _cuda_pathfinder_print_once(STATUS "CudaPathfinder: ${package} requires CUDA ${arg_CUDA}, so no other release can be chosen")
  endif()
  if(arg_LOADER_CUDA_MAJORS)
    set(CudaPathfinder_LOADER_CUDA_MAJORS ${arg_LOADER_CUDA_MAJORS})
  endif()
  set(CudaPathfinder_FIND_QUIETLY "${${package}_FIND_QUIETLY}")
  set(CudaPathfinder_FIND_COMPONENTS ${arg_COMPONENTS})
  foreach(component IN LISTS arg_COMPONENTS)
    set(CudaPathfinder_FIND_REQUIRED_${component} TRUE)
  endforeach()
  _cuda_pathfinder_search(FROM package PACKAGE CudaPathfinder)
  if(CudaPathfinder_FOUND)
    unset(${package}_FOUND PARENT_SCOPE)
  else()
    set(${package}_FOUND FALSE PARENT_SCOPE)
    set(
      ${package}_NOT_FOUND_MESSAGE
      "  ${package} was compiled with CUDA ${arg_CUDA}. That takes the place of CudaPathfinder_REQUIRE_CUDA here.\n${CudaPathfinder_NOT_FOUND_MESSAGE}"
      PARENT_SCOPE
    )
  endif()
endfunction()
