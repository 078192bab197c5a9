# Sets `package_cache`, where real packages are kept between runs.
if(DEFINED ENV{CUDA_PATHFINDER_TEST_CACHE})
  set(package_cache "$ENV{CUDA_PATHFINDER_TEST_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(package_cache "$ENV{XDG_CACHE_HOME}/cuda-pathfinder-tests")
else()
  set(package_cache "$ENV{HOME}/.cache/cuda-pathfinder-tests")
endif()
