// Loads each of its arguments, and calls the last.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char** files) {
  void* library = NULL;
  for (int index = 1; index < count; ++index) {
    library = dlopen(files[index], RTLD_NOW);
    if (library == NULL) {
      fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
  }
  return ((int (*)(void))dlsym(library, "report"))();
}
