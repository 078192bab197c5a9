# PyTorch, cuDNN and NCCL, in projects that know nothing of us.
include("${CMAKE_CURRENT_LIST_DIR}/../../whole_toolkit.cmake")

function(expect_extension_works module)
  run("${pytorch}/bin/python" "${checkout}/examples/pytorch/try_it.py" "${module}")
  expect("[13020, 13020, 13020]" "[2.0, 42.0]")
endfunction()

function(test_the_pytorch_example_through_cmake)
  need(pytorch tools)
  set(cmake "${tools}/bin/cmake")
  activate("${pytorch}")
  site_of("${pytorch}" site)
  foreach(machine IN ITEMS bare beside)
    use_machine(${machine})
    file(REMOVE_RECURSE "${build}")
    configure("${checkout}/examples/pytorch" "${drop_in}" -Wno-error=dev -DTORCH_CUDA_ARCH_LIST=8.0
      "-DCMAKE_PREFIX_PATH=${site}/torch/share/cmake"
    )
    compile()
    expect_extension_works("${build}/doubling.so")
    expect_loads_only("${build}/doubling.so" "${pytorch}" libcudart)
  endforeach()
endfunction()

function(test_the_pytorch_example_through_setuptools)
  need(pytorch)
  activate("${pytorch}")
  set(ENV{TORCH_CUDA_ARCH_LIST} 8.0)
  foreach(machine IN ITEMS bare beside)
    use_machine(${machine})
    file(COPY "${checkout}/examples/pytorch/" DESTINATION "${work}/${machine}")
    run("${cmake}" -E chdir ${machine} "${helper}" run -- python setup.py build_ext --inplace)
    expect_extension_works("${work}/${machine}/doubling.so")
  endforeach()
endfunction()

function(test_vendored_find_modules_get_the_installs_cudnn_and_nccl)
  need(full13 compiler13_5 conda13)
  write_project(C "find_package(CUDAToolkit REQUIRED)
    foreach(name IN ITEMS cudnn nccl)
      string(TOUPPER \${name} upper)
      find_path(\${name}_headers \${name}.h HINTS \${\${upper}_ROOT_DIR} PATH_SUFFIXES include REQUIRED)
      find_library(\${name}_library \${name} HINTS \${\${upper}_ROOT_DIR} PATH_SUFFIXES lib REQUIRED)
      message(STATUS \"\${name}=\${\${name}_library}\")
      add_executable(\${name}_user [[${projects}/component/program.c]])
      target_compile_definitions(\${name}_user PRIVATE HEADER=<\${name}.h> SYMBOL=\${name}GetVersion)
      target_include_directories(\${name}_user PRIVATE \${\${name}_headers})
      target_link_libraries(\${name}_user PRIVATE CUDA::cudart \${\${name}_library})
      install(TARGETS \${name}_user)
    endforeach()
    add_executable(by_name [[${projects}/component/program.c]])
    target_compile_definitions(by_name PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    target_link_directories(by_name PRIVATE ${conda13}/targets/x86_64-linux/lib)
    target_link_libraries(by_name PRIVATE CUDA::toolkit cudart nccl)"
  )
  function(check_products)
    if(set_name STREQUAL "compiler13_5")
      # These wheels serve every release of their major.
      clone_venv("${root}")
      set(root "${venv}")
      site_of("${full13}" products)
      file(
        GLOB parts
        RELATIVE "${products}"
        "${products}/nvidia_cudnn*"
        "${products}/nvidia_nccl*"
        "${products}/nvidia_cublas*"
        "${products}/nvidia/cu13/*/*cublas*"
      )
      foreach(part IN LISTS parts ITEMS nvidia/cudnn nvidia/nccl)
        clone("${products}/${part}" "${site}/${part}")
      endforeach()
    endif()
    configure("${project}" "${drop_in}")
    compile()
    expect_loads_only("${build}/by_name" "${root}" libcudart)
    run("${cmake}" --install "${build}" --prefix "${work}/installed")
    file(REMOVE_RECURSE "${build}")
    foreach(name IN ITEMS cudnn nccl)
      run("${work}/installed/bin/${name}_user")
      expect("loaded: ${root}/")
      expect_only_from("${root}")
      expect("/lib${name}.so")
    endforeach()
  endfunction()
  on_both_machines(check_products full12 full13 compiler13_5 conda_products)

  # The variable by which such a module is told of another copy still works.
  file(WRITE "${work}/own/include/nccl.h" "")
  file(WRITE "${work}/own/lib/libnccl.so" "")
  configure("${project}" "${drop_in}" "-DNCCL_ROOT_DIR=${work}/own")
  expect("nccl=${work}/own/lib/libnccl.so")
endfunction()
