# An installed copy, FetchContent and add_subdirectory; C and C++; Ninja and Makefiles; the oldest and newest CMake.

# Every language, generator and CMake, for a project that gets us by the CMake code `way_in`.
# The first builds the helper where it must, and the others are given that one.
function(expect_every_consumer way_in builds_helper)
  need(wheels13 tools oldest_cmake)
  activate("${wheels13}")
  set(given "")
  foreach(cmake IN ITEMS "${oldest_cmake}/bin/cmake" "${tools}/bin/cmake")
    foreach(generator IN ITEMS "Unix Makefiles" Ninja)
      foreach(language IN ITEMS C CXX)
        file(REMOVE_RECURSE "${build}")
        write_project(${language} "${way_in}
          find_package(CudaPathfinder 0.1 REQUIRED COMPONENTS cupti nvrtc profiler)
          set_source_files_properties(main.c gpu.c jit.c trace.c PROPERTIES LANGUAGE ${language})
          add_executable(profiler main.c gpu.c jit.c trace.c)
          file(WRITE \${PROJECT_BINARY_DIR}/nvrtc_options.h \"#define NVRTC_OPTIONS \\\"-I\${CudaPathfinder_nvrtc_INCLUDE_DIR}\\\",\")
          target_include_directories(profiler PRIVATE \${PROJECT_BINARY_DIR})
          target_link_libraries(profiler PRIVATE CudaPathfinder::cupti CudaPathfinder::nvrtc CudaPathfinder::profiler)"
        )
        file(COPY "${example}/" DESTINATION "${project}" PATTERN CMakeLists.txt EXCLUDE)
        expect_example_from("${project}" "${wheels13}" -DCMAKE_CXX_FLAGS=-H ${given})
        if(builds_helper AND NOT given)
          set(output "${configured}")
          expect("building its helper")
          configure("${project}")
          expect_no("building its helper")
          file(GLOB built "${build}/_cuda_pathfinder/helper/cuda-pathfinder-*")
          file(RENAME "${built}" "${work}/helper")
          set(given "-DCudaPathfinder_HELPER=${work}/helper")
        endif()
      endforeach()
    endforeach()
  endforeach()
endfunction()

function(test_an_installed_copy)
  expect_every_consumer("" FALSE)
endfunction()

function(test_fetch_content)
  unset(ENV{CudaPathfinder_DIR})
  make_repository()
  expect_every_consumer("include(FetchContent)
    FetchContent_Declare(CudaPathfinder GIT_REPOSITORY file://${repository} GIT_TAG main OVERRIDE_FIND_PACKAGE)
    FetchContent_MakeAvailable(CudaPathfinder)" TRUE
  )
endfunction()

function(test_add_subdirectory)
  unset(ENV{CudaPathfinder_DIR})
  # The next test builds the helper in this way.
  expect_every_consumer("set(CudaPathfinder_HELPER [[${helper}]])\nadd_subdirectory([[${checkout}]] pathfinder)" FALSE)
endfunction()

function(test_a_killed_configure_and_two_at_once)
  need(wheels13)
  activate("${wheels13}")
  unset(ENV{CudaPathfinder_DIR})
  write_project(NONE "add_subdirectory([[${checkout}]] pathfinder)\nfind_package(CudaPathfinder REQUIRED COMPONENTS cupti)")
  file(
    WRITE "${work}/race.sh"
    [[
    set -m
    "$@" & victim=$!
    until ls build/_cuda_pathfinder/helper/*/CMakeFiles/cuda-pathfinder.dir/cli/main.cpp.o* 2>/dev/null; do
      kill -0 $victim || exit; sleep 0.1
    done
    kill -9 -- -$victim; wait
    ls build/_cuda_pathfinder/helper/cuda-pathfinder-* 2>/dev/null && exit 1
    "$@" >first.log 2>&1 & first=$!
    until grep "building its helper" first.log; do
      kill -0 $first || exit; sleep 0.1
    done
    "$@"
    wait
  ]]
  )
  run(bash race.sh "${cmake}" -S "${project}" -B "${build}" -G "Unix Makefiles")
  string(REGEX MATCHALL "building its helper" builds "${output}")
  list(LENGTH builds count)
  if(NOT count EQUAL 2)
    fail("The helper should be built by the killed configure, and by one of the other two.")
  endif()
  set(generator "Unix Makefiles")
  configure("${project}")
  expect("cupti 13.0.85: ${wheels13}/")
  expect_no("building its helper")
endfunction()

function(test_the_users_launcher_builds_the_helper_once_for_all_build_directories)
  need(wheels13)
  activate("${wheels13}")
  unset(ENV{CudaPathfinder_DIR})
  write_project(C "add_subdirectory([[${checkout}]] pathfinder)\nfind_package(CudaPathfinder REQUIRED COMPONENTS cupti)")
  file(WRITE "${work}/launcher.sh" "echo \"$*\" >>'${work}/launched'\nexec \"$@\"\n")
  file(WRITE "${work}/launcher.cmake" "set(CMAKE_C_COMPILER_LAUNCHER sh [[${work}/launcher.sh]] CACHE STRING \"\")")
  configure("${project}" -C "${work}/launcher.cmake")
  expect("building its helper")
  file(READ "${work}/launched" output)
  expect(cli/main.cpp)

  # From here on, building it would fail.
  set(no_compiler -DCudaPathfinder_HOST_COMPILER=/bin/false)
  file(GLOB kept "$ENV{XDG_CACHE_HOME}/cuda-pathfinder/helpers/*/*")
  cmake_path(GET kept PARENT_PATH directory)
  # This is whole, but does not start, as one from a machine with a newer C library.
  string(SHA256 sum "no program")
  file(WRITE "${directory}/${sum}" "no program")
  set(build "${work}/second")
  configure("${project}" ${no_compiler})
  expect("cupti 13.0.85: ${wheels13}/")

  file(APPEND "${kept}" damaged)
  configure("${project}")
  set(build "${work}/third")
  configure("${project}" FAILS ${no_compiler})
  expect("could not build its helper")
endfunction()

function(test_a_cache_that_cannot_be_written_is_no_error)
  include("${checkout}/cmake/cmake_package/helper_cache.cmake")
  file(WRITE "${work}/file" "unchanged")
  _cuda_pathfinder_copy_helper_to_cache("${helper}" "${work}/file/helpers")
  _cuda_pathfinder_copy_helper_from_cache("${work}/file/helpers" "${work}/helper")
  file(READ "${work}/file" output)
  expect(unchanged)
  if(EXISTS "${work}/helper")
    fail("There is a helper from nowhere.")
  endif()
endfunction()

function(test_any_change_to_the_sources_gives_another_helper)
  include("${checkout}/cmake/cmake_package/bootstrap.cmake")
  set(sources "${work}/odd[1]/helper")
  file(WRITE "${sources}/../cmake/version.cmake" "")
  set(hashes "")
  foreach(change IN ITEMS base/a.cpp base/a.cpp base/b.cpp ../cmake/version.cmake)
    file(APPEND "${sources}/${change}" "changed")
    _cuda_pathfinder_hash_sources("${sources}" hash)
    if(hash IN_LIST hashes)
      fail("After a change to ${change}, the hash is ${hash}. Before, it was ${hashes}.")
    endif()
    list(APPEND hashes ${hash})
  endforeach()
endfunction()
