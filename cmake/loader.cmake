# The target CudaPathfinder::loader. The helper's answer calls these functions.

# Defines the target, if it does not exist yet.
#
# The loader is compiled from source, and only if something links it, so it suits any compiler and platform. The public
# target is an imported one in front of the real library, so that a library that links it can be exported.
function(_cuda_pathfinder_define_loader)
  set(library _cuda_pathfinder_loader)
  if(TARGET ${library})
    return()
  endif()
  get_property(sources GLOBAL PROPERTY _cuda_pathfinder_sources)
  cmake_path(NORMAL_PATH sources)
  set(generated "${CMAKE_BINARY_DIR}/_cuda_pathfinder/loader")
  add_library(${library} STATIC EXCLUDE_FROM_ALL "${generated}.cpp" "${generated}_selection.cpp")

  # One file includes all of the sources, which compiles several times faster than each on its own.
  include("${sources}/sources.cmake")
  set(files ${_cuda_pathfinder_core_sources} ${_cuda_pathfinder_loader_sources})
  list(JOIN files "\"\n#include \"" includes)
  file(GENERATE OUTPUT "${generated}.cpp" CONTENT "#include \"${includes}\"\n")

  # The selection is read from the target's properties when CMake generates, so it is that of the last search.
  set(is_portable "$<BOOL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_PORTABLE>>")
  set(portable "$<TARGET_PROPERTY:_CUDA_PATHFINDER_PORTABLE_SELECTION>")
  set(selection "$<IF:${is_portable},${portable},$<TARGET_PROPERTY:_CUDA_PATHFINDER_SELECTION>>")
  file(
    GENERATE OUTPUT "${generated}_selection.cpp"
    CONTENT "namespace cuda_pathfinder::core {\nextern const char* const build_selection =\n    ${selection};\n}\n"
    TARGET ${library}
  )

  # None of the project's tools, warnings or directory-wide libraries apply to it.
  set_target_properties(
    ${library}
    PROPERTIES
      INCLUDE_DIRECTORIES "${sources};${sources}/loader/include"
      LINK_LIBRARIES ""
      INTERFACE_LINK_LIBRARIES ""
      COMPILE_FEATURES cxx_std_17
      CXX_STANDARD 17
      POSITION_INDEPENDENT_CODE ON
      CXX_VISIBILITY_PRESET hidden
      VISIBILITY_INLINES_HIDDEN ON
      COMPILE_WARNING_AS_ERROR OFF
      CXX_CLANG_TIDY ""
      CXX_SCAN_FOR_MODULES OFF
      EXPORT_COMPILE_COMMANDS OFF
      AUTOMOC OFF
      AUTOUIC OFF
      UNITY_BUILD OFF
  )
  add_library(CudaPathfinder::loader INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    CudaPathfinder::loader
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${sources}/loader/include"
      INTERFACE_COMPILE_FEATURES cxx_std_17
      INTERFACE_LINK_LIBRARIES "${library}"
  )
  if(MSVC)
    target_compile_options(${library} PRIVATE /W0 /utf-8 /bigobj /EHsc)
  elseif(WIN32)
    target_compile_options(${library} PRIVATE -w -fexceptions $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
  else()
    target_compile_options(${library} PRIVATE -w -fexceptions -frtti)
    target_link_libraries(CudaPathfinder::loader INTERFACE ${CMAKE_DL_LIBS} pthread)
    # Hidden visibility alone would leave the standard library's templates exported from a shared library.
    target_link_options(
      CudaPathfinder::loader
      INTERFACE "$<HOST_LINK:LINKER:--exclude-libs=$<TARGET_FILE_NAME:${library}>>"
    )
  endif()
endfunction()

# Tells the loader, if it is defined, what the build has selected. Both arguments are C++ string literals.
function(_cuda_pathfinder_update_loader selection portable_selection)
  if(TARGET _cuda_pathfinder_loader)
    set_target_properties(
      _cuda_pathfinder_loader
      PROPERTIES _CUDA_PATHFINDER_SELECTION "${selection}" _CUDA_PATHFINDER_PORTABLE_SELECTION "${portable_selection}"
    )
  endif()
endfunction()
