// A project's layer over the system, which knows nothing of CUDA.
#include <dlfcn.h>
#include <stddef.h>

void* function_of(const char* file, const char* name) {
  void* library = dlopen(file, RTLD_NOW);
  return library == NULL ? NULL : dlsym(library, name);
}
