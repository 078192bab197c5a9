if(NOT Catch2_FOUND)
  message(FATAL_ERROR "The tests need Catch2 2.13 or 3 (sudo apt install catch2); or set BUILD_TESTING=OFF.")
endif()
add_library(test_world STATIC unit/support/world.cpp)
# The tests take far longer to optimise than to run.
target_compile_options(test_world PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_include_directories(test_world PUBLIC unit)
target_link_libraries(test_world PUBLIC cuda_pathfinder_core)

add_executable(
  unit_tests
  unit/support/main.cpp
  unit/base/base_test.cpp
  unit/binary/binary_test.cpp
  unit/catalog/catalog_test.cpp
  unit/platform/child_process_test.cpp
  unit/find/windows_test.cpp
)
# These make Linux installs, with links, scripts and FIFOs.
if(NOT WIN32)
  target_sources(
    unit_tests
    PRIVATE
      unit/pin/arrangement_test.cpp
      unit/find/bad_input_test.cpp
      unit/build_check/build_check_test.cpp
      unit/cmake_package/cmake_protocol_test.cpp
      unit/select/coherence_test.cpp
      unit/cli/commands_test.cpp
      unit/fetch/fetch_test.cpp
      unit/messages/fixes_test.cpp
      unit/find/layouts_test.cpp
      unit/select/newer_major_test.cpp
      unit/find/pointed_at_test.cpp
      unit/find/python_test.cpp
      unit/select/release_rules_test.cpp
      unit/select/rules_test.cpp
      unit/find/search_order_test.cpp
      unit/model/selection_test.cpp
      unit/drop_in/toolkit_test.cpp
      unit/python_module/wheel_test.cpp
  )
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
