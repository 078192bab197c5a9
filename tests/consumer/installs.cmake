# Real installs for the cases: those of the package cache, and ones made from them.
include("${CMAKE_CURRENT_LIST_DIR}/../packages/machine_toolkit.cmake")

# Sets a variable of each name to that set's directory, or skips the test.
# `toolkit` is the machine's own CUDA 13.0, or the one that run.cmake has put in its place.
function(need)
  foreach(name IN LISTS ARGN)
    set(directory "${package_cache}/${name}")
    if(name STREQUAL "toolkit")
      if(NOT machine_has_toolkit)
        need(toolkit13_0)
        skip("unshare may not put the fetched CUDA 13.0 in /usr/local/cuda")
      endif()
      file(REAL_PATH /usr/local/cuda directory)
    elseif(NOT EXISTS "${directory}.pins")
      skip("the package set ${name} has not been fetched")
    endif()
    set(${name} "${directory}" PARENT_SCOPE)
  endforeach()
endfunction()

function(need_program)
  foreach(name IN LISTS ARGN)
    find_program(found_${name} ${name} NO_CACHE)
    if(NOT found_${name})
      skip("there is no ${name} on PATH")
    endif()
  endforeach()
endfunction()

function(site_of venv result)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${venv}")
  file(GLOB site "${pattern}/lib/python*/site-packages")
  set(${result} "${site}" PARENT_SCOPE)
endfunction()

function(activate prefix)
  deactivate()
  if(EXISTS "${prefix}/conda-meta")
    set(ENV{CONDA_PREFIX} "${prefix}")
  else()
    set(ENV{VIRTUAL_ENV} "${prefix}")
  endif()
  set(ENV{PATH} "${prefix}/bin:$ENV{PATH}")
endfunction()

function(deactivate)
  foreach(name IN ITEMS VIRTUAL_ENV CONDA_PREFIX)
    if(DEFINED ENV{${name}})
      string(REPLACE "$ENV{${name}}/bin:" "" path "$ENV{PATH}")
      set(ENV{PATH} "${path}")
      unset(ENV{${name}})
    endif()
  endforeach()
endfunction()

# Copies a tree as hard links. Files of the copy may be removed, and never written.
function(clone from to)
  cmake_path(GET to PARENT_PATH parent)
  file(MAKE_DIRECTORY "${parent}")
  run(cp -al "${from}" "${to}")
endfunction()

# Activates a new venv with these wheels, and sets `venv` and `site`. Its `pip` installs from the wheelhouses.
function(make_venv)
  need(tools wheelhouse wheelhouse13_2 wheelhouse13_5)
  set(venv "${work}/venv")
  run("${tools}/bin/python" -m venv --without-pip "${venv}")
  file(
    WRITE "${venv}/bin/pip"
    "#!/bin/sh\nPIP_NO_INDEX=1 PIP_FIND_LINKS='${wheelhouse} ${wheelhouse13_2} ${wheelhouse13_5}' PIP_COMPILE=0 "
    "exec '${tools}/bin/python' -m pip --python '${venv}/bin/python' \"$@\"\n"
  )
  file(CHMOD "${venv}/bin/pip" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  if(ARGN)
    run("${venv}/bin/pip" install ${ARGN})
  endif()
  activate("${venv}")
  site_of("${venv}" site)
  set(venv "${venv}" PARENT_SCOPE)
  set(site "${site}" PARENT_SCOPE)
endfunction()

# Activates a copy of a cached venv, as make_venv does.
function(clone_venv from)
  make_venv()
  site_of("${from}" packages)
  file(REMOVE_RECURSE "${site}")
  clone("${packages}" "${site}")
  set(venv "${venv}" PARENT_SCOPE)
  set(site "${site}" PARENT_SCOPE)
endfunction()

# Lays a conda environment's real files out as NVIDIA's runfile does, with CUPTI under extras.
function(make_runfile_toolkit conda root)
  clone("${conda}/targets" "${root}/targets")
  clone("${conda}/nvvm" "${root}/nvvm")
  file(CREATE_LINK targets/x86_64-linux/lib "${root}/lib64" SYMBOLIC)
  file(CREATE_LINK targets/x86_64-linux/include "${root}/include" SYMBOLIC)
  file(MAKE_DIRECTORY "${root}/extras/CUPTI/lib64" "${root}/extras/CUPTI/include")
  foreach(
    part
    IN
    ITEMS lib64/libcupti* lib64/libnvperf* include/cupti* include/nvperf* include/generated_*
  )
    file(GLOB files RELATIVE "${root}" "${root}/${part}")
    foreach(file IN LISTS files)
      file(RENAME "${root}/${file}" "${root}/extras/CUPTI/${file}")
    endforeach()
  endforeach()
endfunction()
