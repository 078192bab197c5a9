// Has its libraries open their companions, then prints every file that is loaded.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

static int print(struct dl_phdr_info* library, size_t size, void* data) {
  (void)size;
  (void)data;
  printf("loaded %s\n", library->dlpi_name);
  return 0;
}

int main(void) {
  void (*open_companion)(void) = NULL;
  *(void**)&open_companion = dlsym(RTLD_DEFAULT, "open_companion");
  if (open_companion != NULL) {
    open_companion();
  }
  return dl_iterate_phdr(print, NULL);
}
