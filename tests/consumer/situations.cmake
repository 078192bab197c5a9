# Fourteen situations on real packages, for us and for FindCUDAToolkit. docs/evidence.md has the results.
#
# Each macro situation_<name> prepares the environment, which starts with nothing active, and sets:
#
#   title                      its row in the table
#   intended_install           the directory that every NVIDIA header and library should come from
#
# It may also change:
#
#   options                    the arguments of the configure step
#   run_time_library_path      LD_LIBRARY_PATH while the program runs
#   run_installed_program      whether to run the program after `cmake --install`, and not in the build tree
#   verdict_for_other_install  the verdict where every file comes from another install than the intended one

# In the order of the table.
set(
  situation_names
  toolkit_only
  conda_with_its_own_nvcc
  conda_without_any_nvcc
  conda_with_the_system_nvcc
  conda_on_cmake_prefix_path
  conda_as_toolkit_root
  cuda_13_wheels_only
  cuda_12_wheels_only
  wheels_beside_a_toolkit
  another_minor_at_run_time
  cupti_wheel_alone
  conda_after_installing
  another_environment_in_the_same_build_directory
  conda_in_library_path
)

macro(situation_toolkit_only)
  set(title "Toolkit only")
  set(intended_install "${toolkit}")
endmacro()

macro(situation_conda_with_its_own_nvcc)
  set(title "conda with its own nvcc")
  set(intended_install "${conda_nvcc}")
  activate("${conda_nvcc}")
endmacro()

macro(situation_conda_without_any_nvcc)
  set(title "conda, no nvcc anywhere")
  set(intended_install "${conda13}")
  activate("${conda13}")
  hide_the_system_nvcc()
endmacro()

macro(situation_conda_with_the_system_nvcc)
  set(title "conda, system nvcc on `PATH`")
  set(intended_install "${conda13}")
  activate("${conda13}")
endmacro()

macro(situation_conda_on_cmake_prefix_path)
  set(title "the same, conda on `CMAKE_PREFIX_PATH`")
  set(intended_install "${conda13}")
  activate("${conda13}")
  list(APPEND options "-DCMAKE_PREFIX_PATH=${conda13}")
endmacro()

macro(situation_conda_as_toolkit_root)
  set(title "the same, `CUDAToolkit_ROOT` set")
  set(intended_install "${conda13}")
  activate("${conda13}")
  list(APPEND options "-DCUDAToolkit_ROOT=${conda13}")
endmacro()

macro(situation_cuda_13_wheels_only)
  set(title "CUDA 13 wheels only")
  set(intended_install "${wheels13}")
  activate("${wheels13}")
  hide_the_system_nvcc()
endmacro()

macro(situation_cuda_12_wheels_only)
  set(title "CUDA 12 wheels only")
  set(intended_install "${wheels12}")
  activate("${wheels12}")
  hide_the_system_nvcc()
endmacro()

macro(situation_wheels_beside_a_toolkit)
  set(title "wheels beside a toolkit")
  set(intended_install "${wheels13}")
  activate("${wheels13}")
endmacro()

macro(situation_another_minor_at_run_time)
  set(title "toolkit, another minor on `LD_LIBRARY_PATH` at run time")
  set(intended_install "${toolkit}")
  set(run_time_library_path "${conda13}/lib")
endmacro()

# No program can be right here, since the machine has no runtime headers of the wheel's release.
macro(situation_cupti_wheel_alone)
  set(title "CUPTI wheel alone, runtime headers in a toolkit of another minor")
  make_venv(nvidia-cuda-cupti==13.2.86)
  set(intended_install "${venv}")
endmacro()

macro(situation_conda_after_installing)
  set(title "conda, after `cmake --install`")
  set(intended_install "${conda_nvcc}")
  activate("${conda_nvcc}")
  set(run_installed_program TRUE)
endmacro()

# The build directory is first configured with nothing active, which gives it the machine's toolkit.
macro(situation_another_environment_in_the_same_build_directory)
  set(title "another environment, same build directory")
  set(intended_install "${conda_nvcc}")
  configure("${projects}/either" ${options})
  activate("${conda_nvcc}")
  set(verdict_for_other_install stale)
endmacro()

macro(situation_conda_in_library_path)
  set(title "conda's directories in `LIBRARY_PATH`")
  set(intended_install "${conda_nvcc}")
  activate("${conda_nvcc}")
  set(ENV{LIBRARY_PATH} "${conda_nvcc}/lib:${conda_nvcc}/targets/x86_64-linux/lib")
endmacro()

# Adds to `options` what keeps CMake from finding the nvcc of the machine's toolkit.
function(hide_the_system_nvcc)
  set(hidden "${toolkit}/bin" /usr/local/cuda/bin /usr/local/bin /usr/bin/nvcc)
  file(WRITE "${work}/no-nvcc.cmake" "set(CMAKE_IGNORE_PATH \"${hidden}\" CACHE STRING \"\")")
  set(options ${options} -C "${work}/no-nvcc.cmake" PARENT_SCOPE)
endfunction()

# Builds and runs the configured example. Sets `verdict` by the headers that it read and the libraries that it loaded.
function(judge_the_example)
  compile(MAY_FAIL)
  set(compiler_output "${output}")
  set(program "${build}/profiler")
  if(run_installed_program AND NOT failed)
    run("${cmake}" --install "${build}" --prefix "${work}/installed")
    set(program "${work}/installed/bin/profiler")
  endif()
  set(ENV{LD_LIBRARY_PATH} "${run_time_library_path}")
  run(MAY_FAIL "${program}")

  sort_files("${compiler_output}${output}" "${intended_install}")
  if(inside AND outside)
    set(verdict mixed PARENT_SCOPE)
  elseif(outside)
    set(verdict "${verdict_for_other_install}" PARENT_SCOPE)
  elseif(failed OR NOT inside MATCHES "/cupti.h.*/libnvrtc-builtins")
    set(verdict "does not work" PARENT_SCOPE)
  else()
    set(verdict ok PARENT_SCOPE)
  endif()
endfunction()

# Tries the example in the situation `name`, with `finder` CudaPathfinder or CUDAToolkit.
# Sets `title` and `verdict`; where configure refuses, it also sets `output` to the message.
function(try_situation name finder)
  need(toolkit conda_nvcc conda13 wheels12 wheels13)
  set(original_path "$ENV{PATH}")
  file(REMOVE_RECURSE "${build}" "${work}/venv")

  set(options -DFINDER=${finder} -DCMAKE_C_FLAGS=-H -Wno-error=dev)
  set(run_time_library_path "")
  set(run_installed_program FALSE)
  set(verdict_for_other_install "wrong install")
  cmake_language(CALL situation_${name})

  configure("${projects}/either" MAY_FAIL ${options})
  if(failed AND output MATCHES "Fix: ")
    set(verdict "refused, with the fix")
    set(output "${output}" PARENT_SCOPE)
  elseif(failed)
    set(verdict "not found")
  else()
    judge_the_example()
  endif()

  deactivate()
  set(ENV{PATH} "${original_path}")
  unset(ENV{LD_LIBRARY_PATH})
  unset(ENV{LIBRARY_PATH})
  set(title "${title}" PARENT_SCOPE)
  set(verdict "${verdict}" PARENT_SCOPE)
endfunction()
