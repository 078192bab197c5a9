/* The guard. The launcher compiles this file and links it into each program and shared library that it pins.
 *
 * When that file starts, the guard leads NVIDIA's libraries to their companions, and checks the releases that the
 * dynamic linker has given it. When the file opens one of those libraries by name, the guard leads it to the selected
 * copy. It needs only glibc and exports nothing. Its code must stay small enough for 10 kB to hold a usual table too.
 */
#include "verdict.h"

static char refusal[MESSAGE_SIZE];

#ifdef IS_PROGRAM

static void check_start(const char* names) {
  const int is_main_program = own->l_name[0] == '\0'; /* not so if a host has loaded it */
  own_name = is_main_program ? program_invocation_name : own->l_name;
  if (must_refuse(names, LINKED, is_main_program, refusal)) {
    _exit(127); /* as the dynamic linker does */
  }
}

#else

static void* raise_import_error(void) {
  void* (*raise_error)(void*, const char*, ...) = NULL;
  *(void**)&raise_error = dlsym(RTLD_DEFAULT, "PyErr_Format");
  return raise_error(*(void**)dlsym(RTLD_DEFAULT, "PyExc_ImportError"), "%s", refusal);
}

/* A constructor cannot make dlopen fail. But Python looks a module's entry up only afterwards, so it gets another. */
static void make_import_fail(void* entry) {
  Dl_info file;
  ElfW(Sym)* symbol = NULL;
  if (dladdr1(entry, &file, (void**)&symbol, RTLD_DL_SYMENT) && symbol != NULL && file.dli_fname == own->l_name) {
    const size_t offset = (size_t)&symbol->st_value % (size_t)getpagesize();
    if (mprotect((char*)&symbol->st_value - offset, offset + 1, PROT_READ | PROT_WRITE | PROT_EXEC) == 0) {
      symbol->st_value = (ElfW(Addr))raise_import_error - own->l_addr;
    }
  }
}

static void check_start(const char* names) {
  char name[WORD_SIZE] = "PyInit_";
  own_name = own->l_name;
  const char* slash = strrchr(own_name, '/');
  const int has_name = slash != NULL && sscanf(slash, "/%100[^.]", name + sizeof "PyInit") == 1;
  void* entry = has_name ? dlsym((void*)loaded(own_name), name) : NULL;
  if (must_refuse(names, LINKED, entry != NULL, refusal)) {
    make_import_fail(entry);
  }
}

#endif

/* This runs before the file's own constructors, which may call CUDA. */
__attribute__((constructor(101))) static void guard_start(void) {
  const struct link_map* file = loaded("libc.so.6");
  while (file != NULL && file->l_prev != NULL) {
    file = file->l_prev;
  }
  while (file != NULL && file->l_ld != _DYNAMIC) {
    file = file->l_next;
  }
  own = file;
  if (own != NULL) {
    struct table table;
    open_table(&table);
    check_start(table.field[AT_START]);
  }
}

/* ---- Libraries that the file opens itself */

#ifndef PROJECT_WRAPS_DLOPEN

/* Finds the library whose SONAME differs from this name at most in its number. */
static int find_row(struct table* table, const char* name) {
  const char* suffix = strstr(name, ".so");
  for (open_table(table); suffix != NULL && next_row(table);) {
    if (!has_flag(table, "c") && strncmp(table->row[NAME], name, (size_t)(suffix + 3 - name)) == 0) {
      return 1;
    }
  }
  return 0;
}

/* The copy that the process has, or else the selected one, or else the one that the dynamic linker finds. */
static void* open_row(const struct table* table, int flags) {
  struct stat status;
  const int takes_path = loaded(table->row[NAME]) == NULL && stat(table->row[PATH], &status) == 0;
  return __real_dlopen(table->row[takes_path ? PATH : NAME], flags);
}

/* The launcher gives this its visibility. NOLINTNEXTLINE(bugprone-reserved-identifier) */
void* __wrap_dlopen(const char* name, int flags) {
  struct table table;
  char text[MESSAGE_SIZE];
  if (name == NULL || own == NULL || !find_row(&table, name)) {
    return __real_dlopen(name, flags);
  }
  if (!starts_with(table.row[NAME], name)) {
    /* A project may try each major in turn, so this one fails in silence. Only dlerror() has the reason. */
    const int is_allowed = starts_with(name, table.row[NAME]) || (flags & RTLD_NOLOAD) || mode_of(&table) != REFUSES;
    snprintf(text, sizeof text, "/(%s is refused: the headers are %s's)", name, table.row[NAME]);
    return __real_dlopen(is_allowed ? name : text, flags);
  }
  if (flags & RTLD_NOLOAD) {
    return __real_dlopen(table.row[NAME], flags);
  }
  struct table needed;
  const enum origin origin = loaded(table.row[NAME]) != NULL ? OPENED_BY_HOST : OPENED;
  for (const char* names = table.row[NEEDS]; (names = next_word(names, text)) != NULL;) {
    if (strcmp(text, table.row[NAME]) != 0 && find_row(&needed, text)) {
      open_row(&needed, RTLD_LAZY);
    }
  }
  void* library = open_row(&table, flags);
  if (library == NULL || !must_refuse(table.row[NEEDS], origin, 1, text)) {
    return library;
  }
  dlclose(library);
  return __real_dlopen("/(refused; see standard error)", flags); /* which sets dlerror() */
}

#endif
