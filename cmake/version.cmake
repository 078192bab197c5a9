# The version of CudaPathfinder.
set(_cuda_pathfinder_version 1.1.0)
