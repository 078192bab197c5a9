# Fourteen situations on real packages, for us and for FindCUDAToolkit.

set(
  situation_titles
  "Toolkit only"
  "conda with its own nvcc"
  "conda, no nvcc anywhere"
  "conda, system nvcc on `PATH`"
  "the same, conda on `CMAKE_PREFIX_PATH`"
  "the same, `CUDAToolkit_ROOT` set"
  "CUDA 13 wheels only"
  "CUDA 12 wheels only"
  "wheels beside a toolkit"
  "toolkit, another minor on `LD_LIBRARY_PATH` at run time"
  "CUPTI wheel alone, runtime headers in a toolkit of another minor"
  "conda, after `cmake --install`"
  "another environment, same build directory"
  "conda's directories in `LIBRARY_PATH`"
)

# Builds and runs the example in situation `number`, with `finder` CudaPathfinder or CUDAToolkit. Sets `verdict`.
function(try_situation number finder)
  need(toolkit conda_nvcc conda13 wheels12 wheels13)
  set(path "$ENV{PATH}")
  file(REMOVE_RECURSE "${build}" "${work}/venv")
  set(options -DFINDER=${finder} -DCMAKE_C_FLAGS=-H -Wno-error=dev)
  set(
    intended
    toolkit
    conda_nvcc
    conda13
    conda13
    conda13
    conda13
    wheels13
    wheels12
    wheels13
    toolkit
    venv
    conda_nvcc
    conda_nvcc
    conda_nvcc
  )
  math(EXPR index "${number} - 1")
  list(GET intended ${index} name)
  if(number EQUAL 11)
    make_venv(nvidia-cuda-cupti==13.2.86)
  elseif(number EQUAL 13)
    configure("${projects}/either" ${options})
  endif()
  set(root "${${name}}")
  if(NOT name STREQUAL "toolkit")
    activate("${root}")
  endif()
  if(number MATCHES "^(3|7|8)$")
    set(hidden "${toolkit}/bin\;/usr/local/cuda/bin\;/usr/local/bin\;/usr/bin/nvcc")
    file(WRITE "${work}/no-nvcc.cmake" "set(CMAKE_IGNORE_PATH ${hidden} CACHE STRING \"\")")
    list(APPEND options -C "${work}/no-nvcc.cmake")
  elseif(number EQUAL 5)
    list(APPEND options "-DCMAKE_PREFIX_PATH=${root}")
  elseif(number EQUAL 6)
    list(APPEND options "-DCUDAToolkit_ROOT=${root}")
  elseif(number EQUAL 14)
    set(ENV{LIBRARY_PATH} "${root}/lib:${root}/targets/x86_64-linux/lib")
  endif()

  set(verdict "")
  configure("${projects}/either" MAY_FAIL ${options})
  if(failed AND output MATCHES "Fix: ")
    set(verdict "refused, with the fix")
    set(output "${output}" PARENT_SCOPE)
  elseif(failed)
    set(verdict "not found")
  else()
    compile(MAY_FAIL)
    set(used "${output}")
    set(program "${build}/profiler")
    if(number EQUAL 10)
      set(ENV{LD_LIBRARY_PATH} "${conda13}/lib")
    elseif(number EQUAL 12 AND NOT failed)
      run("${cmake}" --install "${build}" --prefix "${work}/installed")
      set(program "${work}/installed/bin/profiler")
    endif()
    run(MAY_FAIL "${program}")
    sort_files("${used}${output}" "${root}")
    if(inside AND outside)
      set(verdict mixed)
    elseif(outside AND number EQUAL 13)
      set(verdict stale)
    elseif(outside)
      set(verdict "wrong install")
    elseif(failed OR NOT inside MATCHES "/cupti.h.*/libnvrtc-builtins")
      set(verdict "does not work")
    else()
      set(verdict ok)
    endif()
  endif()
  deactivate()
  set(ENV{PATH} "${path}")
  unset(ENV{LD_LIBRARY_PATH})
  unset(ENV{LIBRARY_PATH})
  set(verdict "${verdict}" PARENT_SCOPE)
endfunction()
