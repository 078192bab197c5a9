# Part of the install script of a project that calls cuda_pathfinder_deploy(... BUNDLE).
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/run_path_of_file.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Sets `bundle` to the absolute path of `destination`, and `programs` to the files installed so far whose run path has
# something that starts with `placeholder`. Both lack DESTDIR.
function(_cuda_pathfinder_locate_bundle placeholder destination)
  # CMake leaves the prefix empty if it is the root directory.
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  if(CMAKE_INSTALL_PREFIX STREQUAL "")
    set(prefix /)
  endif()
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${prefix}" NORMALIZE)
  set(programs "")
  foreach(installed IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
    if(EXISTS "$ENV{DESTDIR}${installed}" AND NOT IS_SYMLINK "$ENV{DESTDIR}${installed}")
      _cuda_pathfinder_read_run_path("$ENV{DESTDIR}${installed}" directories)
      string(FIND "${directories}" "${placeholder}" position)
      if(NOT position EQUAL -1)
        cmake_path(ABSOLUTE_PATH installed NORMALIZE)
        list(APPEND programs "${installed}")
      endif()
    endif()
  endforeach()
  set(bundle "${destination}" PARENT_SCOPE)
  set(programs "${programs}" PARENT_SCOPE)
endfunction()

# Runs before the libraries are installed. helper/pin/bundle.hpp says what for.
function(
  _cuda_pathfinder_prepare_bundle
  placeholder
  destination
  helper
  user
  users_file
  libraries
)
  _cuda_pathfinder_install_in_bundle("" "${placeholder}" "${destination}" "${helper}" "${user}" "${users_file}" "${libraries}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# Has the helper install the `licences` or the `headers` from `sources`. With no `kind`, it only prepares for libraries.
function(
  _cuda_pathfinder_install_in_bundle
  kind
  placeholder
  destination
  helper
  user
  users_file
  sources
)
  set(command prepare-bundle)
  if(kind)
    set(command install-in-bundle ${kind})
  endif()
  _cuda_pathfinder_locate_bundle("${placeholder}" "${destination}")
  list(POP_BACK programs program)
  if(program)
    cmake_path(RELATIVE_PATH program BASE_DIRECTORY "${bundle}")
  endif()
  file(READ "${users_file}" users)
  execute_process(
    COMMAND "${helper}" ${command} "$ENV{DESTDIR}${bundle}" "${user}" "${program}" "${users}" ${sources}
    RESULT_VARIABLE failed
    OUTPUT_VARIABLE installed
    ERROR_VARIABLE errors
    ENCODING UTF8
  )
  if(failed)
    # CMake has installed these already. Without their bundles, they would load the system's libraries.
    _cuda_pathfinder_locate_bundle("$ORIGIN/placeholder-for-cuda-pathfinder-bundle-" "${destination}")
    foreach(program IN LISTS programs)
      file(REMOVE "$ENV{DESTDIR}${program}")
      string(APPEND errors "  ${program} was removed again, since it needs its bundle.\n")
    endforeach()
    message(FATAL_ERROR "  ${errors}")
  endif()
  if(NOT errors STREQUAL "")
    message(WARNING "CudaPathfinder: ${errors}")
  endif()
  string(REPLACE "\n" ";" installed "${installed}.cuda-pathfinder-bundle")
  list(TRANSFORM installed PREPEND "${bundle}/")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${installed})
  list(REMOVE_DUPLICATES CMAKE_INSTALL_MANIFEST_FILES)
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# In each file installed so far whose run path has `placeholder`, replaces that by the way from the file to the bundle in
# `destination`. The bundle comes first, so that no other directory of the run path can supply one of its libraries.
function(_cuda_pathfinder_point_to_bundle placeholder destination)
  _cuda_pathfinder_locate_bundle("${placeholder}" "${destination}")
  foreach(installed IN LISTS programs)
    set(file "$ENV{DESTDIR}${installed}")
    _cuda_pathfinder_read_run_path("${file}" directories)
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
