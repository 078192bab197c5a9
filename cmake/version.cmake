# The version of CudaPathfinder.
set(_cuda_pathfinder_version 0.1.0)
