# The build check, on real packages. tests/differential/random_projects.py tries many more ways to mix two installs.
include("${CMAKE_CURRENT_LIST_DIR}/../checked_program.cmake")

function(test_other_headers_that_would_win_stop_the_build)
  need(wheels12 toolkit)
  activate("${wheels12}")
  set(other "${toolkit}/include")
  foreach(
    code
    IN
    ITEMS
      "include_directories(${other})"
      "target_compile_options(program PRIVATE -I ${other})"
      "string(APPEND CMAKE_C_FLAGS \" -I${other}\")"
      "add_library(middle INTERFACE)\ntarget_include_directories(middle INTERFACE $<BUILD_INTERFACE:${other}>)\ntarget_link_libraries(program PRIVATE middle)"
      "find_package(CUDAToolkit REQUIRED)\ntarget_link_libraries(program PRIVATE CUDA::cudart)"
  )
    write_consumer("" "${code}")
    configure_old_style("${project}")
    compile(FAILS --clean-first)
    expect("CudaPathfinder: program is built with" "cuda_runtime.h (CUDA 13.0) instead of ${wheels12}/" "Fix: ")
  endforeach()
endfunction()

function(test_an_nvcc_of_another_release_stops_the_build)
  need(wheels12 toolkit)
  activate("${wheels12}")
  write_consumer("" "enable_language(CUDA)\ntarget_sources(program PRIVATE kernel.cu)")
  file(WRITE "${project}/kernel.cu" "")
  set(ENV{PATH} "${toolkit}/bin:$ENV{PATH}")
  foreach(generator IN ITEMS Ninja "Unix Makefiles")
    file(REMOVE_RECURSE "${build}")
    configure("${project}" -DCMAKE_CUDA_ARCHITECTURES=80)
    compile(FAILS)
    expect("nvcc puts the headers of its own install first." "Fix: use that install, by configuring with -DCUDAToolkit_ROOT=${toolkit}")
    configure("${project}" "-DCUDAToolkit_ROOT=${toolkit}")
    compile()
    run("${build}/program")
    expect_only_from("${toolkit}" libcudart)
  endforeach()
endfunction()

function(test_harmless_directories_pass)
  need(wheels12 conda13)
  activate("${wheels12}")
  set(other "${conda13}/targets/x86_64-linux/include")
  write_consumer("add_library(later INTERFACE IMPORTED)
    target_include_directories(later INTERFACE ${other})"
    "target_include_directories(program PRIVATE /usr/include /usr/local/include .)
    target_link_libraries(program PRIVATE CudaPathfinder::cudart later)
    add_executable(unrelated empty.c)
    target_include_directories(unrelated PRIVATE ${other})"
  )
  configure("${project}" -DCMAKE_C_FLAGS=-H)
  compile()
  expect_only_from("${wheels12}" cuda_runtime.h)
endfunction()

function(test_a_later_run_path_is_solved)
  need(wheels12 conda12)
  activate("${wheels12}")
  set(generator "Ninja Multi-Config")
  foreach(
    code
    IN
    ITEMS
      "target_link_options(program PRIVATE LINKER:-rpath,${conda12}/lib)"
      "set(CMAKE_EXE_LINKER_FLAGS_DEBUG -Wl,-rpath,${conda12}/lib)"
  )
    write_consumer("" "${code}")
    configure("${project}")
    compile(--config Debug)
    run("${build}/Debug/program")
    expect_only_from("${wheels12}" libcudart)
  endforeach()
endfunction()

function(test_every_generator_and_cmake_stops_only_the_wrong_target)
  need(wheels13 conda13 tools oldest_cmake)
  activate("${wheels13}")
  set(other "${conda13}/targets/x86_64-linux/include")
  write_consumer("" "add_executable(wrong [[${projects}/component/program.c]])
    target_compile_definitions(wrong PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    target_link_libraries(wrong PRIVATE CudaPathfinder::cudart)
    target_include_directories(wrong PRIVATE $<1:${other}>) # the culprit"
  )
  set(culprit "${project}/CMakeLists.txt:10: error: CudaPathfinder: wrong")
  foreach(cmake IN ITEMS "${oldest_cmake}/bin/cmake" "${tools}/bin/cmake")
    foreach(generator IN ITEMS Ninja "Ninja Multi-Config" "Unix Makefiles")
      set(build "${work}/it's a $build")
      file(REMOVE_RECURSE "${build}")
      configure("${project}")
      compile(--target program)
      expect_no(CudaPathfinder)
      compile(--target program --verbose)
      expect_no(" launch ")

      compile(FAILS --target wrong)
      expect("read ${other}/cuda_runtime.h (CUDA 13.1) instead of ${wheels13}/" "Fix: remove ${other} from")
      if(cmake MATCHES oldest_cmake)
        expect("Build again to see the CMake line")
      else()
        expect("${culprit}")
      endif()
      compile(FAILS --target wrong)
      expect("${culprit}" "The CMake line above brings in the other copy.")
    endforeach()
  endforeach()
endfunction()

function(test_the_check_can_warn_or_be_off)
  need(wheels12 toolkit)
  activate("${wheels12}")
  write_consumer("" "target_include_directories(program PRIVATE ${toolkit}/include)
    set_property(TARGET program PROPERTY CUDA_PATHFINDER_CHECK \${FOR_TARGET})"
  )
  foreach(generator IN ITEMS Ninja "Unix Makefiles")
    file(REMOVE_RECURSE "${build}")
    configure("${project}" -DCudaPathfinder_CHECK=OFF)
    compile(--verbose)
    expect_no(" launch ")
    # Each change must take effect on what has been built already.
    configure("${project}" -DCudaPathfinder_CHECK=warn)
    compile()
    expect("warning: CudaPathfinder: program")
    configure("${project}" -DFOR_TARGET=ERROR)
    compile(FAILS)
    expect("error: CudaPathfinder: program")
    configure("${project}" -DCudaPathfinder_CHECK=ERROR -DFOR_TARGET=OFF)
    compile()
    expect_no("CudaPathfinder: program")
  endforeach()
  configure("${project}" FAILS --fresh -DFOR_TARGET=LOUD)
  expect("CUDA_PATHFINDER_CHECK of program is \"LOUD\"")
endfunction()

function(test_a_shared_library_that_does_not_link_ours_is_judged_in_the_program)
  need(wheels13 conda13)
  activate("${wheels13}")
  write_consumer("" "add_library(plugin SHARED [[${projects}/component/program.c]])
    target_compile_definitions(plugin PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree main=start)
    target_include_directories(plugin PRIVATE ${conda13}/targets/x86_64-linux/include)
    target_link_libraries(plugin PRIVATE ${conda13}/lib/libcudart.so)
    target_link_libraries(program PRIVATE -Wl,--no-as-needed plugin)"
  )
  configure("${project}" -Wno-error=dev)
  compile(--target plugin)
  compile(FAILS)
  expect("libcudart.so.13 (CUDA 13.0), but plugin was compiled with ${conda13}/" "Fix: link CudaPathfinder::cudart to plugin")
endfunction()

function(test_headers_that_reach_a_program_in_roundabout_ways)
  need(wheels12 toolkit)
  activate("${wheels12}")
  set(caller "caller.c)\ntarget_include_directories(caller PRIVATE ${toolkit}/include)")
  set(
    precompile
    "target_precompile_headers(caller PRIVATE <cuda_runtime.h>)\ntarget_compile_definitions(caller PRIVATE NO_INCLUDE)"
  )
  foreach(
    code
    IN
    ITEMS
      "add_library(caller SHARED ${caller}\ntarget_link_libraries(program PRIVATE -Wl,--no-as-needed caller)"
      "add_library(caller STATIC ${caller}\n${precompile}\ntarget_link_libraries(program PRIVATE caller)"
      "add_library(caller STATIC ${caller}\nadd_dependencies(program caller)
        target_link_options(program PRIVATE -Wl,--whole-archive,$<TARGET_FILE:caller>,--no-whole-archive)"
  )
    write_consumer("" "${code}")
    file(
      WRITE "${project}/caller.c"
      "#ifndef NO_INCLUDE\n#include <cuda_runtime.h>\n#endif\nint call(void) { return cudaFree(0); }\n"
    )
    configure("${project}")
    compile(FAILS --clean-first)
    expect("(CUDA 12.9), but caller was compiled with " "cuda_runtime.h (CUDA 13.0)")
  endforeach()
endfunction()

function(test_a_compile_that_the_wrong_headers_break_is_explained)
  need(wheels12 toolkit)
  activate("${wheels12}")
  write_consumer("" "target_sources(program PRIVATE clock.c)\ntarget_include_directories(program PRIVATE ${toolkit}/include)")
  file(
    WRITE "${project}/clock.c"
    "#include <cuda_runtime.h>\nint rate(struct cudaDeviceProp* p) { return p->clockRate; }\n"
  )
  configure("${project}")
  compile(FAILS --target CMakeFiles/program.dir/clock.c.o)
  expect(clockRate "warning: CudaPathfinder: program" "cuda_runtime.h (CUDA 13.0) instead of ${wheels12}/")
endfunction()

function(test_one_directory_cannot_turn_the_check_off_for_the_others)
  need(wheels12 toolkit)
  activate("${wheels12}")
  write_consumer("" "add_subdirectory(third)\ntarget_include_directories(program PRIVATE ${toolkit}/include)")
  file(
    WRITE "${project}/third/CMakeLists.txt"
    "set(CudaPathfinder_CHECK OFF)\nfind_package(CudaPathfinder COMPONENTS cupti)\n"
  )
  configure("${project}")
  compile(FAILS)
  expect("error: CudaPathfinder: program")
endfunction()

function(test_options_that_a_project_adds_to_our_targets_stay)
  need(wheels12)
  activate("${wheels12}")
  write_consumer("" "target_link_options(CudaPathfinder::cudart INTERFACE LINKER:--wrap=cudaMalloc)
    target_link_libraries(CudaPathfinder::cudart INTERFACE -lresolv)
    find_package(CudaPathfinder REQUIRED COMPONENTS cupti)"
  )
  configure("${project}")
  compile(--verbose)
  expect(--wrap=cudaMalloc -lresolv)
  run("${build}/program")
  expect_only_from("${wheels12}" libcudart)
endfunction()

function(test_random_projects)
  need(tools)
  run("${tools}/bin/python" -B "${checkout}/tests/differential/random_projects.py" "${PREFIX}" 100)
  run("${tools}/bin/python" -B "${checkout}/tests/differential/random_projects.py" "${PREFIX}" 30 101 "${tools}/bin/cmake")
endfunction()

function(test_a_shared_library_follows_a_changed_environment)
  need(wheels12 wheels13)
  write_consumer("" "add_library(plugin SHARED [[${projects}/component/program.c]])
    target_compile_definitions(plugin PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree main=start)
    target_link_libraries(plugin PRIVATE CudaPathfinder::cudart)
    target_link_libraries(program PRIVATE -Wl,--no-as-needed plugin)"
  )
  foreach(venv IN ITEMS "${wheels12}" "${wheels13}")
    activate("${venv}")
    configure("${project}")
    compile()
    run("${build}/program")
    expect_only_from("${venv}" libcudart)
  endforeach()
endfunction()

function(test_a_shared_library_that_calls_cuda_without_linking_it)
  need(wheels12 toolkit)
  activate("${wheels12}")
  write_project(C "
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    foreach(name IN ITEMS caller provider)
      add_library(\${name} SHARED [[${projects}/component/program.c]])
      target_compile_definitions(\${name} PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree main=\${name})
    endforeach()
    target_include_directories(caller PRIVATE ${toolkit}/include)
    target_link_libraries(provider PRIVATE CudaPathfinder::cudart)
    add_executable(program empty.c)
    target_link_libraries(program PRIVATE -Wl,--no-as-needed caller provider)"
  )
  configure("${project}")
  compile(FAILS)
  expect("(CUDA 12.9), but caller was compiled with " "cuda_runtime.h (CUDA 13.0)")
endfunction()

function(test_a_project_with_very_many_libraries_keeps_its_stamps)
  need(wheels12 conda12)
  activate("${wheels12}")
  write_consumer("" [[
    foreach(index RANGE 500)
      add_library(library${index} STATIC EXCLUDE_FROM_ALL empty.c)
    endforeach()
    target_sources(program PRIVATE stamp.c)
    target_include_directories(program PRIVATE ${OTHER})]]
  )
  file(WRITE "${project}/stamp.c" "long long stamp = CUDA_PATHFINDER_CUDART_STAMP;\n")
  configure("${project}")
  compile(--verbose)
  expect(/stamps/CUDA_PATHFINDER_CUDART_STAMP/0x)
  configure("${project}" "-DOTHER=${conda12}/targets/x86_64-linux/include")
  compile(FAILS)
  expect("cuda_runtime.h (CUDA 12.8) instead of ${wheels12}/")
endfunction()

function(test_a_library_of_the_projects_own_is_not_hidden_by_a_pinned_directory)
  need(conda13 toolkit)
  activate("${conda13}")
  write_project(C [[
    find_package(CudaPathfinder REQUIRED COMPONENTS nvrtc cudart)
    add_library(cudart SHARED mock.c)
    if(SOVERSION)
      set_property(TARGET cudart PROPERTY SOVERSION ${SOVERSION})
    endif()
    add_executable(program program.c)
    target_link_libraries(program PRIVATE cudart -Wl,--no-as-needed CudaPathfinder::nvrtc ${MORE})
    set_property(TARGET program PROPERTY INSTALL_RPATH $ORIGIN/../lib /usr/local/cuda/lib64)
    install(TARGETS program cudart)]]
  )
  file(WRITE "${project}/mock.c" "int cudaFree(void* memory) { return 42; }\n")
  file(WRITE "${project}/program.c" "int cudaFree(void*);\nint main(void) { return cudaFree(0) != 42; }\n")
  foreach(
    options
    IN
    ITEMS
      ""
      -DSOVERSION=13
      "-DSOVERSION=13;-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=${work}/outside"
      "-DSOVERSION=13;-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON"
  )
    configure("${project}" ${options} -DCMAKE_INSTALL_LIBDIR=lib)
    compile()
    if(NOT options MATCHES INSTALL_RPATH)
      run("${build}/program")
    endif()
    run("${cmake}" --install "${build}" --prefix "${work}/installed")
    file(REMOVE_RECURSE "${build}")
    run("${work}/installed/bin/program")
    run(ldd "${work}/installed/bin/program")
    expect("${conda13}/targets/x86_64-linux/lib/libnvrtc.so.13" "=> ${work}/installed/bin/../lib/libcudart.so")
    expect_no(/usr/local)
  endforeach()

  # This run path is the project's own, so it is not moved.
  set(pinned "${conda13}/targets/x86_64-linux/lib")
  configure("${project}" "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath,${pinned}")
  compile(FAILS)
  expect("${build}/libcudart.so," "${pinned}/libcudart.so from a pinned directory" "Fix: remove ${pinned} from")
  configure("${project}" --fresh -DSOVERSION=13 -DMORE=CudaPathfinder::cudart)
  compile(FAILS)
  expect("Fix: link only one of the two")
endfunction()
