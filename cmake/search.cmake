# The helper to run: the user's, the installed one, or one built now.
function(_cuda_pathfinder_helper result)
  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_helper)
  if(CudaPathfinder_HELPER)
    set(helper "${CudaPathfinder_HELPER}")
  elseif(NOT helper)
    _cuda_pathfinder_bootstrap(helper)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_helper "${helper}")
  endif()
  set(${result} "${helper}" PARENT_SCOPE)
endfunction()

# Sets `flags` to a directory's compiler and linker flags, those of every configuration together.
function(_cuda_pathfinder_flags directory)
  string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configs)
  string(REGEX REPLACE "([^;]+)" "FLAGS_\\1" configs "${configs}")
  set(flags "")
  foreach(
    tool
    C
    CXX
    CUDA
    EXE_LINKER
    SHARED_LINKER
    MODULE_LINKER
  )
    foreach(name IN ITEMS FLAGS ${configs})
      get_directory_property(value DIRECTORY "${directory}" DEFINITION CMAKE_${tool}_${name})
      string(APPEND flags " ${value}")
    endforeach()
  endforeach()
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# Runs the helper with the caller's inputs and further arguments. Sets `answer` to a script of assignments.
#
# Each input is one quoted argument, so that nothing in a path is taken for a list; empty means unset.
function(_cuda_pathfinder_search)
  # So that a project with optional CUDA support still configures on macOS, where the helper cannot be built.
  if(CMAKE_SYSTEM_NAME AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Linux|Windows)$")
    set(
      answer
      "set(_cuda_pathfinder_error [[It finds CUDA for Linux and Windows, not for ${CMAKE_SYSTEM_NAME}.]])"
      PARENT_SCOPE
    )
    return()
  endif()
  _cuda_pathfinder_helper(helper)

  get_cmake_property(names VARIABLES)
  string(REGEX MATCHALL "CudaPathfinder_[^;]+_ROOT" names "${names}")
  list(REMOVE_DUPLICATES names)
  set(roots "")
  foreach(name IN LISTS names)
    string(REGEX REPLACE "^CudaPathfinder_(.+)_ROOT$" "\\1" component "${name}")
    if(${name})
      string(APPEND roots "${component}=${${name}};")
    endif()
  endforeach()

  set(python "${Python_EXECUTABLE}")
  if(NOT python)
    set(python "${Python3_EXECUTABLE}")
  endif()
  set(nvcc "")
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(nvcc "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
  endif()
  set(platform "")
  if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_COMPILER_ARCHITECTURE_ID OR CMAKE_C_COMPILER_ARCHITECTURE_ID)
    set(processors ${CMAKE_CXX_COMPILER_ARCHITECTURE_ID} ${CMAKE_C_COMPILER_ARCHITECTURE_ID} ${CMAKE_SYSTEM_PROCESSOR})
    # A toolchain file need not name the processor; its compiler's directories do.
    string(REGEX MATCH "^[^-]+" processor "${CMAKE_LIBRARY_ARCHITECTURE}")
    list(APPEND processors ${processor} x86_64)
    list(GET processors 0 processor)
    set(platform "${CMAKE_SYSTEM_NAME}-${processor}")
  endif()
  string(COMPARE EQUAL "${CMAKE_FIND_ROOT_PATH_MODE_LIBRARY}" ONLY only_roots)
  set(sysroot "")
  if(CMAKE_CROSSCOMPILING)
    set(sysroot "${CMAKE_SYSROOT}")
  endif()

  _cuda_pathfinder_flags("${CMAKE_CURRENT_BINARY_DIR}")
  get_property(choice GLOBAL PROPERTY _cuda_pathfinder_choice_file)

  execute_process(
    COMMAND
      "${helper}" find --format=cmake "--base-dir=${CMAKE_SOURCE_DIR}" "--work-dir=${CMAKE_BINARY_DIR}/_cuda_pathfinder"
      "--choice=${choice}" "--target=${platform}" "--cross=${CMAKE_CROSSCOMPILING}" "--sysroot=${sysroot}"
      "--find-root=${CMAKE_FIND_ROOT_PATH}" "--only-roots=${only_roots}" "--require-cuda=${CudaPathfinder_REQUIRE_CUDA}"
      "--sources=${CudaPathfinder_SOURCES}" "--rpath=${CudaPathfinder_RPATH}"
      "--allow-mismatch=${CudaPathfinder_ALLOW_MISMATCH}" "--root=${roots}" "--toolkit-root=${CUDAToolkit_ROOT}"
      "--cuda-compiler=${nvcc}" "--python=${python}" "--prefix-path=${CMAKE_PREFIX_PATH}"
      "--last-venv=$CACHE{_CudaPathfinder_VENV}" "--last-conda=$CACHE{_CudaPathfinder_CONDA}" "--flags=${flags}"
      "--compiler=${CMAKE_C_COMPILER}" "--compiler=${CMAKE_CXX_COMPILER}"
      "--implicit-includes=${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES};${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES}"
      "--earlier-includes=${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}" ${ARGN}
    RESULT_VARIABLE status
    OUTPUT_VARIABLE answer
    ERROR_VARIABLE errors
    ERROR_STRIP_TRAILING_WHITESPACE
    TIMEOUT 120
  )
  if(NOT status MATCHES "^[01]$" OR NOT answer MATCHES "^set\\(CudaPathfinder_")
    if(NOT status EQUAL 2)
      set(errors "${helper} gave no answer (${status}). ${errors}")
    endif()
    string(REPLACE "\n" "\n  " errors "${errors}")
    message(FATAL_ERROR "  ${errors}")
  endif()
  if(NOT errors STREQUAL "")
    message(NOTICE "${errors}")
  endif()
  set(answer "${answer}" PARENT_SCOPE)
endfunction()

# Turns the version that find_package(<package>) was given into CudaPathfinder_REQUIRE_CUDA, unless that is set.
function(_cuda_pathfinder_require_version package)
  if(CudaPathfinder_REQUIRE_CUDA OR NOT ${package}_FIND_VERSION)
    return()
  endif()
  string(REGEX MATCH "^[0-9]+(\\.[0-9]+)?" range "${${package}_FIND_VERSION}")
  if(${package}_FIND_VERSION_RANGE)
    set(range "${${package}_FIND_VERSION_RANGE}")
  elseif(NOT ${package}_FIND_VERSION_EXACT)
    string(APPEND range "...")
  endif()
  set(CudaPathfinder_REQUIRE_CUDA "${range}" PARENT_SCOPE)
endfunction()
