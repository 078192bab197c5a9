# The target CudaPathfinder::loader. The helper's answer calls these functions.
include_guard(GLOBAL)

# Defines the target, if it does not exist yet.
#
# The loader is compiled from source, and only if something links it, so it suits any compiler and platform. The public
# target is an imported one, so that a library that links it can be exported. It leads each program to the real library
# for that program's link style.
function(_cuda_pathfinder_define_loader)
  if(NOT TARGET CudaPathfinder::loader)
    get_property(styles GLOBAL PROPERTY _cuda_pathfinder_link_styles)
    _cuda_pathfinder_add_loader_library(_cuda_pathfinder_loader pinned)
    foreach(style IN LISTS styles)
      _cuda_pathfinder_add_loader_library(_cuda_pathfinder_loader_${style} ${style})
    endforeach()

    get_property(sources GLOBAL PROPERTY _cuda_pathfinder_sources)
    cmake_path(NORMAL_PATH sources)
    set(for_style "_cuda_pathfinder_loader_$<TARGET_PROPERTY:_CUDA_PATHFINDER_LINK_STYLE>")
    set(library "$<IF:$<TARGET_EXISTS:${for_style}>,${for_style},_cuda_pathfinder_loader>")
    add_library(CudaPathfinder::loader INTERFACE IMPORTED GLOBAL)
    target_include_directories(CudaPathfinder::loader INTERFACE "${sources}/loader/include")
    target_compile_features(CudaPathfinder::loader INTERFACE cxx_std_17)
    set_property(TARGET CudaPathfinder::loader PROPERTY INTERFACE_LINK_LIBRARIES "${library}")
    if(NOT WIN32)
      target_link_libraries(CudaPathfinder::loader INTERFACE ${CMAKE_DL_LIBS} pthread)
      # Hidden visibility alone would leave the standard library's templates exported from a shared library.
      target_link_options(
        CudaPathfinder::loader
        INTERFACE "$<HOST_LINK:LINKER:--exclude-libs=$<TARGET_FILE_NAME:${library}>>"
      )
    endif()
  endif()
  _cuda_pathfinder_update_loader_majors()
endfunction()

function(_cuda_pathfinder_add_loader_library library style)
  if(TARGET ${library})
    return()
  endif()
  get_property(sources GLOBAL PROPERTY _cuda_pathfinder_sources)
  cmake_path(NORMAL_PATH sources)
  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_last_helper)
  set(work "${CMAKE_BINARY_DIR}/_cuda_pathfinder")

  # The helper writes the catalog and the selection into the source. By then these are those of the last search.
  string(REPLACE _cuda_pathfinder run_time name ${library})
  set(generated "${work}/${name}.cpp")
  add_custom_command(
    OUTPUT "${generated}"
    COMMAND
      "${helper}" write-loader "${generated}" "${work}/check.txt"
      "$<TARGET_PROPERTY:${library},_CUDA_PATHFINDER_LOADER_STYLE>"
      "$<TARGET_PROPERTY:_cuda_pathfinder_loader,_CUDA_PATHFINDER_LOADER_MAJORS>"
      "$<TARGET_PROPERTY:_cuda_pathfinder_loader,_CUDA_PATHFINDER_BUNDLE_HEADERS>"
    DEPENDS "${helper}" "${work}/selection.txt"
    COMMENT ""
    COMMAND_EXPAND_LISTS
    VERBATIM
  )
  add_library(${library} STATIC EXCLUDE_FROM_ALL "${generated}")

  _cuda_pathfinder_set_up_own_library(${library})
  set_target_properties(
    ${library}
    PROPERTIES
      INCLUDE_DIRECTORIES "${sources};${sources}/loader/include"
      INTERFACE_LINK_LIBRARIES ""
      COMPILE_FEATURES cxx_std_17
      CXX_STANDARD 17
      CXX_VISIBILITY_PRESET hidden
      VISIBILITY_INLINES_HIDDEN ON
      INTERPROCEDURAL_OPTIMIZATION OFF
      _CUDA_PATHFINDER_LOADER_STYLE ${style}
  )
  # It spends its time in the file system, so optimising it for speed would only cost time and size.
  if(NOT MSVC)
    target_compile_options(${library} PRIVATE $<$<NOT:$<CONFIG:Debug>>:$<IF:$<CXX_COMPILER_ID:Clang>,-Oz,-Os>>)
  endif()
  if(MSVC)
    target_compile_options(${library} PRIVATE /W0 /utf-8 /bigobj /EHsc)
  elseif(WIN32)
    target_compile_options(${library} PRIVATE -w -fexceptions $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
  else()
    target_compile_options(${library} PRIVATE -w -fexceptions -frtti)
  endif()
endfunction()

function(_cuda_pathfinder_update_loader_majors)
  if("${CudaPathfinder_LOADER_CUDA_MAJORS}" STREQUAL "")
    return()
  endif()
  if(NOT "${CudaPathfinder_LOADER_CUDA_MAJORS};" MATCHES "^((1[1-9]|[2-9][0-9]);)+$")
    message(
      FATAL_ERROR
      "CudaPathfinder_LOADER_CUDA_MAJORS is \"${CudaPathfinder_LOADER_CUDA_MAJORS}\". "
      "Write a list of CUDA majors from 11 on, such as \"12;13\"."
    )
  endif()
  set_property(
    TARGET _cuda_pathfinder_loader
    PROPERTY _CUDA_PATHFINDER_LOADER_MAJORS ${CudaPathfinder_LOADER_CUDA_MAJORS}
  )
endfunction()

# Keeps the project's tools, warnings and directory-wide libraries away from `library`, and lets a shared library link it.
function(_cuda_pathfinder_set_up_own_library library)
  set_target_properties(
    ${library}
    PROPERTIES
      LINK_LIBRARIES ""
      POSITION_INDEPENDENT_CODE ON
      COMPILE_WARNING_AS_ERROR OFF
      C_CLANG_TIDY ""
      CXX_CLANG_TIDY ""
      CXX_SCAN_FOR_MODULES OFF
      EXPORT_COMPILE_COMMANDS OFF
      AUTOMOC OFF
      AUTOUIC OFF
      UNITY_BUILD OFF
  )
endfunction()
