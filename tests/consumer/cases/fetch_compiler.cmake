# Which release is fetched, and CUDA 12's compiler from a conda channel.
include("${CMAKE_CURRENT_LIST_DIR}/../compilers.cmake")
list(APPEND index_sets wheelhouse12_6 channel12_6)

function(test_the_gpu_and_the_driver_decide_the_release)
  list(APPEND index_sets wheelhouse13_2 wheelhouse_fetch13_2)
  use_installer(pip)
  use_index(bare none)
  foreach(
    case
    IN
    ITEMS
      "580.65.06;90;13.0;whose PTX this machine's driver 580"
      "580.65.06;70;12.9;for architecture 70 (this machine's GPU)"
      "560.35.03;80;12.6;whose PTX"
      "590.48.01;80;13.0;CUDA 13.1 suits this machine best, but could not be fetched"
  )
    list(POP_FRONT case driver gpu release reason)
    use_gpu(${driver} ${gpu})
    run("${helper}" find cudart --fetch)
    expect("${reason}")
    if(NOT output MATCHES "cudart +${release}\\.")
      fail("CUDA ${release} was not taken.")
    endif()
  endforeach()
endfunction()

function(test_cuda_12_with_no_conda_and_a_lock_file)
  use_installer(pip)
  use_index(bare none)
  set(ENV{PATH} "${venv}/bin:/usr/bin:/bin")
  set(options "${drop_in}" ${fetch} "-DCudaPathfinder_LOCK_FILE=${work}/cuda.lock")
  write_cuda_project("CXX CUDA" "find_package(CUDAToolkit REQUIRED)\nadd_executable(kernel main.cu)
    target_link_libraries(kernel PRIVATE CUDA::cudart_static)
    set_property(TARGET kernel PROPERTY CUDA_SEPARABLE_COMPILATION ON)"
  )
  configure("${project}" ${options} -DCudaPathfinder_REQUIRE_CUDA=12.6)
  expect("cuda-nvcc-tools=12.6 with py-rattler")
  compile()
  expect_kernel_is("${build}/kernel" 12.6)
  file(READ "${work}/cuda.lock" output)
  expect("# conda-package: cuda-nvcc-tools==12.6.85 --hash=sha256:" "# conda-package: cuda-cudart-static_linux-64==12.6.77"
  )
  run("${venv}/bin/python" -m pip install --dry-run --no-deps --require-hashes -r cuda.lock)

  # The lock file alone gives the same, and then the cache alone.
  run("${helper}" cache remove all)
  configure("${project}" --fresh ${options})
  use_index(bare down)
  configure("${project}" --fresh ${options})
  compile()
  expect_kernel_is("${build}/kernel" 12.6)
endfunction()

function(test_a_conda_client_obeys_the_lock_files_hashes)
  need_program(micromamba)
  use_installer(pip)
  use_index(beside none)
  run("${helper}" lock cudart --require-cuda 12.9 --lock-file cuda.lock)
  set(options "${drop_in}" ${fetch} "-DCudaPathfinder_LOCK_FILE=${work}/cuda.lock")
  configure("${kernel}" FAILS ${options})
  expect("but the lock file" "Fix: cuda-pathfinder lock ")
  set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
  run_the_fix()
  configure("${kernel}")
  compile()
  expect_kernel_is("${build}/kernel" 12.9)

  file(GLOB entry "${fetched}/wheels/*/cuda-nvcc-tools-*")
  file(TOUCH "${entry}/files/bin/mine")
  run(FAILS "${helper}" cache remove cuda-nvcc-tools)
  expect("bin/mine")

  file(READ "${work}/cuda.lock" text)
  string(REGEX REPLACE "(cuda-nvvm-tools[^\n]*sha256:)......" "\\1000000" text "${text}")
  file(WRITE "${work}/cuda.lock" "${text}")
  configure("${kernel}" FAILS --fresh ${options})
  expect("micromamba could not fetch" "Only files with the hashes in the lock file are taken.")
endfunction()

function(test_a_project_without_cuda_sources_needs_no_conda_channel)
  list(FILTER index_sets EXCLUDE REGEX "^channel")
  use_installer(pip)
  use_index(bare none)
  write_project(C "find_package(CUDAToolkit REQUIRED)")
  configure("${project}" "${drop_in}" ${fetch} -DCudaPathfinder_REQUIRE_CUDA=12.9)
  string(REGEX MATCHALL "Fetching cuda-nvcc-tools" attempts "${output}")
  if(NOT attempts STREQUAL "Fetching cuda-nvcc-tools")
    fail("The channel was not tried exactly once.")
  endif()
  configure("${kernel}" FAILS --fresh "${drop_in}" ${fetch} -DCudaPathfinder_REQUIRE_CUDA=12.9)
  expect("CMake Error" "could not fetch the conda package cuda-nvcc-tools=12.9" "CUDA_PATHFINDER_CONDA_CHANNEL")
endfunction()

function(test_the_wheels_stay_the_libraries)
  need(wheelhouse12_6 channel12_6)
  make_venv(--no-deps --find-links "${wheelhouse12_6}" nvidia-cuda-runtime-cu12==12.6.77 nvidia-cuda-nvcc-cu12==12.6.85
    nvidia-cuda-cccl-cu12==12.6.77 nvidia-cuda-nvrtc-cu12==12.6.85
  )
  write_cuda_project("CXX CUDA" "find_package(CUDAToolkit REQUIRED)\nadd_executable(kernel main.cu)
    target_link_libraries(kernel PRIVATE -Wl,--no-as-needed CUDA::nvrtc)"
  )
  configure("${project}" FAILS "${drop_in}")
  expect("cuda-nvcc-tools cuda-cudart-static_linux-64 cuda-version=12.6 &&")
  # That command makes this prefix. With a runtime in it, it is what cuda-nvcc-impl makes.
  clone("${channel12_6}/prefix" "${work}/nvcc")
  set(ENV{CUDACXX} "${work}/nvcc/bin/nvcc")
  foreach(has_runtime IN ITEMS FALSE TRUE)
    if(has_runtime)
      clone("${site}/nvidia/cuda_runtime/lib/libcudart.so.12" "${work}/nvcc/targets/x86_64-linux/lib/libcudart.so.12")
      clone("${site}/nvidia/cuda_runtime/include" "${work}/nvcc/targets/x86_64-linux/include")
    endif()
    configure("${project}" --fresh "${drop_in}")
    compile()
    expect_kernel_is("${build}/kernel" 12.6)
    expect_loads_only("${build}/kernel" "${venv}" libnvrtc.so.12)
  endforeach()
endfunction()
