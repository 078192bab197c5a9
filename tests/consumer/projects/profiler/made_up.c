#include "made_up.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int number_in(const char* variable) {
  const char* text = getenv(variable);
  return text != NULL ? atoi(text) : 0;
}

bool is_set_to(const char* variable, const char* value) {
  const char* text = getenv(variable);
  return text != NULL && strcmp(text, value) == 0;
}

int call(const char* format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  printf("call: %s\n", text);

  const char* failing = getenv("FAILING");
  if (failing != NULL && strncmp(text, failing, strlen(failing)) == 0) {
    return number_in("ERROR");
  }
  return 0;
}

void require(bool condition, const char* rule) {
  if (!condition) {
    printf("broken rule: %s\n", rule);
    exit(3);
  }
}
