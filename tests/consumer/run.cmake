# cmake -DPREFIX=<installed copy> -DDIST=<directory for a release> -DCASES=<file> -DCASE=<name> -P run.cmake
# Runs one case. Its directory is kept where it fails.
cmake_minimum_required(VERSION 3.24)
include("${CMAKE_CURRENT_LIST_DIR}/harness.cmake")
include("${CASES}")
cmake_language(CALL test_${CASE})
file(REMOVE_RECURSE "${work}")
