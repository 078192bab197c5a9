# The target CudaPathfinder::loader. The helper's answer calls these functions.
include_guard(GLOBAL)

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
  get_property(helper GLOBAL PROPERTY _cuda_pathfinder_last_helper)
  get_property(platform GLOBAL PROPERTY _cuda_pathfinder_platform)
  get_property(selection GLOBAL PROPERTY _cuda_pathfinder_selection_file)

  # The helper writes the catalog and the selection into the source. By then these are those of the last search.
  set(generated "${CMAKE_BINARY_DIR}/_cuda_pathfinder/run_time_loader.cpp")
  add_custom_command(
    OUTPUT "${generated}"
    COMMAND
      "${helper}" write-loader "${generated}" "${selection}" ${platform}
      "$<TARGET_PROPERTY:${library},_CUDA_PATHFINDER_LOADER_STYLE>"
      "$<TARGET_PROPERTY:${library},_CUDA_PATHFINDER_LOADER_MAJORS>"
    DEPENDS "${helper}" "${selection}"
    COMMENT ""
    COMMAND_EXPAND_LISTS
    VERBATIM
  )
  add_library(${library} STATIC EXCLUDE_FROM_ALL "${generated}")

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/own_library.cmake")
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
  )
  add_library(CudaPathfinder::loader INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    CudaPathfinder::loader
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${sources}/loader/include"
      INTERFACE_COMPILE_FEATURES cxx_std_17
      INTERFACE_LINK_LIBRARIES "${library}"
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
    target_link_libraries(CudaPathfinder::loader INTERFACE ${CMAKE_DL_LIBS} pthread)
    # Hidden visibility alone would leave the standard library's templates exported from a shared library.
    target_link_options(
      CudaPathfinder::loader
      INTERFACE "$<HOST_LINK:LINKER:--exclude-libs=$<TARGET_FILE_NAME:${library}>>"
    )
  endif()
endfunction()

# Tells the loader how to treat the selection. `style` is `pinned` if it may remember the selected files,
# `movable` if it may not, and `wheel` if it may not and is part of a wheel. A style is never made less strict.
function(_cuda_pathfinder_update_loader style)
  get_property(earlier TARGET _cuda_pathfinder_loader PROPERTY _CUDA_PATHFINDER_LOADER_STYLE)
  if(NOT "${earlier}" MATCHES "^(movable|wheel)$" OR style STREQUAL "wheel")
    set_property(TARGET _cuda_pathfinder_loader PROPERTY _CUDA_PATHFINDER_LOADER_STYLE ${style})
  endif()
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
