#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#include HEADER
#include <link.h>
#include <stdio.h>

static int print(struct dl_phdr_info* library, size_t size, void* data) {
  (void)size;
  (void)data;
  return printf("loaded: %s\n", library->dlpi_name) < 0;
}

int main(void) {
  void (*volatile function)(void) = (void (*)(void))SYMBOL;
  return function == NULL || dl_iterate_phdr(print, NULL) != 0;
}
