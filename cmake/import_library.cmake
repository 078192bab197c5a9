include_guard(GLOBAL)

# Replaces each DLL in a list variable by what the linker takes for it.
#
# MinGW's linkers take the DLL. Microsoft's needs an import library: the install's, or else one made from the .def
# file that the helper wrote, since NVIDIA's wheels ship next to none.
function(_cuda_pathfinder_import_libraries variable)
  if(NOT MSVC AND NOT "MSVC" MATCHES "^(${CMAKE_C_SIMULATE_ID}|${CMAKE_CXX_SIMULATE_ID})$")
    return()
  endif()
  set(result "")
  foreach(item IN LISTS ${variable})
    cmake_path(GET item FILENAME name)
    if(DEFINED _cuda_pathfinder_imports_${name})
      set(item "${_cuda_pathfinder_imports_${name}}")
    endif()
    if(item MATCHES "^(.*)\\.def$")
      set(definitions "${item}")
      set(item "${CMAKE_MATCH_1}.lib")
      if(NOT EXISTS "${item}")
        set(machine x64)
        if("${CMAKE_C_COMPILER_ARCHITECTURE_ID}${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" MATCHES "ARM64|aarch64")
          set(machine arm64)
        endif()
        execute_process(
          COMMAND "${CMAKE_AR}" /nologo "/def:${definitions}" "/out:${item}.part.lib" /machine:${machine}
          RESULT_VARIABLE failed
          OUTPUT_VARIABLE log
          ERROR_VARIABLE log
        )
        if(failed)
          message(FATAL_ERROR "CudaPathfinder could not make an import library for ${name}:\n  ${failed} ${log}")
        endif()
        file(RENAME "${item}.part.lib" "${item}")
      endif()
    endif()
    list(APPEND result "${item}")
  endforeach()
  set(${variable} "${result}" PARENT_SCOPE)
endfunction()
