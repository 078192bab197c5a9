# A project whose program `app` prints the release of its headers, and then that of its runtime.
function(write_runtime_project languages body)
  write_project("${languages}" "find_package(CudaPathfinder REQUIRED COMPONENTS cudart)\n${body}")
  file(
    WRITE "${project}/runtime.c"
    "#include <cuda_runtime_api.h>\n#include <stdio.h>\n"
    "int report(void) { int got = 0; cudaRuntimeGetVersion(&got); return printf(\"%d %d\", CUDART_VERSION, got) < 0; }\n"
  )
  # file(COPY) would keep a main.c that has the same time stamp.
  foreach(name IN ITEMS main.c host.c)
    file(COPY_FILE "${projects}/starting/${name}" "${project}/${name}")
  endforeach()
  set(project "${project}" PARENT_SCOPE)
endfunction()
