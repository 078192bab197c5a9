# Installs the build and then moves the copy, so that every consumer test also shows that it can be moved.
file(REMOVE_RECURSE "${PREFIX}" "${PREFIX}-before")
execute_process(
  COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${PREFIX}-before"
  OUTPUT_QUIET
  COMMAND_ERROR_IS_FATAL ANY
)
file(RENAME "${PREFIX}-before" "${PREFIX}")
