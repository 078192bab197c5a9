# Keeps built helpers in the user's cache, so that other build directories need not compile the same sources.
#
# Each is named after the SHA-256 of its content, in a directory for its sources and platform. A build directory runs
# a copy, so the cache can be removed at any time. A cache that cannot be written is no error.

# Sets `out_directory` to the directory for the sources with this hash, or to nothing if the user has no cache. It lies
# below the one that helper/find/cache_directory.cpp chooses.
function(_cuda_pathfinder_helper_cache_directory hash out_directory)
  if(NOT "$ENV{CUDA_PATHFINDER_CACHE_DIR}" STREQUAL "")
    set(cache "$ENV{CUDA_PATHFINDER_CACHE_DIR}")
  elseif(CMAKE_HOST_WIN32 AND NOT "$ENV{LOCALAPPDATA}" STREQUAL "")
    set(cache "$ENV{LOCALAPPDATA}/cuda-pathfinder")
  elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(cache "$ENV{XDG_CACHE_HOME}/cuda-pathfinder")
  elseif(NOT "$ENV{HOME}" STREQUAL "")
    set(cache "$ENV{HOME}/.cache/cuda-pathfinder")
  else()
    set(${out_directory} "" PARENT_SCOPE)
    return()
  endif()
  # This also expands a tilde. A relative path starts at the working directory, which is CMake's own here.
  get_filename_component(cache "${cache}" REALPATH BASE_DIR .)
  cmake_host_system_information(RESULT platform QUERY OS_NAME OS_PLATFORM)
  list(JOIN platform - platform)
  set(${out_directory} "${cache}/helpers/${hash}-${platform}" PARENT_SCOPE)
endfunction()

# Makes the file `helper` a copy of one in `directory`, if that has one which is whole and starts on this machine.
# Machines that share a cache may differ in their C libraries.
function(_cuda_pathfinder_copy_helper_from_cache directory helper)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${directory}")
  file(GLOB names RELATIVE "${directory}" "${pattern}/*")
  list(FILTER names INCLUDE REGEX "^[0-9a-f]+$")
  cmake_path(GET helper PARENT_PATH parent)
  cmake_path(GET helper FILENAME helper_name)
  set(copy "${parent}/untried-${helper_name}")
  foreach(name IN LISTS names)
    file(COPY_FILE "${directory}/${name}" "${copy}" RESULT failed)
    if(failed)
      continue()
    endif()
    file(SHA256 "${copy}" sum)
    set(answer "")
    if(sum STREQUAL name)
      file(
        CHMOD "${copy}"
        PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE
      )
      execute_process(COMMAND "${copy}" answer-cmake "${parent}" OUTPUT_VARIABLE answer ERROR_QUIET TIMEOUT 60)
    endif()
    if(answer MATCHES "^# cuda-pathfinder protocol ")
      file(RENAME "${copy}" "${helper}")
      return()
    endif()
  endforeach()
  file(REMOVE "${copy}")
endfunction()

function(_cuda_pathfinder_copy_helper_to_cache helper directory)
  file(SHA256 "${helper}" sum)
  string(RANDOM LENGTH 8 suffix)
  set(copy "${directory}/${sum}.${suffix}")
  # file(MAKE_DIRECTORY) would stop the configure.
  execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}" OUTPUT_QUIET ERROR_QUIET)
  file(COPY_FILE "${helper}" "${copy}" RESULT failed)
  if(NOT failed)
    file(RENAME "${copy}" "${directory}/${sum}" RESULT failed)
  endif()
  file(REMOVE "${copy}")
endfunction()
