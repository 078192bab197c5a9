# The steps of cuda_pathfinder_wheel_install.
include_guard(GLOBAL)

# Has the build write the target's preload, and installs that as `file`. It is written after the link, since only that
# tells which of the selected libraries the module needs.
function(_cuda_pathfinder_install_preload target file)
  if(NOT file MATCHES "(^|/)[A-Za-z_][A-Za-z0-9_]*\\.py$" OR IS_ABSOLUTE "${file}" OR file MATCHES "__init__\\.py$")
    message(
      FATAL_ERROR
      "cuda_pathfinder_wheel_install: give PRELOAD the relative path of a new Python module, such as pkg/_cuda.py."
    )
  endif()
  get_property(own_directory TARGET ${target} PROPERTY SOURCE_DIR)
  if(NOT own_directory STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(
      FATAL_ERROR
      "cuda_pathfinder_wheel_install: with PRELOAD, call it in ${own_directory}, which defines ${target}."
    )
  endif()
  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_last_helper)
  get_property(selection GLOBAL PROPERTY _cuda_pathfinder_selection_file)
  string(MD5 hash "${file}")
  get_property(owner GLOBAL PROPERTY _cuda_pathfinder_preload_${hash})
  if(owner)
    message(FATAL_ERROR "cuda_pathfinder_wheel_install: ${file} is the preload of ${owner}. Give ${target} another.")
  endif()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_preload_${hash} ${target})

  set(template "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/preload.py")
  set(written "${CMAKE_BINARY_DIR}/_cuda_pathfinder/preloads/${target}.py")
  add_custom_command(
    TARGET ${target}
    POST_BUILD
    COMMAND
      "${helper}" wheel preload "${written}" "${CMAKE_BINARY_DIR}/_cuda_pathfinder/check.txt" "$<TARGET_FILE:${target}>"
      "${template}"
    VERBATIM
  )
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${selection}" "${template}")
  cmake_path(GET file PARENT_PATH directory)
  cmake_path(GET file FILENAME name)
  install(FILES "${written}" DESTINATION "./${directory}" RENAME "${name}")
endfunction()

# This is no warning, since the package may lead Windows to the DLLs itself, or the module may use only the loader.
function(_cuda_pathfinder_note_missing_preload target)
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(type STREQUAL "MODULE_LIBRARY")
    message(
      STATUS
      "CudaPathfinder: Windows has no run path, so ${target} does not find the DLLs in NVIDIA's wheels by itself.\n"
      "   If it links any, give cuda_pathfinder_wheel_install a PRELOAD, and import that first."
    )
  endif()
endfunction()

function(_cuda_pathfinder_finish_wheel_module target destination component)
  # This warns if the Python has another release, and sets directories_of_python.
  _cuda_pathfinder_search(FROM python-module PACKAGE _cuda_pathfinder_python IGNORE_ERRORS)
  if(WIN32)
    return()
  endif()

  target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--disable-new-dtags>")

  # The whole run path is now CMake's own, which is the part that it rewrites when it installs.
  get_property(selected_directories GLOBAL PROPERTY _cuda_pathfinder_run_path)
  get_property(own TARGET ${target} PROPERTY BUILD_RPATH)
  set_property(TARGET ${target} PROPERTY BUILD_RPATH ${selected_directories} ${own})

  _cuda_pathfinder_ways_to_wheels("${destination}" run_path)
  # An editable install never leaves this machine, and may lie in the build directory.
  if(SKBUILD_STATE STREQUAL "editable")
    list(APPEND run_path ${directories_of_python} ${selected_directories})
  endif()
  get_property(own TARGET ${target} PROPERTY INSTALL_RPATH)
  list(APPEND run_path ${own})
  list(REMOVE_DUPLICATES run_path)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${run_path}" INSTALL_RPATH_USE_LINK_PATH OFF)

  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_last_helper)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME "${component}")
  _cuda_pathfinder_call_text(include include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/installed_module.cmake")
  _cuda_pathfinder_call_text(clean _cuda_pathfinder_clean_module _cuda_pathfinder_file_of_${target} "${run_path}" "${helper}")
  install(CODE "${include}${clean}")
endfunction()

# Sets `out_run_path` to the ways from a module in `destination` to the directories of NVIDIA's wheels.
function(_cuda_pathfinder_ways_to_wheels destination out_run_path)
  # scikit-build-core puts wheel.install-dir into the install prefix.
  if(SKBUILD_PLATLIB_DIR)
    cmake_path(IS_PREFIX SKBUILD_PLATLIB_DIR "${CMAKE_INSTALL_PREFIX}" NORMALIZE is_below)
    if(is_below)
      file(RELATIVE_PATH install_directory "${SKBUILD_PLATLIB_DIR}" "${CMAKE_INSTALL_PREFIX}")
      cmake_path(SET destination NORMALIZE "./${install_directory}/${destination}")
    endif()
  endif()
  set(run_path "")
  get_property(directories GLOBAL PROPERTY _cuda_pathfinder_wheel_directories)
  foreach(directory IN LISTS directories)
    file(RELATIVE_PATH relative "/site/${destination}" "/site/${directory}")
    list(APPEND run_path "$ORIGIN/${relative}")
  endforeach()
  set(${out_run_path} "${run_path}" PARENT_SCOPE)
endfunction()
