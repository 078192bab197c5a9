# cmake [-DALL=ON] -P tests/packages/fetch.cmake
#
# Fetches the sets of sets.cmake that the cache lacks. A set that cannot be had is named, and its tests are skipped.
cmake_minimum_required(VERSION 3.24)
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/machine_toolkit.cmake")
find_program(python NAMES python3 python REQUIRED)
find_program(conda NAMES micromamba mamba conda)
file(LOCK "${package_cache}" DIRECTORY)

function(package_set name kind)
  set(directory "${package_cache}/${name}")
  set(stamp "${directory}.pins")
  if(EXISTS "${stamp}" AND EXISTS "${directory}")
    file(READ "${stamp}" pins)
    if(pins STREQUAL "${ARGN}")
      return()
    endif()
  endif()
  message(STATUS "Fetching ${name}")
  file(REMOVE_RECURSE "${directory}" "${stamp}")
  set(
    pip
    "${package_cache}/pip/bin/python"
    -m
    pip
    --quiet
    --disable-pip-version-check
  )
  if(NOT EXISTS "${package_cache}/pip/bin/pip")
    execute_process(COMMAND "${python}" -m venv "${package_cache}/pip")
  endif()
  set(specifications ${ARGN})
  if(kind MATCHES "^conda" AND NOT conda)
    # As in the product, py-rattler stands in for a conda client.
    execute_process(COMMAND ${pip} install py-rattler==0.30.0)
    set(
      command
      "${package_cache}/pip/bin/python"
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/create_with_rattler.py"
      "--cache=${package_cache}/rattler-cache"
    )
    if(kind STREQUAL "conda_windows")
      list(APPEND command "--prefix=${directory}" --subdir=win-64)
    elseif(kind STREQUAL "conda_files")
      list(APPEND command "--prefix=${directory}/prefix" --no-deps "--keep-files=${directory}/packages")
    else()
      list(APPEND command "--prefix=${directory}")
    endif()
  elseif(kind MATCHES "^conda")
    set(
      command
      "${conda}"
      create
      --quiet
      --yes
      --override-channels
      -c
      conda-forge
      -p
      "${directory}"
    )
    if(kind STREQUAL "conda_windows")
      list(PREPEND command "${CMAKE_COMMAND}" -E env CONDA_SUBDIR=win-64)
    elseif(kind STREQUAL "conda_files")
      list(PREPEND command "${CMAKE_COMMAND}" -E env "CONDA_PKGS_DIRS=${directory}/packages")
      list(POP_BACK command)
      list(APPEND command "${directory}/prefix" --no-deps)
    endif()
  elseif(kind STREQUAL "debian")
    list(POP_FRONT specifications release packages)
    find_program(sudo sudo)
    set(
      command
      debootstrap
      --variant=minbase
      "--include=${packages}"
      ${release}
      "${directory}"
    )
    if(sudo)
      list(PREPEND command "${sudo}" -n)
    endif()
  elseif(kind STREQUAL "non_free")
    set(command bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unpack_non_free.sh" "${directory}")
  elseif(kind STREQUAL "toolkit")
    list(POP_FRONT specifications conda_set)
    set(stub "${package_cache}/${conda_set}/targets/x86_64-linux/lib/stubs/libcuda.so")
    set(command bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_toolkit.sh" "${directory}" "${stub}")
    list(
      APPEND command
      ${pip}
      install
      --no-deps
      --no-compile
      "--find-links=${package_cache}/wheelhouse"
    )
  elseif(kind STREQUAL "wheelhouse")
    set(
      command
      ${pip}
      download
      --no-deps
      -d
      "${directory}"
    )
  elseif(kind STREQUAL "venv")
    execute_process(
      COMMAND "${python}" -m venv --without-pip "${directory}"
    )
    # An older pip, such as Ubuntu 22.04's, has no --python.
    execute_process(COMMAND ${pip} install "pip>=22.3")
    set(
      command
      ${pip}
      --python
      "${directory}/bin/python"
      install
      --no-compile
    )
  else()
    list(POP_FRONT specifications tags)
    string(REPLACE "," ";--platform=" tags "--platform=${tags}")
    set(
      command
      ${pip}
      install
      --no-deps
      --no-compile
      --only-binary=:all:
      ${tags}
      --target
      "${directory}"
    )
  endif()
  execute_process(COMMAND ${command} ${specifications} RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT failed)
    file(WRITE "${stamp}" "${ARGN}")
  else()
    message(STATUS "  not fetched: ${failed}\n${log}")
  endif()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/sets.cmake")
