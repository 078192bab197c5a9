# cuda.pathfinder as an oracle. docs/evidence.md lists each difference that is allowed here.

function(expect_parity python)
  need(oracle)
  site_of("${oracle}" oracle_site)
  set(ENV{PYTHONPATH} "${oracle_site}")
  run("${python}" "${checkout}/tests/consumer/oracle.py" "${helper}" "library (cuda|nvml) only-ours" "headers nvvm only-ours"
    "headers .* (CUDA_PATH|system-ctk-root|supported_install_dir)->system-search" "tool .* not /usr/local/bin/.*"
  )
  message(STATUS "${output}")
endfunction()

function(test_cuda_12_wheels)
  need(full12)
  activate("${full12}")
  expect_parity("${full12}/bin/python")
endfunction()

function(test_cuda_13_wheels)
  need(full13)
  activate("${full13}")
  expect_parity("${full13}/bin/python")
endfunction()

function(test_conda)
  need(conda_nvcc oracle)
  activate("${conda_nvcc}")
  expect_parity("${oracle}/bin/python")
endfunction()

function(test_the_machines_toolkit)
  need(toolkit oracle)
  set(ENV{CUDA_HOME} "${toolkit}")
  expect_parity("${oracle}/bin/python")
endfunction()
