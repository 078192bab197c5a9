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
  Dl_info file;
  if (dladdr1(table_text, &file, (void**)&own, RTLD_DL_LINKMAP)) {
    dlinfo((void*)own, RTLD_DI_LMID, &own_namespace);
    struct table table;
    open_table(&table);
    check_start(table.field[AT_START]);
  }
}

/* ---- Libraries that the file opens itself */

#ifdef PROJECT_WRAPS_DLOPEN
/* The project's own wrapper calls dlopen, so the guard takes that name, within this file. */
__attribute__((weak, visibility("hidden"))) void* guards_dlopen(const char* name, int flags) __asm__("dlopen");

static void* system_dlopen(const char* name, int flags) {
  void* (*function)(const char*, int) = NULL;
  *(void**)&function = dlsym(RTLD_DEFAULT, "dlopen");
  return function(name, flags);
}
#else
/* The link has --wrap=dlopen. The launcher gives the wrapper its visibility. */
void* guards_dlopen(const char* name, int flags) __asm__("__wrap_dlopen");
void* system_dlopen(const char* name, int flags) __asm__("__real_dlopen");
#endif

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
  return system_dlopen(table->row[takes_path ? PATH : NAME], flags);
}

void* guards_dlopen(const char* name, int flags) {
  struct table table;
  char text[MESSAGE_SIZE];
  if (name == NULL || own == NULL || !find_row(&table, name)) {
    return system_dlopen(name, flags);
  }
  if (!starts_with(table.row[NAME], name)) {
    /* A project may try each major in turn, so this one fails in silence. Only dlerror() has the reason. */
    const int is_allowed = starts_with(name, table.row[NAME]) || (flags & RTLD_NOLOAD) || has_flag(&table, "a") ||
                           mode_of(&table) != REFUSES;
    snprintf(text, sizeof text, "/(%s is refused: the build had %s)", name, table.row[NAME]);
    return system_dlopen(is_allowed ? name : text, flags);
  }
  if (flags & RTLD_NOLOAD) {
    return system_dlopen(table.row[NAME], flags);
  }
  const enum origin origin = loaded(table.row[NAME]) != NULL ? OPENED_BY_HOST : OPENED;
  const char* needs = table.row[NEEDS];
  void* opened[32];
  size_t count = 0;
  void* library = NULL;
  /* The last is the one that was asked for. */
  for (const char* rest = needs; count < sizeof opened / sizeof *opened && (rest = next_word(rest, text)) != NULL;) {
    library = find_row(&table, text) ? open_row(&table, *rest == '\0' ? flags : RTLD_LAZY) : NULL;
    opened[count] = library;
    count += library != NULL;
  }
  if (library == NULL || !must_refuse(needs, origin, 1, text)) {
    return library;
  }
  while (count > 0) {
    dlclose(opened[--count]);
  }
  return system_dlopen("/(refused; see standard error)", flags); /* which sets dlerror() */
}
