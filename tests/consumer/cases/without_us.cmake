# An exported package, for a user who has a toolkit and lacks CudaPathfinder.

# Installs projects/exported from the active environment, with further arguments for its configure.
function(install_tracer)
  configure("${projects}/exported" "-DCMAKE_INSTALL_PREFIX=${work}/exported" ${ARGN})
  compile(--target install)
  file(REMOVE_RECURSE "${build}")
endfunction()

# The same, with each `<old text> <new text>` replaced in its CMakeLists.txt, and with the caller's `options`.
function(install_edited_tracer)
  file(COPY "${projects}/exported/" DESTINATION "${work}/tracer/exported")
  file(READ "${projects}/exported/CMakeLists.txt" text)
  while(ARGN)
    list(POP_FRONT ARGN old new)
    string(REPLACE "${old}" "${new}" text "${text}")
  endwhile()
  set(projects "${work}/tracer")
  file(WRITE "${projects}/exported/CMakeLists.txt" "${text}")
  install_tracer(${options})
endfunction()

# The same, for a library that also passes these targets on to its users.
function(install_tracer_with)
  list(JOIN ARGN " " components)
  list(TRANSFORM ARGN PREPEND CudaPathfinder:: OUTPUT_VARIABLE targets)
  list(JOIN targets " " targets)
  install_edited_tracer(
    "LANGUAGES C)" "LANGUAGES C CXX)"
    "COMPONENTS cupti" "COMPONENTS cupti ${components}"
    "::cupti)" "::cupti PUBLIC ${targets})"
  )
endfunction()

# Configures a user of the package, whose program takes `symbol` from `header`.
function(configure_user header symbol)
  deactivate()
  unset(ENV{CudaPathfinder_DIR})
  write_project(C "find_package(Tracer REQUIRED)
    find_package(Tracer REQUIRED)
    add_executable(program [[${projects}/component/program.c]])
    target_compile_definitions(program PRIVATE HEADER=<${header}> SYMBOL=${symbol})
    target_link_libraries(program PRIVATE Tracer::tracer)"
  )
  configure("${project}" --fresh "-DCMAKE_PREFIX_PATH=${work}/exported" -DCMAKE_C_FLAGS=-H ${ARGN})
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(test_a_toolkit_is_enough)
  need(wheels13 toolkit tools oldest_cmake)
  activate("${wheels13}")
  install_tracer()
  foreach(cmake IN ITEMS "${oldest_cmake}/bin/cmake" "${tools}/bin/cmake")
    configure_user(tracer.h tracer_version)
    expect_no(CudaPathfinder)
    compile(--verbose)
    expect_no(" launch ")
    run("${build}/program")
    expect_only_from("${toolkit}" libcupti)
  endforeach()
endfunction()

function(test_headers_and_libraries_that_findcudatoolkit_lacks)
  need(wheels13 toolkit)
  activate("${wheels13}")
  install_tracer_with(profiler nvrtc_headers nvvm)
  foreach(case IN ITEMS "cuda_profiler_api.h;cudaProfilerStart;libcudart" "nvvm.h;nvvmVersion;libnvvm")
    list(POP_FRONT case header symbol library)
    configure_user(${header} ${symbol})
    compile()
    expect_only_from("${toolkit}" ${header})
    run("${build}/program")
    expect_only_from("${toolkit}" ${library})
    expect_no(libnvrtc)
  endforeach()
endfunction()

function(test_another_major_or_an_older_minor_is_refused)
  need(wheels12 conda13 toolkit)
  foreach(case IN ITEMS "${wheels12};12.9 or a later 12.x" "${conda13};13.1 or a later 13.x")
    list(POP_FRONT case install needed)
    activate("${install}")
    set(ENV{CudaPathfinder_DIR} "${package_dir}")
    install_tracer()
    configure_user(tracer.h tracer_version FAILS)
    expect("Tracer needs CUDA ${needed}, but the toolkit of" "is CUDA 13.0" "with --fresh -DCUDAToolkit_ROOT=")
    file(REMOVE_RECURSE "${build}" "${work}/exported")
  endforeach()
endfunction()

function(test_a_later_minor_is_accepted)
  need(wheels13 conda_nvcc)
  activate("${wheels13}")
  install_tracer()
  configure_user(tracer.h tracer_version "-DCUDAToolkit_ROOT=${conda_nvcc}/targets/x86_64-linux")
  compile()
  run("${build}/program")
  expect_only_from("${conda_nvcc}" libcupti)
endfunction()

# The program calls nothing of CUPTI itself, so the linker would drop that library.
function(test_a_shared_library_loads_the_toolkit_of_its_users_headers)
  need(wheels13 compiler13_5 toolkit)
  need_program(ld.gold ld.lld mold)
  activate("${compiler13_5}")
  run("${helper}" toolkit "${work}/toolkit 13.5")
  foreach(case IN ITEMS "PIN;cupti;bfd" "PIN;cupti;mold" "BUILD;cupti;gold" "PIN;cupti_headers;lld")
    list(POP_FRONT case mode passed_on linker)
    activate("${wheels13}")
    set(ENV{CudaPathfinder_DIR} "${package_dir}")
    set(options -DBUILD_SHARED_LIBS=ON -DCudaPathfinder_RPATH=${mode})
    install_tracer_with(${passed_on})
    configure_user(tracer.h tracer_version "-DCUDAToolkit_ROOT=${work}/toolkit 13.5"
      "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=${linker} -Wl,--as-needed"
    )
    compile()
    run("${build}/program")
    expect_only_from("${compiler13_5}" libcupti)
    file(REMOVE_RECURSE "${build}" "${work}/exported")
  endforeach()
endfunction()

# CMake gives a program that is linked as CUDA no run path to its compiler's toolkit, and an installed one none at all.
function(test_cuda_programs_and_installed_ones_load_that_toolkit_too)
  need(wheels13 compiler13_5 toolkit)
  activate("${compiler13_5}")
  run("${helper}" toolkit "${work}/13.5")
  set(lib "${work}/exported/lib")
  foreach(
    case
    IN
    ITEMS "ON;CUDA;${lib}" "ON;C;${lib}" "ON;C;" "OFF;CUDA;" "OFF;C;"
  )
    list(POP_FRONT case is_shared language install_run_path)
    activate("${wheels13}")
    set(ENV{CudaPathfinder_DIR} "${package_dir}")
    set(options -DBUILD_SHARED_LIBS=${is_shared})
    install_tracer_with(cupti)
    deactivate()
    unset(ENV{CudaPathfinder_DIR})
    write_project(${language} "find_package(Tracer REQUIRED)
      add_executable(program [[${projects}/component/program.c]])
      set_source_files_properties([[${projects}/component/program.c]] PROPERTIES LANGUAGE ${language})
      target_compile_definitions(program PRIVATE HEADER=<cupti.h> SYMBOL=cuptiGetVersion)
      target_link_libraries(program PRIVATE Tracer::tracer)
      install(TARGETS program)"
    )
    configure("${project}" --fresh --no-warn-unused-cli "-DCMAKE_PREFIX_PATH=${work}/exported"
      "-DCMAKE_CUDA_COMPILER=${work}/13.5/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=80 "-DCUDAToolkit_ROOT=${work}/13.5"
      "-DCMAKE_INSTALL_PREFIX=${work}/installed" "-DCMAKE_INSTALL_RPATH=${install_run_path}"
      -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed
    )
    compile(--target install)
    foreach(program IN ITEMS "${build}/program" "${work}/installed/bin/program")
      run("${program}")
      expect_only_from("${compiler13_5}" libcupti)
    endforeach()
    # An empty entry would mean the working directory.
    run(readelf -d "${work}/installed/bin/program")
    if(output MATCHES "[[:]:|:]")
      fail("The run path has an empty entry.")
    endif()
    file(REMOVE_RECURSE "${build}" "${work}/installed" "${work}/exported")
  endforeach()
endfunction()

function(test_a_packager_gets_no_run_path)
  need(wheels13 toolkit)
  activate("${wheels13}")
  set(options -DBUILD_SHARED_LIBS=ON)
  install_tracer_with(cupti)
  configure_user(tracer.h tracer_version -DCMAKE_SKIP_RPATH=ON)
  compile()
  run(readelf -d "${build}/program")
  expect(libcupti.so.13)
  expect_no("PATH)")

  file(APPEND "${work}/project/CMakeLists.txt" "\ninstall(TARGETS program)")
  configure("${work}/project" -DCMAKE_SKIP_RPATH=OFF -DCMAKE_SKIP_INSTALL_RPATH=ON
    "-DCMAKE_INSTALL_PREFIX=${work}/installed"
  )
  compile(--target install)
  run(readelf -d "${work}/installed/bin/program")
  expect_no("PATH)")
endfunction()

function(test_a_second_package_and_a_library_behind_another_count)
  need(wheels13 compiler13_5 toolkit)
  activate("${compiler13_5}")
  run("${helper}" toolkit "${work}/13.5")
  activate("${wheels13}")
  install_edited_tracer(
    "PRIVATE CudaPathfinder::cupti)" "PUBLIC CudaPathfinder::cupti_headers)"
    "EXPORT Tracer" "EXPORT First"
    "Tracer::" "First::"
    "cmake/Tracer)" "cmake/First RENAME FirstConfig.cmake)"
    "cmake/Tracer " "cmake/First "
  )
  set(options -DBUILD_SHARED_LIBS=ON)
  install_edited_tracer(
    "target_link_libraries(tracer PRIVATE CudaPathfinder::cupti)"
    "add_library(part STATIC tracer.c)
    target_link_libraries(part PRIVATE CudaPathfinder::cupti)
    target_link_libraries(tracer PRIVATE part PUBLIC CudaPathfinder::cupti_headers)"
  )
  file(WRITE "${work}/first.cmake" "find_package(First REQUIRED)")
  configure_user(tracer.h tracer_version "-DCUDAToolkit_ROOT=${work}/13.5" "-DCMAKE_PROJECT_INCLUDE=${work}/first.cmake")
  compile()
  run("${build}/program")
  expect_only_from("${compiler13_5}" libcupti)
endfunction()

function(test_a_pinned_library_that_may_open_a_file_needs_its_own_minor)
  need(wheels13 conda_nvcc toolkit)
  activate("${wheels13}")
  set(options -DBUILD_SHARED_LIBS=ON)
  install_tracer_with(nvrtc_headers)
  configure_user(tracer.h tracer_version FAILS "-DCUDAToolkit_ROOT=${conda_nvcc}/targets/x86_64-linux")
  expect("Tracer needs CUDA 13.0, to which its shared library is pinned, but" "is CUDA 13.1")
  configure_user(tracer.h tracer_version "-DCUDAToolkit_ROOT=${toolkit}")
  compile()
  run("${build}/program")
  expect_no(libnvrtc)
endfunction()

function(test_the_manuals_config_file_for_cuda_targets_holds_the_minor)
  need(wheels13 conda_nvcc toolkit)
  activate("${wheels13}")
  read_snippet(docs/shipping.md cmake 1)
  file(WRITE "${work}/TracerConfig.cmake.in" "${snippet}")
  set(options -DBUILD_SHARED_LIBS=ON "-DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=${package_dir}/CudaPathfinderDropIn.cmake")
  install_edited_tracer(
    "CudaPathfinder REQUIRED COMPONENTS cupti" "CUDAToolkit REQUIRED"
    "PRIVATE CudaPathfinder::cupti" "PUBLIC CUDA::cupti"
    "cuda_pathfinder_config_code(" "#"
    "(TracerConfig.cmake.in" "([[${work}/TracerConfig.cmake.in]]"
  )
  configure_user(tracer.h tracer_version FAILS "-DCUDAToolkit_ROOT=${conda_nvcc}/targets/x86_64-linux")
  expect("Found unsuitable version")
  configure_user(tracer.h tracer_version -DCMAKE_EXE_LINKER_FLAGS=-Wl,--as-needed)
  compile()
  run("${build}/program")
  expect_only_from("${wheels13}" libcupti)
endfunction()

function(test_static_libraries_get_the_systems_and_nvrtc_needs_no_driver)
  need(conda_nvcc oldest_cmake)
  activate("${conda_nvcc}")
  install_tracer_with(nvrtc nvptxcompiler_static)
  set(cmake "${oldest_cmake}/bin/cmake")
  configure_user(nvPTXCompiler.h nvPTXCompilerCompile -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed
    "-DCUDAToolkit_ROOT=${conda_nvcc}/targets/x86_64-linux"
  )
  compile()
  run("${build}/program")
  expect_only_from("${conda_nvcc}" libnvrtc)
  run(readelf -d "${build}/program")
  expect_no(libcuda.so)
endfunction()

function(test_the_fix_names_the_compiler_if_the_user_has_one)
  need(compiler13_5 toolkit)
  activate("${compiler13_5}")
  install_tracer()
  run("${helper}" toolkit "${work}/13.5")
  deactivate()
  unset(ENV{CudaPathfinder_DIR})
  write_project("CXX CUDA" "find_package(Tracer REQUIRED)")
  configure("${project}" FAILS "-DCMAKE_PREFIX_PATH=${work}/exported")
  expect("with --fresh -DCMAKE_CUDA_COMPILER=<the nvcc of")
  configure("${project}" "-DCMAKE_PREFIX_PATH=${work}/exported" --fresh "-DCMAKE_CUDA_COMPILER=${work}/13.5/bin/nvcc")
endfunction()

function(test_cudapathfinder_must_not_come_after_the_stand_ins)
  need(wheels13 toolkit)
  activate("${wheels13}")
  install_tracer()
  unset(ENV{CudaPathfinder_DIR})
  set(ours "find_package(CudaPathfinder REQUIRED COMPONENTS cupti HINTS [[${package_dir}]])")
  write_project(C "find_package(Tracer REQUIRED)\n${ours}")
  configure("${project}" FAILS "-DCMAKE_PREFIX_PATH=${work}/exported")
  expect("Fix: move find_package(CudaPathfinder)")
  write_project(C "${ours}\nfind_package(Tracer REQUIRED)")
  configure("${project}")
  expect("cupti 13.0.85: ${wheels13}/")
endfunction()

function(test_what_is_lacking_is_named)
  need(wheels13 toolkit)
  activate("${wheels13}")
  install_tracer()
  configure_user(tracer.h tracer_version FAILS -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON)
  expect("FindCUDAToolkit has found no toolkit")

  file(REMOVE_RECURSE "${build}")
  set(ENV{CudaPathfinder_DIR} "${package_dir}")
  install_tracer_with(loader)
  configure_user(tracer.h tracer_version FAILS)
  expect("FindCudaPathfinder.cmake")
endfunction()
