# The launcher among other launchers, wrappers and response files.
include("${CMAKE_CURRENT_LIST_DIR}/../checked_program.cmake")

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

function(test_a_static_library_that_the_command_does_not_show)
  need(wheels12 toolkit)
  activate("${wheels12}")
  set(archive "${toolkit}/lib64/libcudart_static.a")
  file(WRITE "${work}/libscript.so" "INPUT(\"${archive}\")")
  file(WRITE "${work}/wrapper" [[echo Said by the wrapper; cc=$1; shift; exec $cc $MORE "$@"]])
  foreach(linker IN ITEMS bfd gold lld)
    write_consumer("" "target_link_libraries(program PRIVATE -fuse-ld=${linker} ${work}/libscript.so)")
    configure("${project}")
    compile(FAILS --clean-first)
    expect("libcudart_static.a (CUDA 13.0), but the build selected")
  endforeach()

  write_consumer("set(CMAKE_C_LINKER_LAUNCHER sh ${work}/wrapper)" "")
  configure("${project}")
  compile(--clean-first)
  expect("Said by the wrapper")
  expect_no(crtn.o)
  set(ENV{MORE} "-Wl,-u,cudaFree ${archive}")
  compile(FAILS --clean-first)
  expect("libcudart_static.a (CUDA 13.0), but the build selected" "a linker script or a wrapper has added it")
  # Before the objects, the archive answers no call.
  set(ENV{MORE} "${archive} -Wl,-M")
  compile(--clean-first)
  expect("LOAD CMakeFiles/program.dir")

  unset(ENV{MORE})
  write_consumer("" "target_link_options(program PRIVATE LINKER:--trace)")
  configure("${project}")
  compile()
  expect(crtn.o)

  foreach(linker IN ITEMS bfd gold lld)
    foreach(report IN ITEMS -M --cref --trace --verbose)
      write_consumer("" "target_link_libraries(program PRIVATE -fuse-ld=${linker} -Wl,${report} ${work}/libscript.so)")
      configure("${project}")
      compile(FAILS)
      expect("libcudart_static.a (CUDA 13.0), but the build selected")
      write_consumer("" "target_link_libraries(program PRIVATE -fuse-ld=${linker} -Wl,${report})")
      compile()
      expect(program.c.o)
    endforeach()
  endforeach()
endfunction()

function(test_a_wrapper_that_adds_mmd_hides_nothing)
  need(wheels12 toolkit)
  need_program(clang)
  activate("${wheels12}")
  foreach(compiler IN ITEMS gcc clang)
    foreach(arguments IN ITEMS [[-MMD "$@"]] [["$@" -MMD]])
      file(REMOVE_RECURSE "${build}")
      file(WRITE "${work}/wrapper" "#!/bin/sh\nexec ${compiler} ${arguments}\n")
      file(CHMOD "${work}/wrapper" PERMISSIONS OWNER_READ OWNER_EXECUTE)
      write_consumer("" "")
      configure("${project}" "-DCMAKE_C_COMPILER=${work}/wrapper")
      compile()
      expect_no(CudaPathfinder:)
      write_consumer("" "include_directories(SYSTEM ${toolkit}/include)")
      compile(FAILS)
      expect("cuda_runtime.h (CUDA 13.0) instead of")
      write_consumer("" "include_directories(SYSTEM ${toolkit}/include)\ntarget_precompile_headers(program PRIVATE <stddef.h>)")
      compile(FAILS)
      expect("cuda_runtime.h (CUDA 13.0) instead of")
    endforeach()
  endforeach()
endfunction()

function(test_a_source_with_a_precompiled_header_is_compiled_once)
  need(wheels12)
  need_program(clang)
  activate("${wheels12}")
  file(WRITE "${work}/log.sh" [[echo "$*" >>"$0.txt"; exec "$@"]])
  write_consumer("set(CMAKE_C_COMPILER_LAUNCHER sh ${work}/log.sh)" "target_precompile_headers(program PRIVATE <stddef.h>)")
  foreach(compiler IN ITEMS gcc clang)
    configure("${project}" --fresh -DCMAKE_C_COMPILER=${compiler})
    compile()
  endforeach()
  file(READ "${work}/log.sh.txt" output)
  expect(program.c)
  expect_no(" -w\n")
endfunction()
