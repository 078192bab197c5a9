# The command `lock`, and what a build makes of a lock file.
include("${CMAKE_CURRENT_LIST_DIR}/../fetching.cmake")
set(release13_2 wheelhouse13_2 wheelhouse_fetch13_2 wheelhouse_compiler13_2)

function(test_the_manuals_ci_matrix)
  list(APPEND index_sets wheelhouse12_6)
  use_installer(uv)
  set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
  write_cuda_project("CXX CUDA" "add_executable(kernel main.cu)")
  use_index(bare none)
  read_snippet(docs/fetching.md sh 2)
  file(WRITE "${work}/lock.sh" "cd '${project}'\n${snippet}")
  run(sh -e lock.sh)
  read_snippet(docs/fetching.md sh 3)
  set(fill_the_cache "${snippet}")

  # The job's variables and steps become a script.
  read_snippet(docs/fetching.md yaml 0)
  string(REPLACE "\${{ matrix.cuda }}" "$1" snippet "${snippet}")
  string(REPLACE "/tmp/" "${work}/" snippet "${snippet}")
  string(REGEX MATCHALL " (CudaPathfinder|CUDA_PATHFINDER)_[A-Z_]+: [^\n]+" variables "${snippet}")
  list(TRANSFORM variables REPLACE "^ (.*): " "export \\1=")
  string(REGEX MATCHALL "- run: [^\n]+" steps "${snippet}")
  list(TRANSFORM steps REPLACE "- run: " "")
  string(JOIN "\n" start "cd '${project}'" "rm -rf build" ${variables} "")
  string(JOIN "\n" steps ${steps})
  file(WRITE "${work}/job.sh" "${start}${steps}\n")
  file(WRITE "${work}/fill.sh" "${start}${fill_the_cache}")
  set(cache "${work}/cuda-cache")

  foreach(release IN ITEMS 12.9 13.0)
    string(SUBSTRING ${release} 0 2 major)
    file(REMOVE_RECURSE "${cache}" "${work}/cache")
    use_index(bare none)
    run(sh -e job.sh ${major})
    expect("Fetching with uv" "Obeyed the lock file ${project}/cuda${major}.lock (CUDA ${release})")
    expect_kernel_is("${project}/build/kernel" ${release})

    # The cached run gets the directory back from an archive, and has a toolkit beside it.
    run(sh -ec "tar cf cache.tar -C '${cache}' fetched && rm -r '${cache}'/* && tar xf cache.tar -C '${cache}' && rm cache.tar")
    use_index(beside none)
    run(sh -e job.sh ${major})
    expect_no("Fetching")
    expect_kernel_is("${project}/build/kernel" ${release})

    file(REMOVE_RECURSE "${cache}")
    run(sh -e fill.sh ${major})
    use_mounts("mount --bind '${cache}' '${cache}'\nmount -o remount,bind,ro '${cache}'")
    add_index(down)
    run(sh -e job.sh ${major})
    expect_kernel_is("${project}/build/kernel" ${release})
  endforeach()
endfunction()

function(test_one_file_serves_find_package_the_drop_in_and_run)
  use_installer(pip)
  use_index(bare none)
  run("${helper}" lock cupti nvrtc --lock-file cuda.lock)
  file(REMOVE_RECURSE "${work}/cache")
  set(options ${fetch} -DCudaPathfinder_LOCKED=ON "-DCudaPathfinder_LOCK_FILE=${work}/cuda.lock")
  expect_example_from("${example}" "${fetched}" ${options})
  use_index(bare down)
  file(REMOVE_RECURSE "${build}")
  configure("${kernel}" "${drop_in}" ${options})
  expect_no("Warning")
  compile()
  expect_kernel_is("${build}/kernel" 13.0)
  run("${helper}" run --fetch --locked --lock-file cuda.lock -- nvcc "${kernel}/main.cu" -o kernel)
  expect_no("warning")
  expect_kernel_is("${work}/kernel" 13.0)
endfunction()

function(test_an_update_moves_to_the_newest_release_and_mends_what_a_bot_has_left)
  set(older_sets ${index_sets})
  set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    set(index_sets ${older_sets})
    use_index(bare none)
    file(WRITE "${work}/cuda.lock" "# Ask first.\n")
    run("${helper}" lock cupti --lock-file cuda.lock)
    file(READ "${work}/cuda.lock" text)
    string(REPLACE "nvidia-nvvm==13.0.88" "nvidia-nvvm==13.5.37" text "${text}")
    file(WRITE "${work}/cuda.lock" "${text}")

    # A failed update leaves the file alone.
    use_index(bare down)
    run(FAILS "${helper}" lock --update --lock-file cuda.lock)
    file(READ "${work}/cuda.lock" output)
    expect("${text}")

    list(APPEND index_sets ${release13_2})
    use_index(beside none)
    run(FAILS "${helper}" find cupti --fetch --lock-file cuda.lock)
    expect("is not of one CUDA release" "Fix: cuda-pathfinder lock --update")
    run_the_fix()
    file(READ "${work}/cuda.lock" output)
    expect("# Ask first." nvidia-nvvm==13.2.86 nvidia-cuda-cupti==13.2.86 nvidia-cuda-cccl==13.2.86
    )
    expect_no("==13.0")
    run("${helper}" find cupti nvcc --fetch --locked --lock-file cuda.lock)
    expect("cupti 13.2.86: ${fetched}" "nvcc 13.2.86: ${fetched}")
  endforeach()
endfunction()

function(test_the_files_of_pip_compile_and_uv)
  need(tools pip_tools)
  list(APPEND index_sets ${release13_2})
  use_installer(uv)
  use_index(beside none)
  set(requirement "cuda-toolkit[cupti,cudart,crt,cccl]==13.0.*")
  file(WRITE "${work}/cuda.in" "${requirement}\n")
  file(
    WRITE "${work}/pyproject.toml"
    "[project]\nname = 'p'\nversion = '1'\nrequires-python = '>=3.9'\ndependencies = ['${requirement}']\n"
  )
  run("${pip_tools}/bin/pip-compile" --generate-hashes --output-file pip-compile.lock cuda.in)
  run(uv pip compile --generate-hashes --universal --output-file uv-compile.lock cuda.in)
  run(uv export --no-emit-project --python "${venv}/bin/python" --output-file uv-export.lock)
  foreach(name IN ITEMS pip-compile uv-compile uv-export)
    run("${helper}" find cupti --fetch --locked --lock-file ${name}.lock)
    expect("cupti 13.0.85: ${fetched}")
    run("${helper}" lock --update --lock-file ${name}.lock)
    run("${helper}" find cupti --fetch --locked --lock-file ${name}.lock)
    expect("cupti 13.2.86: ${fetched}")
  endforeach()
endfunction()

function(test_configure_says_in_one_line_what_became_of_the_file)
  need(toolkit)
  use_installer(uv)
  use_index(beside none)
  write_project(C "find_package(CudaPathfinder QUIET COMPONENTS crt)\nfind_package(CudaPathfinder QUIET COMPONENTS cudart)")
  set(ENV{CudaPathfinder_LOCK_FILE} cuda.lock)
  foreach(
    case
    IN
    ITEMS
      "-DCudaPathfinder_FETCH=OFF;is not used, since"
      "${fetch};was not written, since nothing was fetched"
      "-DCudaPathfinder_SOURCES=fetched;Wrote the lock file"
      "-DCudaPathfinder_LOCKED=ON;Obeyed the lock file"
  )
    list(POP_FRONT case option sentence)
    configure("${project}" ${option})
    # The build directory remembers it.
    unset(ENV{CudaPathfinder_LOCK_FILE})
    string(REGEX MATCHALL "[^\n]*${project}/cuda.lock[^\n]*" output "${output}")
    expect("${sentence}")
    expect_no(";")
  endforeach()

  # This project never calls find_package.
  configure("${kernel}" FAILS --fresh "${drop_in}" -DCudaPathfinder_LOCKED=ON -DCudaPathfinder_LOCK_FILE=cuda.lock)
  expect("Fix: add -DCudaPathfinder_FETCH=ON")
  configure("${kernel}" FAILS --fresh "${drop_in}" -DCudaPathfinder_FETCH=never)
  expect("Write ON or OFF")
endfunction()

function(test_configure_writes_no_file_after_a_failed_download)
  use_installer(uv)
  use_index(bare cut)
  write_project(C "find_package(CudaPathfinder OPTIONAL_COMPONENTS cupti)\nfind_package(CudaPathfinder REQUIRED COMPONENTS crt)")
  configure("${project}" ${fetch} -DCudaPathfinder_LOCK_FILE=cuda.lock)
  expect("was not written, since a download has failed")
  use_index(bare none)
  configure("${project}")
  file(READ "${project}/cuda.lock" output)
  expect(nvidia-cuda-cupti==13.0.85)
endfunction()

function(test_a_locked_build_links_nothing_of_the_machines_toolkit)
  need(toolkit)
  use_installer(uv)
  use_index(beside none)
  run("${helper}" lock cudart --lock-file cuda.lock)
  set(
    build_it
    "${helper}"
    run
    --fetch
    --locked
    --lock-file
    cuda.lock
    --
    cc
    "${projects}/component/program.c"
    "-DHEADER=<nvrtc.h>"
    -DSYMBOL=nvrtcVersion
    "-idirafter${toolkit}/include"
    "-L${toolkit}/lib64"
    -lnvrtc
    -o
    user
  )
  run(FAILS ${build_it})
  expect("is this machine's" "Fix: cuda-pathfinder lock nvrtc")
  set(ENV{PATH} "${PREFIX}/bin:$ENV{PATH}")
  run_the_fix()
  run(${build_it})
  expect_loads_only("${work}/user" "${fetched}" libnvrtc.so.13)
endfunction()

function(test_an_update_to_another_major_keeps_the_compiler)
  list(APPEND index_sets wheelhouse12_6)
  use_installer(uv)
  use_index(bare none)
  run("${helper}" lock cudart --require-cuda 13 --lock-file cuda.lock)
  file(READ "${work}/cuda.lock" first)
  run("${helper}" lock --update --require-cuda 12 --lock-file cuda.lock)
  run("${helper}" find nvcc --fetch --locked --lock-file cuda.lock)
  expect("nvcc 12.9.86: ${fetched}")
  run("${helper}" lock --update --require-cuda 13 --lock-file cuda.lock)
  file(READ "${work}/cuda.lock" output)
  expect("${first}")
  expect_no("conda-package")
endfunction()
