// Opens the first of the libraries that its arguments name, and prints its file.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include HEADER

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

int main(int count, char** names) {
  for (int index = 1; index < count; ++index) {
    const struct link_map* library = dlopen(names[index], RTLD_LAZY);
    if (library != NULL) {
      return printf("opened %s\n", library->l_name) < 0;
    }
    puts(dlerror()); // NOLINT(concurrency-mt-unsafe)
  }
  return 1;
}
