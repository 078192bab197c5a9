# Part of the install script of a project that calls cuda_pathfinder_deploy(... BUNDLE).
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/run_path_of_file.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# In each file installed so far whose run path has `placeholder`, replaces that by the way from the file to the bundle in
# `destination`. The bundle comes first, so that no other directory of the run path can supply one of its libraries.
function(_cuda_pathfinder_point_to_bundle placeholder destination)
  # CMake leaves the prefix empty if it is the root directory.
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  if(CMAKE_INSTALL_PREFIX STREQUAL "")
    set(prefix /)
  endif()
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${prefix}" NORMALIZE OUTPUT_VARIABLE bundle)

  foreach(installed IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
    set(file "$ENV{DESTDIR}${installed}")
    if(IS_SYMLINK "${file}" OR NOT EXISTS "${file}")
      continue()
    endif()
    _cuda_pathfinder_read_run_path("${file}" directories)
    if(NOT placeholder IN_LIST directories)
      continue()
    endif()

    cmake_path(ABSOLUTE_PATH installed NORMALIZE)
    cmake_path(GET installed PARENT_PATH origin)
    cmake_path(RELATIVE_PATH bundle BASE_DIRECTORY "${origin}" OUTPUT_VARIABLE relative)
    list(REMOVE_ITEM directories "${placeholder}" "")
    list(PREPEND directories "$ORIGIN/${relative}")
    list(REMOVE_DUPLICATES directories)
    list(JOIN directories ":" run_path)
    file(
      RPATH_SET
      FILE
      "${file}"
      NEW_RPATH
      "${run_path}"
    )
    message(STATUS "Replaced the placeholder in the run path of \"${file}\": it is now \"${run_path}\"")
  endforeach()
endfunction()

cmake_policy(POP)
