# The toolkit tree: what it holds, and what it survives.
include("${CMAKE_CURRENT_LIST_DIR}/../whole_toolkit.cmake")

function(test_a_native_tree_has_exactly_the_selection)
  need(toolkit)
  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
    file(WRITE ${PROJECT_BINARY_DIR}/tree.txt ${CudaPathfinder_TOOLKIT_DIR})]]
  )
  function(check_tree)
    configure("${project}")
    file(READ "${build}/tree.txt" tree)
    set(output "loaded: ${tree}/lib64/libnvrtc.so\nloaded: ${tree}/include/nvrtc.h")
    expect_only_from("${root}" libnvrtc.so nvrtc.h)
    if(EXISTS "${tree}/lib64/libcudart.so" OR EXISTS "${tree}/bin/nvcc")
      fail("${tree} has more than the selection.")
    endif()
  endfunction()
  on_both_machines(check_tree ${every_install})
  configure("${project}" "-DCUDAToolkit_ROOT=${toolkit}")
  file(READ "${build}/tree.txt" tree)
  if(NOT tree STREQUAL toolkit)
    fail("The toolkit got the tree ${tree}.")
  endif()
endfunction()

function(test_the_toolkit_command_survives_kills_and_rivals)
  need(compiler13_5 wheels12)
  activate("${compiler13_5}")
  file(
    WRITE "${work}/rivals.sh"
    [[
    for delay in 0.005 0.01 0.015 0.02 0.03 0.04 0.06; do
      rm -rf cuda
      timeout -s KILL $delay "$1" toolkit cuda
      test ! -e cuda || test -e cuda/version.json -a -e cuda/targets/*/nvvm/bin/cicc || exit
    done
    rm -rf cuda
    for index in 1 2 3 4 5 6; do "$1" toolkit cuda & jobs="$jobs $!"; done
    for job in $jobs; do wait $job || exit; done]]
  )
  run(sh rivals.sh "${helper}")
  run(cuda/bin/nvcc "${kernel}/main.cu" -o kernel)
  expect_kernel_is("${work}/kernel" 13.5)

  file(TOUCH "${work}/cuda/untouched")
  run("${helper}" toolkit cuda/)
  run(test -e cuda/untouched)
  file(REMOVE_RECURSE "${work}/cuda/include")
  run("${helper}" toolkit cuda)
  run(test -e cuda/include/cuda.h)
  activate("${wheels12}")
  run("${helper}" toolkit cuda)
  expect("${work}/cuda has CUDA 12.9 from ${wheels12}/")
  run(test ! -e cuda/bin/nvcc -a -e cuda/extras/CUPTI/lib64/libcupti.so -a -e cuda/include/crt/host_defines.h)

  file(WRITE "${work}/mine/notes.txt" "")
  run(FAILS "${helper}" toolkit mine)
  expect("is not a tree that cuda-pathfinder has written")
  run(test -e mine/notes.txt)
endfunction()

function(test_the_tree_survives_killed_configures_and_two_at_once)
  write_project(NONE [[
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc cudart)
    file(WRITE ${PROJECT_BINARY_DIR}/tree.txt ${CudaPathfinder_TOOLKIT_DIR})]]
  )
  # The first kill comes when the tree has been begun, and the others at fixed times.
  file(
    WRITE "${work}/rivals.sh"
    [[
    set -m
    is_whole() {
      "$@" >last.log 2>&1 || { cat last.log; exit 1; }
      tree=$(cat build/tree.txt)
      test -e "$tree/version.json" -a -e "$tree/include/nvrtc.h" -a -e "$tree/lib64/libcudart.so" || exit
    }
    for delay in begun 0.01 0.03 0.06; do
      rm -rf build
      "$@" & victim=$!
      if [ $delay = begun ]; then
        until compgen -G 'build/_cuda_pathfinder/toolkits/*' || ! kill -0 $victim; do :; done
      else
        sleep $delay
      fi
      kill -9 -- -$victim; wait
      is_whole "$@"
    done
    # CMake's own files may trip either of two configures, but nothing of ours may.
    rm -rf build
    "$@" >first.log 2>&1 & "$@" >second.log 2>&1; wait
    cat first.log second.log
    is_whole "$@"]]
  )
  function(check_rivals)
    run(bash rivals.sh "${cmake}" -S "${project}" -B "${build}" -G "Unix Makefiles")
    if(output MATCHES "CMake (Error|Warning) at [^\n]*CudaPathfinder")
      fail("One of two configures failed in our code.")
    endif()
    file(READ "${build}/tree.txt" tree)
    set(output "loaded: ${tree}/lib64/libcudart.so\nloaded: ${tree}/include/nvrtc.h")
    expect_only_from("${root}" libcudart.so nvrtc.h)
  endfunction()
  on_both_machines(check_rivals ${every_install})
endfunction()
