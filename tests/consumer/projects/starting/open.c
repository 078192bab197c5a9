// Opens the first of the libraries that its arguments name, and prints its file and each that the process then has.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include HEADER

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>

static int print_file(struct dl_phdr_info* library, size_t size, void* unused) {
  (void)size;
  (void)unused;
  char* file = realpath(library->dlpi_name, NULL);
  printf("mapped %s\n", file != NULL ? file : "");
  free(file);
  return 0;
}

int main(int count, char** names) {
  for (int index = 1; index < count; ++index) {
    const struct link_map* library = dlopen(names[index], RTLD_LAZY);
    if (library != NULL) {
      printf("opened %s\n", library->l_name);
      return dl_iterate_phdr(print_file, NULL);
    }
    puts(dlerror()); // NOLINT(concurrency-mt-unsafe)
  }
  return 1;
}
