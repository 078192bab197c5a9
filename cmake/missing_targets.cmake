# Deals with each CUDA:: target that the project links and that does not exist. If fetching is on, the target is made.
# Otherwise this says which package has it.
#
# CMake itself reports the error when it generates, but names no fix. This is a warning, since only CMake knows whether
# the link counts: it may be behind a condition, or on an interface library that nothing uses.
function(_cuda_pathfinder_supply_missing_targets targets imported_targets)
  set(linked "")
  foreach(target IN LISTS targets)
    get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    if("${own};${passed_on}" MATCHES "::")
      _cuda_pathfinder_add_linked_names(linked "${own};${passed_on}")
    endif()
  endforeach()

  set(missing "")
  set(seen "")
  while(NOT linked STREQUAL "")
    list(POP_BACK linked name)
    if(name IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${name})
    if(TARGET ${name})
      get_property(passed_on TARGET ${name} PROPERTY INTERFACE_LINK_LIBRARIES)
      _cuda_pathfinder_add_linked_names(linked "${passed_on}")
    elseif(name MATCHES "^CUDA::" AND NOT name IN_LIST imported_targets)
      list(APPEND missing ${name})
    endif()
  endwhile()
  _cuda_pathfinder_fetch_is_on(fetch)
  if(fetch AND NOT missing STREQUAL "")
    set(_cuda_pathfinder_linked_FIND_QUIETLY TRUE)
    _cuda_pathfinder_search(FROM drop-in PACKAGE _cuda_pathfinder_linked COMPONENT "${missing}" IGNORE_ERRORS)
    foreach(name IN LISTS missing)
      if(TARGET ${name})
        list(REMOVE_ITEM missing ${name})
      endif()
    endforeach()
  endif()
  if(missing STREQUAL "")
    return()
  endif()

  _cuda_pathfinder_search(FROM missing-targets PACKAGE _cuda_pathfinder_missing COMPONENT "${missing}" IGNORE_ERRORS)
  if(_cuda_pathfinder_missing_NOT_FOUND_MESSAGE)
    list(SORT missing)
    list(JOIN missing ", " missing)
    message(
      WARNING
      "CudaPathfinder: the project links ${missing}, which the selected CUDA cannot supply.\n"
      "${_cuda_pathfinder_missing_NOT_FOUND_MESSAGE}"
    )
  endif()
endfunction()

# Adds the names of the form a::b in `items` to the list in `variable`, apart from those that are only linked if they exist.
function(_cuda_pathfinder_add_linked_names variable items)
  string(REGEX REPLACE "[^;]*TARGET_(NAME_IF_)?EXISTS:[^;]*" "" items "${items}")
  string(REGEX MATCHALL "[A-Za-z0-9_.+-]+::[A-Za-z0-9_.+-]+" names "${items}")
  list(APPEND ${variable} ${names})
  list(REMOVE_DUPLICATES ${variable})
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()
