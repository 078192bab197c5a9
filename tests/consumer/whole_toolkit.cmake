# What the cases about one toolkit for a whole project share.
set(drop_in "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${package_dir}/CudaPathfinderDropIn.cmake")
set(kernel "${checkout}/examples/kernel")

# Makes the later commands of the caller run on a machine with no toolkit (`bare`), or with its own (`beside`).
function(use_machine kind)
  set(command_prefix "" PARENT_SCOPE)
  if(kind STREQUAL "beside" OR NOT EXISTS /usr/local/cuda)
    return()
  endif()
  # The toolkit and the links to it are covered.
  file(REAL_PATH /usr/local/cuda toolkit)
  use_mounts("for directory in '${toolkit}' /usr/local/bin /usr/local/include; do mount -t tmpfs none $directory; done")
  set(command_prefix "${command_prefix}" PARENT_SCOPE)
endfunction()

# Gives each later command of the caller a mount namespace of its own, in which this shell script has run.
function(use_mounts script)
  string(MD5 name "${script}")
  file(WRITE "${work}/${name}.sh" "set -e\n${script}\nexec \"$@\"\n")
  foreach(options IN ITEMS -m -rm)
    set(command_prefix unshare ${options} sh "${work}/${name}.sh")
    run(MAY_FAIL true)
    if(NOT failed)
      set(command_prefix "${command_prefix}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  skip("unshare cannot make a mount namespace")
endfunction()

# Writes a project whose directory has the kernel example's main.cu.
function(write_cuda_project languages body)
  write_project("${languages}" "${body}")
  file(COPY "${kernel}/main.cu" DESTINATION "${project}")
  set(project "${project}" PARENT_SCOPE)
endfunction()

# Runs a build of that source, whose compiler, headers and runtime must all be of this release.
function(expect_kernel_is program release)
  run("${program}")
  expect("nvcc ${release}, headers ${release}, runtime ${release}")
endfunction()

# The dynamic linker must load these libraries for the file, and none from outside of `root` that is not the system's.
# It cannot tell what is opened later, so only running a program shows that.
function(expect_loads_only binary root)
  run(ldd "${binary}")
  string(REGEX REPLACE "\t([^\n]* => )?(/[^\n]*) \\(0x[0-9a-f]+\\)" "loaded: \\2" output "${output}")
  string(REGEX REPLACE "libcuda\\.so\\.1 => not found" "" output "${output}")
  expect_no("not found")
  expect_only_from("${root}" ${ARGN})
endfunction()

# The package sets that cases go through, and the release of each.
set(every_install wheels12 compiler13_0 compiler13_5 conda13)
set(every_install_with_nvcc wheels12 compiler13_0 compiler13_5 conda_nvcc)
set(release_of_wheels12 12.9)
set(release_of_compiler13_0 13.0)
set(release_of_compiler13_5 13.5)
set(release_of_conda13 13.1)
set(release_of_conda_nvcc 13.1)

# Calls the function `check` for each package set, with no toolkit and beside the machine's, and with no build directory.
# It finds the set active, and `set_name`, `root`, `release` and `machine` set.
function(on_both_machines check)
  need(${ARGN})
  foreach(set_name IN LISTS ARGN)
    foreach(machine IN ITEMS bare beside)
      message(STATUS "${set_name}, ${machine}")
      set(root "${${set_name}}")
      set(release "${release_of_${set_name}}")
      use_machine(${machine})
      activate("${root}")
      file(REMOVE_RECURSE "${build}")
      cmake_language(CALL ${check})
    endforeach()
  endforeach()
endfunction()

# CUDA 12's wheels have no nvcc, so they get conda's, as the docs advise.
function(provide_a_compiler)
  unset(ENV{CUDACXX})
  if(set_name STREQUAL "wheels12")
    need(conda_nvcc12)
    set(ENV{CUDACXX} "${conda_nvcc12}/bin/nvcc")
  endif()
endfunction()
