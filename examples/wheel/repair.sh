#!/bin/sh
# Runs auditwheel, and keeps it from bundling NVIDIA's libraries.
for name in cublas cuda cudensitymat cudla cudnn cudss cufft cufile cupauliprop cupti curand cusolver cusparse \
  custabilizer custatevec cutensor mathdx nccl npp nvblas nvcudla nvfatbin nvidia- nvinfer nvJitLink nvjpeg \
  nvonnxparser nvperf nvpl_ nvrtc nvshmem nvToolsExt nvtx nvvm pcsamplingutil sanitizer-public; do
  set -- "$@" --exclude "lib$name*"
done
exec auditwheel repair "$@"
