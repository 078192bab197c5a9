# Sets `machine_has_toolkit` to whether /usr/local/cuda is CUDA 13.0, the release that the tests are written for.
set(machine_has_toolkit FALSE)
if(EXISTS /usr/local/cuda/include/cuda.h)
  file(STRINGS /usr/local/cuda/include/cuda.h version_line REGEX "^#define CUDA_VERSION " LIMIT_COUNT 1)
  if(version_line MATCHES " 13000$")
    set(machine_has_toolkit TRUE)
  endif()
endif()
