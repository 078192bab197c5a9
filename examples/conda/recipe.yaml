package:
  name: profiler-example
  version: 1.0.0

source:
  path: ../profiler

build:
  script:
    # conda's compiler writes the run path, and the packager makes it relative.
    - cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCudaPathfinder_RPATH=NONE
    - cmake --build conda-build --target install

requirements:
  build:
    - ${{ compiler('c') }}
    - cmake >=3.24
    - ninja
    # Ours is on no public channel, so take it only from the directory that it was built into.
    - file://${{ env.get("LOCAL_CHANNEL") }}::cuda-pathfinder-cmake
    # Only here to show that the host prefix wins over a build prefix with another CUDA.
    - cuda-cupti-dev 13.1.*
  host:
    - cuda-version 12.9.*
    - cuda-cupti-dev
    - cuda-nvrtc-dev
    - cuda-cudart-dev
    - cuda-profiler-api
    - cuda-crt-dev_linux-64
  run:
    - cuda-version 12.9.*
    # The kernel includes cuda_fp16.h.
    - cuda-cudart-dev
    - cuda-crt-dev_linux-64

tests:
  - script:
      - profiler | tee output.txt
      - test "$(grep -c "^loaded..$PREFIX/" output.txt)" = "$(grep -c ^loaded output.txt)"
      - grep "bytes of PTX" output.txt
