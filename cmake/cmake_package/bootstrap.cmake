# Gets a helper for the build machine, and sets `out_helper` to its path. It is built once for each version of the
# sources, and then taken from the user's cache.
#
# The finished program is moved into place in one step, under a lock, so a configure that is killed or runs beside
# another leaves nothing that the next one would trust.
function(_cuda_pathfinder_bootstrap out_helper)
  get_property(sources GLOBAL PROPERTY _cuda_pathfinder_sources)
  get_filename_component(sources "${sources}" ABSOLUTE)
  set(directory "${CMAKE_BINARY_DIR}/_cuda_pathfinder/helper")

  # The program is named after a hash of its sources.
  _cuda_pathfinder_hash_sources("${sources}" hash)
  set(suffix "")
  if(CMAKE_HOST_WIN32)
    set(suffix .exe)
  endif()
  set(helper "${directory}/cuda-pathfinder-${hash}${suffix}")
  set(${out_helper} "${helper}" PARENT_SCOPE)
  if(EXISTS "${helper}")
    return()
  endif()
  # A file system without locks is no error.
  file(LOCK "${directory}.lock" GUARD FUNCTION RESULT_VARIABLE lock_error)
  # Another configure may have built it while this one waited for the lock.
  if(EXISTS "${helper}")
    return()
  endif()

  # The compilers of a killed configure may still be writing to its directory. Otherwise the name stays the same, so
  # that a compiler cache recognises the commands.
  set(scratch build)
  if(EXISTS "${directory}")
    string(RANDOM LENGTH 8 scratch)
  endif()
  set(scratch "${directory}/${scratch}")
  file(REMOVE_RECURSE "${directory}")
  file(MAKE_DIRECTORY "${directory}")

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/helper_cache.cmake")
  _cuda_pathfinder_helper_cache_directory(${hash} cache)
  if(cache)
    _cuda_pathfinder_copy_helper_from_cache("${cache}" "${helper}")
  endif()
  if(EXISTS "${helper}")
    return()
  endif()
  _cuda_pathfinder_build_helper("${sources}" "${scratch}")
  file(RENAME "${scratch}/cuda-pathfinder${suffix}" "${helper}")
  file(REMOVE_RECURSE "${scratch}")
  if(cache)
    _cuda_pathfinder_copy_helper_to_cache("${helper}" "${cache}")
  endif()
endfunction()

function(_cuda_pathfinder_build_helper sources scratch)
  # The consumer's flags and toolchain are for its target, and must not reach the helper.
  set(environment "")
  foreach(
    name
    CXXFLAGS
    CPPFLAGS
    LDFLAGS
    MAKEFLAGS
    CMAKE_TOOLCHAIN_FILE
    CMAKE_BUILD_TYPE
    CMAKE_GENERATOR_PLATFORM
  )
    list(APPEND environment --unset=${name})
  endforeach()
  set(compiler "$ENV{CXX}")
  set(prefixes "${CMAKE_PREFIX_PATH}")
  if(CMAKE_CROSSCOMPILING)
    set(compiler "$ENV{CXX_FOR_BUILD}")
    set(prefixes "")
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(compiler "${CMAKE_CXX_COMPILER}${CMAKE_CXX_COMPILER_ARG1}")
  endif()
  if(CudaPathfinder_HOST_COMPILER)
    set(compiler "${CudaPathfinder_HOST_COMPILER}")
  endif()
  set(generator "")
  if(CMAKE_GENERATOR)
    set(generator -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  endif()

  # A project in C may have a launcher only for that language.
  set(launcher "")
  foreach(
    value
    IN
    ITEMS "${CMAKE_C_COMPILER_LAUNCHER}" "$ENV{CMAKE_CXX_COMPILER_LAUNCHER}" "${CMAKE_CXX_COMPILER_LAUNCHER}"
  )
    if(NOT value STREQUAL "")
      set(launcher "${value}")
    endif()
  endforeach()

  message(STATUS "CudaPathfinder: building its helper for this machine, which takes about half a minute")
  execute_process(
    COMMAND
      "${CMAKE_COMMAND}" -E env ${environment} "CXX=${compiler}" "${CMAKE_COMMAND}" -S "${sources}" -B "${scratch}"
      ${generator} -DCudaPathfinder_USER_COMMANDS=OFF "-DCMAKE_PREFIX_PATH=${prefixes}"
      "-DBoost_ROOT=${Boost_ROOT};${BOOST_ROOT};${Boost_INCLUDE_DIR}" "-DCMAKE_CXX_COMPILER_LAUNCHER=${launcher}"
    RESULT_VARIABLE failed
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
  )
  if(NOT failed)
    execute_process(
      COMMAND
        "${CMAKE_COMMAND}" -E env ${environment} "${CMAKE_COMMAND}" --build "${scratch}" --parallel 4 --config Release
      RESULT_VARIABLE failed
      OUTPUT_VARIABLE log
      ERROR_VARIABLE log
    )
  endif()
  if(failed)
    string(REPLACE "\n" "\n  " log "${log}")
    message(
      FATAL_ERROR
      "CudaPathfinder could not build its helper. It needs a C++17 compiler for this machine "
      "(CudaPathfinder_HOST_COMPILER) and Boost's headers; or set CudaPathfinder_HELPER to a built one.\n  ${log}"
    )
  endif()
endfunction()

function(_cuda_pathfinder_hash_sources sources out_hash)
  # The brackets keep the directory's name from being read as a glob.
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${sources}")
  file(GLOB_RECURSE files "${pattern}/*")
  # Only the part below the directory goes into the list, since the directory's own name may have a bracket.
  string(REPLACE "${sources}/" "" names "${files}")
  set(sums "")
  foreach(name IN LISTS names ITEMS ../cmake/version.cmake)
    file(MD5 "${sources}/${name}" sum)
    string(APPEND sums "${sum}")
  endforeach()
  string(MD5 hash "${sums}")
  string(SUBSTRING "${hash}" 0 12 hash)
  set(${out_hash} "${hash}" PARENT_SCOPE)
endfunction()
