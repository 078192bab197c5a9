/* Reads the guard's table, which the launcher writes after the link. guard/table.hpp explains each field. */
#ifndef GUARD_TABLE_H
#define GUARD_TABLE_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef TABLE_SIZE
#define TABLE_SIZE 1024
#endif

/* The table has a plain section and not an ELF note, because patchelf moves notes. */
__attribute__((section(".cuda_pathfinder"), aligned(1), used)) static const char table_text[TABLE_SIZE] = "";

enum { MODE, STYLE, CUDA, AT_START, TABLE_FIELDS };
enum { NAME, FLAGS, FINGERPRINT, COMPANION_FIELDS };
enum { VERSION = COMPANION_FIELDS, OLDEST, PACKAGE, PATH, NEEDS, RIVALS, WHEELS, HEADER, REQUIREMENT, ROW_FIELDS };

struct table {
  const char* field[TABLE_FIELDS];
  const char* row[ROW_FIELDS]; /* a companion's row keeps the later fields of the library before it */
  const char* next;
};

static void read_fields(struct table* table, const char** fields, int count) {
  for (int index = 0; index < count; ++index) {
    fields[index] = table->next;
    table->next += strlen(table->next) + 1;
  }
}

static void open_table(struct table* table) {
  table->next = table_text;
  __asm__("" : "+r"(table->next)); /* the compiler must not take the text for empty */
  read_fields(table, table->field, TABLE_FIELDS);
}

static int has_flag(const struct table* table, const char* flag) { return strstr(table->row[FLAGS], flag) != NULL; }

static int next_row(struct table* table) {
  if (*table->next == '\0') {
    return 0;
  }
  read_fields(table, table->row, COMPANION_FIELDS);
  read_fields(table, table->row + COMPANION_FIELDS, has_flag(table, "c") ? 0 : ROW_FIELDS - COMPANION_FIELDS);
  return 1;
}

static int starts_with(const char* text, const char* start) { return strstr(text, start) == text; }

enum { WORD_SIZE = 128 };

/* Copies the first word of a list into `word`, and returns the rest. Null if there is none. */
static const char* next_word(const char* list, char* word) {
  int length = 0;
  return list != NULL && sscanf(list, "%127s%n", word, &length) == 1 ? list + length : NULL;
}

static int has_word(const char* list, const char* wanted) {
  char word[WORD_SIZE];
  while ((list = next_word(list, word)) != NULL && strcmp(word, wanted) != 0) {
  }
  return list != NULL;
}

#endif
