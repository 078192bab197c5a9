# Runs Windows programs under wine.

# With address randomisation, the heap of Debian's wine can lie on a fixed page of Windows, and then it does not start.
set(wine setarch -R wine)

function(start_wine)
  need_program(x86_64-w64-mingw32-g++-posix wine)
  set(ENV{WINEPREFIX} "${package_cache}/wine")
  set(ENV{WINEDEBUG} -all)
  set(ENV{LC_ALL} C.UTF-8)
  # Wine's services outlive a program, and must not hold our pipes.
  file(LOCK "${package_cache}/wine.lock" GUARD PROCESS)
  execute_process(COMMAND ${wine} wineboot OUTPUT_FILE "${work}/wine.log" ERROR_FILE "${work}/wine.log")
endfunction()

# Like run(), for a Windows program, with forward slashes in `output`. Wine's Python cannot start with a pipe as its input.
function(run_in_wine)
  cmake_parse_arguments(PARSE_ARGV 0 arg FAILS "" "")
  set(outcome "")
  if(arg_FAILS)
    set(outcome FAILS)
  endif()
  run(${outcome} bash -o pipefail -c [["$@" </dev/null 2>&1 | cat]] bash ${wine} ${arg_UNPARSED_ARGUMENTS})
  string(REPLACE "\\" "/" output "${output}")
  set(output "${output}" PARENT_SCOPE)
endfunction()
