# Each kind of file in each link style, in surroundings that change at random.

function(try_link_style style)
  need(wheels13 compiler13_5 conda13 toolkit tools)
  run("${tools}/bin/python" -B "${checkout}/tests/differential/until_it_starts.py" "${PREFIX}" "${package_cache}" "${work}" ${style} 12)
  expect(${ARGN})
endfunction()

function(test_pinned)
  try_link_style(pinned "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_with_a_bundle)
  try_link_style(bundle "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_in_a_wheel)
  try_link_style(wheel "'ran'" "'stopped'" "'warned'")
endfunction()

function(test_pinned_in_the_build_tree)
  try_link_style(build "'plain'")
endfunction()

function(test_not_pinned)
  try_link_style(none "'plain'")
endfunction()

# The header that a source reads is often not the one that the catalog names, or serves several libraries.
function(test_opening_a_math_library)
  need(full12 toolkit)
  activate("${full12}")
  file(WRITE "${work}/rival/empty.c" "int empty;\n")
  run(cc -shared rival/empty.c -o rival/libcublasLt.so.12)
  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS cublas_headers cufft_headers cusolver_headers npp)
    foreach(header IN ITEMS cublas_v2 cufftXt cusolverSp nppi)
      add_executable(${header} open.c)
      target_compile_definitions(${header} PRIVATE "HEADER=<${header}.h>")
      target_link_libraries(${header} PRIVATE CudaPathfinder::cublas_headers CudaPathfinder::cufft_headers
                                              CudaPathfinder::cusolver_headers CudaPathfinder::npp)
      install(TARGETS ${header})
    endforeach()]]
  )
  file(COPY "${projects}/starting/open.c" DESTINATION "${project}")
  foreach(mode IN ITEMS PIN BUILD)
    configure("${project}" -DCudaPathfinder_RPATH=${mode})
    compile()
    foreach(case IN ITEMS "cublas_v2;cublas" "cufftXt;cufft" "cusolverSp;cusolver" "nppi;nppial")
      list(POP_FRONT case header library)
      run("${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${work}/rival:${toolkit}/lib64" "${build}/${header}" lib${library}.so)
      expect("mapped ${full12}/")
      expect_no("mapped /usr/local/")
      expect_no("mapped ${work}/rival/")
    endforeach()
  endforeach()
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  run(readelf -d installed/bin/cublas_v2)
  expect_no(libcublas)
endfunction()
