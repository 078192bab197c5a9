# cmake -DSETTINGS_FILE=<file> -DTARGET_NAME=<name> -DCULPRIT=<path> -DMAY_ASK=<bool> -P find_line.cmake
#
# The build check runs this when it fails. It looks in CMake's own description of the build (the file API) for the line
# that gave a target an include directory or a library, the culprit. It prints one of these:
#
#   `adds`, and then <file>:<line>      that line
#   `defines`, and then <file>:<line>   no line is known for the culprit, but this one defines the target
#   `next-time`                         there is no description yet, and MAY_ASK has let it ask CMake for one
cmake_minimum_required(VERSION 3.24...4.1)

# Sets `backtrace`, unless it is set, to that of the first item which names the path `wanted` in one of the arrays of
# `target`. The further arguments lead to that array, and `field` has an item's include directory or part of a command.
function(search_items wanted field)
  file(REAL_PATH "${wanted}" wanted)
  string(JSON items ERROR_VARIABLE missing GET "${target}" ${ARGN})
  if(missing OR NOT backtrace STREQUAL "")
    return()
  endif()
  string(JSON length LENGTH "${items}")
  foreach(index RANGE ${length})
    string(JSON item ERROR_VARIABLE missing GET "${items}" ${index})
    string(JSON text ERROR_VARIABLE missing GET "${item}" ${field})
    string(JSON found ERROR_VARIABLE has_no_line GET "${item}" backtrace)
    string(REGEX REPLACE "^\"?-[IL]|\"" "" whole "${text}")
    string(REGEX MATCHALL "/[^,:\" ]+" parts "${text}")
    foreach(path IN LISTS parts ITEMS "${whole}")
      if(EXISTS "${path}" AND NOT has_no_line)
        file(REAL_PATH "${path}" path)
        if(path STREQUAL wanted)
          set(backtrace ${found} PARENT_SCOPE)
          return()
        endif()
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets `out_backtrace` to the number of the backtrace that gave a target the culprit; empty if there is none.
function(backtrace_of_culprit out_backtrace target)
  set(backtrace "")
  string(JSON group_count ERROR_VARIABLE has_no_sources LENGTH "${target}" compileGroups)
  if(NOT IS_DIRECTORY "${CULPRIT}")
    # A library is either linked by its path, or found in a link directory or a run path.
    cmake_path(GET CULPRIT PARENT_PATH directory)
    search_items("${CULPRIT}" fragment link commandFragments)
    search_items("${directory}" fragment link commandFragments)
  elseif(NOT has_no_sources)
    foreach(index RANGE ${group_count})
      search_items("${CULPRIT}" path compileGroups ${index} includes)
      search_items("${CULPRIT}" fragment compileGroups ${index} compileCommandFragments)
    endforeach()
  endif()
  set(${out_backtrace} "${backtrace}" PARENT_SCOPE)
endfunction()

function(print_line kind target backtrace)
  string(JSON line GET "${target}" backtraceGraph nodes ${backtrace} line)
  string(JSON file_index GET "${target}" backtraceGraph nodes ${backtrace} file)
  string(JSON file GET "${target}" backtraceGraph files ${file_index})
  file(STRINGS "${SETTINGS_FILE}" source_directory REGEX "^CMAKE_SOURCE_DIR=" ENCODING UTF-8)
  string(REGEX REPLACE "^CMAKE_SOURCE_DIR=" "" source_directory "${source_directory}")
  cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${source_directory}")
  message(NOTICE "${kind}\n${file}:${line}")
endfunction()

cmake_path(GET SETTINGS_FILE PARENT_PATH work_directory)
cmake_path(GET work_directory PARENT_PATH build_directory)
set(api "${build_directory}/.cmake/api/v1")
# The brackets keep the directory's name from being read as a glob.
string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${api}")
file(GLOB descriptions RELATIVE "${api}" "${pattern}/reply/target-${TARGET_NAME}-*.json")

# There is one description for each configuration.
set(any_target "")
foreach(description IN LISTS descriptions)
  file(READ "${api}/${description}" target)
  string(JSON name GET "${target}" name)
  if(name STREQUAL TARGET_NAME)
    set(any_target "${target}")
    if(NOT CULPRIT STREQUAL "")
      backtrace_of_culprit(backtrace "${target}")
      if(NOT backtrace STREQUAL "")
        print_line(adds "${target}" ${backtrace})
        return()
      endif()
    endif()
  endif()
endforeach()

if(NOT any_target STREQUAL "")
  string(JSON backtrace GET "${any_target}" backtrace)
  print_line(defines "${any_target}" ${backtrace})
elseif(MAY_ASK)
  file(WRITE "${api}/query/client-cuda-pathfinder/codemodel-v2" "")
  file(TOUCH "${SETTINGS_FILE}")
  message(NOTICE next-time)
endif()
