# Reads the run path of an installed file, for the install scripts.
include_guard(GLOBAL)

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Sets `out_directories` to the entries of a file's DT_RPATH and DT_RUNPATH. A file that is no binary has none.
function(_cuda_pathfinder_read_run_path file out_directories)
  set(rpath "")
  set(runpath "")
  file(
    READ_ELF
    "${file}"
    RPATH
    rpath
    RUNPATH
    runpath
    CAPTURE_ERROR
    not_a_binary
  )
  set(directories ${rpath} ${runpath})
  set(${out_directories} "${directories}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
