# Makes the import library `library` from a .def file that the helper wrote. Microsoft's linker needs one for each DLL,
# and NVIDIA's wheels have hardly any.
function(_cuda_pathfinder_make_import_library library definitions)
  # The file's name has a hash of its content.
  if(EXISTS "${library}")
    return()
  endif()
  set(machine x64)
  if("${CMAKE_C_COMPILER_ARCHITECTURE_ID}${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" MATCHES "ARM64|aarch64")
    set(machine arm64)
  endif()
  # With Clang's own command line, CMake's archiver is llvm-ar, which cannot do this. The linker can.
  set(librarian "${CMAKE_AR}")
  if(CMAKE_AR MATCHES "ar(-[0-9]+)?(\\.exe)?$")
    set(librarian "${CMAKE_LINKER}" /lib)
  endif()
  execute_process(
    COMMAND ${librarian} /nologo "/def:${definitions}" "/out:${library}.part.lib" /machine:${machine}
    RESULT_VARIABLE failed
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
  )
  if(failed)
    message(FATAL_ERROR "CudaPathfinder could not make an import library from ${definitions}:\n  ${failed} ${log}")
  endif()
  file(RENAME "${library}.part.lib" "${library}")
endfunction()
