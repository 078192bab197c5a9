# The cache of fetched wheels, when it is shared, and when something goes wrong.
include("${CMAKE_CURRENT_LIST_DIR}/../fetching.cmake")
set(
  with_cupti
  cuda-toolkit-13.0.2
  cuda-cccl-13.0.85
  cuda-crt-13.0.88
  cuda-cupti-13.0.85
  cuda-runtime-13.0.96
)

macro(write_cupti_project)
  write_project(C "find_package(CudaPathfinder COMPONENTS cupti)
    add_executable(user [[${projects}/component/program.c]])
    target_compile_definitions(user PRIVATE HEADER=<cupti.h> SYMBOL=cuptiGetVersion)
    target_link_libraries(user PRIVATE CudaPathfinder::cupti)"
  )
endmacro()

# With a sound index, the project now builds from the cache, which has nothing left over.
function(expect_it_recovers)
  use_index(bare none)
  configure("${project}" ${fetch})
  compile()
  expect_loads_only("${build}/user" "${fetched}" libcupti.so.13)
  expect_cache_has(${with_cupti})
  file(GLOB left "${fetched}/scratch/*")
  if(left)
    fail("Left over: ${left}")
  endif()
endfunction()

function(test_a_warm_cache_needs_no_index_and_no_python)
  write_cupti_project()
  use_installer(pip)
  expect_it_recovers()
  file(REMOVE "${venv}/bin/python")
  foreach(
    name
    IN
    ITEMS python python3 pip pip3 uv
  )
    file(REMOVE "${venv}/bin/${name}")
    file(WRITE "${venv}/bin/${name}" "#!/bin/sh\ntouch '${work}/started'\nexit 1\n")
    file(CHMOD "${venv}/bin/${name}" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  endforeach()
  use_machine(bare)
  configure("${project}" --fresh ${fetch})
  expect("cupti 13.0.85: ${fetched}")
  if(EXISTS "${work}/started")
    fail("An installer or Python was started.")
  endif()
endfunction()

function(test_a_kill_half_way)
  write_cupti_project()
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    use_index(bare kill)
    configure("${project}" FAILS ${fetch})
    expect_cache_has(cuda-toolkit-13.0.2 cuda-runtime-13.0.96)
    expect_it_recovers()
  endforeach()
endfunction()

function(test_an_index_that_is_down_or_serves_a_cut_file)
  write_cupti_project()
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    use_index(bare down)
    configure("${project}" FAILS ${fetch})
    expect("${installer} could not fetch nvidia-cuda-runtime==13.*" "Fix: see that ${installer} reaches an index")
    expect_cache_has()
    use_index(bare cut)
    configure("${project}" FAILS ${fetch})
    expect("${installer} could not fetch nvidia-cuda-cupti==13.0.*")
    expect_cache_has(cuda-toolkit-13.0.2 cuda-runtime-13.0.96)
    expect_it_recovers()
  endforeach()
endfunction()

function(test_two_configures_at_once)
  write_cupti_project()
  file(
    WRITE "${work}/both.sh"
    "for name in one two; do
      '${cmake}' -S '${project}' -B $name -G Ninja ${fetch} >$name.log 2>&1 &
    done
    wait
    cat one.log two.log\n"
  )
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    use_index(bare none)
    file(REMOVE_RECURSE "${work}/one" "${work}/two")
    run(sh both.sh)
    expect("Waiting for another process")
    string(REGEX MATCHALL "Fetched nvidia-cuda-cupti" downloads "${output}")
    if(NOT downloads STREQUAL "Fetched nvidia-cuda-cupti")
      fail("CUPTI was not fetched exactly once.")
    endif()
    foreach(name IN ITEMS one two)
      run("${cmake}" --build ${name})
      expect_loads_only("${work}/${name}/user" "${fetched}" libcupti.so.13)
    endforeach()
    expect_cache_has(${with_cupti})
  endforeach()
endfunction()

function(test_a_read_only_cache)
  write_cupti_project()
  use_installer(uv)
  expect_it_recovers()
  use_mounts("mount --bind '${work}/cache' '${work}/cache'\nmount -o remount,bind,ro '${work}/cache'")
  add_index(none)
  configure("${project}" --fresh ${fetch} -DCudaPathfinder_SOURCES=fetched)
  expect("cupti 13.0.85: ${fetched}")
  # This set of wheels has no site yet.
  run("${helper}" find crt --fetch --sources fetched --work-dir "${work}/work")
  expect("crt 13.0.88: ${work}/work/fetched")
  run(FAILS "${helper}" find nvrtc --fetch --sources fetched --format json)
  expect([["code": "cache_not_writable"]] "Read-only file system" "CUDA_PATHFINDER_CACHE_DIR")
endfunction()

function(test_a_full_disk)
  foreach(installer IN ITEMS pip uv)
    use_installer(${installer})
    file(MAKE_DIRECTORY "${work}/cache")
    use_mounts("mount -t tmpfs -o size=24m none '${work}/cache'")
    add_index(none)
    run(sh -c "'${helper}' find cupti --fetch --sources fetched\n'${helper}' cache\nls -A '${fetched}/scratch' | wc -l")
    expect("No space left on device" "Fix: make room on the disk" "nvidia-cuda-runtime  13.0.96" " MB\n0\n")
    expect_no("nvidia-cuda-cupti  ")
  endforeach()
endfunction()

function(test_a_damaged_or_removed_wheel_is_fetched_again)
  write_cupti_project()
  use_installer(uv)
  expect_it_recovers()
  use_index(bare none)
  run("${helper}" doctor cupti --fetch)
  expect("Fetched wheels" "nvidia-cuda-cupti    13.0.85" "in all")
  run("${helper}" cache remove nvidia-cuda-cupti)
  # The build runs CMake again by itself.
  compile()
  expect_loads_only("${build}/user" "${fetched}" libcupti.so.13)

  # Each file is changed in the cache's wheel too, since the two are one.
  file(GLOB header "${fetched}/sites/*/site-packages/nvidia/cu13/include/cupti_events.h")
  file(GLOB library "${fetched}/sites/*/site-packages/nvidia/cu13/lib/libcupti.so.13")
  foreach(case IN ITEMS "${header};rm" "${header};echo >>" "${library};printf abcd | dd conv=notrunc seek=9 of=")
    list(POP_FRONT case file command)
    file(SHA256 "${file}" before)
    string(REGEX REPLACE "([^=])$" "\\1 " command "${command}")
    run(sh -c "${command}'${file}'")
    compile()
    file(SHA256 "${file}" output)
    expect("${before}")
  endforeach()

  file(APPEND "${header}" " ")
  use_index(bare down)
  run(FAILS "${helper}" find cupti --fetch)
  expect("nvidia-cuda-cupti==13.0.85 is damaged" "cupti_events.h" "Fix: restore the cache")
endfunction()

function(test_a_copy_of_the_cache_without_its_times_and_modes_is_sound)
  use_installer(uv)
  use_index(bare none)
  run("${helper}" find nvcc --fetch)
  run(sh -ec "cp -r --no-preserve=mode cache copy && rm -r cache && mv copy cache")
  use_index(bare down)
  run("${helper}" find nvcc --fetch)
  expect("nvcc 13.0.88: ${fetched}")
  expect_no("Fetching")
endfunction()

function(test_removing_a_wheel_breaks_only_the_programs_that_use_it)
  write_cupti_project()
  file(APPEND "${project}/CMakeLists.txt" "\nfind_package(CudaPathfinder REQUIRED COMPONENTS nvJitLink)")
  use_installer(uv)
  use_index(beside none)
  configure("${project}" ${fetch} -DCudaPathfinder_SOURCES=fetched)
  compile()
  run("${helper}" cache remove nvidia-nvjitlink)
  run("${build}/user")
  expect_loads_only("${build}/user" "${fetched}" libcupti.so.13)
endfunction()

function(test_a_bundle_outlives_the_cache)
  write_cupti_project()
  file(
    APPEND "${project}/CMakeLists.txt"
    "\ninstall(TARGETS user)\ncuda_pathfinder_deploy(user DESTINATION lib BUNDLE)\n"
  )
  use_installer(uv)
  expect_it_recovers()
  run("${cmake}" --install "${build}" --prefix "${work}/installed")
  run("${helper}" cache remove all)
  expect_cache_has()
  expect_loads_only("${work}/installed/bin/user" "${work}/installed" libcupti.so.13)
endfunction()
