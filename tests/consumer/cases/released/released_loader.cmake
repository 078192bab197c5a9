# The C++ interface of the run-time loader, as released. It is one test, so that the loader is compiled once.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")

# Runs projects/released_loader with these arguments. It prints lines of the form <name>=<value>.
macro(call_loader)
  run("${build}/calls" ${ARGN})
endmacro()

function(expect_line name value)
  set(output "\n${output}")
  expect("\n${name}=${value}\n")
endfunction()

function(expect_the_functions_answer)
  set(nvrtc "${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12")
  foreach(function IN ITEMS locate_library load_library try_load_library)
    call_loader(${function} NVRTC)
    expect_line(name nvrtc)
    expect_line(path "${nvrtc}")
    expect_line(found_via site-packages)
    expect_line(version 12.9.86)
    expect_line(was_already_loaded false)
  endforeach()

  call_loader(locate_library nvrtc list_loaded libnvrtc)
  expect_no("loaded: ")
  call_loader(load_library nvrtc list_loaded libnvrtc)
  expect_line(has_handle true)
  expect_only_from("${wheels12}" libnvrtc.so.12 libnvrtc-builtins.so.12.9)

  call_loader(symbol nvrtcVersion)
  expect_line(nvrtc_version 12.9)
  call_loader(try_symbol nvrtcVersion)
  expect_line(nvrtc_version 12.9)
  call_loader(try_symbol no_such_symbol)
  expect_line(nvrtc_version none)

  call_loader(find_header_directory cupti)
  expect_line(path "${nvidia}/cuda_cupti/include")
  call_loader(find_include_directories nvrtc)
  expect_line(path "${nvidia}/cuda_nvrtc/include")
  expect_line(path "${nvidia}/cuda_runtime/include")
  expect_line(path "${nvidia}/cuda_nvcc/include")
  call_loader(find_static_library cudadevrt)
  expect_line(path "${nvidia}/cuda_runtime/lib/libcudadevrt.a")
  call_loader(find_bitcode_library device)
  expect_line(path "${nvidia}/cuda_nvcc/nvvm/libdevice/libdevice.10.bc")
  call_loader(find_tool ptxas)
  expect_line(path "${nvidia}/cuda_nvcc/bin/ptxas")

  # What is absent gives nothing, and no error.
  file(MAKE_DIRECTORY "${work}/empty")
  set(ENV{CUDAToolkit_ROOT} "${work}/empty")
  call_loader(find_header_directory cublas find_static_library cublas_static find_bitcode_library device find_tool nvcc)
  expect_equal("The answers" "${output}" "path=none\npath=none\npath=none\npath=none\n")
  call_loader(find_include_directories cublas)
  expect_equal("The answer" "${output}" "")
  unset(ENV{CUDAToolkit_ROOT})
endfunction()

# With the further arguments before it, loading `name` throws `type` with `code`. try_load_library returns that code.
function(expect_load_error name type code)
  call_loader(${ARGN} load_library ${name})
  expect_line(thrown ${type})
  expect_line(code ${code})
  call_loader(${ARGN} try_load_library ${name})
  expect_no("thrown=")
  expect_line(code ${code})
endfunction()

function(expect_each_error)
  expect_load_error(no_such_component UnknownNameError unknown_name)
  foreach(
    function
    IN
    ITEMS
      locate_library
      find_header_directory
      find_include_directories
      find_static_library
      find_bitcode_library
      find_tool
  )
    call_loader(${function} no_such_component)
    expect_line(thrown UnknownNameError)
  endforeach()

  set(ENV{CudaPathfinder_cupti_ROOT} "${work}/empty")
  expect_load_error(cupti NotFoundError not_found)
  unset(ENV{CudaPathfinder_cupti_ROOT})

  # NVVM has the same SONAME in CUDA 12 and 13.
  expect_load_error(nvvm WrongMajorError wrong_major dlopen "${conda13}/nvvm/lib64/libnvvm.so.4")

  make_library("${work}/broken/lib/libcudart.so.12" "extern int undefined;\nint* address = &undefined;")
  set(ENV{CudaPathfinder_cudart_ROOT} "${work}/broken")
  expect_load_error(cudart LoadError load_failed)
  unset(ENV{CudaPathfinder_cudart_ROOT})

  call_loader(symbol no_such_symbol)
  expect_line(thrown SymbolError)
  expect_line(code missing_symbol)
endfunction()

function(expect_the_order_of_places)
  set(cudart_of_the_build "${nvidia}/cuda_runtime/lib/libcudart.so.12")
  set(cudart_of_conda "${conda12}/targets/x86_64-linux/lib/libcudart.so.12")

  # What the build chose wins over the system's loader, and over an environment of another CUDA major.
  activate("${conda13}")
  set(ENV{LD_LIBRARY_PATH} "${conda12}/targets/x86_64-linux/lib")
  call_loader(load_library cudart)
  expect_line(path "${cudart_of_the_build}")
  unset(ENV{LD_LIBRARY_PATH})

  activate("${conda12}")
  call_loader(load_library cudart)
  expect_line(path "${cudart_of_conda}")
  expect_line(found_via conda)
  set(ENV{VIRTUAL_ENV} "${wheels12}")
  call_loader(load_library cudart)
  expect_line(path "${cudart_of_the_build}")

  set(ENV{CUDAToolkit_ROOT} "${conda12}")
  call_loader(load_library cudart)
  expect_line(path "${cudart_of_conda}")
  expect_line(found_via CUDAToolkit_ROOT)

  set(ENV{CudaPathfinder_cudart_ROOT} "${wheels12}")
  call_loader(load_library cudart)
  expect_line(path "${cudart_of_the_build}")
  expect_line(found_via component-root)

  call_loader(dlopen "${cudart_of_conda}" load_library cudart)
  expect_line(path "${cudart_of_conda}")
  expect_line(found_via was-already-loaded-from-elsewhere)
  expect_line(was_already_loaded true)

  unset(ENV{CudaPathfinder_cudart_ROOT})
  unset(ENV{CUDAToolkit_ROOT})
  deactivate()
endfunction()

function(expect_logging)
  call_loader(load_library nvrtc)
  set(without_logging "${output}")
  set(ENV{CUDA_PATHFINDER_LOG_LEVEL} INFO)
  execute_process(COMMAND "${build}/calls" load_library nvrtc OUTPUT_VARIABLE with_logging ERROR_VARIABLE output)
  unset(ENV{CUDA_PATHFINDER_LOG_LEVEL})
  expect("${nvidia}/cuda_nvrtc/lib/libnvrtc.so.12")
  expect_equal("Standard output" "${with_logging}" "${without_logging}")
endfunction()

function(test_the_interface)
  need(conda12 conda13)
  activate_cuda_12_wheels()
  configure("${projects}/released_loader" -DCMAKE_BUILD_TYPE=None)
  compile()
  deactivate()

  expect_the_functions_answer()
  expect_each_error()
  expect_the_order_of_places()
  expect_logging()
endfunction()
