# _cuda_pathfinder_search(FROM <caller> PACKAGE <name> [COMPONENT <name>] [ROOT_VARIABLE <name>] [IGNORE_ERRORS])
#
# The one way to the helper: sends it the caller's variables in a file, and runs the script that it answers with.
# That script defines the targets, and sets the public variables in the caller's scope. These always include
# <name>_FOUND, and <name>_NOT_FOUND_MESSAGE if that is false.
#
#   FROM                 the question; helper/cmake_package/answers.cpp has them all
#   PACKAGE              the name in the find_package call, whose <name>_FIND_* variables apply
#   COMPONENT            for a find-module, the one component to find; for missing-targets and fallback, their names;
#                        for the drop-in, the names of targets whose wheels are to be fetched; for new-lock-file, its path
#   ROOT_VARIABLE        for a find-module, the name under which the user set that component's root
#   IGNORE_ERRORS        a wrong input is no error, since the project has not asked for CUDA yet
#
# The answer leaves what the other files need to know in global properties named _cuda_pathfinder_*.
function(_cuda_pathfinder_search)
  cmake_parse_arguments(PARSE_ARGV 0 CALL "IGNORE_ERRORS" "FROM;PACKAGE;COMPONENT;ROOT_VARIABLE" "")

  # The helper cannot be built on macOS, for example, and a project with optional CUDA support must still configure.
  _cuda_pathfinder_platform_without_cuda(reason)
  if(reason)
    string(PREPEND reason "  ")
    set(${CALL_PACKAGE}_FOUND FALSE PARENT_SCOPE)
    set(${CALL_PACKAGE}_NOT_FOUND_MESSAGE "${reason}" PARENT_SCOPE)
    return()
  endif()

  get_property(package GLOBAL PROPERTY _cuda_pathfinder_package_with_stand_ins)
  if(package)
    message(
      FATAL_ERROR
      "  find_package(${package}) came before CudaPathfinder was available, so it has taken FindCUDAToolkit's CUDA,\n"
      "  and defined CudaPathfinder:: targets from that.\n"
      "    Fix: move find_package(CudaPathfinder), and the lines that fetch or add it, before find_package(${package})."
    )
  endif()

  set(CALL_PROTOCOL 13) # helper/cmake_package/questions.hpp states the same number
  _cuda_pathfinder_helper(helper)
  set(CALL_WORK_DIRECTORY "${CMAKE_BINARY_DIR}/_cuda_pathfinder")
  set(request_file "${CALL_WORK_DIRECTORY}/request.txt")
  # Several scripts may be running in one directory, so they take turns. A file system without locks is no error.
  file(LOCK "${CALL_WORK_DIRECTORY}/request.lock" GUARD FUNCTION RESULT_VARIABLE lock_error)
  _cuda_pathfinder_fetch_setting(FETCH CALL_FETCH)
  _cuda_pathfinder_fetch_setting(LOCK_FILE CALL_LOCK_FILE)
  _cuda_pathfinder_fetch_setting(LOCKED CALL_LOCKED)
  # With these settings the user has asked for a CUDA, and the machine's own must not take its place in silence.
  if(CALL_FROM STREQUAL "drop-in-start" AND (CALL_FETCH OR CALL_LOCKED))
    set(CALL_IGNORE_ERRORS FALSE)
  endif()
  set(while_it_runs TIMEOUT 120)
  if(CALL_FETCH)
    _cuda_pathfinder_remember_cache_directory()
    # A download may take long, and the helper shows its progress on standard error.
    set(while_it_runs ECHO_ERROR_VARIABLE)
  endif()
  get_property(CALL_HAS_DROP_IN GLOBAL PROPERTY _cuda_pathfinder_has_drop_in)
  get_property(is_watching GLOBAL PROPERTY _cuda_pathfinder_is_watching)
  # After --fresh, the compilers and the driver are asked again.
  if(NOT is_watching AND NOT EXISTS "${CMAKE_BINARY_DIR}/CMakeCache.txt")
    file(REMOVE_RECURSE "${CALL_WORK_DIRECTORY}/probes")
  endif()
  _cuda_pathfinder_write_request("${request_file}")
  execute_process(
    COMMAND "${helper}" answer-cmake "${request_file}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE answer
    ERROR_VARIABLE errors
    ERROR_STRIP_TRAILING_WHITESPACE
    ENCODING UTF8
    ${while_it_runs}
  )
  file(REMOVE "${request_file}")

  if(NOT answer MATCHES "^# cuda-pathfinder protocol ${CALL_PROTOCOL}\n")
    string(
      CONCAT errors
      "The helper ${helper} gave no answer that this package understands (${status}).\n"
      "If it is of another CudaPathfinder release, unset CudaPathfinder_HELPER or reinstall the package.\n"
      "${errors}"
    )
    set(status 1)
  endif()
  if(NOT status EQUAL 0 AND CALL_IGNORE_ERRORS)
    return()
  elseif(NOT status EQUAL 0)
    string(REPLACE "\n" "\n  " errors "${errors}")
    message(FATAL_ERROR "  ${errors}")
  endif()
  # This is the output of CUDA_PATHFINDER_LOG_LEVEL.
  if(NOT errors STREQUAL "" AND NOT CALL_FETCH)
    message(NOTICE "${errors}")
  endif()
  if(NOT is_watching)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_is_watching TRUE)
    _cuda_pathfinder_watch_cmakes_modules()
  endif()
  cmake_language(EVAL CODE "${answer}")
endfunction()

# Sets `out_reason` to a sentence if NVIDIA ships no CUDA for the project's target, and otherwise to nothing.
function(_cuda_pathfinder_platform_without_cuda out_reason)
  set(of_compilers "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID};${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
  string(REGEX MATCH "[^-;]+" processor "${of_compilers};${CMAKE_SYSTEM_PROCESSOR};${CMAKE_LIBRARY_ARCHITECTURE}")
  string(TOLOWER "${processor}" lower_case_processor)
  set(
    triples
    "${CMAKE_LIBRARY_ARCHITECTURE};${CMAKE_C_IMPLICIT_LINK_DIRECTORIES};${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}"
  )

  set(reason "")
  if(CMAKE_SYSTEM_NAME AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Linux|CrayLinuxEnvironment|Windows)$")
    set(reason "CudaPathfinder finds CUDA for Linux and Windows, not for ${CMAKE_SYSTEM_NAME}.")
  elseif(NOT lower_case_processor MATCHES "^(x86_64|amd64|x64|aarch64|arm64|sbsa|ppc64le)?$")
    set(reason "NVIDIA ships no CUDA for the processor ${processor}.")
  elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
    set(reason "NVIDIA ships no CUDA for 32-bit programs.")
  elseif(triples MATCHES "-(musl|uclibc)[a-z]*(/|;|$)")
    set(reason "NVIDIA's libraries need glibc, and this compiler builds for ${CMAKE_MATCH_1}.")
  endif()
  set(${out_reason} "${reason}" PARENT_SCOPE)
endfunction()

# Sets `out_helper` to the helper to run: the user's, the installed one, or one that is built now.
function(_cuda_pathfinder_helper out_helper)
  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_helper)
  if(CudaPathfinder_HELPER)
    set(helper "${CudaPathfinder_HELPER}")
  elseif(NOT helper)
    _cuda_pathfinder_bootstrap(helper)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_helper "${helper}")
  endif()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_last_helper "${helper}")
  set(${out_helper} "${helper}" PARENT_SCOPE)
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
