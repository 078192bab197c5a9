# Writes the helper's inputs to a file. They are variables of the user's scope, and the CALL_* variables of the function
# that calls this.
function(_cuda_pathfinder_write_request file)
  get_property(CALL_CMAKE_ROLE GLOBAL PROPERTY CMAKE_ROLE)
  get_property(CALL_SELECTION_FILE GLOBAL PROPERTY _cuda_pathfinder_selection_file)
  get_property(CALL_ADDED_DIRECTORIES GLOBAL PROPERTY _cuda_pathfinder_added_directories)
  get_property(CALL_STAGES GLOBAL PROPERTY _cuda_pathfinder_stages)
  get_property(CALL_FILES_WITH_CHECKS GLOBAL PROPERTY _cuda_pathfinder_files_with_checks)
  get_property(CALL_HAS_GIVEN_UP_COMPILER GLOBAL PROPERTY _cuda_pathfinder_has_given_up_compiler)
  get_property(CALL_IS_BELOW_RUN GLOBAL PROPERTY _cuda_pathfinder_is_below_run)
  get_property(CALL_NEEDS GLOBAL PROPERTY _cuda_pathfinder_needs)
  get_property(CALL_LANGUAGES GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(REMOVE_DUPLICATES CALL_FILES_WITH_CHECKS)
  _cuda_pathfinder_flags(CALL_FLAGS)
  _cuda_pathfinder_cache_text(CALL_CACHE)

  # How the names of whole families start. Those of the last may name an install, as NCCL_ROOT does.
  set(starts "CALL_|CudaPathfinder_|${CALL_PACKAGE}_FIND_|CMAKE_(FIND_USE|IGNORE|SYSTEM_IGNORE|SKIP)_")
  string(APPEND starts "|CMAKE_(C|CXX)_(IMPLICIT|SIMULATE)_|[A-Za-z0-9]+_(ROOT|DIR|HOME|PATH|LIB|INCLUDE)")
  get_cmake_property(all_names VARIABLES)
  string(REGEX MATCHALL ";(${starts})[A-Za-z0-9_.+-]*" families ";${all_names}")

  _cuda_pathfinder_write_variables(
    "${file}"
    ${families}
    CMAKE_CURRENT_BINARY_DIR
    CMAKE_PROJECT_TOP_LEVEL_INCLUDES
    CMAKE_VERSION
    # Where to search
    CMAKE_CUDA_COMPILER
    CUDA_TOOLKIT_ROOT_DIR
    Python_EXECUTABLE
    Python3_EXECUTABLE
    PYTHON_EXECUTABLE
    CMAKE_PREFIX_PATH
    CMAKE_SOURCE_DIR
    _CudaPathfinder_VENV
    _CudaPathfinder_CONDA
    _CudaPathfinder_CACHE_DIR
    # The compilers
    CMAKE_C_COMPILER
    CMAKE_CXX_COMPILER
    CMAKE_CXX_COMPILER_LOADED
    CMAKE_CUDA_COMPILER_LOADED
    CMAKE_CUDA_COMPILER_TOOLKIT_ROOT
    CMAKE_CUDA_COMPILER_TOOLKIT_VERSION
    CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES
    CMAKE_CUDA_ARCHITECTURES
    CMAKE_CUDA_FLAGS
    CMAKE_CUDA_FLAGS_INIT
    CMAKE_CUDA_HOST_COMPILER
    _CudaPathfinder_NVCC_HOST
    TORCH_CUDA_ARCH_LIST
    MSVC
  )
endfunction()

# Writes the caller's variables of these names, and those that describe the target platform, in the form that
# helper/model/cmake_variables.hpp reads.
function(_cuda_pathfinder_write_variables file)
  set(
    names
    ${ARGN}
    CMAKE_CROSSCOMPILING
    CMAKE_FIND_ROOT_PATH
    CMAKE_FIND_ROOT_PATH_MODE_LIBRARY
    CMAKE_LIBRARY_ARCHITECTURE
    CMAKE_SYSROOT
    CMAKE_SYSTEM_NAME
    CMAKE_SYSTEM_PROCESSOR
    CMAKE_C_COMPILER_ARCHITECTURE_ID
    CMAKE_CXX_COMPILER_ARCHITECTURE_ID
  )
  # Filling in one template is several times faster than a loop over the names.
  set(end_of_value "<end of a value for CudaPathfinder>")
  string(REGEX REPLACE "([^;]+);" "\\1=@\\1@${end_of_value}" template "${names};")
  string(CONFIGURE "${template}" request @ONLY)
  string(REPLACE "\n" "\n\t" request "${request}")
  string(REPLACE "${end_of_value}" "\n" request "${request}")
  # Reading a file is several times faster than writing over it.
  set(present "")
  if(EXISTS "${file}")
    file(READ "${file}" present)
  endif()
  if(NOT present STREQUAL request)
    file(WRITE "${file}" "${request}")
  endif()
endfunction()

# Sets `out_flags` to this directory's compiler and linker flags, for all of its configurations together.
function(_cuda_pathfinder_flags out_flags)
  string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configurations)
  string(REGEX REPLACE "([^;]+)" "FLAGS_\\1" per_configuration "${configurations}")
  set(flags "")
  foreach(suffix IN ITEMS FLAGS ${per_configuration})
    string(
      APPEND flags
      " ${CMAKE_C_${suffix}} ${CMAKE_CXX_${suffix}} ${CMAKE_CUDA_${suffix}}"
      " ${CMAKE_EXE_LINKER_${suffix}} ${CMAKE_SHARED_LINKER_${suffix}} ${CMAKE_MODULE_LINKER_${suffix}}"
    )
  endforeach()
  set(${out_flags} "${flags}" PARENT_SCOPE)
endfunction()
