# What a project does after find_package.

function(write_consumer before after)
  write_project("C CXX" "${before}
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_executable(program [[${projects}/component/program.c]])
    target_compile_definitions(program PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    ${after}
    target_link_libraries(program PRIVATE CudaPathfinder::cudart)"
  )
  file(WRITE "${project}/kernel.cu" "")
  set(project "${project}" PARENT_SCOPE)
endfunction()

function(test_other_headers_that_would_win_stop_configure)
  need(wheels12 toolkit)
  activate("${wheels12}")
  set(other "${toolkit}/include")
  foreach(
    code
    IN
    ITEMS
      "include_directories(${other})"
      "target_compile_options(program PRIVATE -I ${other})"
      "string(APPEND CMAKE_C_FLAGS \" -I${other}\")"
      "add_library(middle INTERFACE)\ntarget_include_directories(middle INTERFACE $<BUILD_INTERFACE:${other}>)\ntarget_link_libraries(program PRIVATE middle)"
      "find_package(CUDAToolkit REQUIRED)\ntarget_link_libraries(program PRIVATE CUDA::cudart)"
      "set(CMAKE_CUDA_ARCHITECTURES 80)\nenable_language(CUDA)\ntarget_sources(program PRIVATE kernel.cu)"
  )
    write_consumer("" "${code}")
    configure("${project}" FAILS)
    expect("has been given another CUDA" "The compiler would read ${toolkit}/" "cuda_runtime.h (CUDA 12.9).")
  endforeach()
endfunction()

function(test_harmless_directories_pass)
  need(wheels12 conda13)
  activate("${wheels12}")
  set(other "${conda13}/targets/x86_64-linux/include")
  write_consumer("add_library(later INTERFACE IMPORTED)
    target_include_directories(later INTERFACE ${other})"
    "target_include_directories(program PRIVATE /usr/include /usr/local/include .)
    target_link_libraries(program PRIVATE CudaPathfinder::cudart later)
    add_executable(unrelated empty.c)
    target_include_directories(unrelated PRIVATE ${other})"
  )
  configure("${project}" -DCMAKE_C_FLAGS=-H)
  compile()
  expect_only_from("${wheels12}" cuda_runtime.h)
endfunction()

function(test_a_later_run_path_is_solved)
  need(wheels12 conda12)
  activate("${wheels12}")
  set(generator "Ninja Multi-Config")
  foreach(
    code
    IN
    ITEMS
      "target_link_options(program PRIVATE LINKER:-rpath,${conda12}/lib)"
      "set(CMAKE_EXE_LINKER_FLAGS_DEBUG -Wl,-rpath,${conda12}/lib)"
  )
    write_consumer("" "${code}")
    configure("${project}")
    compile(--config Debug)
    run("${build}/Debug/program")
    expect_only_from("${wheels12}" libcudart)
  endforeach()
endfunction()

function(test_a_python_of_the_last_environment_is_named)
  need(wheels12 wheels13)
  write_project(NONE "find_package(Python COMPONENTS Interpreter)\nfind_package(CudaPathfinder REQUIRED COMPONENTS cupti)")
  activate("${wheels12}")
  configure("${project}")
  activate("${wheels13}")
  configure("${project}")
  expect("Python_EXECUTABLE is still ${wheels12}/" "--fresh")
  configure("${project}" --fresh)
  expect("cupti 13.0.85")
endfunction()
