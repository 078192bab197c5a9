# cmake -DSETTINGS_FILE=<file> -DTARGET_NAME=<name> -DCULPRIT=<path> -DMAY_ASK=<bool> -P find_line.cmake
#
# The build check runs this when it fails. It looks in CMake's own description of the build (the file API) for the line
# that gave a target an include directory or a library, the culprit. It prints one of these:
#
#   `adds`, and then <file>:<line>      that line
#   `defines`, and then <file>:<line>   no line is known for the culprit, but this one defines the target
#   `next-time`                         there is no description yet, and MAY_ASK has let it ask CMake for one
cmake_minimum_required(VERSION 3.24...4.1)

# Sets `out_items` to the indices of a JSON array; to none if there is no such array.
function(indices_of out_items json)
  string(JSON length ERROR_VARIABLE missing LENGTH "${json}" ${ARGN})
  set(items "")
  if(NOT missing AND length GREATER 0)
    math(EXPR last "${length} - 1")
    foreach(index RANGE ${last})
      list(APPEND items ${index})
    endforeach()
  endif()
  set(${out_items} "${items}" PARENT_SCOPE)
endfunction()

# Sets `out_found` to whether an include directory, or a fragment of a command, names the path `wanted`.
function(names_path text wanted out_found)
  string(REGEX REPLACE "^\"?-[IL]|\"" "" whole "${text}")
  string(REGEX MATCHALL "/[^,:\" ]+" parts "${text}")
  foreach(path IN LISTS parts ITEMS "${whole}")
    if(EXISTS "${path}")
      file(REAL_PATH "${path}" path)
      if(path STREQUAL wanted)
        set(${out_found} TRUE PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
  set(${out_found} FALSE PARENT_SCOPE)
endfunction()

# Sets `out_backtrace` to that of the first item of a JSON array whose `field` names the path `wanted`, unless it is set.
function(
  search_items
  out_backtrace
  json
  array
  field
  wanted
)
  string(JSON items ERROR_VARIABLE missing GET "${json}" ${array})
  if(missing OR NOT "${${out_backtrace}}" STREQUAL "")
    return()
  endif()
  indices_of(indices "${items}")
  foreach(index IN LISTS indices)
    string(JSON item GET "${items}" ${index})
    string(JSON text GET "${item}" ${field})
    string(JSON found_backtrace ERROR_VARIABLE has_no_line GET "${item}" backtrace)
    names_path("${text}" "${wanted}" found)
    if(found AND NOT has_no_line)
      set(${out_backtrace} ${found_backtrace} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets `out_backtrace` to the number of the backtrace that gave a target the culprit; empty if there is none.
function(backtrace_of_culprit out_backtrace target)
  set(backtrace "")
  file(REAL_PATH "${CULPRIT}" wanted)
  if(IS_DIRECTORY "${CULPRIT}")
    indices_of(groups "${target}" compileGroups)
    foreach(index IN LISTS groups)
      string(JSON group GET "${target}" compileGroups ${index})
      search_items(backtrace "${group}" includes path "${wanted}")
      search_items(backtrace "${group}" compileCommandFragments fragment "${wanted}")
    endforeach()
  else()
    # A library is either linked by its path, or found in a link directory or a run path.
    cmake_path(GET CULPRIT PARENT_PATH directory)
    file(REAL_PATH "${directory}" directory)
    search_items(backtrace "${target}" "link;commandFragments" fragment "${wanted}")
    search_items(backtrace "${target}" "link;commandFragments" fragment "${directory}")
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
