if(NOT Catch2_FOUND)
  message(FATAL_ERROR "The tests need Catch2 2.13 or 3 (sudo apt install catch2); or set BUILD_TESTING=OFF.")
endif()
add_library(test_world STATIC unit/support/world.cpp)
# The tests take far longer to optimise than to run.
target_compile_options(test_world PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_include_directories(test_world PUBLIC unit)
target_link_libraries(test_world PUBLIC cuda_pathfinder_core)

# The other tests make Linux installs, with links, scripts and FIFOs.
if(WIN32)
  set(
    unit_sources
    unit/base/base_test.cpp
    unit/binary/binary_test.cpp
    unit/catalog/catalog_test.cpp
    unit/platform/child_process_test.cpp
    unit/find/windows_test.cpp
  )
else()
  file(GLOB unit_sources CONFIGURE_DEPENDS unit/*/*_test.cpp)
  list(FILTER unit_sources EXCLUDE REGEX "/unit/loader/")
endif()
add_executable(unit_tests unit/support/main.cpp ${unit_sources})

# The loader's generated source includes everything.cpp, in a private namespace. The tests need the names, and only the
# files that the helper lacks.
if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  file(STRINGS ../helper/loader/everything.cpp includes REGEX "\"loader/")
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT loader/everything.cpp CONTENT "${includes}\n" @ONLY)
  file(CONFIGURE OUTPUT check.txt CONTENT "CALL_FORMAT=2\n")
  add_custom_command(
    OUTPUT table.cpp
    COMMAND cuda-pathfinder write-loader "${CMAKE_CURRENT_BINARY_DIR}/table.cpp" check.txt pinned 12 13
    COMMAND sed -i "/inline namespace/d" table.cpp
    VERBATIM
    DEPENDS cuda-pathfinder
  )
  target_sources(unit_tests PRIVATE table.cpp unit/loader/search_test.cpp)
  target_include_directories(unit_tests PRIVATE ../helper/loader/include)
  set_source_files_properties(table.cpp unit/loader/search_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
target_link_libraries(unit_tests PRIVATE test_world Catch2::Catch2)
target_compile_definitions(unit_tests PRIVATE CATCH2_MAJOR=${Catch2_VERSION_MAJOR})
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${CudaPathfinder_UNITY} UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(unit/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_test(NAME unit COMMAND unit_tests)

option(CudaPathfinder_FUZZ "Build the fuzz targets; needs Clang, and -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS" OFF)
if(CudaPathfinder_FUZZ)
  add_executable(fuzz fuzz/fuzz.cpp)
  target_link_libraries(fuzz PRIVATE test_world)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(differential)
  add_subdirectory(consumer)
endif()
