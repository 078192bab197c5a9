# Sets up the build check, when configure ends.
#
# The helper becomes the launcher of each compile and link command. It runs the command, and then judges the headers
# that were really read and the libraries that would really be loaded. So nothing here needs to know which targets link
# ours, or what a property or a generator expression gives. helper/build_check/build_step.hpp describes the arguments.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")

function(_cuda_pathfinder_set_up_build_check directories has_unlisted)
  set(CALL_WORK_DIRECTORY "${CMAKE_BINARY_DIR}/_cuda_pathfinder")
  set(settings_file "${CALL_WORK_DIRECTORY}/check.txt")
  get_property(has_files GLOBAL PROPERTY _cuda_pathfinder_has_files)
  get_property(has_toolkit GLOBAL PROPERTY _cuda_pathfinder_link_directories)
  if(NOT has_files AND NOT has_toolkit)
    _cuda_pathfinder_write_settings("${settings_file}" "")
    return()
  endif()

  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_last_helper)
  _cuda_pathfinder_quote_for_shell("${helper}" helper)
  _cuda_pathfinder_quote_for_shell("${settings_file}" quoted_settings_file)
  # Ninja and Make read `$` themselves, but Makefiles keep their link commands in a separate script.
  set(link_launcher "${helper} launch ${quoted_settings_file}")
  string(REPLACE "$" "$$" compile_launcher "${link_launcher}")
  if(CMAKE_GENERATOR MATCHES Ninja)
    set(link_launcher "${compile_launcher}")
  elseif(NOT CMAKE_GENERATOR MATCHES Makefiles)
    message(STATUS "CudaPathfinder: the build check needs Ninja or Makefiles, so only cuda_pathfinder_verify applies")
  elseif(DEFINED CMAKE_DEPENDS_USE_COMPILER AND NOT CMAKE_DEPENDS_USE_COMPILER OR CMAKE_GENERATOR MATCHES NMake)
    set(CALL_LISTS_NO_HEADERS TRUE)
    message(
      STATUS
      "CudaPathfinder: the compiler is not asked to list its headers, so the build check cannot judge those"
    )
  endif()
  set(count 0)
  set(library_count 0)
  foreach(directory IN LISTS directories)
    _cuda_pathfinder_check_directory("${directory}")
  endforeach()
  if(has_unlisted)
    _cuda_pathfinder_check_unlisted_targets()
  endif()
  _cuda_pathfinder_write_settings("${settings_file}" "${directories}")
  # find_line.cmake touches this file to make CMake run again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${settings_file}")

  # CMake knows the line that added each flag only if it is asked to describe the build, which adds about a quarter to
  # the time of generating it. So in a large project, find_line.cmake asks only after the check has failed.
  if(count GREATER 0 AND count LESS_EQUAL 200 AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.27)
    cmake_file_api(QUERY API_VERSION 1 CODEMODEL 2)
  endif()

  get_property(unchecked GLOBAL PROPERTY _cuda_pathfinder_unchecked_targets)
  if(library_count GREATER 500 AND "${unchecked}" STREQUAL "" AND NOT WIN32)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/stamps.cmake")
    _cuda_pathfinder_pass_stamps_as_directories()
  endif()
endfunction()

function(_cuda_pathfinder_quote_for_shell text out_quoted)
  if(CMAKE_HOST_WIN32)
    cmake_path(NATIVE_PATH text text)
    set(${out_quoted} "\"${text}\"" PARENT_SCOPE)
  else()
    string(REPLACE "'" "'\\''" text "${text}")
    set(${out_quoted} "'${text}'" PARENT_SCOPE)
  endif()
endfunction()

# Sets `out_mode` to ERROR, WARN or OFF. `name` says in an error where `value` comes from.
function(_cuda_pathfinder_check_mode name value out_mode)
  string(TOUPPER "${value}" mode)
  if(mode STREQUAL "")
    set(mode ERROR)
  elseif(NOT mode MATCHES "^(ERROR|WARN|OFF)$")
    message(FATAL_ERROR "${name} is \"${value}\". Write ERROR, WARN or OFF.")
  endif()
  set(${out_mode} ${mode} PARENT_SCOPE)
endfunction()

# Sets the launchers of a directory's targets, and adds to the caller's counts. This runs for thousands of targets, so the
# usual case takes as few commands as possible.
function(_cuda_pathfinder_check_directory directory)
  get_directory_property(directory_mode DIRECTORY "${directory}" DEFINITION CudaPathfinder_CHECK)
  _cuda_pathfinder_check_mode(CudaPathfinder_CHECK "${directory_mode}" directory_mode)
  # These count at the end of a directory, so the project may have set them after find_package.
  get_directory_property(skips_rpath DIRECTORY "${directory}" DEFINITION CMAKE_SKIP_RPATH)
  get_directory_property(skips_install_rpath DIRECTORY "${directory}" DEFINITION CMAKE_SKIP_INSTALL_RPATH)
  get_directory_property(rpath_mode DIRECTORY "${directory}" DEFINITION CudaPathfinder_RPATH)
  get_property(pins_installed GLOBAL PROPERTY _cuda_pathfinder_pins_installed)
  set(must_be_movable FALSE)
  if(pins_installed AND NOT rpath_mode AND (skips_rpath OR skips_install_rpath))
    set(must_be_movable TRUE)
    if(TARGET _cuda_pathfinder_loader)
      set_property(TARGET _cuda_pathfinder_loader PROPERTY _CUDA_PATHFINDER_LOADER_STYLE movable)
    endif()
  endif()
  get_property(run_path GLOBAL PROPERTY _cuda_pathfinder_run_path)

  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^_cuda_pathfinder_")
  set(has_module FALSE)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
      continue()
    endif()

    set(step archive)
    set(flags "")
    if(NOT type STREQUAL "STATIC_LIBRARY")
      set(step link)
      get_property(style TARGET ${target} PROPERTY _CUDA_PATHFINDER_LINK_STYLE)
      if(must_be_movable AND NOT style)
        set(style movable)
        _cuda_pathfinder_set_link_style(${target} ${style})
      endif()
      if(style)
        set(flags " --${style}")
      elseif(type STREQUAL "MODULE_LIBRARY")
        set(has_module TRUE)
      endif()
      # CMake gives no run path to a library that is linked by name, as the CUDA language's shared runtime is.
      if(has_toolkit AND (style OR NOT pins_installed))
        set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH ${run_path})
      endif()
      get_property(skips_build_rpath TARGET ${target} PROPERTY SKIP_BUILD_RPATH)
      get_property(builds_with_install_rpath TARGET ${target} PROPERTY BUILD_WITH_INSTALL_RPATH)
      if(skips_rpath OR skips_build_rpath OR builds_with_install_rpath)
        string(APPEND flags " --no-build-rpath")
      endif()
    endif()

    get_property(mode TARGET ${target} PROPERTY CUDA_PATHFINDER_CHECK)
    if("${mode}" STREQUAL "")
      set(mode ${directory_mode})
    else()
      _cuda_pathfinder_check_mode("The property CUDA_PATHFINDER_CHECK of ${target}" "${mode}" mode)
    endif()
    # Make does not compile again when only a launcher changes, but it does when a definition changes.
    if(NOT mode STREQUAL "ERROR" AND CMAKE_GENERATOR MATCHES Makefiles)
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS CUDA_PATHFINDER_CHECK_${mode})
    endif()
    if(mode STREQUAL "OFF")
      set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_unchecked_targets ${target})
      # The launcher also leads each command to the project's toolkit.
      if(NOT has_toolkit)
        continue()
      endif()
    endif()

    math(EXPR count "${count} + 1")
    if(NOT type STREQUAL "EXECUTABLE")
      math(EXPR library_count "${library_count} + 1")
    endif()
    set(compile "${compile_launcher} compile ${target} ${mode} <OBJECT> --")
    set(link "${link_launcher} ${step} ${target} ${mode} <TARGET>${flags} --")

    # These also give the launchers of the target's directory, and the global ones.
    get_property(own_compile TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
    get_property(own_link TARGET ${target} PROPERTY RULE_LAUNCH_LINK)
    if(own_compile OR own_link)
      _cuda_pathfinder_combine_launchers("${compile}" "${own_compile}" compile)
      _cuda_pathfinder_combine_launchers("${link}" "${own_link}" link)
    endif()
    set_target_properties(${target} PROPERTIES RULE_LAUNCH_COMPILE "${compile}" RULE_LAUNCH_LINK "${link}")
  endforeach()
  set(count ${count} PARENT_SCOPE)
  set(library_count ${library_count} PARENT_SCOPE)

  if(has_module)
    _cuda_pathfinder_compare_with_python_of("${directory}")
  endif()
endfunction()

# Targets that CMake does not list get the global launchers, in which CMake fills in their names and types.
function(_cuda_pathfinder_check_unlisted_targets)
  message(
    STATUS
    "CudaPathfinder: A directory was added twice before find_package(CudaPathfinder). The second time, its targets are\n"
    "   checked with the global launcher and CudaPathfinder_CHECK. To have their own count, call find_package first."
  )
  get_property(unchecked GLOBAL PROPERTY _cuda_pathfinder_unchecked_targets)
  _cuda_pathfinder_check_mode(CudaPathfinder_CHECK "${CudaPathfinder_CHECK}" mode)
  set(COMPILE "${compile_launcher} compile <TARGET_NAME> ${mode} <OBJECT> --")
  set(LINK "${link_launcher} <TARGET_TYPE> <TARGET_NAME> ${mode} <TARGET> --")
  foreach(rule IN ITEMS COMPILE LINK)
    foreach(target IN LISTS unchecked)
      get_property(own TARGET ${target} PROPERTY RULE_LAUNCH_${rule})
      set_property(TARGET ${target} PROPERTY RULE_LAUNCH_${rule} "${own} ")
    endforeach()
    get_property(own GLOBAL PROPERTY RULE_LAUNCH_${rule})
    _cuda_pathfinder_combine_launchers("${${rule}}" "${own}" launcher)
    set_property(GLOBAL PROPERTY RULE_LAUNCH_${rule} "${launcher}")
  endforeach()
endfunction()

# If a directory that has a module has also found Python's headers, warns if that Python has another release of CUDA.
function(_cuda_pathfinder_compare_with_python_of directory)
  foreach(package IN ITEMS Python Python3 PYTHON)
    get_directory_property(headers DIRECTORY "${directory}" DEFINITION ${package}_INCLUDE_DIRS)
    if(headers)
      get_directory_property(Python_EXECUTABLE DIRECTORY "${directory}" DEFINITION ${package}_EXECUTABLE)
      _cuda_pathfinder_search(FROM python-module PACKAGE _cuda_pathfinder_python IGNORE_ERRORS)
      return()
    endif()
  endforeach()
endfunction()

# Ours goes before the project's own launcher, since ccache and the like expect the compiler to follow them. But it can
# only start a program. So it goes after the last `&&`, `;` or `|` that is outside quotes, and after the shell's `exec`.
function(_cuda_pathfinder_combine_launchers ours theirs out_launcher)
  set(for_shell "")
  if(theirs MATCHES "^(([^'\"]|'[^']*'|\"[^\"]*\")*(&&|;|\\|))(.*)$")
    set(for_shell "${CMAKE_MATCH_1}")
    set(theirs "${CMAKE_MATCH_4}")
  endif()
  if("${theirs} " MATCHES "^ *(exec|command) (.*)$")
    string(APPEND for_shell " ${CMAKE_MATCH_1}")
    set(theirs "${CMAKE_MATCH_2}")
  endif()
  set(${out_launcher} "${for_shell} ${ours} ${theirs}" PARENT_SCOPE)
endfunction()
