/* Judges the loaded libraries, and says what is wrong. guard/verdict.cpp reaches the same verdict from the file. */
#ifndef GUARD_VERDICT_H
#define GUARD_VERDICT_H

#include "process.h"

enum { MESSAGE_SIZE = 2048 };

struct verdict {
  int can_refuse;
  int is_wrong;   /* if not, the findings are only doubts */
  char* findings; /* a line for each */
  char fix[MESSAGE_SIZE];
};

__attribute__((format(printf, 2, 3))) static void say(char* message, const char* format, ...) {
  const size_t length = strlen(message);
  va_list values;
  va_start(values, format);
  vsnprintf(message + length, MESSAGE_SIZE - length, format, values);
  va_end(values);
}

static void add_fix(struct verdict* verdict, const struct table* table, const char* file, struct release release,
                    int is_hosts) {
  const char* preloads = secure_getenv("LD_PRELOAD");
  const int is_selected_path = strcmp(file, table->row[PATH]) == 0;
  const int is_in_place = is_hosts || is_selected_path;
  const int uses_pip =
      is_in_place ? release.install == WHEEL : table->field[STYLE][0] == 'w' && release.install != CONDA;
  char fix[MESSAGE_SIZE] = "";
  struct stat status;
  if (preloads != NULL && strstr(preloads, strrchr(file, '/') + 1) != NULL) {
    say(fix, "remove %s from LD_PRELOAD.", file);
  } else if (uses_pip && starts_with(verdict->fix, "pip ") && strchr(verdict->fix, '\n') == NULL) {
    say(verdict->fix, " \"%s\"", table->row[REQUIREMENT]);
  } else if (uses_pip) {
    say(fix, "pip install \"%s\"", table->row[REQUIREMENT]);
  } else if (!is_selected_path && stat(table->row[PATH], &status) == 0) {
    say(fix, "add %s to LD_PRELOAD.", table->row[PATH]);
  } else if (is_in_place || table->field[STYLE][0] == 'w') {
    say(fix, "install CUDA %s in its place.", table->field[CUDA]);
  } else if (table->row[PATH][0] != '\0') {
    say(fix, "put back %s.", table->row[PATH]);
  } else {
    say(fix, "install it again, with its bundle.");
  }
  /* Each wrong library may need a step of its own. */
  if (strstr(verdict->fix, fix) == NULL) {
    say(verdict->fix, "%s%s", verdict->fix[0] == '\0' ? "" : "\n  And: ", fix);
  }
}

static void judge_library(struct verdict* verdict, const struct table* table, const struct link_map* library,
                          struct release release, int is_hosts) {
  const char* file = library->l_name;
  char name[WORD_SIZE];
  const int is_other_major =
      has_flag(table, "m") && release.cuda_major != 0 && release.cuda_major != version_in(table->field[CUDA]) / 1000;
  const int is_older = release.version != 0 && release.version < version_in(table->row[OLDEST]);
  const int misses_wheel = has_flag(table, "w") && !is_hosts && release.install != CONDA &&
                           next_word(next_word(table->row[WHEELS], name), name) != NULL && strstr(file, name) == NULL;
  if (is_other_major) {
    say(verdict->findings, "\n  %s is for CUDA %d.", file, release.cuda_major);
  } else if (is_older) {
    say(verdict->findings, "\n  %s is version %d.%d, older than the %s of its headers.", file, release.version / 1000,
        release.version % 1000, table->row[OLDEST]);
  }
  if (misses_wheel) {
    say(verdict->findings, "\n  It did not find NVIDIA's wheel in its own site-packages, and has got %s.", file);
  }
  if (is_other_major || is_older || misses_wheel) {
    verdict->is_wrong |= is_other_major || is_older;
    add_fix(verdict, table, file, release, is_hosts);
  }
  /* A library that had to name the file by its path gets it even if its host has another. */
  const struct link_map* second = is_hosts && table->row[PATH][0] != '\0' ? loaded(table->row[PATH]) : NULL;
  for (const char* rivals = table->row[RIVALS]; second == NULL && (rivals = next_word(rivals, name)) != NULL;) {
    second = loaded(name);
  }
  if (second != NULL && second != library) {
    verdict->is_wrong = 1;
    say(verdict->findings, "\n  The process has both %s and %s.", file, second->l_name);
  }
}

enum origin { LINKED, OPENED, OPENED_BY_HOST };

/* Opens the companions of the libraries with these names, and judges them all. The rows of a package are together. */
static void judge(struct verdict* verdict, const char* names, enum origin origin) {
  struct table table;
  const struct link_map* owner = NULL;
  char companion[PATH_MAX];
  const char* first = NULL; /* of the package */
  struct release first_release = {0, 0, OTHER, 0};
  const char* package = "";
  for (open_table(&table); next_row(&table);) {
    if (!has_flag(&table, "c")) {
      owner = has_word(names, table.row[NAME]) ? loaded(table.row[NAME]) : NULL;
    }
    const int is_hosts = origin == LINKED ? came_before_own(owner) : origin == OPENED_BY_HOST;
    const char* library = owner != NULL ? owner->l_name : NULL;
    if (owner != NULL && has_flag(&table, "c")) {
      /* A refused library's companions would stay, and serve the copy that the project tries next. */
      library = verdict->is_wrong && verdict->can_refuse
                    ? NULL
                    : open_companion(&table, owner, first_release.version, companion);
    }
    /* A name of one release speaks for itself. */
    if (library == NULL || has_flag(&table, "r")) {
      continue;
    }
    const struct release release = release_of(&table, library);
    if (strcmp(package, table.row[PACKAGE]) != 0) {
      package = table.row[PACKAGE];
      first = library;
      first_release = release;
    }
    if (release.version == 0) {
      say(verdict->findings, "\n  The version of %s cannot be told.", library);
    } else if (first_release.version != 0 && release.version != first_release.version &&
               !(release.is_linked_file && first_release.is_linked_file)) {
      verdict->is_wrong = 1;
      say(verdict->findings, "\n  %s and %s are parts of two releases.", first, library);
    }
    if (!has_flag(&table, "c")) {
      judge_library(verdict, &table, owner, release, is_hosts);
    }
  }
  dlerror(); /* NOLINT(concurrency-mt-unsafe): its state is per thread, and the project should not see ours */
}

enum mode { REFUSES, WARNS, IS_SILENT };

static enum mode mode_of(const struct table* table) {
  const char* mode = secure_getenv("CUDA_PATHFINDER_CHECK");
  mode = mode != NULL && mode[0] != '\0' ? mode : table->field[MODE];
  return strcasecmp(mode, "off") == 0 ? IS_SILENT : strcasecmp(mode, "warn") == 0 ? WARNS : REFUSES;
}

/* Prints what is wrong with the libraries of these names. Returns whether they must not be used, and leaves the
 * reason in `message`. */
static int must_refuse(const char* names, enum origin origin, int can_refuse, char* message) {
  struct table table;
  struct verdict verdict;
  verdict.is_wrong = 0;
  verdict.findings = message;
  verdict.fix[0] = message[0] = '\0';
  open_table(&table);
  const enum mode mode = mode_of(&table);
  verdict.can_refuse = can_refuse && mode == REFUSES;
  say(message, "%s was built for CUDA %s.", own_name, table.field[CUDA]);
  const char* findings = message + strlen(message);
  judge(&verdict, names, origin);
  if (findings[0] == '\0' || mode == IS_SILENT) {
    return 0;
  }
  const int refuses = verdict.is_wrong && verdict.can_refuse;
  if (verdict.is_wrong || verdict.fix[0] != '\0') {
    say(message, "\n  Fix: %s%s", verdict.fix[0] != '\0' ? verdict.fix : "keep the other copy out of the process.",
        refuses ? "\n  Or:  build it again with the CUDA that it gets.\n  To run it as it is, set "
                  "CUDA_PATHFINDER_CHECK=WARN."
                : "");
  }
  dprintf(STDERR_FILENO, "%s: CudaPathfinder: %s\n", refuses ? "error" : "warning", message);
  return refuses;
}

#endif
