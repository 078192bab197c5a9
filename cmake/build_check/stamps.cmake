# Makes the stamp macros cheaper in a project with very many libraries.
#
# For each target, CMake walks all of its dependencies once for each kind of usage requirement that any of them has. So
# a macro on our targets adds a quarter to the time of generating 2,000 deeply linked libraries. Include directories
# are collected anyway. This replaces each macro by an empty directory stamps/<name>/<value>, and the launcher turns
# that into the macro again.
function(_cuda_pathfinder_pass_stamps_as_directories)
  get_property(targets GLOBAL PROPERTY _cuda_pathfinder_targets)
  foreach(target IN LISTS targets)
    # If the project had a target of this name first, we never defined ours. It may not even be visible from here.
    if(NOT TARGET ${target})
      continue()
    endif()
    get_property(definitions TARGET ${target} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
    if(definitions MATCHES "^(CUDA_PATHFINDER_[A-Z0-9_]+_STAMP)=(0x[0-9a-f]+)$")
      set(directory "${CMAKE_BINARY_DIR}/_cuda_pathfinder/stamps/${CMAKE_MATCH_1}/${CMAKE_MATCH_2}")
      file(MAKE_DIRECTORY "${directory}")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${directory}")
      set_property(TARGET ${target} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
    endif()
  endforeach()
endfunction()
