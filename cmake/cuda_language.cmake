# Gives CMake's CUDA language the selected nvcc.
#
# It is offered through CUDACXX. So check_language still tests it, and a CMAKE_CUDA_COMPILER of the user or the project
# still wins.

# Has CMake take `compiler` when it enables the language. If that is empty, the user's or CMake's own choice holds.
function(_cuda_pathfinder_offer_compiler stage compiler)
  set(users "${_CudaPathfinder_USERS_COMPILER}")
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(_CudaPathfinder_CUDAARCHS "$ENV{CUDAARCHS}" CACHE INTERNAL "The last value of CUDAARCHS")
  endif()
  get_property(users_cudacxx GLOBAL PROPERTY _cuda_pathfinder_users_cudacxx)
  # We cannot replace a normal variable, such as a toolchain file's, or a compiler that comes with arguments.
  if(NOT "${CMAKE_CUDA_COMPILER}" STREQUAL "$CACHE{CMAKE_CUDA_COMPILER}" OR (users MATCHES "[ ;]-"))
    set(compiler "")
  endif()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_offered_compiler "${compiler}")
  set(wanted "${compiler}")
  set(ENV{CUDACXX} "${compiler}")
  if(compiler STREQUAL "")
    set(wanted "${users}")
    set(ENV{CUDACXX} "${users_cudacxx}")
  endif()

  # A build directory keeps its compiler until this stage has another answer than in the last configure.
  set(previous "${_CudaPathfinder_${stage}_COMPILER}")
  set(_CudaPathfinder_${stage}_COMPILER "${wanted}" CACHE INTERNAL "The CUDA compiler of the last configure")
  if(wanted STREQUAL previous AND (compiler STREQUAL "" OR users STREQUAL ""))
    return()
  endif()
  if(DEFINED CACHE{CMAKE_CUDA_COMPILER} AND NOT compiler STREQUAL "")
    set(CMAKE_CUDA_COMPILER "${compiler}" CACHE FILEPATH "CUDA compiler" FORCE)
  elseif(NOT users STREQUAL "${CMAKE_CUDA_COMPILER}" AND (users STREQUAL "" OR users STREQUAL users_cudacxx))
    unset(CMAKE_CUDA_COMPILER CACHE)
  endif()
  _cuda_pathfinder_forget_other_compiler()
endfunction()

# Makes CMake examine the compiler again if it has changed. Left to itself, CMake would delete the whole cache.
function(_cuda_pathfinder_forget_other_compiler)
  set(record "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeCUDACompiler.cmake")
  if(NOT EXISTS "${record}")
    return()
  endif()
  file(READ "${record}" text)
  string(FIND "${text}" "set(CMAKE_CUDA_COMPILER \"${CMAKE_CUDA_COMPILER}\")" position)
  if(position EQUAL -1)
    file(REMOVE "${record}")
    # CMake reads CUDAHOSTCXX and CUDAARCHS only when it examines a compiler, so the user may no longer have them set.
    if(text MATCHES "set\\(CMAKE_CUDA_HOST_COMPILER \"([^\"]+)\"\\)")
      if(NOT CMAKE_CUDA_HOST_COMPILER AND "$ENV{CUDAHOSTCXX}" STREQUAL "")
        set(ENV{CUDAHOSTCXX} "${CMAKE_MATCH_1}")
      endif()
    endif()
    # Any other value with this text is the old compiler's default, which the new one may not support.
    get_property(description CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
    if(
      "${description}" STREQUAL "CUDA architectures"
      AND "$CACHE{CMAKE_CUDA_ARCHITECTURES}" MATCHES "^[0-9]+$"
      AND NOT "$CACHE{CMAKE_CUDA_ARCHITECTURES}" STREQUAL "${_CudaPathfinder_CUDAARCHS}"
    )
      unset(CMAKE_CUDA_ARCHITECTURES CACHE)
    endif()
  endif()
endfunction()
