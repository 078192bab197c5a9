# Templates with a run path long enough to be overwritten by any of the test's.
enable_language(C)
string(REPEAT "x" 1000 padding)
set(templates "${CMAKE_CURRENT_BINARY_DIR}/templates")

# Compiled by hand, so that no sanitizer or other flag of this build gets into them.
function(template name source)
  add_custom_command(
    OUTPUT "${templates}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${templates}"
    COMMAND
      "${CMAKE_C_COMPILER}" -fPIC -o "${templates}/${name}" "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
      -Wl,--disable-new-dtags,--no-as-needed,-rpath,/PLACEHOLDER${padding} "-L${templates}"
      "-Wl,-rpath-link,${templates}" ${ARGN} -ldl
    DEPENDS ${source} ${made}
    VERBATIM
  )
  set(made ${made} "${templates}/${name}" PARENT_SCOPE)
endfunction()

set(made "")
template(libnvperf_host.so library.c -shared -Wl,-soname,libnvperf_host.so)
template(libnvJitLink.so.13 library.c -shared -Wl,-soname,libnvJitLink.so.13)
template(libcupti.so.13 library.c -shared -Wl,-soname,libcupti.so.13 "-DCOMPANION=\"libnvperf_host.so\"")
template(libcusparse.so.12 library.c -shared -Wl,-soname,libcusparse.so.12 -l:libnvJitLink.so.13)
template(program program.c -l:libcupti.so.13 -l:libcusparse.so.12)

add_executable(differential differential.cpp ${made})
target_link_libraries(differential PRIVATE test_world)
target_compile_definitions(differential PRIVATE TEMPLATES="${templates}")
add_test(NAME differential COMMAND differential 300)
