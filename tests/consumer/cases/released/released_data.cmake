# Build directories and .pc files that the release itself has written must keep working with the current code.
include("${CMAKE_CURRENT_LIST_DIR}/../../released.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../../earlier_release.cmake")

# Runs a build of projects/released_data, with `rivals` on LD_LIBRARY_PATH. It must load the libraries below `root`.
# Sets `loaded_files`.
function(expect_program_loads_from program root rivals)
  run("${cmake}" -E env "LD_LIBRARY_PATH=${rivals}" "${program}")
  expect_only_from("${root}" libcudart.so.12 libnvrtc.so.12 libnvvm)
  sort_files("${output}" "${root}")
  # Whether a companion is loaded at the start or later is no promise. The line above has checked where it is from.
  list(FILTER inside EXCLUDE REGEX /libnvrtc-builtins)
  list(SORT inside)
  set(loaded_files "${inside}" PARENT_SCOPE)
endfunction()

# The build's verify step must refuse a second copy of cudart that the program would load. The copy is of the right
# release, so only what the build directory has stored tells that it is the wrong file.
function(expect_verify_catches_a_copy_of cudart)
  set(copy "${build}/searched-first/libcudart.so.12")
  file(MAKE_DIRECTORY "${build}/searched-first")
  file(COPY_FILE "${cudart}" "${copy}")
  file(REMOVE "${build}/program")
  compile(FAILS)
  expect("${copy}")
  file(REMOVE "${copy}")
endfunction()

# expect_build_directory_survives_an_upgrade(ENVIRONMENT <venv or conda environment> CUDART <its cudart>
#                                            RIVALS <LD_LIBRARY_PATH>)
function(expect_build_directory_survives_an_upgrade)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "ENVIRONMENT;CUDART;RIVALS" "")
  need_release(${released_commit} release)
  set(prefix "${work}/prefix")
  set(ENV{CudaPathfinder_DIR} "${prefix}/lib/cmake/CudaPathfinder")

  # The release configures and builds. Its build files are told never to run CMake by themselves.
  file(COPY "${release}/" DESTINATION "${prefix}")
  activate("${arg_ENVIRONMENT}")
  configure("${projects}/released_data" -DCMAKE_C_FLAGS=-H -DCMAKE_SUPPRESS_REGENERATION=ON)
  deactivate()
  compile()
  expect_program_loads_from("${build}/program" "${arg_ENVIRONMENT}" "${arg_RIVALS}")
  set(files_before "${loaded_files}")

  # The upgrade.
  file(REMOVE_RECURSE "${prefix}")
  file(COPY "${PREFIX}/" DESTINATION "${prefix}")

  # The old build files link and verify again, now with the current program.
  expect_verify_catches_a_copy_of("${arg_CUDART}")
  compile()
  expect_program_loads_from("${build}/program" "${arg_ENVIRONMENT}" "${arg_RIVALS}")
  expect_equal("The list of loaded files" "${loaded_files}" "${files_before}")
  file(STRINGS "${build}/configure_runs.txt" runs)
  list(LENGTH runs number_of_runs)
  expect_equal("The number of times that CMake ran" ${number_of_runs} 1)

  # With nothing active, the current package keeps the environment that the release has remembered; and then again.
  configure("${projects}/released_data" -DCMAKE_SUPPRESS_REGENERATION=OFF)
  configure("${projects}/released_data")
  compile(--clean-first)
  expect_only_from("${arg_ENVIRONMENT}" nvrtc.h cuda_runtime_api.h crt/host_defines.h)
  expect_program_loads_from("${build}/program" "${arg_ENVIRONMENT}" "${arg_RIVALS}")
  expect_equal("The list of loaded files" "${loaded_files}" "${files_before}")
  # The build check would mend the run path before verify sees it.
  configure("${projects}/released_data" -DCudaPathfinder_CHECK=OFF)
  expect_verify_catches_a_copy_of("${arg_CUDART}")
endfunction()

# The libnvvm.so of these wheels is not named after its SONAME, so the link uses a file that the release has generated.
function(test_a_build_directory_on_wheels)
  need(wheels12 conda12)
  site_of("${wheels12}" site)
  expect_build_directory_survives_an_upgrade(
    ENVIRONMENT "${wheels12}"
    CUDART "${site}/nvidia/cuda_runtime/lib/libcudart.so.12"
    RIVALS "${conda12}/lib:${conda12}/nvvm/lib64"
  )
endfunction()

function(test_a_build_directory_on_conda)
  need(wheels12 conda12)
  site_of("${wheels12}" site)
  expect_build_directory_survives_an_upgrade(
    ENVIRONMENT "${conda12}"
    CUDART "${conda12}/lib/libcudart.so.12"
    RIVALS "${site}/nvidia/cuda_runtime/lib:${site}/nvidia/cuda_nvrtc/lib"
  )
endfunction()

function(test_a_pkg_config_file)
  need(conda12)
  need_release(${released_commit} release)
  activate_cuda_12_wheels()
  set(request find cudart nvrtc nvvm)
  set(current_helper "${helper}")

  set(helper "${release}/bin/cuda-pathfinder")
  run_helper(0 ${request} --format pkg-config)
  expect("$ENV{XDG_CACHE_HOME}/cuda-pathfinder/")
  file(WRITE "${work}/released.pc" "${output}")

  # The current program uses the same cache, for the same request and for others that need link inputs.
  set(helper "${current_helper}")
  run_helper(0 ${request} --format pkg-config)
  run_helper(0 ${request} --format cmake)
  activate("${conda12}")
  run_helper(0 ${request} --format pkg-config --flags "-Wl,-rpath,${nvidia}/cuda_runtime/lib")
  deactivate()

  compile_with_pkg_config("${work}/released.pc" "${projects}/released_data/program.c")
  expect_only_from("${wheels12}" nvrtc.h cuda_runtime_api.h crt/host_defines.h)
  expect_program_loads_from("${work}/program" "${wheels12}" "${conda12}/lib:${conda12}/nvvm/lib64")
endfunction()
