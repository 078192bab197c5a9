# Other people's Python projects and NVIDIA's large products, under `cuda-pathfinder run`.
include("${CMAKE_CURRENT_LIST_DIR}/../../any_build.cmake")

function(test_pip_and_uv_install_a_project_that_knows_nothing_of_us)
  need(tools)
  start_any_build()
  write_unaware_project("${work}/project" "" "install(TARGETS program DESTINATION \"\${SKBUILD_SCRIPTS_DIR}\")")
  file(
    WRITE "${work}/project/pyproject.toml"
    "[build-system]\nrequires = ['scikit-build-core']\nbuild-backend = 'scikit_build_core.build'\n"
    "[project]\nname = 'unaware'\nversion = '1'\n"
  )
  file(WRITE "${work}/toolchain.cmake" "")

  clone_venv("${compiler13_5}")
  run(${under_run} "${tools}/bin/python" -m pip --python "${venv}/bin/python" install ./project "-Ccmake.args=--toolchain=${work}/toolchain.cmake")
  expect_runs_on_13_5("${venv}/bin/program")

  # The machine's toolkit is of another release, so all is fetched.
  use_installer(uv)
  run("${helper}" run --fetch --require-cuda 13.5 -- uv pip install ./project)
  expect_runs_on_13_5("${venv}/bin/program")
endfunction()

function(test_the_tree_has_each_installed_product)
  need(pytorch)
  activate("${pytorch}")
  file(
    WRITE "${work}/sparse.cpp"
    "#include <cusparseLt.h>\nint main(void) { return cusparseLtGetErrorName({}) == 0; }\n"
  )
  run(${under_run} sh -c [[test -e "$CUDA_HOME/lib64/libnvshmem_host.so" && c++ sparse.cpp -lcusparseLt -o sparse]])
  expect_loads_only("${work}/sparse" "${pytorch}" libcusparseLt)
endfunction()
