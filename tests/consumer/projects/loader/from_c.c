/* Calls each function of the loader's C interface, and prints the answers. */
#include <cuda_pathfinder/cuda_pathfinder.h>
#include <dlfcn.h>
#include <stdio.h>

static void print_outcome(const char* what, const void* result) {
  printf("%s: %s, code %d [%s]\n", what, result != NULL ? "ok" : "null", (int)cuda_pathfinder_error_code(),
         cuda_pathfinder_error_message());
}

int main(void) {
  const cuda_pathfinder_library* located = cuda_pathfinder_locate_library("nvrtc");
  printf("located: %s %s %s, handle %d\n", located->path, located->version, located->found_via,
         located->handle != NULL);
  void* handle = cuda_pathfinder_dlopen("nvrtc");
  print_outcome("dlopen", handle);
  printf("same: %d %d\n", cuda_pathfinder_load_library("NVRTC")->handle == handle,
         cuda_pathfinder_dlsym("nvrtc", "nvrtcVersion") == dlsym(handle, "nvrtcVersion"));
  printf("major: %d\n", cuda_pathfinder_cuda_major());
  for (const char* const* directory = cuda_pathfinder_find_include_directories("nvrtc"); *directory; ++directory) {
    printf("include: %s\n", *directory);
  }
  printf("files: %s %s %s\n", cuda_pathfinder_find_header_directory("cupti"),
         cuda_pathfinder_find_static_library("cudadevrt"), cuda_pathfinder_find_bitcode_library("device"));
  print_outcome("no name", cuda_pathfinder_dlopen(NULL));
  print_outcome("absent", cuda_pathfinder_dlopen("cutensor"));
  print_outcome("symbol", cuda_pathfinder_dlsym("nvrtc", "nope"));
  print_outcome("headers", cuda_pathfinder_find_include_directories("cutlass"));
  print_outcome("tool", cuda_pathfinder_find_tool("nsys"));
  return 0;
}
