# What the cases in cases/released are written with.
#
# Those cases hold the interface that has been released: names, values, types, exit statuses, and which file is used.
# Where one fails, users would break too, so mend the code and not the case. They say nothing of the wording of
# messages or of private names, and they let components, fields and list entries be added.

set(released_commit 46fb25b22ab07a7e69d38a3da3a00742c91c743a)

# Every component of that release, as `list --format json` describes it, without the optional dependencies.
file(READ "${CMAKE_CURRENT_LIST_DIR}/cases/released/components.json" released_components)

# A program that includes HEADER, refers to SYMBOL, and prints every loaded file.
set(print_loaded_files "${projects}/component/program.c")

# Keeps the program's link inputs out of the user's own cache.
set(ENV{XDG_CACHE_HOME} "${work}/cache")
foreach(
  name
  IN
  ITEMS CUDNN_PATH NCCL_HOME CONDA_BUILD CUPTI_ROOT NVRTC_ROOT CudaProfiler_ROOT
)
  unset(ENV{${name}})
endforeach()

# Values

function(expect_equal description actual expected)
  if(NOT "${actual}" STREQUAL "${expected}")
    fail("${description} is \"${actual}\", and should be \"${expected}\".")
  endif()
endfunction()

# The list `actual` has each further argument as an entry.
function(expect_entries description actual)
  foreach(entry IN LISTS ARGN)
    if(NOT entry IN_LIST actual)
      fail("${description} is \"${actual}\", and lacks \"${entry}\".")
    endif()
  endforeach()
endfunction()

# The program

# run_helper(<status> <argument>...)
#
# Runs cuda-pathfinder, which must exit with `status`. Sets `output` to its standard output, and `errors` to its
# standard error.
function(run_helper expected_status)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  execute_process(
    COMMAND "${helper}" ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${work}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE output
    ERROR_VARIABLE errors
  )
  if(NOT status STREQUAL expected_status)
    list(JOIN arg_UNPARSED_ARGUMENTS " " arguments)
    fail("${errors}\nStatus ${status}, and not ${expected_status}, from: cuda-pathfinder ${arguments}")
  endif()
  set(output "${output}" PARENT_SCOPE)
  set(errors "${errors}" PARENT_SCOPE)
endfunction()

# Builds `source` into ${work}/program as a Makefile would: with the further arguments, and then a .pc file's flags.
function(compile_with_pkg_config pc_file source)
  need_program(cc pkg-config)
  run(pkg-config --cflags --libs "${pc_file}")
  separate_arguments(flags UNIX_COMMAND "${output}")
  run(cc -H "${source}" -o "${work}/program" ${ARGN} ${flags})
  set(output "${output}" PARENT_SCOPE)
endfunction()

# JSON. A `type` is one of string(JSON)'s: STRING, NUMBER, BOOLEAN, NULL, ARRAY or OBJECT.

# Sets `result` to the member of `json` that the further arguments lead to. It must be of `type`.
function(json_get result type json)
  string(JSON actual_type ERROR_VARIABLE error TYPE "${json}" ${ARGN})
  list(JOIN ARGN "." name)
  if(error)
    fail("The JSON has no ${name}: ${error}")
  endif()
  expect_equal("The type of ${name}" "${actual_type}" ${type})
  string(JSON value GET "${json}" ${ARGN})
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# Sets `result` to the indexes of an array or object: 0, 1 and so on.
function(json_indexes result json)
  string(JSON length LENGTH "${json}")
  set(indexes "")
  if(length GREATER 0)
    math(EXPR last "${length} - 1")
    foreach(index RANGE ${last})
      list(APPEND indexes ${index})
    endforeach()
  endif()
  set(${result} "${indexes}" PARENT_SCOPE)
endfunction()

# Sets `result` to the names of an object's fields.
function(json_field_names result object)
  json_indexes(indexes "${object}")
  set(names "")
  foreach(index IN LISTS indexes)
    string(JSON name MEMBER "${object}" ${index})
    list(APPEND names "${name}")
  endforeach()
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Sets `result` to the entries of a field that must be an array of strings.
function(json_strings result object field)
  json_get(array ARRAY "${object}" ${field})
  json_indexes(indexes "${array}")
  set(strings "")
  foreach(index IN LISTS indexes)
    json_get(entry STRING "${array}" ${index})
    list(APPEND strings "${entry}")
  endforeach()
  set(${result} "${strings}" PARENT_SCOPE)
endfunction()

# Sets `result` to the first object in the array `field` whose `key` is the string `value`.
function(
  json_find_entry
  result
  object
  field
  key
  value
)
  json_get(array ARRAY "${object}" ${field})
  json_indexes(indexes "${array}")
  foreach(index IN LISTS indexes)
    json_get(entry OBJECT "${array}" ${index})
    json_get(actual STRING "${entry}" ${key})
    if(actual STREQUAL value)
      set(${result} "${entry}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  fail("No entry of ${field} has the ${key} ${value}.")
endfunction()

# expect_field(<object> <field> <type> [<value>]). A BOOLEAN's value is ON or OFF.
function(expect_field object field type)
  json_get(actual ${type} "${object}" ${field})
  if(ARGC GREATER 3)
    expect_equal("The field ${field}" "${actual}" "${ARGV3}")
  endif()
endfunction()

# The field is an array of strings, with the further arguments among them.
function(expect_field_has object field)
  json_strings(actual "${object}" ${field})
  expect_entries("The field ${field}" "${actual}" ${ARGN})
endfunction()

function(expect_field_is_empty object field)
  json_strings(actual "${object}" ${field})
  expect_equal("The field ${field}" "${actual}" "")
endfunction()

# The field is an array of messages, and one of them names `path`.
function(expect_field_names object field path)
  json_strings(output "${object}" ${field})
  expect("${path}")
endfunction()

# In `output`, the JSON of `find`, the component is the file `path`, found via `label`.
function(expect_found component path label)
  json_get(entry OBJECT "${output}" components ${component})
  expect_field("${entry}" found BOOLEAN ON)
  expect_field("${entry}" path STRING "${path}")
  expect_field("${entry}" found_via STRING "${label}")
endfunction()

# Projects

# Writes a project as write_project does. When `body` has run, it reports its variables for expect_variable.
# The body may call report_targets(<target>...) for expect_target_file.
function(write_reporting_project languages body)
  write_project("${languages}" "include([[${projects}/released_report.cmake]])\n${body}\nreport_variables()")
  file(COPY "${print_loaded_files}" DESTINATION "${project}")
  set(project "${project}" PARENT_SCOPE)
endfunction()

# Sets `result` to a variable of the last configure, which must have been set.
function(read_variable result name)
  if(NOT EXISTS "${build}/variables/${name}")
    fail("${name} is not set.")
  endif()
  file(READ "${build}/variables/${name}" value)
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

function(expect_variable name expected)
  read_variable(actual ${name})
  expect_equal(${name} "${actual}" "${expected}")
endfunction()

# The variable is a list, with the further arguments among its entries.
function(expect_variable_has name)
  read_variable(actual ${name})
  expect_entries(${name} "${actual}" ${ARGN})
endfunction()

function(expect_variable_is_true name)
  read_variable(actual ${name})
  if(NOT actual)
    fail("${name} is \"${actual}\", and should be true.")
  endif()
endfunction()

function(expect_variable_is_false name)
  read_variable(actual ${name})
  if(actual)
    fail("${name} is \"${actual}\", and should be false.")
  endif()
endfunction()

function(expect_target target)
  string(MAKE_C_IDENTIFIER "${target}" name)
  if(NOT EXISTS "${build}/targets/${name}")
    fail("There is no target ${target}.")
  endif()
endfunction()

# The target exists, and $<TARGET_FILE> gives `expected`. For a target without a file, that is "".
function(expect_target_file target expected)
  expect_target(${target})
  string(MAKE_C_IDENTIFIER "${target}" name)
  file(READ "${build}/targets/${name}" actual)
  expect_equal("The file of ${target}" "${actual}" "${expected}")
endfunction()

function(expect_no_target target)
  string(MAKE_C_IDENTIFIER "${target}" name)
  if(EXISTS "${build}/targets/${name}")
    fail("There should be no target ${target}.")
  endif()
endfunction()

# Installs

# Activates the CUDA 12.9 wheels. Sets `wheels12`, its `site`, and `nvidia`, the directory of their packages.
macro(activate_cuda_12_wheels)
  need(wheels12)
  activate("${wheels12}")
  site_of("${wheels12}" site)
  set(nvidia "${site}/nvidia")
endmacro()

# Activates CUDA 12.9 wheels that lack crt/host_defines.h, beside a conda environment that has CUDA 12.8's.
# Sets `conda12`, `site` and `nvidia`.
macro(activate_mismatched_minors)
  need(wheels12 conda12)
  clone_venv("${wheels12}")
  set(nvidia "${site}/nvidia")
  file(REMOVE_RECURSE "${nvidia}/cuda_nvcc" "${site}/nvidia_cuda_nvcc_cu12-12.9.86.dist-info")
  set(ENV{CONDA_PREFIX} "${conda12}")
endmacro()

function(write_script file body)
  file(WRITE "${file}" "#!/bin/sh\n${body}\n")
  file(CHMOD "${file}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# Compiles the C code `source` into the shared library `file`, whose SONAME is its name.
function(make_library file source)
  need_program(cc)
  cmake_path(GET file PARENT_PATH directory)
  cmake_path(GET file FILENAME soname)
  file(MAKE_DIRECTORY "${directory}")
  file(WRITE "${work}/library.c" "${source}\n")
  run(cc -shared -fPIC "-Wl,-soname,${soname}" -o "${file}" "${work}/library.c")
endfunction()

# Makes a CUDA 13.0 toolkit of the wheels' real files, with its libraries in `root`/lib.
function(make_cuda_13_toolkit root)
  need(wheels13)
  site_of("${wheels13}" site)
  clone("${site}/nvidia/cu13" "${root}")
endfunction()

# Makes a CUDA 13.0 toolkit that holds every released component: a real file where the CUDA 13 wheels of the tests
# have one, and an empty stand-in otherwise. Sets `path_of_<component>` to what its PATH variable should be.
function(make_toolkit_with_every_component root)
  need_program(ar cc)
  make_cuda_13_toolkit("${root}")
  file(WRITE "${work}/stand_in.c" "int stand_in;\n")
  run(cc -c -fPIC stand_in.c)

  json_field_names(names "${released_components}")
  foreach(name IN LISTS names)
    string(JSON component GET "${released_components}" ${name})
    string(JSON kind GET "${component}" kind)
    string(JSON header GET "${component}" header)
    string(JSON file_name GET "${component}" linux_files 0)
    # The first file name is that of CUDA 13.0, except for these two.
    if(name STREQUAL "nvrtc_builtins")
      set(file_name libnvrtc-builtins.so.13.0)
    elseif(name STREQUAL "curand")
      set(file_name libcurand.so.10)
    endif()

    set(include_directory "${root}/include")
    if(name STREQUAL "cccl")
      set(include_directory "${root}/include/cccl")
    endif()
    if(header AND NOT EXISTS "${include_directory}/${header}")
      file(WRITE "${include_directory}/${header}" "// A stand-in.\n")
    endif()

    if(kind STREQUAL "headers")
      set(path "${include_directory}")
    elseif(kind STREQUAL "tool")
      set(path "${root}/bin/${file_name}")
      write_script("${path}" "exit 0")
    elseif(kind STREQUAL "static")
      set(path "${root}/lib/${file_name}")
      if(NOT EXISTS "${path}")
        run(ar rc "${path}" stand_in.o)
      endif()
    elseif(name STREQUAL "device")
      set(path "${root}/nvvm/libdevice/${file_name}")
    elseif(kind STREQUAL "bitcode")
      set(path "${root}/lib/${file_name}")
      file(CREATE_LINK "${root}/nvvm/libdevice/libdevice.10.bc" "${path}")
    elseif(kind STREQUAL "driver")
      string(REGEX REPLACE "\\.1$" "" stub_name "${file_name}")
      set(path "${root}/lib/stubs/${stub_name}")
      file(MAKE_DIRECTORY "${root}/lib/stubs")
      run(cc -shared -nostdlib "-Wl,-soname,${file_name}" -o "${path}" stand_in.o)
    else()
      set(path "${root}/lib/${file_name}")
      if(NOT EXISTS "${path}")
        run(cc -shared -nostdlib "-Wl,-soname,${file_name}" -o "${path}" stand_in.o)
      endif()
    endif()
    set(path_of_${name} "${path}" PARENT_SCOPE)
  endforeach()
  # cuDNN is refused without this companion.
  make_library("${root}/lib/libcudnn_graph.so.9" "int stand_in;")
endfunction()
