# Each function test_<name> in cases/<topic>.cmake is the test <topic>.<name>. Those in cases/slow are labelled slow.
# Those in cases/slow/dist use the files that the test `release` has had scripts/release write.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(
  NAME install
  COMMAND
    "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DPREFIX=${prefix}" -P
    "${CMAKE_CURRENT_SOURCE_DIR}/install.cmake"
)
set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)

file(GLOB_RECURSE files CONFIGURE_DEPENDS cases/*.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file IN LISTS files)
  cmake_path(GET file STEM topic)
  file(STRINGS "${file}" names REGEX "^function\\(test_")
  list(TRANSFORM names REPLACE "^function\\(test_(.*)\\)$" "\\1")
  foreach(name IN LISTS names)
    add_test(
      NAME ${topic}.${name}
      COMMAND
        "${CMAKE_COMMAND}" "-DPREFIX=${prefix}" "-DDIST=${CMAKE_CURRENT_BINARY_DIR}/dist" "-DCASES=${file}"
        -DCASE=${name} -P "${CMAKE_CURRENT_SOURCE_DIR}/run.cmake"
    )
    set_tests_properties(
      ${topic}.${name}
      PROPERTIES FIXTURES_REQUIRED installed SKIP_REGULAR_EXPRESSION "SKIPPED:" TIMEOUT 1500
    )
    if(file MATCHES "/slow/(dist/)?[^/]*$")
      # The long tests start first, so that no core waits for one at the end.
      set_tests_properties(${topic}.${name} PROPERTIES LABELS slow COST 100)
    endif()
    if(topic MATCHES "^windows")
      # They share one wine. Without this, a test would keep a core idle while it waits for its turn.
      set_tests_properties(${topic}.${name} PROPERTIES RESOURCE_LOCK wine COST 500)
    endif()
    if(topic STREQUAL "release")
      set_tests_properties(${topic}.${name} PROPERTIES FIXTURES_SETUP dist COST 1000)
    elseif(file MATCHES "/slow/dist/[^/]*$")
      set_property(TEST ${topic}.${name} APPEND PROPERTY FIXTURES_REQUIRED dist)
    endif()
  endforeach()
endforeach()
