# Makes one toolkit the whole project's. helper/plan/project_toolkit.hpp explains the values.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/cuda_language.cmake")

# The helper's answer calls this, and leaves out the keywords that have no value. STAGE is START for the drop-in's guess
# before any language is enabled, and SEARCH for a call that selects.
function(_cuda_pathfinder_use_toolkit)
  cmake_parse_arguments(
    PARSE_ARGV 0
    new
    ""
    "STAGE;DIRECTORY;COMPILER;ADDED_DIRECTORIES;LINK_DIRECTORIES;PROGRAM_DIRECTORY;REAL_INCLUDE_DIRECTORIES;REAL_LIBRARY_DIRECTORIES"
    ""
  )
  set_property(GLOBAL PROPERTY _cuda_pathfinder_added_directories "${new_ADDED_DIRECTORIES}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_link_directories "${new_LINK_DIRECTORIES}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_program_directory "${new_PROGRAM_DIRECTORY}")
  if(new_REAL_INCLUDE_DIRECTORIES)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_real_include_directories "${new_REAL_INCLUDE_DIRECTORIES}")
    set_property(GLOBAL PROPERTY _cuda_pathfinder_real_library_directories "${new_REAL_LIBRARY_DIRECTORIES}")
  endif()
  if(new_LINK_DIRECTORIES)
    _cuda_pathfinder_schedule_last_step()
  endif()

  # Later calls keep to the first one's install, so only that one is compared with the last configure.
  get_property(stages GLOBAL PROPERTY _cuda_pathfinder_stages)
  if(new_STAGE IN_LIST stages)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_stages ${new_STAGE})
  set(previous "${_CudaPathfinder_${new_STAGE}_DIRECTORY}")
  if(DEFINED _CudaPathfinder_${new_STAGE}_DIRECTORY AND NOT previous STREQUAL "${new_DIRECTORY}")
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/stale_results.cmake")
    _cuda_pathfinder_forget_last_toolkit(${new_STAGE} "${previous}" "${new_DIRECTORY}")
  endif()
  set(_CudaPathfinder_${new_STAGE}_DIRECTORY "${new_DIRECTORY}" CACHE INTERNAL "The toolkit of the last configure")
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT CUDA IN_LIST languages)
    _cuda_pathfinder_offer_compiler(${new_STAGE} "${new_COMPILER}")
  endif()
endfunction()

# Does what needs all of the project's targets. The last step calls this if the project has a toolkit.
function(_cuda_pathfinder_finish_project_toolkit)
  get_property(has_drop_in GLOBAL PROPERTY _cuda_pathfinder_has_drop_in)
  get_property(has_searched GLOBAL PROPERTY _cuda_pathfinder_selection_file SET)
  # The project may use CUDA only through the language or its own searches, and the build check needs a selection.
  if(NOT has_searched)
    set(_cuda_pathfinder_end_FIND_QUIETLY TRUE)
    _cuda_pathfinder_search(FROM drop-in-end PACKAGE _cuda_pathfinder_end IGNORE_ERRORS)
  endif()

  _cuda_pathfinder_list_project(directories targets imported_targets)
  if(has_drop_in AND TARGET CUDA::toolkit)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/missing_targets.cmake")
    _cuda_pathfinder_supply_missing_targets("${targets}" "${imported_targets}")
  endif()
  if(has_drop_in AND COMMAND ExternalProject_Add)
    _cuda_pathfinder_name_external_projects("${targets}")
  endif()
  get_property(has_tree GLOBAL PROPERTY _cuda_pathfinder_real_include_directories SET)
  if(has_tree)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tree_exports.cmake")
    _cuda_pathfinder_keep_tree_out_of_exports("${targets}")
  endif()

  get_property(program_directory GLOBAL PROPERTY _cuda_pathfinder_program_directory)
  if(program_directory AND CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    _cuda_pathfinder_lead_custom_commands("${program_directory}" "${directories}" "${targets}")
  endif()
endfunction()

# Puts a directory first in the PATH of every custom command. The launcher does the same for compiles and links.
function(_cuda_pathfinder_lead_custom_commands program_directory directories targets)
  _cuda_pathfinder_quote_for_shell("${program_directory}" quoted)
  # Both Ninja and Make turn `$$` into `$`.
  string(REPLACE "$" "$$" quoted "${quoted}")
  set(start "export PATH=${quoted}:\"$$PATH\" &&")
  # A launcher of a target or a directory replaces the global one. Reading either also gives those above it.
  foreach(scope IN ITEMS TARGET DIRECTORY)
    set(owners "${targets}")
    if(scope STREQUAL "DIRECTORY")
      set(owners "${directories}")
    endif()
    foreach(owner IN LISTS owners)
      get_property(own ${scope} "${owner}" PROPERTY RULE_LAUNCH_CUSTOM)
      if(own)
        set_property(${scope} "${owner}" PROPERTY RULE_LAUNCH_CUSTOM "${start} ${own}")
      endif()
    endforeach()
  endforeach()
  get_property(own GLOBAL PROPERTY RULE_LAUNCH_CUSTOM)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_CUSTOM "${start} ${own}")
endfunction()

# An external project is configured apart, so it may compile against one CUDA and load another.
function(_cuda_pathfinder_name_external_projects targets)
  set(names "")
  foreach(target IN LISTS targets)
    get_property(is_external TARGET ${target} PROPERTY _EP_IS_EXTERNAL_PROJECT)
    if(NOT is_external)
      continue()
    endif()
    get_property(has_own_configure TARGET ${target} PROPERTY _EP_CONFIGURE_COMMAND SET)
    get_property(arguments TARGET ${target} PROPERTY _EP_CMAKE_ARGS)
    get_property(cache_arguments TARGET ${target} PROPERTY _EP_CMAKE_CACHE_ARGS)
    if(NOT has_own_configure AND NOT "${arguments}${cache_arguments}" MATCHES "CudaPathfinderDropIn")
      list(APPEND names ${target})
    endif()
  endforeach()
  if(names)
    list(JOIN names ", " names)
    message(
      STATUS
      "CudaPathfinder: These external projects do not get the drop-in: ${names}.\n"
      "   If one uses CUDA, pass CMAKE_PROJECT_TOP_LEVEL_INCLUDES on in its CMAKE_ARGS, or it may load another release."
    )
  endif()
endfunction()

# Sets the variables to the project's directories, the targets that it builds, and those that it imports.
function(_cuda_pathfinder_list_project out_directories out_targets out_imported_targets)
  set(targets "")
  set(imported_targets "")
  set(visited "")
  set(directories "${CMAKE_BINARY_DIR}")
  while(NOT directories STREQUAL "")
    list(POP_BACK directories directory)
    list(APPEND visited "${directory}")
    get_directory_property(more DIRECTORY "${directory}" SUBDIRECTORIES)
    list(APPEND directories ${more})
    get_directory_property(more DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    list(APPEND targets ${more})
    get_directory_property(more DIRECTORY "${directory}" IMPORTED_TARGETS)
    list(APPEND imported_targets ${more})
  endwhile()
  set(${out_directories} "${visited}" PARENT_SCOPE)
  set(${out_targets} "${targets}" PARENT_SCOPE)
  set(${out_imported_targets} "${imported_targets}" PARENT_SCOPE)
endfunction()
