# Under `cuda-pathfinder run`: compilers that are started by their full path, and objects from before it.
include("${CMAKE_CURRENT_LIST_DIR}/../any_build.cmake")
set(selected [[-I"$CUDA_HOME/include"]])

function(expect_stop commands)
  file(REMOVE "${work}/program")
  run(FAILS ${under_run} sh -c "${commands}")
  expect(${ARGN})
  run(test ! -e program)
endfunction()

function(expect_right commands)
  run(${under_run} sh -c "${commands}")
  expect_no(warning)
  expect_runs_on_13_5(./program)
endfunction()

function(test_the_selected_headers_pass)
  need(toolkit)
  need_program(clang ld.lld)
  start_any_build()
  foreach(compiler IN ITEMS gcc "gcc -pipe -flto" clang "clang -flto -fuse-ld=lld")
    expect_right("/usr/bin/${compiler} ${selected} main.c report.c -lcudart -Wl,-rpath,/opt -o program")
  endforeach()
  expect_right("/usr/bin/gcc ${selected} -MMD -c report.c main.c && /usr/bin/gcc main.o report.o -lcudart -o program")
  foreach(compiler IN ITEMS gcc "clang --target=x86_64-linux-gnu")
    expect_right("/usr/bin/${compiler} ${selected} -fuse-ld=gold main.c report.c -lcudart -Wl,-rpath,/opt -o program")
    run(grep -q gold-version program)
    expect_right("/usr/bin/${compiler} ${selected} -fuse-ld=lld main.c report.c -lcudart -Wl,-rpath,/opt -o program")
    run(grep -q LLD program)
  endforeach()
  foreach(option IN ITEMS --ld-path=/usr/bin/ld.lld -fuse-ld=/usr/bin/ld.lld --ld-path=ld.lld)
    expect_right("/usr/bin/clang ${selected} ${option} main.c report.c -lcudart -Wl,-rpath,/opt -o program")
    run(grep -q LLD program)
  endforeach()
  expect_right("/usr/bin/gcc ${selected} opens.c main.c -o program")
  expect_right("nvcc -ccbin /usr/bin/g++ main.cu -o program")
  expect_right("nvcc -ccbin /usr/bin/g++ -c main.cu -o kernel.o && g++ kernel.o -lcudart -o program")
  expect_right("nvcc -rdc=true -c main.cu -o kernel.o && nvcc -dlink kernel.o -o link.o && g++ kernel.o link.o -lcudart -o program")
  foreach(option IN ITEMS -r --relocatable)
    expect_right("cc -c main.c report.c && ld ${option} main.o report.o -o both.o && cc both.o -lcudart -o program")
  endforeach()
  expect_right("/usr/bin/gcc ${selected} -g -gsplit-dwarf -O2 main.c report.c -lcudart -o program")
  foreach(change IN ITEMS "objcopy --compress-debug-sections" "strip -g")
    expect_right("cc -g -O1 -c report.c && ${change} report.o && cc main.c report.o -lcudart -o program")
  endforeach()
  file(WRITE "${work}/own.c" "int cudaHelperOfTheProject(void) { return 0; }\n")
  run(cc -c own.c)
  expect_right("cc own.o main.c report.c -lcudart -o program")
  set(ENV{CC} /usr/bin/clang)
  expect_right("$CC -I/usr/local/cuda/include -c main.c report.c && $CC main.o report.o -lcudart -o program")
endfunction()

function(test_another_releases_headers_stop_the_build)
  need(toolkit)
  need_program(clang ld.lld)
  start_any_build()
  set(other -I/usr/local/cuda/include)
  foreach(compiler IN ITEMS gcc "gcc -pipe -flto" clang "clang -flto -fuse-ld=lld")
    expect_stop("/usr/bin/${compiler} ${other} main.c report.c -lcudart -o program" "report.c is built with" "(CUDA 13.0)" "in place of /usr/bin/")
  endforeach()
  expect_stop("/usr/bin/gcc ${other} opens.c main.c -o program" "opens.c is built with")
  expect_stop("nvcc -ccbin /usr/bin/g++ ${other} main.cu -o program" "name g++ in place of /usr/bin/g++")
  expect_right("nvcc -ccbin g++ ${other} main.cu -o program")

  # Clang starts no other program for these.
  foreach(compiler IN ITEMS clang "clang -flto -fuse-ld=lld")
    expect_stop("/usr/bin/${compiler} ${other} -c report.c && /usr/bin/${compiler} main.c report.o -lcudart -o program" "report.o, whose compile `run` has not seen")
  endforeach()
endfunction()

function(test_a_compiler_in_nvccs_variable_gets_a_wrapper)
  need(toolkit)
  start_any_build()
  set(ENV{NVCC_PREPEND_FLAGS} " -ccbin=/usr/bin/g++") # as conda sets it
  expect_right("nvcc -I/usr/local/cuda/include main.cu -o program")
endfunction()

function(test_a_makefile_that_names_its_compiler_stops_with_a_true_fix)
  need(toolkit)
  need_program(clang)
  start_any_build()
  file(READ "${work}/Makefile" rest)
  foreach(compiler IN ITEMS gcc clang)
    file(WRITE "${work}/Makefile" "CC = /usr/bin/${compiler}\n${rest}")
    foreach(machine IN ITEMS bare beside)
      use_machine(${machine})
      expect_stop("make -B program" "name ${compiler} in place of /usr/bin/${compiler}")
      expect_right("make -B program CC=${compiler}")
    endforeach()
  endforeach()
endfunction()

function(test_objects_from_before_run_stop_the_link)
  need(toolkit)
  start_any_build()
  run(make libreport.a)
  expect_stop("make program" "libreport.a, whose compile `run` has not seen" "make clean")
  file(MAKE_DIRECTORY "${work}/below")
  expect_stop("cd below && cc ../main.c ${work}/libreport.a -lcudart -o ../program" "has not seen")
  expect_stop("cc -c main.c && ld -r main.o report.o -o both.o && cc both.o -lcudart -o program" "has not seen")
  run(cp report.o report.os)
  expect_stop("cc main.c report.os -lcudart -o program" "has not seen")
  run(cc -fPIC -shared -I/usr/local/cuda/include report.c -L/usr/local/cuda/lib64 -lcudart -o libshared.so)
  expect_stop("cc main.c ./libshared.so -lcudart -o program" "libshared.so, whose compile")
  run(sh -c "/usr/local/cuda/bin/nvcc -lib main.cu -o libkernel.a")
  expect_stop("c++ libkernel.a -lcudart -o program" "libkernel.a, whose compile")
  run(gcc -flto -I/usr/local/cuda/include -c report.c -o for_lto.o)
  expect_stop("cc main.c for_lto.o -lcudart -o program" "has not seen")
  run(env CUDA_PATHFINDER_CHECK=WARN ${under_run} cc main.c report.o -lcudart -o program)
  expect("warning: CudaPathfinder: program")
  expect_right("make -B program")
endfunction()

function(test_an_unseen_object_with_many_sections_stops_the_link)
  need(toolkit)
  start_any_build()
  file(READ "${work}/report.c" source)
  foreach(count IN ITEMS 5000 70000)
    file(
      WRITE "${work}/large.c"
      "${source}"
      "__asm__(\".macro one\\n.section .rodata.\\\\@\\n.byte 0\\n.endm\\n.rept ${count}\\none\\n.endr\\n.text\");\n"
    )
    run(cc -I/usr/local/cuda/include -c large.c)
    expect_stop("cc main.c large.o -lcudart -o program" "large.o, whose compile")
  endforeach()
  expect_right("cc -c large.c && cc main.c large.o -lcudart -o program")
endfunction()

function(test_an_unseen_object_that_opens_cuda_by_name_stops_the_link)
  need(toolkit)
  need_program(clang)
  start_any_build()
  set(other -I/usr/local/cuda/include)
  foreach(options IN ITEMS -O0 "-O2 -fPIC -fdata-sections")
    expect_stop("/usr/bin/clang ${other} ${options} -c opens.c && /usr/bin/clang main.c opens.o -o program" "opens.o, whose compile `run` has not seen")
  endforeach()
  run(sh -c "cc ${other} -c opens.c main.c && ar rcs libopens.a opens.o")
  expect_stop("cc main.o libopens.a -o program" "libopens.a, whose compile")
  expect_right("cc ${other} -c opens.c && cc main.o opens.o -o program")
  foreach(compiler IN ITEMS gcc clang)
    run(${compiler} -flto ${other} -c opens.c)
    expect_stop("${compiler} -flto main.c opens.o -o program" "opens.o, whose compile")
  endforeach()
  run(sh -c "cc ${other} -O1 -c opens.c && strip -g opens.o")
  run(${under_run} cc main.c opens.o -o program)
  expect("could not be checked")
  run(cc -fPIC -shared ${other} opens.c -o libown.so)
  expect_stop("cc main.c ./libown.so -lcudart -o program" "libown.so, whose compile")
  expect_stop("/usr/bin/clang ${other} -c asks.c && cc main.c opener.c asks.o -o program" "asks.o, whose compile")
endfunction()

function(test_stale_c_in_a_rust_library_stops_the_link)
  need(toolkit)
  need_program(rustc)
  start_any_build()
  file(WRITE "${work}/part.rs" "extern \"C\" { fn report() -> i32; }\npub fn call() -> i32 { unsafe { report() } }\n")
  file(WRITE "${work}/program.rs" "fn main() { std::process::exit(part::call()) }\n")
  # An older rustc, such as Debian 12's, would put the library of a plain -l before the archive that needs it.
  set(
    commands
    "rustc --crate-type rlib part.rs -L. -lstatic=report && rustc program.rs --extern part=libpart.rlib -Clink-arg=-lcudart"
  )
  run(make libreport.a)
  expect_stop("${commands}" "libpart.rlib, whose compile")
  expect_right("make -B libreport.a && ${commands}")

  file(
    WRITE "${work}/pure.rs"
    "extern \"C\" { fn cudaFree(at: usize) -> i32; }\n#[no_mangle] pub unsafe extern \"C\" fn report() -> i32 { cudaFree(0) }\n"
  )
  run(${under_run} sh -c "rustc --crate-type staticlib pure.rs && cc main.c libpure.a -lcudart")
  expect_no(CudaPathfinder)
endfunction()

function(test_an_object_that_opens_libraries_without_cudas_headers_passes)
  need(toolkit)
  need_program(clang)
  start_any_build()
  foreach(library IN ITEMS cudart cuda m)
    file(
      WRITE "${work}/${library}.c"
      "#include <dlfcn.h>\nint report(void) { return dlopen(\"lib${library}.so\", RTLD_NOW) == 0; }\n"
    )
  endforeach()
  file(
    WRITE "${work}/words.c"
    "int puts(const char*);\nint report(void) { return puts(\"barracudaHost\") + puts(\"{'cudaIsOn': 0}\") + puts(\"no cudaMalloc\"); }\n"
  )
  foreach(
    commands
    IN
    ITEMS
      "/usr/bin/clang -c words.c && cc main.c words.o"
      "/usr/bin/clang -c m.c && cc main.c m.o"
      "/usr/bin/clang -c cuda.c && cc main.c cuda.o"
      "/usr/bin/clang main.c cudart.c"
      "/usr/bin/gcc -c cudart.c && cc main.c cudart.o"
      "cc -O1 -c cudart.c && cc main.c cudart.o"
      "cc -O2 -c cudart.c main.c && cc -r cudart.o main.o -o both.o && cc both.o"
      "cc -fPIC -shared cudart.c -o libown.so && cc main.c ./libown.so -lcudart"
      "cc -fPIC -O1 -c cudart.c && cc -shared cudart.o -o libown.so && cc main.c ./libown.so -lcudart"
      "/usr/bin/clang -fPIC -shared cudart.c -o libown.so && cc main.c ./libown.so -lcudart"
  )
    run(${under_run} sh -c "${commands}")
    expect_no(CudaPathfinder)
  endforeach()
endfunction()

function(test_an_unseen_compile_that_is_likely_right_only_warns)
  start_any_build()
  site_of("${compiler13_5}" site)
  run(cc "-I${site}/nvidia/cu13/include" -c report.c)
  file(MAKE_DIRECTORY "${work}/environment/conda-meta")
  run(ar rcs environment/libreport.a report.o)
  run(${under_run} cc main.c environment/libreport.a -lcudart -o program)
  expect("could not be checked")
  expect_runs_on_13_5(./program)
  file(RENAME "${work}/report.c" "${work}/report.txt")
  run(ar rcs libprebuilt.a report.o)
  run(${under_run} cc main.c libprebuilt.a -lcudart -o program)
  expect("could not be checked")
  use_machine(bare)
  run(${under_run} cc main.c report.o -lcudart -o program)
  expect("could not be checked")
  expect_runs_on_13_5(./program)
endfunction()

function(test_an_archive_that_cmake_has_built_and_installed)
  need(toolkit)
  start_any_build()
  write_unaware_project("${work}/part" "" "add_library(report ../report.c)\ntarget_link_libraries(report CUDA::cudart)\n" "install(TARGETS report DESTINATION lib)\n")
  run(${under_run} "${cmake}" -S part -B build)
  run(${under_run} "${cmake}" --build build)
  run("${cmake}" --install build --prefix installed)
  expect_right("cc main.c installed/lib/libreport.a -lcudart -o program")
endfunction()

function(test_a_loader_without_headers_that_cmake_has_built_and_installed)
  need(toolkit)
  start_any_build()
  file(
    WRITE "${work}/part/loader.c"
    "#include <dlfcn.h>\nvoid* load(void) { return dlopen(\"libcupti.so.13\", RTLD_NOW); }\n"
  )
  # Installing edits the run path.
  write_unaware_project(
    "${work}/part"
    ""
    "add_library(loader SHARED loader.c)\nset_property(TARGET loader PROPERTY BUILD_RPATH /opt)\n"
    "add_library(object OBJECT loader.c)\ninstall(TARGETS loader DESTINATION lib)\n"
  )
  run(${under_run} sh -c "cmake -S part -B build && cmake --build build && cmake --install build --prefix installed")
  foreach(input IN ITEMS "${work}/installed/lib/libloader.so" build/CMakeFiles/object.dir/loader.c.o)
    expect_right("cc main.c report.c '${input}' -lcudart -o program")
  endforeach()
endfunction()

function(test_clang_keeps_the_linker_that_it_prefers)
  need_program(clang)
  start_any_build()
  file(WRITE "${work}/own/ld" "#!/bin/sh\necho own linker\nexec /usr/bin/ld \"$@\"\n")
  file(CHMOD "${work}/own/ld" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  run(sh -c "cp $(realpath /usr/bin/clang) own/clang")
  file(WRITE "${work}/plain.c" "int main(void) { return 0; }\n")
  run(${under_run} sh -c "$PWD/own/clang plain.c")
  expect("own linker")
endfunction()
