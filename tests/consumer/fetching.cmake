# What the cases about fetching share.
include("${CMAKE_CURRENT_LIST_DIR}/whole_toolkit.cmake")
set(fetch -DCudaPathfinder_FETCH=ON)
set(fetched "${work}/cache/cuda-pathfinder/fetched")
set(download_log "${work}/downloads.txt")
set(index_script "${CMAKE_CURRENT_LIST_DIR}/with_index.py")
# CUDA 12.9 and 13.0, and a newer NVVM and NVRTC that must not be taken with them.
set(
  index_sets
  wheelhouse
  wheelhouse_fetch
  wheelhouse_fetch12
  wheelhouse13_5
  channel12_9
)

# Makes the caller's later commands run on that machine, and with a local index of `index_sets` that has this fault.
macro(use_index machine_kind fault)
  use_machine(${machine_kind})
  add_index(${fault})
endmacro()

function(add_index fault)
  need(tools ${index_sets})
  list(TRANSFORM index_sets PREPEND "${package_cache}/" OUTPUT_VARIABLE directories)
  set(
    command_prefix
    "${tools}/bin/python"
    "${index_script}"
    ${fault}
    "${download_log}"
    ${directories}
    --
    ${command_prefix}
    PARENT_SCOPE
  )
endfunction()

# Activates a venv with these wheels, in which fetching uses `installer`: pip or uv. Sets `venv` and `site`.
function(use_installer installer)
  file(REMOVE_RECURSE "${work}/venv" "${work}/cache" "${build}" "${download_log}")
  set(command_prefix "")
  make_venv(${ARGN})
  file(REMOVE "${venv}/bin/pip")
  need(tools)
  if(installer STREQUAL "pip")
    site_of("${tools}" tools_site)
    file(CREATE_LINK "${tools_site}/pip" "${site}/pip" SYMBOLIC)
  else()
    file(CREATE_LINK "${tools}/bin/uv" "${venv}/bin/uv" SYMBOLIC)
  endif()
  set(venv "${venv}" PARENT_SCOPE)
  set(site "${site}" PARENT_SCOPE)
endfunction()

# The cache has these wheels and no others. Each is written as <project>-<version>, without `nvidia-`.
function(expect_cache_has)
  file(GLOB names RELATIVE "${fetched}/wheels" "${fetched}/wheels/*/*")
  list(TRANSFORM names REPLACE "^linux-x86_64/|nvidia-|-[0-9a-f]+$" "")
  set(expected ${ARGN})
  list(SORT names)
  list(SORT expected)
  if(NOT "${names}" STREQUAL "${expected}")
    fail("The cache has ${names}, and not ${expected}")
  endif()
endfunction()
