# Defines CudaPathfinder::loader where C++ is enabled, and tells it what the build has chosen so far.
#
# It is compiled from source, only when something links it, so it suits any compiler and target. The public target
# is an imported one, so that a library which links it can be exported.
function(_cuda_pathfinder_loader)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  set(library _cuda_pathfinder_loader)
  if(NOT TARGET ${library})
    get_property(sources GLOBAL PROPERTY _cuda_pathfinder_sources)
    cmake_path(NORMAL_PATH sources)
    include("${sources}/sources.cmake")
    set(files ${_cuda_pathfinder_core_sources} ${_cuda_pathfinder_loader_sources})
    list(JOIN files "\"\n#include \"" files)
    set(generated "${CMAKE_BINARY_DIR}/_cuda_pathfinder/loader")
    file(GENERATE OUTPUT "${generated}.cpp" CONTENT "#include \"${files}\"\n")
    set(
      choice
      "$<IF:$<BOOL:$<TARGET_PROPERTY:_PORTABLE>>,$<TARGET_PROPERTY:_PORTABLE_CHOICE>,$<TARGET_PROPERTY:_CHOICE>>"
    )

    add_library(${library} STATIC EXCLUDE_FROM_ALL "${generated}.cpp" "${generated}_choice.cpp")
    file(
      GENERATE OUTPUT "${generated}_choice.cpp"
      CONTENT "namespace cuda_pathfinder::core {\nextern const char* const build_choice =\n    ${choice};\n}\n"
      TARGET ${library}
    )
    # None of the user's tools, warnings or directory-wide libraries apply to it.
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
      # Visibility alone would leave the standard library's templates exported.
      target_link_options(
        CudaPathfinder::loader
        INTERFACE "$<HOST_LINK:LINKER:--exclude-libs=$<TARGET_FILE_NAME:${library}>>"
      )
    endif()
  endif()
  set_target_properties(
    ${library}
    PROPERTIES _CHOICE "${_cuda_pathfinder_choice}" _PORTABLE_CHOICE "${_cuda_pathfinder_portable_choice}"
  )
endfunction()
