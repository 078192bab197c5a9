# Defines every function of the package, once.
include_guard(GLOBAL)

# Read while the policies are still the user's. Before CMP0099, link options stop at a static library that links us
# privately, so the helper then repeats them as link items.
cmake_policy(GET CMP0099 _cuda_pathfinder_policy)
set_property(GLOBAL PROPERTY _cuda_pathfinder_cmp0099 "is ${_cuda_pathfinder_policy}")
unset(_cuda_pathfinder_policy)

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/installed.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/installed.cmake")
else()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_sources "${CMAKE_CURRENT_LIST_DIR}/../helper")
  include("${CMAKE_CURRENT_LIST_DIR}/bootstrap.cmake")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/find_package.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/loader.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/verify.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/deploy.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/wheel_install.cmake")
cmake_policy(POP)
