# Sets `out_compiler` to the CUDA compiler that the user or the project has chosen, if any.
function(_cuda_pathfinder_users_compiler out_compiler)
  get_property(offered GLOBAL PROPERTY _cuda_pathfinder_offered_compiler)
  if(NOT "$ENV{CUDACXX}" STREQUAL "${offered}")
    set_property(GLOBAL PROPERTY _cuda_pathfinder_users_cudacxx "$ENV{CUDACXX}")
  endif()
  get_property(compiler GLOBAL PROPERTY _cuda_pathfinder_users_cudacxx)

  if(CMAKE_CUDA_COMPILER)
    # CMake stores a compiler that it has found by itself with this type and text.
    get_property(type CACHE CMAKE_CUDA_COMPILER PROPERTY TYPE)
    get_property(description CACHE CMAKE_CUDA_COMPILER PROPERTY HELPSTRING)
    set(was_found FALSE)
    if(
      "${type} ${description}" STREQUAL "FILEPATH CUDA compiler"
      AND CMAKE_CUDA_COMPILER STREQUAL "$CACHE{CMAKE_CUDA_COMPILER}"
    )
      set(was_found TRUE)
    endif()
    set(ours "${_CudaPathfinder_START_COMPILER}" "${_CudaPathfinder_SEARCH_COMPILER}")
    if(NOT was_found AND (NOT CMAKE_CUDA_COMPILER IN_LIST ours OR description MATCHES "command line"))
      set(compiler "${CMAKE_CUDA_COMPILER}")
    elseif(_CudaPathfinder_USERS_COMPILER)
      set(compiler "${_CudaPathfinder_USERS_COMPILER}")
    endif()
  endif()
  if(NOT "${compiler}" STREQUAL "${_CudaPathfinder_USERS_COMPILER}" OR NOT DEFINED _CudaPathfinder_USERS_COMPILER)
    set(_CudaPathfinder_USERS_COMPILER "${compiler}" CACHE INTERNAL "The CUDA compiler that the user chose")
  endif()
  set(${out_compiler} "${compiler}" PARENT_SCOPE)
endfunction()
