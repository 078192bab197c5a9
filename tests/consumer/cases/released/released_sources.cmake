# The labels of the search order, and the order itself, as released.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")

# With the further arguments, CUPTI is the file `path`, found via `label`; also where that is the only source.
# CUDA 12 is asked for, so that a CUDA 13 toolkit of the machine's own stays out of it.
function(expect_cupti_via label path)
  run_helper(0 find cupti --format json --require-cuda 12 ${ARGN})
  expect_found(cupti "${path}" ${label})
  run_helper(0 find cupti --format json --require-cuda 12 --sources ${label} ${ARGN})
  expect_found(cupti "${path}" ${label})
endfunction()

# From the last source to the first. Each one is added to those before it, and must win over them.
function(test_each_source_wins_over_the_later_ones)
  need(wheels12 conda12)
  foreach(
    name
    IN
    ITEMS on_path in_loader cuda_home cuda_path prefix compiler toolkit_root component_root
  )
    make_runfile_toolkit("${conda12}" "${work}/${name}")
    write_script("${work}/${name}/bin/nvcc" "exit 0")
  endforeach()
  set(cupti extras/CUPTI/lib64/libcupti.so.12)

  set(ENV{PATH} "${work}/on_path/bin:$ENV{PATH}")
  expect_cupti_via(default-root "${work}/on_path/${cupti}")

  # The loader finds this toolkit's cudart, but not its CUPTI.
  set(ENV{LD_LIBRARY_PATH} "${work}/in_loader/lib64")
  expect_cupti_via(system-ctk-root "${work}/in_loader/${cupti}")

  set(ENV{CUDA_HOME} "${work}/cuda_home")
  expect_cupti_via(CUDA_PATH "${work}/cuda_home/${cupti}")
  set(ENV{CUDA_PATH} "${work}/cuda_path")
  expect_cupti_via(CUDA_PATH "${work}/cuda_path/${cupti}")

  set(ENV{LD_LIBRARY_PATH} "${work}/in_loader/lib64:${work}/in_loader/extras/CUPTI/lib64")
  expect_cupti_via(system-search "${work}/in_loader/${cupti}")

  set(flags --prefix-path "${work}/prefix")
  expect_cupti_via(CMAKE_PREFIX_PATH "${work}/prefix/${cupti}" ${flags})

  set(ENV{CONDA_PREFIX} "${conda12}")
  expect_cupti_via(conda "${conda12}/targets/x86_64-linux/lib/libcupti.so.12" ${flags})

  set(ENV{VIRTUAL_ENV} "${wheels12}")
  site_of("${wheels12}" site)
  expect_cupti_via(site-packages "${site}/nvidia/cuda_cupti/lib/libcupti.so.12" ${flags})

  list(APPEND flags --cuda-compiler "${work}/compiler/bin/nvcc")
  expect_cupti_via(cuda-compiler "${work}/compiler/${cupti}" ${flags})

  list(APPEND flags --toolkit-root "${work}/toolkit_root")
  expect_cupti_via(CUDAToolkit_ROOT "${work}/toolkit_root/${cupti}" ${flags})

  list(APPEND flags --root "cupti=${work}/component_root")
  expect_cupti_via(component-root "${work}/component_root/${cupti}" ${flags})
endfunction()

function(test_the_variables_of_cudnn_and_nccl)
  make_toolkit_with_every_component("${work}/toolkit")
  foreach(product IN ITEMS cudnn nccl)
    file(GLOB libraries "${work}/toolkit/lib/lib${product}*.so.*")
    file(COPY ${libraries} DESTINATION "${work}/${product}/lib")
    file(COPY "${work}/toolkit/include/${product}.h" DESTINATION "${work}/${product}/include")
  endforeach()
  set(ENV{CUDNN_PATH} "${work}/cudnn")
  set(ENV{NCCL_HOME} "${work}/nccl")
  set(ENV{CUDA_PATH} "${work}/toolkit")
  run_helper(0 find cudnn nccl --format json --sources "CUDNN_PATH;NCCL_HOME;CUDA_PATH")
  expect_found(cudnn "${work}/cudnn/lib/libcudnn.so.9" CUDNN_PATH)
  expect_found(nccl "${work}/nccl/lib/libnccl.so.2" NCCL_HOME)
endfunction()

function(test_the_prefixes_of_a_conda_package_build)
  need(conda12 conda13)
  set(ENV{CONDA_BUILD} 1)
  set(ENV{PREFIX} "${conda12}")
  set(ENV{BUILD_PREFIX} "${conda13}")
  run_helper(0 find cupti --format json)
  expect_found(cupti "${conda12}/targets/x86_64-linux/lib/libcupti.so.12" conda)
  run_helper(0 find cupti --format json --require-cuda 13)
  expect_found(cupti "${conda13}/targets/x86_64-linux/lib/libcupti.so.13" conda)
endfunction()
