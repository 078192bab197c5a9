package:
  name: cuda-pathfinder-cmake
  version: 1.1.0

source:
  path: ../..

build:
  script:
    - cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX" -DBUILD_TESTING=OFF
    - cmake --build conda-build --target install

requirements:
  build:
    - ${{ compiler('cxx') }}
    - cmake >=3.24
    - ninja
  host:
    - libboost-headers

tests:
  - script:
      - cuda-pathfinder --version | grep -x "cuda-pathfinder $PKG_VERSION"
      - test -f "$PREFIX/lib/cmake/CudaPathfinder/CudaPathfinderConfig.cmake"

about:
  summary: Finds NVIDIA's libraries for CMake, matching what is loaded at run time. Not an NVIDIA project.
  license: MIT
  license_file: LICENSE
