# Everything that the package keeps between calls. scripts/check_state.py checks that this list is complete.
#
# Cache entries, which last from one configure to the next:
#   _CudaPathfinder_VENV                the venv that the last configure used
#   _CudaPathfinder_CONDA               the conda environment that it used
#   _CudaPathfinder_USERS_COMPILER      the CUDA compiler that the user chose; empty if none
#   _CudaPathfinder_<stage>_COMPILER    the one that the language was to get; see project_toolkit.cmake for the stages
#   _CudaPathfinder_<stage>_DIRECTORY   the toolkit directory that the project was given
#   _CudaPathfinder_USERS_ENTRIES       the cache entries that the user has given on the command line
#   _CudaPathfinder_CUDAARCHS           the last value that this environment variable had
#   _CudaPathfinder_FETCH               the last value of CudaPathfinder_FETCH in the environment
#   _CudaPathfinder_CACHE_DIR           the last value of CUDA_PATHFINDER_CACHE_DIR while fetching was on
#
# Cache entries of CMake or of the project, which we also change:
#   CMAKE_CUDA_COMPILER                 replaced when the selected nvcc changes
#   CMAKE_CUDA_ARCHITECTURES            removed then, if it is the old compiler's default
#   CUDA_TOOLKIT_ROOT_DIR               removed when the toolkit changes, if FindCUDA has found it
#   CUDAToolkit_<suffix>                the drop-in's variables, for the directories that do not search
#   CUDA_<name>_LIBRARY                 as FindCUDAToolkit sets it
#   ${name}                             any entry that the helper's answer sets, or that is out of date
#
# Global properties, which last for one configure:
#   _cuda_pathfinder_helper             the helper program
#   _cuda_pathfinder_sources            the directory of the helper's sources, from which the loader is compiled
#   _cuda_pathfinder_selection_file     what has been selected so far; unset until the first search
#   _cuda_pathfinder_platform           the target platform, as the helper spells it
#   _cuda_pathfinder_cuda               the selected CUDA release
#   _cuda_pathfinder_loaded_files       the selected shared libraries and their companions, for cuda_pathfinder_deploy
#   _cuda_pathfinder_run_path           the directories of the selected libraries, for cuda_pathfinder_wheel_install
#   _cuda_pathfinder_wheel_directories  the same in NVIDIA's wheels, relative to site-packages
#   _cuda_pathfinder_preload_<hash>     the target that a preload belongs to
#   _cuda_pathfinder_printed_<hash>     set for each message that has been printed
#   _cuda_pathfinder_toolkit_<key>      the drop-in's variables, so that a repeated call need not search again
#   _cuda_pathfinder_last_helper        the helper that the last call used, which the build check uses too
#   _cuda_pathfinder_targets            the names of our imported targets
#   _cuda_pathfinder_pins_installed     whether they pin a program also after it is installed
#   _cuda_pathfinder_is_scheduled       set once the last step is due to run at the end of configure
#   _cuda_pathfinder_unchecked_targets  the targets for which the build check is OFF
#   _cuda_pathfinder_target_count       how many targets it has been set up for
#   _cuda_pathfinder_library_count      how many of those are libraries
#   _cuda_pathfinder_lock_file          the path of the lock file
#   _cuda_pathfinder_lock_file_draft    the file that becomes the lock file when configure ends, if any
#   _cuda_pathfinder_has_drop_in        set if the drop-in is in use
#   _cuda_pathfinder_stages             the stages that have given the project a toolkit
#   _cuda_pathfinder_offered_compiler   what we have put into CUDACXX
#   _cuda_pathfinder_users_cudacxx      what the user had there
#   _cuda_pathfinder_added_directories  what we have put into the environment's search paths
#   _cuda_pathfinder_link_directories   the library directories of the project's toolkit; unset if it has none
#   _cuda_pathfinder_program_directory  its directory of programs, if PATH would lead to another nvcc
#   _cuda_pathfinder_real_include_directories  the directories behind the tree's `include`
#   _cuda_pathfinder_real_library_directories  the directories behind its `lib64`
#
# Target properties:
#   CUDA_PATHFINDER_CHECK               public; the project sets it, and build_check.cmake reads it
#   _CUDA_PATHFINDER                    marks our imported targets
#   _CUDA_PATHFINDER_LINK_STYLE         on a target of the project: see link_style.cmake
#   _CUDA_PATHFINDER_LOADER_STYLE       on the loader: see loader.cmake
#   _CUDA_PATHFINDER_LOADER_MAJORS      on the loader: the CUDA majors that it may load
#   _EP_<name>                          ExternalProject's own, which we only read
#
# Files are kept in <top build directory>/_cuda_pathfinder. docs/architecture.md lists them.

# Stores the outcome of a search. The helper's answer calls this, and leaves out the keywords that have no value.
function(_cuda_pathfinder_remember)
  cmake_parse_arguments(
    PARSE_ARGV 0
    new
    ""
    "SELECTION_FILE;PLATFORM;CUDA;VENV;CONDA;LOADED_FILES;PINS_INSTALLED;TARGETS;RUN_PATH;WHEEL_DIRECTORIES"
    ""
  )
  set(_CudaPathfinder_VENV "${new_VENV}" CACHE INTERNAL "The venv of the last configure")
  set(_CudaPathfinder_CONDA "${new_CONDA}" CACHE INTERNAL "The conda environment of the last configure")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_selection_file "${new_SELECTION_FILE}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_platform "${new_PLATFORM}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_cuda "${new_CUDA}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_loaded_files "${new_LOADED_FILES}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_pins_installed "${new_PINS_INSTALLED}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_targets "${new_TARGETS}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_run_path "${new_RUN_PATH}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_wheel_directories "${new_WHEEL_DIRECTORIES}")
endfunction()

# Calls message(<mode> <text>), unless that text has been printed in this configure already.
function(_cuda_pathfinder_print_once mode text)
  string(MD5 hash "${text}")
  get_property(printed GLOBAL PROPERTY _cuda_pathfinder_printed_${hash})
  if(NOT printed)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_printed_${hash} TRUE)
    message(${mode} "${text}")
  endif()
endfunction()
