# The profiler example with its own build file and the real headers and NVRTC, on a made-up GPU and CUPTI.
# The program's own definitions win over those of NVIDIA's libraries.
cmake_minimum_required(VERSION 3.24)
project(made_up_profiler LANGUAGES C)
add_compile_options(-Wall -Wextra -Werror)
add_subdirectory(../../../../examples/profiler example)
target_sources(profiler PRIVATE made_up.c made_up_cupti.c made_up_gpu.c)
target_link_libraries(profiler PRIVATE ${CMAKE_DL_LIBS})
target_link_options(profiler PRIVATE LINKER:--wrap=aligned_alloc,--wrap=free,--no-as-needed)

# cupti_activity.h defines the structs that its release writes. The older ones are in another header.
find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc profiler)
file(READ "${CudaPathfinder_cupti_INCLUDE_DIR}/cupti_activity.h" header)
string(REGEX MATCH "\n} (CUpti_ActivityKernel[0-9]+);" ignored "${header}")
set(kernel "${CMAKE_MATCH_1}")
string(REGEX MATCH "\n} (CUpti_ActivityMemcpy[0-9]+);" ignored "${header}")
set(copy "${CMAKE_MATCH_1}")
file(
  CONFIGURE
  OUTPUT current_records.c
  CONTENT
    [[
#include "records.h"
_Static_assert(__builtin_types_compatible_p(KernelRecord, @kernel@), "This CUPTI writes @kernel@.");
_Static_assert(__builtin_types_compatible_p(CopyRecord, @copy@), "This CUPTI writes @copy@.");
]]
  @ONLY
)
target_sources(profiler PRIVATE "${PROJECT_BINARY_DIR}/current_records.c")
target_include_directories(profiler PRIVATE ../../../../examples/profiler)
