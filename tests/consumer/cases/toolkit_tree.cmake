# The toolkit tree, the driver's stubs, and the searches and commands that are led to them.
include("${CMAKE_CURRENT_LIST_DIR}/../whole_toolkit.cmake")

set(
  driver_source
  "#include <cuda.h>\n#include <nvml.h>\nint call(void) { return cuMemcpyHtoD(0, 0, 0) + cuStreamQuery(0) + nvmlInit(); }\n"
)

function(test_a_native_tree_has_exactly_the_selection)
  need(wheels12 compiler13_5 conda12 toolkit)
  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc)
    file(WRITE ${PROJECT_BINARY_DIR}/tree.txt ${CudaPathfinder_TOOLKIT_DIR})]]
  )
  foreach(root IN ITEMS "${wheels12}" "${compiler13_5}" "${conda12}")
    activate("${root}")
    configure("${project}")
    file(READ "${build}/tree.txt" tree)
    set(output "loaded: ${tree}/lib64/libnvrtc.so\nloaded: ${tree}/include/nvrtc.h")
    expect_only_from("${root}" libnvrtc.so nvrtc.h)
    if(EXISTS "${tree}/lib64/libcudart.so" OR EXISTS "${tree}/bin/nvcc")
      fail("${tree} has more than the selection.")
    endif()
  endforeach()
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

function(test_the_driver_links_without_a_driver_or_a_toolkit)
  need(compiler13_0 compiler13_5)
  use_machine(bare)
  write_project(C [[
    if(NATIVE)
      find_package(CudaPathfinder REQUIRED COMPONENTS cuda nvml)
      set(by_target CudaPathfinder::cuda CudaPathfinder::nvml)
      set(by_file CudaPathfinder::cuda_headers ${CudaPathfinder_cuda_LIBRARY} ${CudaPathfinder_nvml_LIBRARY})
      set(by_name CudaPathfinder::cuda_headers cuda nvidia-ml)
    else()
      find_package(CUDAToolkit REQUIRED)
      find_library(found cuda REQUIRED)
      include_directories(${CUDAToolkit_INCLUDE_DIRS})
      set(by_target CUDA::cuda_driver CUDA::nvml)
      set(by_file ${found} ${CUDA_nvml_LIBRARY})
      set(by_name cuda nvidia-ml)
    endif()
    foreach(way IN ITEMS by_target by_file by_name)
      add_library(${way} SHARED driver.c)
      target_link_libraries(${way} PRIVATE ${${way}})
      target_link_options(${way} PRIVATE LINKER:--no-undefined)
    endforeach()
    target_compile_definitions(by_file PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM)
    add_executable(program empty.c)
    target_link_libraries(program PRIVATE -Wl,--no-as-needed by_target)]]
  )
  file(WRITE "${project}/driver.c" "${driver_source}")
  foreach(
    case
    IN
    ITEMS "${compiler13_0};bfd;-DNATIVE=ON" "${compiler13_5};lld;-DNATIVE=ON" "${compiler13_5};gold;${drop_in}"
  )
    list(POP_FRONT case root linker option)
    activate("${root}")
    file(REMOVE_RECURSE "${build}")
    configure("${project}" "${option}" -DCMAKE_SHARED_LINKER_FLAGS=-fuse-ld=${linker})
    compile()
    foreach(way IN ITEMS by_target by_file by_name)
      run(readelf -d "${build}/lib${way}.so")
      expect("[libcuda.so.1]" "[libnvidia-ml.so.1]")
      expect_no(stubs)
    endforeach()
  endforeach()
endfunction()

function(test_a_made_stub_has_what_nvidias_has)
  need(conda13)
  set(theirs "${conda13}/targets/x86_64-linux/lib/stubs")
  clone("${conda13}" "${work}/env")
  file(REMOVE_RECURSE "${work}/env/targets/x86_64-linux/lib/stubs" "${work}/env/lib/stubs")
  run("${helper}" toolkit cuda --toolkit-root env)
  foreach(name IN ITEMS libcuda.so libnvidia-ml.so)
    run(nm -D --defined-only --format=just-symbols "${theirs}/${name}")
    string(REGEX MATCHALL "\n(cu|nvml)[A-Z][A-Za-z0-9_]+" missing "\n${output}")
    run(nm -D --defined-only --format=just-symbols cuda/lib64/stubs/${name})
    string(REGEX MATCHALL "\n[A-Za-z0-9_]+" ours "\n${output}")
    list(REMOVE_ITEM missing ${ours})
    # No program can call one that no header declares.
    foreach(function IN LISTS missing)
      string(STRIP "${function}" function)
      run(FAILS grep -E "^[^*#]* ${function}[(]" cuda/include/cuda.h cuda/include/cudaGL.h cuda/include/nvml.h
      )
    endforeach()
    list(LENGTH missing count)
    if(count GREATER 10)
      fail("${name} lacks ${missing}")
    endif()
  endforeach()
endfunction()

function(test_a_projects_own_searches_and_its_exported_package)
  need(wheels12 compiler13_0 compiler13_5 conda13 tools)
  write_project(CXX [[
    find_library(library nvrtc HINTS /usr/local/cuda/lib64 REQUIRED)
    find_path(headers nvrtc.h HINTS /usr/local/cuda/include REQUIRED)
    find_package(CCCL REQUIRED COMPONENTS libcudacxx)
    add_library(jit STATIC jit.cpp)
    target_include_directories(jit PUBLIC ${headers})
    target_link_libraries(jit PRIVATE ${library} $<BUILD_INTERFACE:CCCL::libcudacxx>)
    add_executable(program program.cpp)
    target_link_libraries(program PRIVATE jit)
    cmake_path(GET library PARENT_PATH directory)
    set_property(TARGET program PROPERTY INSTALL_RPATH $ORIGIN:${directory})
    target_link_libraries(jit INTERFACE -L${directory})
    install(TARGETS jit program EXPORT jit)
    install(EXPORT jit DESTINATION cmake)]]
  )
  file(
    WRITE "${project}/jit.cpp"
    "#include <cuda/std/version>\n#include <nvrtc.h>\nint jit() { int a, b; return nvrtcVersion(&a, &b); }\n"
  )
  file(WRITE "${project}/program.cpp" "int jit();\nint main() { return jit(); }\n")
  foreach(root IN ITEMS "${wheels12}" "${compiler13_0}" "${compiler13_5}" "${conda13}")
    activate("${root}")
    configure("${project}" "${drop_in}" -DCMAKE_CXX_FLAGS=-H)
    compile()
    string(REPLACE "/cuda/std/version" "/cuda/std/detail/../version" output "${output}")
    if(NOT output MATCHES "\n\\. ([^\n]*)/cuda/std/detail/../version")
      fail("CCCL was not read.")
    endif()
    file(REAL_PATH "${CMAKE_MATCH_1}/cuda/std/version" cccl)
    expect_only_from("${root}" nvrtc.h)
    set(output "${cccl}")
    expect("${root}/")

    file(REMOVE_RECURSE "${work}/installed")
    run("${cmake}" --install "${build}" --prefix "${work}/installed")
    file(REMOVE_RECURSE "${build}")
    expect_loads_only("${work}/installed/bin/program" "${root}" libnvrtc.so)
    run(readelf -d "${work}/installed/bin/program")
    expect_no(_cuda_pathfinder)
    file(READ "${work}/installed/cmake/jit.cmake" output)
    expect("INTERFACE_LINK_LIBRARIES \"${root}/" "INTERFACE_INCLUDE_DIRECTORIES \"${root}/")
    expect_no(_cuda_pathfinder)
    set(cmake "${tools}/bin/cmake")
  endforeach()
endfunction()

function(test_legacy_findcuda)
  need(compiler13_0 compiler13_5 conda_nvcc)
  write_cuda_project(CXX "find_package(CUDA REQUIRED)\ncuda_add_executable(kernel main.cu)")
  foreach(case IN ITEMS "bare;13.0;${compiler13_0}" "beside;13.5;${compiler13_5}" "beside;13.1;${conda_nvcc}")
    list(POP_FRONT case machine release root)
    use_machine(${machine})
    activate("${root}")
    set(ENV{CUDA_PATH} /usr/local/cuda)
    configure("${project}" "${drop_in}" -Wno-error=dev -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF)
    expect("found version \"${release}\"")
    compile()
    expect_kernel_is("${build}/kernel" ${release})
  endforeach()
endfunction()

function(test_names_that_findcudatoolkit_does_not_document)
  need(wheels12)
  activate("${wheels12}")
  write_project(C "add_subdirectory(search)
    find_package(CUDAToolkit REQUIRED)
    _CUDAToolkit_find_and_add_import_lib(checkpoint DEPS cupti)
    _CUDAToolkit_find_and_add_import_lib(nvfatbin)
    find_library(strict nvrtc PATHS \${CUDAToolkit_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
    add_executable(program [[${projects}/component/program.c]])
    target_compile_definitions(program PRIVATE HEADER=<nvrtc.h> SYMBOL=nvrtcVersion)
    target_link_libraries(program PRIVATE CUDA::toolkit \${CUDA_nvrtc_LIBRARY} Threads::Threads CUDA::cudart_static_deps)
    file(GENERATE OUTPUT where.txt CONTENT \"loaded: $<TARGET_FILE:CUDA::checkpoint>\nloaded: \${CUDA_CUDART}\")"
  )
  file(WRITE "${project}/search/CMakeLists.txt" "find_package(CUDAToolkit REQUIRED)\n")
  configure("${project}" "${drop_in}")
  compile()
  run("${build}/program")
  expect_only_from("${wheels12}" libnvrtc.so.12)
  file(READ "${build}/where.txt" output)
  expect(libcheckpoint.so)
  expect_only_from("${wheels12}" libcudart.so.12)
endfunction()

function(test_a_missing_target_names_its_package)
  need(wheels13)
  clone_venv("${wheels13}")
  run(pip uninstall -y nvidia-cuda-nvrtc)
  write_project(C [[
    find_package(CUDAToolkit REQUIRED)
    add_library(other::package INTERFACE IMPORTED)
    target_link_libraries(other::package INTERFACE CUDA::nvrtc)
    add_executable(program empty.c)
    target_link_libraries(program PRIVATE other::package $<TARGET_NAME_IF_EXISTS:CUDA::cublas>)]]
  )
  configure("${project}" FAILS "${drop_in}")
  expect("the project links CUDA::nvrtc, which" "is not in ${site}")
  string(REGEX REPLACE ".*the project links" "" output "${output}")
  run_the_fix()
  configure("${project}")
  expect_no("the project links")
endfunction()

function(test_run_serves_a_makefile)
  need(compiler13_0 compiler13_5 conda_nvcc)
  file(
    WRITE "${work}/Makefile"
    "all:\n\tnvcc '${kernel}/main.cu' -o kernel -cudart shared\n"
    "\t$(CC) '${projects}/component/program.c' -o program '-DHEADER=<nvrtc.h>' -DSYMBOL=nvrtcVersion"
    " -I$(CUDA_HOME)/include -L$(CUDA_HOME)/lib64 -lnvrtc -Wl,--as-needed -lcuda\n"
  )
  foreach(case IN ITEMS "bare;13.0;${compiler13_0}" "beside;13.5;${compiler13_5}" "beside;13.1;${conda_nvcc}")
    list(POP_FRONT case machine release root)
    use_machine(${machine})
    activate("${root}")
    run("${helper}" run -- make)
    file(REMOVE_RECURSE "${work}/cache")
    expect_kernel_is("${work}/kernel" ${release})
    run("${work}/program")
    expect_only_from("${root}" libnvrtc.so)
    # NVRTC 13.0 has no run path of its own that would lead to its builtins.
    run("${helper}" run -- "${helper}" check program)
    expect_no("/usr/local")
  endforeach()

  run(FAILS "${helper}" run -- sh -c "exit 7")
  set(status ${failed})
  run(FAILS "${helper}" run -- no-such-program --help)
  if(NOT status EQUAL 7 OR NOT failed EQUAL 127)
    fail("The statuses are ${status} and ${failed}.")
  endif()
endfunction()

function(test_checks_that_link_by_name)
  need(compiler13_5)
  activate("${compiler13_5}")
  write_project(C "find_package(CUDAToolkit REQUIRED)
    include(CheckLibraryExists)
    check_library_exists(cuda cuInit \"\" has_driver)
    try_run(status compiled \${PROJECT_BINARY_DIR} \${PROJECT_SOURCE_DIR}/probe.c
      LINK_LIBRARIES nvrtc CMAKE_FLAGS -DINCLUDE_DIRECTORIES=\${CUDAToolkit_LIBRARY_ROOT}/include RUN_OUTPUT_VARIABLE printed)
    message(NOTICE \"has_driver=\${has_driver}\\n\${printed}\")"
  )
  file(
    WRITE "${project}/probe.c"
    "#define HEADER <nvrtc.h>\n#define SYMBOL nvrtcVersion\n#include \"${projects}/component/program.c\"\n"
  )
  foreach(machine IN ITEMS bare beside)
    use_machine(${machine})
    configure("${project}" --fresh "${drop_in}")
    expect(has_driver=1)
    expect_only_from("${compiler13_5}" libnvrtc.so)
  endforeach()
endfunction()

function(test_an_external_project_without_the_drop_in_is_named)
  need(compiler13_5)
  activate("${compiler13_5}")
  write_project(C [[
    include(ExternalProject)
    ExternalProject_Add(forgotten SOURCE_DIR ${PROJECT_SOURCE_DIR})
    ExternalProject_Add(by_hand SOURCE_DIR ${PROJECT_SOURCE_DIR} CONFIGURE_COMMAND "")
    ExternalProject_Add(passed_on SOURCE_DIR ${PROJECT_SOURCE_DIR}
      CMAKE_ARGS -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${CMAKE_PROJECT_TOP_LEVEL_INCLUDES})]]
  )
  configure("${project}" "${drop_in}" -Wno-error=dev)
  expect("These external projects do not get the drop-in: forgotten.")
endfunction()
