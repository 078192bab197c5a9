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

# Runs the helper with the caller's inputs and further arguments. Sets `answer` to a script of assignments.
#
# Each input is one quoted argument, so that nothing in a path is taken for a list; empty means unset.
function(_cuda_pathfinder_search)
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

  string(TOUPPER "_${CMAKE_BUILD_TYPE}" config)
  set(link_flags "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS${config}} ${CMAKE_CXX_FLAGS${config}}")
  set(compile_flags "${link_flags} ${CMAKE_CUDA_FLAGS}")
  foreach(kind IN ITEMS EXE SHARED MODULE)
    string(APPEND link_flags " ${CMAKE_${kind}_LINKER_FLAGS} ${CMAKE_${kind}_LINKER_FLAGS${config}}")
  endforeach()
  get_directory_property(link_options LINK_OPTIONS)
  get_directory_property(includes INCLUDE_DIRECTORIES)
  get_property(choice GLOBAL PROPERTY _cuda_pathfinder_choice_file)
  get_property(policy GLOBAL PROPERTY _cuda_pathfinder_cmp0099)

  execute_process(
    COMMAND
      "${helper}" find --format=cmake "--base-dir=${CMAKE_CURRENT_SOURCE_DIR}"
      "--work-dir=${CMAKE_BINARY_DIR}/_cuda_pathfinder" "--choice=${choice}" "--target=${platform}"
      "--cross=${CMAKE_CROSSCOMPILING}" "--sysroot=${sysroot}" "--find-root=${CMAKE_FIND_ROOT_PATH}"
      "--only-roots=${only_roots}" "--require-cuda=${CudaPathfinder_REQUIRE_CUDA}" "--sources=${CudaPathfinder_SOURCES}"
      "--rpath=${CudaPathfinder_RPATH}" "--allow-mismatch=${CudaPathfinder_ALLOW_MISMATCH}" "--root=${roots}"
      "--toolkit-root=${CUDAToolkit_ROOT}" "--cuda-compiler=${nvcc}" "--python=${python}"
      "--prefix-path=${CMAKE_PREFIX_PATH}" "--last-venv=$CACHE{_CudaPathfinder_VENV}"
      "--last-conda=$CACHE{_CudaPathfinder_CONDA}" "--link-policy=${policy}" "--link-flags=${link_flags}" "--link-options=${link_options}"
      "--compiler=${CMAKE_C_COMPILER}" "--compiler=${CMAKE_CXX_COMPILER}" "--earlier-includes=${includes}"
      "--compile-flags=${compile_flags}" "--earlier-includes=${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}"
      "--implicit-includes=${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES};${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES}" ${ARGN}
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

# Takes in an answer that the caller has evaluated: remembers it, warns, and makes the CudaPathfinder:: targets
# unless given NO_TARGETS.
function(_cuda_pathfinder_accept)
  set(_CudaPathfinder_VENV "${_cuda_pathfinder_venv}" CACHE INTERNAL "The venv of the last configure")
  set(_CudaPathfinder_CONDA "${_cuda_pathfinder_conda}" CACHE INTERNAL "The conda environment of the last configure")
  foreach(name IN ITEMS choice_file dlls wheel_directories run_path)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_${name} "${_cuda_pathfinder_${name}}")
  endforeach()

  get_property(said GLOBAL PROPERTY _cuda_pathfinder_warnings)
  if(NOT _cuda_pathfinder_warnings STREQUAL "" AND NOT _cuda_pathfinder_warnings STREQUAL "${said}")
    set_property(GLOBAL PROPERTY _cuda_pathfinder_warnings "${_cuda_pathfinder_warnings}")
    message(WARNING "CudaPathfinder:\n  ${_cuda_pathfinder_warnings}")
  endif()

  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_cuda_pathfinder_depends})
    endif()
  if(role STREQUAL "PROJECT" AND NOT ARGN STREQUAL "NO_TARGETS")
    _cuda_pathfinder_targets()
    _cuda_pathfinder_loader()
  endif()
endfunction()
