# The example's launch and trace, on a made-up GPU and CUPTI. projects/profiler/made_up.h has their settings.

function(build_on root)
  activate("${root}")
  configure("${projects}/profiler" --fresh -DCMAKE_C_FLAGS=-H)
  compile(--clean-first)
  expect_only_from("${root}" cupti_activity.h cudaTypedefs.h nvrtc.h)
  # A call that is not made up would reach the real GPU of a machine that has one.
  run(nm --undefined-only "${build}/example/profiler")
  expect(" nvrtcCompileProgram")
  expect_no(" cu")
endfunction()

function(on_cuda_12_and_13 check)
  need(wheels12 wheels13)
  foreach(root IN ITEMS "${wheels12}" "${wheels13}")
    build_on("${root}")
    cmake_language(CALL ${check})
  endforeach()
endfunction()

# profile(<status> [<setting>=<value>...]) runs the example, by default on a machine where all goes well.
# Sets `calls` to the calls that it made, `printed` to its lines between the versions and the files,
# and `trace` to those after the kernel's result.
function(profile status)
  run(
    MAY_FAIL
    env
    --unset=FAILING
    --unset=FAULT
    --unset=READER
    DRIVER=13000
    GPU=90
    ERROR=999
    "RECORDS=to_device kernel to_host"
    ${ARGN}
    "${build}/example/profiler"
  )
  if(NOT failed STREQUAL status)
    fail("Status ${failed}, not ${status}, with: ${ARGN}")
  endif()
  expect("\nloaded: ")
  string(REGEX MATCHALL "call: [^\n]*\n" calls "${output}")
  list(JOIN calls "" calls)
  string(REPLACE "call: " "" calls "${calls}")
  string(REGEX REPLACE "\n(call|cudart|cupti|nvrtc|loaded): [^\n]*" "" printed "\n${output}")
  string(REGEX REPLACE "[1-9][0-9]* bytes of PTX" "N bytes of PTX" printed "${printed}")
  string(SUBSTRING "${printed}" 1 -1 printed)
  string(REGEX REPLACE "^.*kernel: doubled 1024 numbers\n" "" trace "${printed}")
  foreach(name IN ITEMS output calls printed trace)
    set(${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# The variable `name` holds exactly these lines.
function(expect_lines name)
  set(expected "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    string(APPEND expected "${ARGV${index}}\n")
  endforeach()
  if(NOT "${${name}}" STREQUAL expected)
    fail("Expected as ${name}:\n${expected}But got:\n${${name}}")
  endif()
endfunction()

set(compiled "gpu: sm_90\nkernel: N bytes of PTX\nkernel: compiled for sm_90")
set(kernel_line "trace: kernel twice, grid 4x2x3, block 256x5x6, stream 7,")
set(to_device_line "trace: copy host to device, 2048 bytes, stream 9,")
set(to_host_line "trace: copy device to host, 2048 bytes, stream 9,")
set(incomplete "error: the trace is incomplete:")
set(success "profiler: started and stopped")

function(check_whole_run)
  profile(0 ${ARGN})
  expect_lines(printed
    "${compiled}"
    "kernel: doubled 1024 numbers"
    "${to_device_line} at 1000 ns for 30 ns"
    "${kernel_line} at 2000 ns for 250 ns"
    "${to_host_line} at 3000 ns for 40 ns"
    "trace: kernels 1, copies 2, other records 0"
    "${success}"
  )
  expect_lines(calls
    "cudaDriverGetVersion()"
    "cuptiGetVersion()"
    "cudaDriverGetVersion()"
    "cudaGetDeviceCount()"
    "cudaDeviceGetAttribute(major, device 0)"
    "cudaDeviceGetAttribute(minor, device 0)"
    "cuptiSubscribe()"
    "cuptiGetTimestamp()"
    "cuptiActivityRegisterCallbacks()"
    "cuptiActivityEnable(concurrent kernels)"
    "cuptiActivityEnable(copies)"
    "cudaProfilerStart()"
    "cudaGetDriverEntryPointByVersion(cuGetErrorName, 12000)"
    "cudaGetDriverEntryPointByVersion(cuModuleLoadData, 12000)"
    "cudaGetDriverEntryPointByVersion(cuModuleGetFunction, 12000)"
    "cudaGetDriverEntryPointByVersion(cuLaunchKernel, 12000)"
    "cudaGetDriverEntryPointByVersion(cuModuleUnload, 12000)"
    "cudaMalloc(2048 bytes)"
    "cudaMemcpy(to the device, 2048 bytes)"
    "cuModuleLoadData(cubin for 90)"
    "cuModuleGetFunction(twice)"
    "cuLaunchKernel(grid 4x1x1, block 256x1x1)"
    "cudaDeviceSynchronize()"
    "cuModuleUnload()"
    "cudaMemcpy(to the host, 2048 bytes)"
    "cudaFree()"
    "cudaProfilerStop()"
    "cuptiActivityDisable(concurrent kernels)"
    "cuptiActivityDisable(copies)"
    "cuptiActivityFlushAll(forced)"
    "cuptiActivityGetNumDroppedRecords()"
    "cuptiUnsubscribe()"
  )
endfunction()

# The real reader steps by the sizes that the library knows, so it shows that the made-up buffers are laid out right.
function(test_the_launch_and_its_trace)
  function(check)
    check_whole_run()
    check_whole_run(READER=real)
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_the_records_of_cuda_12_6_and_12_8)
  need(wheelhouse12_6 conda12)
  file(GLOB wheels "${wheelhouse12_6}/nvidia_*.whl")
  make_venv(${wheels})
  foreach(root IN ITEMS "${venv}" "${conda12}")
    build_on("${root}")
    check_whole_run(READER=real)
  endforeach()
endfunction()

function(test_the_records_of_cuda_13_1_to_13_5)
  need(conda13 conda13_2 compiler13_5 wheelhouse)
  build_on("${conda13}")
  check_whole_run(READER=real)
  build_on("${conda13_2}")
  check_whole_run()
  profile(0 DRIVER=0)
  expect_no("call: cupti")
  # That set lacks cuda_profiler_api.h.
  clone_venv("${compiler13_5}")
  run(pip install --no-deps nvidia-cuda-profiler-api==13.0.85)
  build_on("${venv}")
  check_whole_run()
endfunction()

function(test_buffers_and_kinds_of_records)
  function(check)
    profile(0 "RECORDS=end_of_buffer to_host kernel end_of_buffer end_of_buffer to_device end_of_buffer end_of_buffer")
    expect_lines(trace
      "${to_host_line} at 2000 ns for 40 ns"
      "${kernel_line} at 3000 ns for 250 ns"
      "${to_device_line} at 6000 ns for 30 ns"
      "trace: kernels 1, copies 2, other records 0"
      "${success}"
    )
    profile(0 "RECORDS=api_call nameless_kernel future_kind huge_copy early_kernel")
    expect_lines(trace
      "trace: a record of kind 5, which this program does not read"
      "trace: kernel ?, grid 4x2x3, block 256x5x6, stream 7, at 2000 ns for 250 ns"
      "trace: a record of kind 5000, which this program does not read"
      "trace: copy device to device, 6000000000 bytes, stream 9, at 4000 ns for 5000000000 ns"
      "${kernel_line} at -5 ns for 0 ns"
      "trace: kernels 2, copies 1, other records 2"
      "${success}"
    )
    # These overflow the first buffer.
    profile(0 RECORDS=many_kernels)
    string(REPEAT "${kernel_line} at 1000 ns for 250 ns\n" 6000 kernels)
    expect_lines(trace "${kernels}trace: kernels 6000, copies 0, other records 0" "${success}")
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_an_incomplete_trace_is_an_error)
  function(check)
    profile(1 "RECORDS=dropped kernel end_of_buffer dropped")
    expect_lines(trace
      "${kernel_line} at 2000 ns for 250 ns"
      "trace: kernels 1, copies 0, other records 0"
      "${incomplete} dropped records 2, untimed records 0, unreadable buffers 0"
    )
    profile(1 FAULT=no_memory)
    expect_lines(trace
      "trace: kernels 0, copies 0, other records 0"
      "${incomplete} dropped records 3, untimed records 0, unreadable buffers 0"
    )
    profile(1 "RECORDS=untimed_kernel unfinished_kernel untimed_array_copy kernel")
    expect_lines(trace
      "${kernel_line} no timestamps"
      "${kernel_line} no timestamps"
      "trace: copy of another kind, 16 bytes, stream 9, no timestamps"
      "${kernel_line} at 4000 ns for 250 ns"
      "trace: kernels 3, copies 1, other records 0"
      "${incomplete} dropped records 0, untimed records 3, unreadable buffers 0"
    )
    profile(1 "RECORDS=kernel invalid to_device end_of_buffer to_host")
    expect_lines(trace
      "${kernel_line} at 1000 ns for 250 ns"
      "error: cuptiActivityGetNextRecord: CUPTI_ERROR_INVALID_KIND (21)"
      "${to_host_line} at 5000 ns for 40 ns"
      "trace: kernels 1, copies 1, other records 0"
      "${incomplete} dropped records 0, untimed records 0, unreadable buffers 1"
    )
    profile(1 RECORDS=)
    expect_lines(trace "trace: kernels 0, copies 0, other records 0" "error: CUPTI recorded no kernel")
    profile(1 RECORDS=to_device)
    expect_lines(trace
      "${to_device_line} at 1000 ns for 30 ns"
      "trace: kernels 0, copies 1, other records 0"
      "error: CUPTI recorded no kernel"
    )
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_a_cupti_that_refuses_to_start)
  function(check)
    profile(1 FAILING=cuptiSubscribe ERROR=39)
    expect_lines(printed
      "${compiled}"
      "error: cuptiSubscribe: CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED (39)"
      "  Another profiler or a debugger has CUPTI. Run the program without it."
    )
    profile(1 FAILING=cuptiActivityEnable ERROR=35)
    expect_lines(printed
      "${compiled}"
      "error: cuptiActivityEnable: CUPTI_ERROR_INSUFFICIENT_PRIVILEGES (35)"
      "  The driver does not let this user profile. See NVIDIA's page on ERR_NVGPUCTRPERM."
    )
    foreach(name IN ITEMS cuptiGetTimestamp cuptiActivityRegisterCallbacks)
      profile(1 FAILING=${name} ERROR=777)
      expect_lines(printed "${compiled}" "error: ${name}: unknown error (777)")
      expect("call: cuptiUnsubscribe()")
    endforeach()
    profile(1 "FAILING=cuptiActivityEnable(copies)")
    expect_lines(printed "${compiled}" "error: cuptiActivityEnable: CUPTI_ERROR_UNKNOWN (999)")
    expect("call: cuptiActivityDisable(concurrent kernels)\ncall: cuptiUnsubscribe()\nloaded: ")
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_a_cupti_that_fails_to_stop)
  function(check)
    profile(1 FAILING=cuptiActivityFlushAll)
    expect_lines(trace "error: cuptiActivityFlushAll: CUPTI_ERROR_UNKNOWN (999)")
    expect("call: cuptiUnsubscribe()")
    set(record "${kernel_line} at 1000 ns for 250 ns")
    foreach(kind IN ITEMS "concurrent kernels" copies)
      profile(1 "FAILING=cuptiActivityDisable(${kind})" RECORDS=kernel)
      expect_lines(trace "error: cuptiActivityDisable: CUPTI_ERROR_UNKNOWN (999)" "${record}")
    endforeach()
    foreach(name IN ITEMS cuptiActivityGetNumDroppedRecords cuptiUnsubscribe)
      profile(1 FAILING=${name} RECORDS=kernel)
      expect_lines(trace "${record}" "error: ${name}: CUPTI_ERROR_UNKNOWN (999)")
    endforeach()
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

# The run with this setting fails with this error alone, gives back what it took, and still stops the trace.
function(expect_failed_launch setting error)
  profile(1 "${setting}")
  string(REGEX MATCHALL "error: [^\n]*\n" errors "${printed}")
  expect_lines(errors "error: ${error}")
  expect_no("${success}")
  expect("call: cuptiActivityFlushAll(forced)" "call: cuptiUnsubscribe()" ${ARGN})
endfunction()

function(test_a_runtime_call_that_fails)
  function(check)
    foreach(
      name
      IN
      ITEMS cudaProfilerStart cudaGetDriverEntryPoint cudaMalloc cudaFree cudaProfilerStop
    )
      expect_failed_launch(FAILING=${name} "${name}: made-up error")
    endforeach()
    foreach(place IN ITEMS device host)
      expect_failed_launch("FAILING=cudaMemcpy(to the ${place}," "cudaMemcpy: made-up error" "call: cudaFree()")
    endforeach()
    expect_failed_launch(FAILING=cudaDeviceSynchronize "cudaDeviceSynchronize: made-up error" "call: cuModuleUnload()")
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_a_launch_that_fails)
  function(check)
    expect_failed_launch(FAULT=missing_function "the driver has no cuLaunchKernel")
    expect_failed_launch(FAILING=cuModuleLoadData "cuModuleLoadData: CUDA_ERROR_UNKNOWN (999)" "call: cudaFree()")
    foreach(name IN ITEMS cuModuleGetFunction cuLaunchKernel cuModuleUnload)
      expect_failed_launch(FAILING=${name} "${name}: CUDA_ERROR_UNKNOWN (999)" "call: cuModuleUnload()" "call: cudaFree()")
    endforeach()
    expect_failed_launch(FAULT=wrong_result "number 1023 of the result is 0x0000, not 0x43ff")
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_no_gpu_is_not_an_error_but_a_broken_driver_is)
  function(check)
    set(compiled_only "kernel: N bytes of PTX\nprofiler: linked; there is no GPU to profile")
    profile(0 DRIVER=0)
    expect_lines(printed "gpu: none; there is no driver" "${compiled_only}")
    expect_lines(calls "cudaDriverGetVersion()" "cuptiGetVersion()" "cudaDriverGetVersion()")
    profile(0 GPU=0)
    expect_lines(printed "gpu: none; the driver finds no device" "${compiled_only}")
    expect_no("call: cuptiSubscribe")
    profile(0 DRIVER=11080)
    string(REGEX MATCH "cudart: header (1[23])" ignored "${output}")
    expect_lines(printed "gpu: none; the driver is for CUDA 11.8, which is too old for CUDA ${CMAKE_MATCH_1}" "${compiled_only}")
    foreach(name IN ITEMS cudaDriverGetVersion cudaGetDeviceCount cudaDeviceGetAttribute)
      profile(1 FAILING=${name})
      expect_lines(printed "error: ${name}: made-up error")
    endforeach()
  endfunction()
  on_cuda_12_and_13(check)
endfunction()

function(test_the_kernel_is_compiled_for_the_gpu)
  need(wheels12 wheels13)
  build_on("${wheels12}")
  # This driver would reject the PTX of CUDA 12.9.
  profile(0 GPU=70 DRIVER=12000)
  expect("gpu: sm_70\n" "kernel: compiled for sm_70\n" "cuModuleLoadData(cubin for 70)")
  profile(0 GPU=110)
  expect("gpu: sm_110\n" "kernel: compiled for compute_75\n" "cuModuleLoadData(PTX for 75)")

  build_on("${wheels13}")
  profile(0 GPU=121)
  expect("gpu: sm_121\n" "kernel: compiled for sm_121\n" "cuModuleLoadData(cubin for 121)")
  profile(0 GPU=200)
  expect("gpu: sm_200\n" "kernel: compiled for compute_75\n" "cuModuleLoadData(PTX for 75)")
  profile(1 GPU=70)
  expect_lines(printed "gpu: sm_70" "error: this NVRTC no longer compiles for sm_70; use an older CUDA")
endfunction()

function(test_a_kernel_that_does_not_compile_shows_the_log)
  need(wheels12)
  clone_venv("${wheels12}")
  build_on("${venv}")
  file(REMOVE "${site}/nvidia/cuda_runtime/include/cuda_fp16.h")
  profile(1)
  expect("error: nvrtcCompileProgram: NVRTC_ERROR_COMPILATION\ntwice.cu(1): " "cuda_fp16.h")
  expect_no("call: cuptiSubscribe")
endfunction()

# The real runtime, CUPTI and driver. This driver is of CUDA 12, whatever GPU the machine has.
function(test_a_real_driver_that_is_too_old)
  need(wheels13 old_driver)
  activate("${wheels13}")
  configure("${example}")
  compile()
  file(GLOB_RECURSE driver "${old_driver}/*/libcuda.so.1")
  list(GET driver 0 driver)
  cmake_path(GET driver PARENT_PATH directory)
  set(ENV{LD_LIBRARY_PATH} "${directory}")
  run("${build}/profiler")
  expect("gpu: none; the driver is for CUDA 12." ", which is too old for CUDA 13\n" "bytes of PTX")
endfunction()
