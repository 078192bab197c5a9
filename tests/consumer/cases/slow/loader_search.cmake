# The loader's search against that of the helper.

function(test_it_agrees_with_find_on_every_kind_of_install)
  need(tools toolkit full12 full13 conda12 conda_nvcc conda_products)
  write_project(CXX "find_package(CudaPathfinder REQUIRED COMPONENTS loader)
    add_executable(calls [[${projects}/loader/calls.cpp]])
    target_link_libraries(calls PRIVATE CudaPathfinder::loader)"
  )
  configure("${project}")
  compile()
  set(compare "${tools}/bin/python" "${checkout}/tests/consumer/loader_agrees.py" "${helper}" "${build}/calls")
  run(${compare})
  expect_no("differs")
  foreach(
    install
    IN
    ITEMS full12 full13 conda12 conda_nvcc conda_products
  )
    activate("${${install}}")
    run(${compare})
    expect_no("differs")
  endforeach()

  deactivate()
  make_runfile_toolkit("${conda12}" "${work}/runfile")
  set(ENV{CUDAToolkit_ROOT} "${work}/runfile")
  run(${compare})
  expect_no("differs")
endfunction()
