# Builds that are not CMake's, under `cuda-pathfinder run`.
include("${CMAKE_CURRENT_LIST_DIR}/../any_build.cmake")

function(test_make_with_each_linker_and_a_hard_coded_toolkit)
  need_program(ld.gold ld.lld mold clang)
  start_any_build()
  foreach(machine IN ITEMS bare beside)
    use_machine(${machine})
    run(${under_run} make -B)
    expect("Make gets NVCC=")
    expect_no(warning)
    expect_runs_on_13_5(./kernel)
    expect_runs_on_13_5(./program)
  endforeach()
  foreach(linker IN ITEMS gold lld mold)
    foreach(compiler IN ITEMS gcc /usr/bin/clang)
      run(${under_run} make -B program CC=${compiler} LDFLAGS=-fuse-ld=${linker})
      expect_no(warning)
      expect_runs_on_13_5(./program)
    endforeach()
  endforeach()
  file(REMOVE_RECURSE "${work}/cache")
  expect_runs_on_13_5(./program)
endfunction()

function(test_meson)
  need(tools)
  start_any_build()
  run(${under_run} "${tools}/bin/meson" setup build)
  run(${under_run} ninja -C build)
  expect_runs_on_13_5(build/program)
  expect_runs_on_13_5(build/kernel)
endfunction()

function(test_a_rust_build_script)
  need_program(cargo)
  start_any_build()
  run(${under_run} cargo build --offline)
  expect_runs_on_13_5(target/debug/program)
endfunction()

function(test_a_library_that_is_opened_by_name)
  start_any_build()
  foreach(
    commands
    IN
    ITEMS
      "cc opens.c main.c -o program"
      "clang opens.c main.c -oprogram"
      "cc -MMD opens.c main.c -o program"
      "cc -MMD -c opens.c main.c && mv opens.o moved.o && cc moved.o main.o -o program"
      "cc -c opens.c && ar rcsT libthin.a opens.o && cc main.c -L. -lthin -o program"
      "cc -fPIC -shared opens.c -o libopens.so && cc main.c -L. -lopens -Wl,-rpath,. -o program"
      "nvcc opens.c main.c -o program"
      "cc -x c opens.c main.c -o program"
      "touch own.h && cc -c opens.c main.c && cc opens.o main.o own.h -o program"
  )
    run(${under_run} sh -c "${commands}")
    expect_no(warning)
    expect_runs_on_13_5(./program)
  endforeach()
endfunction()

function(test_a_library_that_is_opened_without_its_header)
  need_program(clang)
  start_any_build()
  set(elsewhere -Wl,-rpath,${rival})
  foreach(
    commands
    IN
    ITEMS
      "cc -O2 loads.c main.c ${elsewhere} -o program"
      "/usr/bin/clang loads.c main.c ${elsewhere} -o program"
      "cc -O2 -flto -c loads.c && cc -flto main.c loads.o -fuse-ld=gold -o program"
      "cc -c loads.c main.c && ar rcs libloads.a loads.o && cc main.o libloads.a -lcudart ${elsewhere} -o program"
      "cc -fPIC -shared loads.c ${elsewhere} -o libloads.so && cc main.c ./libloads.so -o program"
      "c++ -O2 -c loads_string.cpp && cc -c main.c && c++ main.o loads_string.o ${elsewhere} -o program"
      "/usr/bin/g++ -O2 loads_string.cpp -x c main.c ${elsewhere} -o program"
  )
    run(${under_run} sh -c "${commands}")
    expect_no(warning)
    expect_runs_on_13_5(./program)
  endforeach()

  # No header asks for a version, so a host's older copy will do.
  run(env "LD_PRELOAD=${rival}/libnvrtc.so.13" ./program)
  expect("NVRTC 13.0")
  expect_no(CudaPathfinder)

  # The project's own library of that name stays, and so does the choice of code that is written for another major.
  file(WRITE "${work}/mock.c" "int nvrtcVersion(int* major, int* minor) { *major = *minor = 99; return 0; }\n")
  foreach(major IN ITEMS 13 12)
    run(cc -fPIC -shared mock.c -o libnvrtc.so.${major})
    run(${under_run} cc "-DLAST_NAME=\"libnvrtc.so.${major}\"" loads.c main.c -Wl,-rpath,$ORIGIN -o program)
    run(./program)
    expect("NVRTC 99.99")
    file(REMOVE "${work}/libnvrtc.so.${major}")
  endforeach()
endfunction()

function(test_a_link_that_reads_a_pipe_runs_once)
  start_any_build()
  file(WRITE "${work}/exports.map" "PIPED { global: report; };\n")
  foreach(source IN ITEMS loads.c opens.c)
    run(${under_run} sh -c "cat exports.map | cc -fPIC -shared ${source} -Wl,--version-script=/dev/stdin -o libown.so")
    run(nm -D libown.so)
    expect("report@@PIPED")
  endforeach()
  run(cc main.c ./libown.so -o program)
  expect_runs_on_13_5(./program)
  run(${under_run} sh -c "cat loads.c | cc main.c -x c - -o program")
endfunction()

function(test_a_product_that_is_opened_without_its_header)
  need(full13)
  start_any_build()
  activate("${full13}")
  site_of("${full13}" site)
  file(
    WRITE "${work}/nccl.c"
    "#include <dlfcn.h>\n#include <link.h>\n#include <stdio.h>\nint report(void) {\n"
    "  struct link_map* library = dlopen(\"libnccl.so.2\", RTLD_LAZY);\n"
    "  return library == NULL || puts(library->l_name) < 0;\n}\n"
  )
  run(${under_run} sh -c "cc -c main.c nccl.c && cc main.o nccl.o -Wl,-rpath,/opt -o program")
  run(./program)
  expect("${site}/nvidia/nccl/lib/libnccl.so.2")
endfunction()

function(test_a_shared_library_that_opens_cuda_for_others)
  need(toolkit)
  start_any_build()
  file(WRITE "${work}/own.c" "const char* own_name = \"libcudart.so\";\n")
  set(library "cc -fPIC -shared opener.c -o libopener.so")
  set(program "cc main.c asks.c -L. -lopener -Wl,-rpath,'${work}' -o program")
  run(${under_run} sh -c "${library} && ${program}")
  run(./program)
  expect("NVRTC 13.5")
  foreach(
    commands
    IN
    ITEMS
      "${library} -Wl,-rpath,/opt && ${program}"
      "${library} -Wl,-rpath,/opt && cc -c main.c asks.c && cc main.o asks.o -L. -lopener -o program"
      "${library} && ${program} -fsanitize=address"
      "${library} own.c -Wl,-rpath,/opt && ${program}"
  )
    run(FAILS ${under_run} sh -c "${commands}")
    expect("libopener.so, which calls dlopen" "For libnvrtc.so.13" "#include <nvrtc.h>"
    )
    run(test ! -e program)
  endforeach()

  # A program that makes the call itself does not depend on that library.
  foreach(input IN ITEMS opens.c opens.o)
    run(${under_run} sh -c "${library} -Wl,-rpath,/opt && cc -c opens.c && cc main.c ${input} -Wl,--no-as-needed ./libopener.so -o program")
    expect_runs_on_13_5(./program)
  endforeach()

  file(APPEND "${work}/opener.c" "#include <nvrtc.h>\n")
  run(${under_run} sh -c "${library} -Wl,-rpath,/opt && ${program}")
  expect_runs_on_13_5(./program)
endfunction()

function(test_another_installs_files_stop_the_build)
  start_any_build()
  cmake_path(GET rival PARENT_PATH other)
  run(FAILS ${under_run} cc "-I${other}/include" -c report.c)
  expect("report.c is built with CUDA files" [[Fix: have the build use "$CUDA_HOME/include"]] "run --toolkit-root ")
  expect_no(CMake)
  if(EXISTS "${work}/report.o")
    fail("The object was kept.")
  endif()
  run(FAILS ${under_run} cc "-I${other}/include" -c report.c -o /dev/null)
  run(test -c /dev/null)
  file(WRITE "${work}/system/others.h" "#include <cuda_runtime_api.h>\n")
  file(WRITE "${work}/hidden.c" "#include <others.h>\n")
  run(FAILS ${under_run} cc -MMD -isystem system -isystem "${other}/include" -c hidden.c)
  file(WRITE "${work}/a.out" "the user's")
  run(FAILS ${under_run} cc "-I${other}/include" main.c report.c -lcudart -optx)
  run(test -e a.out -a ! -e ptx)
  run(FAILS ${under_run} cc main.c report.c "${rival}/libcudart_static.a" -o program)
  expect("${rival}/libcudart_static.a (CUDA 13.0)")
  run(FAILS ${under_run} "${other}/bin/nvcc" -c main.cu)
  expect("nvcc (CUDA 13.0), but CUDA 13.5 is selected" "$CUDA_HOME/bin/nvcc")

  set(ENV{CUDA_PATHFINDER_CHECK} WARN)
  run(${under_run} cc "-I${other}/include" -c report.c)
  expect("warning: CudaPathfinder: report.c")
  set(ENV{CUDA_PATHFINDER_CHECK} OFF)
  run(${under_run} cc "-I${other}/include" -c report.c)
  expect_no(report.c)
  set(ENV{CUDA_PATHFINDER_CHECK} maybe)
  run(FAILS ${under_run} true)
  expect("Write ERROR, WARN or OFF.")
endfunction()

function(test_objects_of_an_earlier_selection_stop_the_link)
  start_any_build()
  activate("${compiler13_0}")
  run(${under_run} make program)
  activate("${compiler13_5}")
  file(REMOVE "${work}/program")
  run(FAILS ${under_run} make program)
  expect("libreport.a, which was compiled with CUDA 13.0" "make clean")
  run(${under_run} make -B program)
  expect_runs_on_13_5(./program)

  # The same bytes may come from a compile without CUDA.
  activate("${compiler13_0}")
  run(${under_run} cc -include cuda_runtime_api.h -c main.c)
  activate("${compiler13_5}")
  run(${under_run} sh -c "cc -c main.c && cc main.o report.o -lcudart -o program")
endfunction()

function(test_precompiled_headers)
  start_any_build()
  file(WRITE "${work}/all.h" "#include <cuda_runtime_api.h>\n")
  set(use "gcc -include all.h -c report.c && gcc main.c report.o -lcudart -o program")
  foreach(precompile IN ITEMS "gcc all.h" "gcc -x c-header all.h -o all.h.gch")
    activate("${compiler13_0}")
    run(${under_run} sh -c "${precompile}")
    activate("${compiler13_5}")
    run(FAILS ${under_run} sh -c "${use}")
    expect("all.h.gch, which was compiled with CUDA 13.0")
    run(${under_run} sh -c "${precompile} && ${use}")
    expect_no(warning)
    expect_runs_on_13_5(./program)
    file(REMOVE_RECURSE "${work}/cache")
  endforeach()
endfunction()

function(test_cuda_that_no_header_shows)
  start_any_build()
  site_of("${compiler13_5}" site)
  run(cc -shared -fPIC report.c "-I${site}/nvidia/cu13/include" "${site}/nvidia/cu13/lib/libcudart.so.13" -o libprebuilt.so)
  file(REMOVE "${work}/report.c")
  run(${under_run} cc main.c -L. -lprebuilt -Wl,-rpath,. -o program)
  expect_runs_on_13_5(./program)

  file(
    WRITE "${work}/loads.c"
    "#include <dlfcn.h>\nint main(void) { int got = 0; int (*ask)(int*) = "
    "dlsym(dlopen(\"libcudart.so.13\", RTLD_NOW), \"cudaRuntimeGetVersion\"); ask(&got); return got != 13050; }\n"
  )
  run(${under_run} cc loads.c -o loads)
  run(./loads)
endfunction()

function(test_commands_without_cuda_run_untouched)
  need(compiler13_5)
  activate("${compiler13_5}")
  file(WRITE "${work}/bin/cc" "#!/bin/sh\necho \"[$*]\" >>calls\nexec /usr/bin/gcc \"$@\"\n")
  file(CHMOD "${work}/bin/cc" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  file(WRITE "${work}/plain.c" "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n")
  set(ENV{PATH} "${work}/bin:$ENV{PATH}")
  set(
    commands
    "cc -c plain.c && cc -MMD -c plain.c && cc plain.o -o one && cc plain.c -o two && cc - -E <plain.c >three"
  )
  run(sh -c "${commands} && cat calls plain.d && cksum plain.o one two three && rm calls")
  set(without "${output}")
  run(${under_run} sh -c "${commands} && cat calls plain.d && cksum plain.o one two three")
  string(REGEX REPLACE "note: [^\n]*\n( [^\n]*\n)*" "" output "${output}")
  if(NOT output STREQUAL without)
    fail("Without run: ${without}")
  endif()
endfunction()

function(test_what_is_missing_is_named_with_one_command)
  start_any_build()
  make_venv(nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88)
  file(WRITE "${work}/traces.c" "#include <cupti.h>\n")
  file(REMOVE "${work}/main.cu")
  use_machine(bare)
  run(FAILS ${under_run} cc main.c -lnvrtc)
  expect("a.out: The project asks for NVRTC")
  run(FAILS ${under_run} cc -c opens.c)
  string(REGEX REPLACE ".*opens.c: The project asks for NVRTC" "" output "${output}")
  run_the_fix()
  run(${under_run} cc -c opens.c traces.c)
  run(FAILS ${under_run} cc main.c -lnccl_static)
  expect("libnccl_static.a, which no wheel has")
endfunction()

function(test_fetching_needs_no_list)
  file(COPY "${projects}/any_build/opens.c" "${projects}/any_build/main.c" DESTINATION "${work}/project")
  file(WRITE "${work}/project/Makefile" "program: opens.c main.c\n\tcc $^ -o $@\n")
  use_installer(pip)
  use_index(bare none)
  run("${helper}" run --fetch --require-cuda 13.0 --lock-file cuda.lock -- make -C project)
  run(project/program)
  expect("NVRTC 13.0")
  file(GLOB cupti "${fetched}/wheels/*/*cupti*")
  if(cupti)
    fail("It has fetched what the project does not name.")
  endif()

  # The lock file decides from then on.
  file(APPEND "${work}/project/main.c" "#include <cupti.h>\n")
  run(FAILS "${helper}" run --fetch --lock-file cuda.lock -- make -C project)
  expect("Fix: cuda-pathfinder lock cupti --lock-file")
endfunction()

# Three selections have one nvcc, and the last has other headers. Each is built in a checkout of its own, with each cache.
function(test_compiler_caches_keep_selections_apart)
  need_program(ccache sccache)
  need(wheels12 conda_nvcc12)
  set(ENV{CUDACXX} "${conda_nvcc12}/bin/nvcc")
  run(MAY_FAIL sccache --stop-server)
  clone_venv("${wheels12}")
  clone("${venv}" "${work}/other")
  site_of("${work}/other" site)
  set(header "${site}/nvidia/cuda_runtime/include/cuda_runtime_api.h")
  file(READ "${header}" text)
  file(REMOVE "${header}")
  file(WRITE "${header}" "${text}\n#define IS_OTHER\n")

  foreach(checkout IN ITEMS one two other)
    set(wanted first)
    if(checkout STREQUAL "other")
      set(wanted other)
      activate("${work}/other")
    endif()
    set(directory "${work}/checkout-${checkout}")
    file(
      WRITE "${directory}/v.cu"
      "#include <cstdio>\nint main() {\n#ifdef IS_OTHER\nputs(\"is other\");\n#else\nputs(\"is first\");\n#endif\n}\n"
    )
    file(
      WRITE "${directory}/CMakeLists.txt"
      "cmake_minimum_required(VERSION 3.24)\nproject(v CUDA)\nadd_executable(v v.cu)\n"
    )
    set(ENV{CCACHE_BASEDIR} "${directory}")
    foreach(cache IN ITEMS ccache sccache)
      run(env -C "${directory}" ${under_run} sh -c "${cache} nvcc -c v.cu -o v.o && nvcc v.o -o v && ./v")
      expect("is ${wanted}")
      run(${under_run} "${cmake}" -GNinja -S "${directory}" -B "${directory}/${cache}" -DCMAKE_CUDA_COMPILER_LAUNCHER=${cache})
      run(ninja -C "${directory}/${cache}")
      run("${directory}/${cache}/v")
      expect("is ${wanted}")
    endforeach()
    file(REMOVE_RECURSE "${directory}/sccache")
  endforeach()
  run(ccache --print-stats)
  expect("\ncache_miss\t4\n")
  run(sccache --stop-server)
  if(NOT output MATCHES "\nCache hits +2\n")
    fail("sccache has not served the second checkout.")
  endif()
endfunction()
