# The install scripts of build directories from version 1.0 include this file.
include("${CMAKE_CURRENT_LIST_DIR}/pin/bundle_install.cmake")
