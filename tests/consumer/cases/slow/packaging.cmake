# The commands that install and package CudaPathfinder. Most use the package index and conda-forge.
unset(ENV{CudaPathfinder_DIR})

# Optimising the helper would be most of these tests' time. The release's wheels cover that.
file(WRITE "${work}/unoptimised.sh" [[exec "$@" -O0]])
set(ENV{CMAKE_CXX_COMPILER_LAUNCHER} "sh;${work}/unoptimised.sh")

# Activates a new venv that has pip and the index.
function(make_online_venv name)
  need(tools)
  run("${tools}/bin/python" -m venv "${work}/${name}")
  activate("${work}/${name}")
endfunction()

function(test_the_readmes_first_commands)
  make_repository(examples)
  read_snippet(README.md sh 0)
  set(install "${snippet}")
  read_snippet(README.md sh 3)
  string(REPLACE " && " "\n" commands "${install}${snippet}")
  file(WRITE "${work}/try.sh" "cd repository\n${commands}")
  run(bash -e try.sh)
  # The README names no release, so this is the index's newest.
  string(REGEX MATCH "CudaPathfinder: cupti ([0-9]+\\.[0-9]+)" match "${output}")
  expect("bytes of PTX" "nvcc ${CMAKE_MATCH_1}, headers ${CMAKE_MATCH_1}, runtime ${CMAKE_MATCH_1}")
  expect_only_from("${repository}/.venv" libcudart libcupti libnvrtc.so)
endfunction()

function(test_installing_from_source)
  need(wheels13)
  make_repository()
  read_snippet(docs/your-project.md sh 0)
  file(WRITE "${work}/install.sh" "cd repository\n${snippet}")
  run("${cmake}" -E env "HOME=${work}" sh -e install.sh)
  file(READ "${repository}/build/release/CMakeCache.txt" output)
  expect("BUILD_TESTING:BOOL=OFF")
  file(REMOVE_RECURSE "${repository}")
  activate("${wheels13}")
  expect_example_from("${example}" "${wheels13}" "-DCMAKE_PREFIX_PATH=${work}/.local")
endfunction()

function(test_our_wheel_from_a_git_url)
  need(wheels13)
  make_repository()
  make_online_venv(venv)
  run(pip install "git+file://${repository}")
  file(REMOVE_RECURSE "${repository}")
  run(cuda-pathfinder find cupti --toolkit-root "${wheels13}")
  expect("cupti 13.0.85")
  expect_example_from("${example}" "${wheels13}" "-DCUDAToolkit_ROOT=${wheels13}")
endfunction()

function(test_the_tarball_and_the_deb)
  need(wheels13)
  need_program(dpkg)
  activate("${wheels13}")
  get_filename_component(ours "${PREFIX}/../../.." ABSOLUTE)
  run("${CMAKE_CPACK_COMMAND}" --config "${ours}/CPackConfig.cmake" -B packages)
  file(GLOB tarball "${work}/packages/*.tar.gz")
  file(GLOB deb "${work}/packages/*.deb")
  file(MAKE_DIRECTORY "${work}/unpacked" "${work}/root/var/lib/dpkg")
  run(tar -xf "${tarball}" -C unpacked --strip-components=1)
  # Into a root of its own, which lacks the C library that the package depends on.
  run(dpkg "--root=${work}/root" --force-depends --force-not-root --force-bad-path --log=dpkg.log --install "${deb}")
  foreach(prefix IN ITEMS unpacked root/usr)
    file(REMOVE_RECURSE "${build}")
    expect_example_from("${example}" "${wheels13}" "-DCMAKE_PREFIX_PATH=${work}/${prefix}")
    file(READ "${build}/CMakeCache.txt" output)
    expect("CudaPathfinder_DIR:PATH=${work}/${prefix}/")
  endforeach()
endfunction()

function(test_our_conda_package_and_a_users)
  need(rattler conda13)
  need_program(micromamba)
  make_repository()
  file(COPY "${checkout}/examples" DESTINATION "${repository}")
  set(
    rattler_build
    "${rattler}/bin/rattler-build"
    build
    --output-dir
    "${work}/channel"
    -c
    conda-forge
  )
  set(ENV{LOCAL_CHANNEL} "${work}/channel")
  run(${rattler_build} --recipe "${repository}/packaging/conda")
  run(${rattler_build} --recipe "${repository}/examples/conda")
  expect("cupti 12.9" "(found via conda)" "cudart: header 12090, library 12090" "bytes of PTX")
  file(GLOB package "${work}/channel/linux-64/cuda-pathfinder-cmake-*.conda")
  run(micromamba create -y -q -p "${work}/installed" --offline "${package}")
  activate("${conda13}")
  expect_example_from("${example}" "${conda13}" "-DCMAKE_PREFIX_PATH=${work}/installed")
endfunction()
