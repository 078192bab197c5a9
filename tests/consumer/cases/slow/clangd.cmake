# The manual's recipe for clangd.
include("${checkout}/tests/consumer/whole_toolkit.cmake")

function(expect_clangd_reads_headers_of venv version)
  activate("${venv}")
  write_project("CXX CUDA" "add_executable(app kernel.cu)
    target_include_directories(app PRIVATE own)
    target_compile_options(app PRIVATE --expt-relaxed-constexpr --extended-lambda -Xcompiler=-Wall)
    set_property(TARGET app PROPERTY CUDA_SEPARABLE_COMPILATION ON)"
  )
  file(
    WRITE "${project}/own/twice.cuh"
    "#include <cuda_fp16.h>\n__global__ void twice(__half* x) { *x = __hadd(*x, *x); }\n"
  )
  file(
    WRITE "${project}/kernel.cu"
    "#include <twice.cuh>\n#include <cuda/std/array>\nstatic_assert(CUDART_VERSION == ${version});\n"
    "int main() { twice<<<1, 1>>>(cuda::std::array<__half*, 1>()[0]); }\n"
  )
  read_snippet(docs/your-project.md yaml 0)
  file(WRITE "${project}/.clangd" "${snippet}")
  set(build "${project}/build")
  configure("${project}" "${drop_in}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
  foreach(file IN ITEMS kernel.cu own/twice.cuh)
    run("${clang22}/bin/clangd" "--check=${project}/${file}" --check-locations=false)
    expect("All checks completed, 0 errors")
  endforeach()
endfunction()

function(test_with_no_toolkit)
  need(full13 clang22)
  use_machine(bare)
  expect_clangd_reads_headers_of("${full13}" 13000)
endfunction()

# The machine's toolkit has the header of cuRAND that this venv lacks.
function(test_beside_a_toolkit_of_another_release)
  need(compiler13_5 clang22 toolkit)
  expect_clangd_reads_headers_of("${compiler13_5}" 13050)
endfunction()
