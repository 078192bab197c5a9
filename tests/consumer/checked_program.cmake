# A project whose `program` links our cudart. `before` and `after` are lines around its search.
function(write_consumer before after)
  write_project("C CXX" "${before}
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_executable(program [[${projects}/component/program.c]])
    target_compile_definitions(program PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    ${after}
    target_link_libraries(program PRIVATE CudaPathfinder::cudart)"
  )
  set(project "${project}" PARENT_SCOPE)
endfunction()
