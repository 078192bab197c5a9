/* Opens NVIDIA's libraries at run time, from C. Link CudaPathfinder::loader.
 *
 * Every function may be called from any thread. One that fails returns NULL, and cuda_pathfinder_error_code and
 * cuda_pathfinder_error_message then say why. All that is returned stays valid until the process ends, and must not be
 * freed. Paths are UTF-8. */
#ifndef CUDA_PATHFINDER_H
#define CUDA_PATHFINDER_H

/* Keeps this code out of the exports of a shared library that uses it. */
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif
#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg) */

typedef enum cuda_pathfinder_error {
  CUDA_PATHFINDER_OK,
  CUDA_PATHFINDER_UNKNOWN_NAME,  /* there is no component of that name and kind */
  CUDA_PATHFINDER_NOT_FOUND,     /* it, or something that it needs, is absent or unusable */
  CUDA_PATHFINDER_WRONG_MAJOR,   /* a copy of another CUDA major is loaded, and blocks the right one */
  CUDA_PATHFINDER_LOAD_FAILED,   /* the system refused the file */
  CUDA_PATHFINDER_MISSING_SYMBOL /* the library has no symbol of that name */
} cuda_pathfinder_error;

typedef struct cuda_pathfinder_library {
  const char* name;
  const char* path;
  const char* found_via;
  const char* version; /* empty if it is unknown */
  int was_already_loaded;
  void* handle; /* NULL if the library was only located */
} cuda_pathfinder_library;

/* Loads a library such as "cupti" after its dependencies and companions, or takes the copy that is loaded already.
 * Returns the handle for dlsym or GetProcAddress. Do not close it. */
void* cuda_pathfinder_dlopen(const char* name);
/* Loads the library likewise, and returns the address of one of its symbols. */
void* cuda_pathfinder_dlsym(const char* name, const char* symbol);
/* Loads the library likewise, and describes it. */
const cuda_pathfinder_library* cuda_pathfinder_load_library(const char* name);
/* Describes what would be loaded, without loading it. */
const cuda_pathfinder_library* cuda_pathfinder_locate_library(const char* name);
/* The CUDA major of all that the loader loads. It is 0 if several are allowed and none is installed. */
int cuda_pathfinder_cuda_major(void);

/* The directory of a component's main header, matching the library that is or would be loaded. */
const char* cuda_pathfinder_find_header_directory(const char* name);
/* Every directory that the header needs, and then NULL; for "nvrtc", what to pass as -I. */
const char* const* cuda_pathfinder_find_include_directories(const char* name);
const char* cuda_pathfinder_find_static_library(const char* name);
const char* cuda_pathfinder_find_bitcode_library(const char* name);
const char* cuda_pathfinder_find_tool(const char* name);

/* The outcome of this thread's last call of one of the functions above. After a success the message is empty. */
cuda_pathfinder_error cuda_pathfinder_error_code(void);
const char* cuda_pathfinder_error_message(void);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg) */

#ifdef __cplusplus
}
#endif
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
