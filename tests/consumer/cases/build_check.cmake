# The build check, on real packages. tests/differential/random_projects.py tries many more ways to mix two installs.

function(write_consumer before after)
  write_project("C CXX" "${before}
    find_package(CudaPathfinder REQUIRED COMPONENTS cudart)
    add_executable(program [[${projects}/component/program.c]])
    target_compile_definitions(program PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    ${after}
    target_link_libraries(program PRIVATE CudaPathfinder::cudart)"
  )
  set(project "${project}" PARENT_SCOPE)
endfunction()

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

function(test_a_projects_own_launchers_still_run)
  need(wheels12 toolkit)
  activate("${wheels12}")
  file(WRITE "${work}/launcher.sh" "echo \"launched $KIND $1\"; exec \"$@\"\n")
  write_consumer("" "set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE \"KIND=compile sh ${work}/launcher.sh\")
    cmake_language(DEFER CALL set_property DIRECTORY PROPERTY RULE_LAUNCH_LINK \"echo before && sh ${work}/launcher.sh\")
    target_link_libraries(program PRIVATE -Wl,--no-as-needed ${toolkit}/lib64/libnvrtc.so.13)"
  )
  configure("${project}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
  compile(FAILS)
  expect("launched compile /" "before\nlaunched  /" "libnvrtc.so.13 (CUDA 13.0), but the build selected ${wheels12}/")
  if(EXISTS "${build}/program")
    fail("The wrong program is still there.")
  endif()
  file(READ "${build}/compile_commands.json" output)
  expect_no(" launch ")
endfunction()

function(test_a_compiler_wrapper_is_seen)
  need(wheels13 conda13)
  activate("${wheels13}")
  write_consumer("" "")
  # As mpicc does, it puts its own flags first. The last flag undoes ours.
  file(WRITE "${work}/wrapper" "#!/bin/sh\nexec cc $MORE -Wl,-rpath,${conda13}/lib \"$@\" -Wl,--enable-new-dtags\n")
  file(CHMOD "${work}/wrapper" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  configure("${project}" "-DCMAKE_C_COMPILER=${work}/wrapper")
  compile()
  set(ENV{LD_LIBRARY_PATH} "${conda13}/targets/x86_64-linux/lib")
  run("${build}/program")
  expect_only_from("${wheels13}" libcudart)
  set(ENV{MORE} "-I${conda13}/targets/x86_64-linux/include")
  compile(FAILS --clean-first)
  expect("The compiler read ${conda13}/")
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

function(test_launchers_that_need_the_shell)
  need(wheels12)
  activate("${wheels12}")
  write_consumer("" [[
    set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh -c 'echo compiling; exec \"$$@\"' sh")
    set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK "echo linking; exec")]]
  )
  configure("${project}")
  compile()
  expect("compiling\n" "linking\n")
  run("${build}/program")
  expect_only_from("${wheels12}" libcudart)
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

function(test_every_directory_is_checked_once)
  need(wheels12 toolkit tools oldest_cmake)
  activate("${wheels12}")
  set(search "find_package(CudaPathfinder REQUIRED COMPONENTS cudart)")
  set(twice "set(name first)\nadd_subdirectory(part a)\nset(name wrong)\nadd_subdirectory(part b)")
  file(WRITE "${work}/project/partner/CMakeLists.txt" "")
  file(
    WRITE "${work}/project/part/CMakeLists.txt"
    "if(INSIDE)\n${search}\nendif()
    add_executable(\${name} [[${projects}/component/program.c]])
    target_compile_definitions(\${name} PRIVATE HEADER=<cuda_runtime.h> SYMBOL=cudaFree)
    target_link_libraries(\${name} PRIVATE CudaPathfinder::cudart)
    if(name STREQUAL wrong)\ntarget_include_directories(wrong PRIVATE ${toolkit}/include)\nendif()"
  )
  foreach(cmake IN ITEMS "${oldest_cmake}/bin/cmake" "${tools}/bin/cmake")
    foreach(
      body
      IN
      ITEMS
        "${search}\n${twice}"
        "${twice}\n${search}"
        "set(INSIDE 1)\n${twice}"
        "${search}\nset(name wrong)\nsubdirs(part)"
        "set(INSIDE 1)\nset(name wrong)\nsubdirs(part)"
        "set(INSIDE 1)\nset(name wrong)\nset(directory part)\nsubdirs(\${directory})"
        "set(INSIDE 1)\n${twice}\nsubdirs(partner)"
        "if(name)\nadd_subdirectory(part)\nelse()\n${search}\nset(name wrong)\nadd_subdirectory(. inner)\nendif()"
    )
      file(REMOVE_RECURSE "${build}")
      write_project(C "${body}")
      configure("${project}" -Wno-error=dev -Wno-deprecated)
      compile(FAILS --target wrong --verbose)
      expect("error: CudaPathfinder: wrong is built with")
      if(output MATCHES " launch [^\n]* launch ")
        fail("A command has two launchers.")
      endif()
    endforeach()
  endforeach()
endfunction()

function(test_a_signal_ends_the_compiler_behind_a_wrapper)
  need(wheels12)
  activate("${wheels12}")
  write_consumer("" "set_property(TARGET program PROPERTY C_COMPILER_LAUNCHER sh ${work}/wrapper.sh)")
  # The inner shell stands for a slow compiler, which would write the object after the wrapper has gone.
  file(
    WRITE "${work}/wrapper.sh"
    [[echo $PPID >"$STARTED.launcher"; sh -c 'echo $$ >"$0"; sleep 100; "$@"' "$STARTED" "$@"; exit]]
  )
  file(
    WRITE "${work}/stop.sh"
    [[
    export STARTED=$PWD/started
    make -C build &
    until [ -s started ]; do sleep 0.1; done
    kill $(cat started.launcher); wait
    for try in $(seq 100); do kill -0 $(cat started) || exit 0; sleep 0.1; done
    exit 1]]
  )
  set(generator "Unix Makefiles")
  configure("${project}")
  run(bash stop.sh)
  run(find build/CMakeFiles/program.dir -name "*.o")
  expect_no(program.c.o)
endfunction()

function(test_hidden_ways_to_mix_two_releases)
  need(wheels12 toolkit)
  activate("${wheels12}")
  file(WRITE "${work}/flags.txt" -MMD)
  file(WRITE "${work}/link.txt" "${toolkit}/lib64/libcudart_static.a")
  file(CREATE_LINK "${toolkit}/lib64/libcudart_static.a" "${work}/libmine.a" SYMBOLIC)
  file(CREATE_LINK "${toolkit}/include" "${work}/a\tb" SYMBOLIC)
  set(wrong "include_directories(SYSTEM ${toolkit}/include)")
  foreach(
    code
    IN
    ITEMS
      "${wrong}\ntarget_compile_options(program PRIVATE @${work}/flags.txt)"
      "${wrong}\ntarget_compile_options(program PRIVATE -Wp,-MMD,x.d)"
      "${wrong}\nset_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE \"echo y |\")"
      "target_compile_options(program PRIVATE @${work}/tab.txt)"
      "target_link_libraries(program PRIVATE -Wl,-L${toolkit}/lib64,-Bstatic cudart_static -Wl,-Bdynamic)"
      "target_link_libraries(program PRIVATE -Wl,-O1,@${work}/link.txt)"
      "target_link_libraries(program PRIVATE ${work}/libmine.a)"
  )
    file(WRITE "${work}/tab.txt" "\"-I${work}/a\tb\"")
    write_consumer("" "${code}")
    configure("${project}" -DCMAKE_LINK_WHAT_YOU_USE=ON)
    compile(FAILS --clean-first)
    expect("error: CudaPathfinder: program is built with" "(CUDA 13.0)")
  endforeach()

  # The compiler's -B comes before the linker's own directories, which have the toolkit's library.
  file(GLOB directory "${wheels12}/lib/*/site-packages/nvidia/cuda_runtime/lib")
  write_consumer("" "target_link_libraries(program PRIVATE -B${directory}/ cudart_static)")
  compile()
endfunction()
