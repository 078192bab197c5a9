# The install scripts of build directories from version 1.0 include this file.
include("${CMAKE_CURRENT_LIST_DIR}/../python_module/installed_module.cmake")
