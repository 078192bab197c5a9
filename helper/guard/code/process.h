/* Asks which libraries the process has, and opens companions. */
#ifndef GUARD_PROCESS_H
#define GUARD_PROCESS_H

#include "release.h"

/* The file that this guard is part of. */
static const struct link_map* own;
static const char* own_name;
static Lmid_t own_namespace;

/* A profiler may have replaced dlopen with a function that is not ready when the guard starts. */
static struct link_map* open_for_guard(const char* name, int flags) {
  return (struct link_map*)dlmopen(own_namespace, name, flags); /* glibc's handle of a library is its link_map */
}

/* Null if the process has no library of that SONAME or path. */
static const struct link_map* loaded(const char* name) {
  struct link_map* library = open_for_guard(name, RTLD_LAZY | RTLD_NOLOAD);
  if (library != NULL) {
    dlclose(library);
  }
  return library;
}

static int came_before_own(const struct link_map* library) {
  const struct link_map* earlier = own;
  while (earlier != NULL && earlier != library) {
    earlier = earlier->l_prev;
  }
  return earlier != NULL;
}

/* Whether a library that opens `name` would get the file with this inode. `path` is room for a path. */
static int finds_by_itself(const struct link_map* library, const char* name, ino_t inode, char* path) {
  union {
    Dl_serinfo list;
    char room[8192];
  } search;
  struct stat status;
  dlinfo((void*)library, RTLD_DI_SERINFOSIZE, &search);
  /* A sanitizer's dlopen sees only the run path of the main program. */
  if (search.list.dls_size > sizeof search || dlsym(RTLD_DEFAULT, "__interceptor_dlopen") != NULL) {
    return 0;
  }
  dlinfo((void*)library, RTLD_DI_SERINFO, &search);
  for (const Dl_serpath* each = search.list.dls_serpath; search.list.dls_cnt-- > 0; ++each) {
    snprintf(path, PATH_MAX, "%s/%s", each->dls_name, name);
    if (stat(path, &status) == 0) {
      return status.st_ino == inode;
    }
  }
  return 0;
}

/* NVIDIA's libraries open their companions by name alone, and take any that is loaded already. Loading one can take
 * 80 ms, so it is left to the library wherever that gets the right one. Returns the path of the companion that `owner`
 * will get, which may be stored in `path`. Null if there is none.
 */
static const char* open_companion(const struct table* table, const struct link_map* owner, int version, char* path) {
  char name[WORD_SIZE];
  char file[PATH_MAX];
  struct stat status;
  snprintf(name, sizeof name, has_flag(table, "r") ? "%s%d.%d" : "%s", table->row[NAME], version / 1000,
           version % 1000);
  const struct link_map* companion = loaded(name);
  if (companion != NULL) {
    return companion->l_name;
  }
  if (realpath(owner->l_name, file) == NULL || stat(path_above(path, file, 0, "", name), &status) != 0) {
    return NULL;
  }
  if (!finds_by_itself(owner, name, status.st_ino, file)) {
    open_for_guard(path, RTLD_LAZY);
  }
  return path;
}

#endif
