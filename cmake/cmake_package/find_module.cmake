# What FindCUPTI.cmake and the other find-modules share.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/../engine.cmake")
include(FindPackageHandleStandardArgs)

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Finds one component, and reports it under the names that users of find_package(<package>) expect.
function(_cuda_pathfinder_find_module package component)
  set(root_variable "")
  string(TOUPPER "${package}_ROOT" upper_case_root)
  foreach(name IN ITEMS ${package}_ROOT ${upper_case_root})
    if(
      CudaPathfinder_${component}_ROOT
      OR (DEFINED CMAKE_FIND_USE_PACKAGE_ROOT_PATH AND NOT CMAKE_FIND_USE_PACKAGE_ROOT_PATH)
    )
      break()
    endif()
    set(root_variable ${name})
    set(CudaPathfinder_${component}_ROOT "${${name}}")
    if(NOT CudaPathfinder_${component}_ROOT)
      file(TO_CMAKE_PATH "$ENV{${name}}" CudaPathfinder_${component}_ROOT)
    endif()
  endforeach()
  _cuda_pathfinder_search(FROM find-module PACKAGE ${package} COMPONENT ${component} ROOT_VARIABLE "${root_variable}")

  set(reason "")
  if(NOT ${package}_FOUND)
    # find_package_handle_standard_args would take a semicolon for the end of the reason.
    string(REPLACE ";" "," reason "${${package}_NOT_FOUND_MESSAGE}")
    string(STRIP "${reason}" reason)
  endif()
  foreach(
    suffix
    IN
    ITEMS VERSION FOUND_VIA LIBRARY INCLUDE_DIR INCLUDE_DIRS
  )
    set(${package}_${suffix} "${CudaPathfinder_${component}_${suffix}}")
    set(${package}_${suffix} "${${package}_${suffix}}" PARENT_SCOPE)
  endforeach()
  find_package_handle_standard_args(
    ${package}
    REQUIRED_VARS ${package}_INCLUDE_DIR ${package}_LIBRARY
    VERSION_VAR ${package}_VERSION
    HANDLE_VERSION_RANGE
    REASON_FAILURE_MESSAGE "${reason}"
  )
  set(${package}_FOUND ${${package}_FOUND} PARENT_SCOPE)
  if(${package}_FOUND)
    # This is the target and not the file, so that a project that links the variable is pinned too.
    set(${package}_LIBRARIES CudaPathfinder::${component} PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
