/* Tells the release of a loaded file. find/identify.cpp uses the same signs, and more. */
#ifndef GUARD_RELEASE_H
#define GUARD_RELEASE_H

#include "table.h"

/* A version is 1000 times its major plus its minor. Zero stands for an unknown number. */
struct release {
  int version;
  int cuda_major;
  enum { OTHER, WHEEL, CONDA } install;
  int is_linked_file;
};

static int version_in(const char* text) {
  int major = 0;
  int minor = 0;
  return sscanf(text, "%5d.%3d", &major, &minor) == 2 ? major * 1000 + minor : 0;
}

/* As in libcublas.so.13.1.0.3. CUPTI's real name has a year in that place. */
static int version_in_name(const char* file) {
  const char* numbers = strstr(strrchr(file, '/'), ".so.");
  const int version = numbers != NULL ? version_in(numbers + 4) : 0;
  return version < 2000000 ? version : 0;
}

static int directory_length(const char* file) { return (int)(strrchr(file, '/') - file); }

/* Writes the path of `name` in the directory that lies some levels above that of `file`. */
static char* path_above(char* path, const char* file, int levels, const char* parent, const char* name) {
  snprintf(path, PATH_MAX, "%.*s/%.*s%s%s", directory_length(file), file, 3 * levels, "../../../", parent, name);
  return path;
}

static int macro_in(const char* header, const char* macro) {
  char line[256];
  char name[WORD_SIZE];
  int value = 0;
  int found = 0;
  FILE* text = fopen(header, "re");
  while (text != NULL && !found && fgets(line, sizeof line, text) != NULL) {
    found = line[0] == '#' && sscanf(line, "# define %127s %6d", name, &value) == 2 && strcmp(name, macro) == 0;
  }
  if (text != NULL) {
    fclose(text);
  }
  return found ? value : 0;
}

/* A record can be stale, or be another major's, so it counts only if it gives the size that the file has. */
static int record_lists(const char* record, const char* file, const char* relative_path) {
  char line[256];
  struct stat status;
  long size = -1;
  FILE* text = fopen(record, "re");
  if (text == NULL) {
    return 1; /* some distributions remove the list */
  }
  while (size < 0 && fgets(line, sizeof line, text) != NULL) {
    if (starts_with(line, relative_path)) {
      const char* last = strrchr(line, ',');
      sscanf(last != NULL ? last : "", ",%ld", &size);
    }
  }
  fclose(text);
  return stat(file, &status) == 0 && status.st_size == size;
}

/* The version in the name of a record `<package>-<version>` in a directory. With a `file`, the records are wheels'. */
static int version_in_records(char* directory, const char* package, const char* file) {
  const size_t length = strlen(directory);
  const size_t name_length = strlen(package);
  const struct dirent* record = NULL;
  int version = 0;
  DIR* records = opendir(directory);
  while (records != NULL && version == 0 && (record = readdir(records)) != NULL) {
    if (starts_with(record->d_name, package) && record->d_name[name_length] == '-') {
      snprintf(directory + length, PATH_MAX - length, "/%s/RECORD", record->d_name);
      if (file == NULL || record_lists(directory, file, file + length + 1)) {
        version = version_in(record->d_name + name_length + 1);
      }
      directory[length] = '\0';
    }
  }
  if (records != NULL) {
    closedir(records);
  }
  return version;
}

static void learn_from_wheel(const struct table* table, const char* file, char* path, struct release* release) {
  char major[WORD_SIZE];
  char directory[WORD_SIZE];
  char package[WORD_SIZE];
  const char* wheels = table->row[WHEELS];
  while (!release->version && (wheels = next_word(next_word(next_word(wheels, major), directory), package)) != NULL) {
    const int site_length = directory_length(file) - (int)strlen(directory) - 1;
    if (site_length > 0 && starts_with(file + site_length + 1, directory)) {
      snprintf(path, PATH_MAX, "%.*s", site_length, file);
      release->install = WHEEL;
      release->version = version_in_records(path, package, file);
      release->cuda_major = release->version ? version_in(major) / 1000 : 0;
    }
  }
}

/* A macro in a header of the toolkit that `file` is in. A bundle's headers do not count: they are for kernels, and stay
 * as they are when someone replaces its libraries. */
static int macro_of_toolkit(const char* file, const char* header, const char* macro, char* path) {
  struct stat status;
  const int levels = strstr(file, "/extras/CUPTI/") ? 3 : strstr(file, "/nvvm/") || strstr(file, "-linux-gnu/") ? 2 : 1;
  if (stat(path_above(path, file, levels, "include/", ".cuda-pathfinder-bundle"), &status) == 0) {
    return 0;
  }
  return macro_in(path_above(path, file, levels, "include/", header), macro);
}

static void learn_from_toolkit(const struct table* table, const char* file, char* path, struct release* release) {
  char header[WORD_SIZE];
  char macro[WORD_SIZE];
  const int number = macro_of_toolkit(file, "cuda_runtime_api.h", "CUDART_VERSION", path);
  int cuda = number / 1000 * 1000 + number % 1000 / 10;
  /* An install that is only for running has no headers. */
  char runtime[PATH_MAX];
  /* `check` would take the whole name for a sign that the project opens that library. */
  snprintf(header, sizeof header, "cudart.so.%d", version_in(table->field[CUDA]) / 1000);
  if (cuda == 0 && realpath(path_above(path, file, 0, "lib", header), runtime) != NULL) {
    cuda = version_in_name(runtime);
  }
  release->version = version_in_name(file);
  const char* macros = next_word(next_word(table->row[HEADER], header), macro);
  if (has_flag(table, "n") && release->version < 9000) {
    release->version = cuda;
  } else if (release->version == 0 && macros != NULL) {
    release->version = 1000 * macro_of_toolkit(file, header, macro, path);
    next_word(macros, macro);
    release->version += macro_of_toolkit(file, header, macro, path);
  }
  /* A cuDNN in a toolkit is meant for that toolkit. But /usr holds whatever was installed there. */
  release->cuda_major = starts_with(file, "/usr/lib") ? 0 : cuda / 1000;
}

static int is_linked_file(const struct table* table, const char* path) {
  unsigned char start[2048];
  unsigned long long hash = 0xCBF29CE484222325U;
  unsigned long long linked = 0;
  FILE* file = fopen(path, "re");
  if (file == NULL) {
    return 0;
  }
  const size_t size = fread(start, 1, sizeof start, file);
  fclose(file);
  for (size_t index = 0; index < size; ++index) {
    hash = (hash ^ start[index]) * 0x100000001B3U;
  }
  return sscanf(table->row[FINGERPRINT], "%llx", &linked) == 1 && hash == linked;
}

static struct release release_of(const struct table* table, const char* library) {
  char file[PATH_MAX];
  char path[PATH_MAX];
  struct release release = {0, 0, OTHER, is_linked_file(table, library)};
  if (release.is_linked_file) {
    release.version = version_in(table->row[VERSION]);
    return release;
  }
  if (realpath(library, file) == NULL) {
    return release;
  }
  learn_from_wheel(table, file, path, &release);
  for (int levels = 1; levels <= 3 && release.install == OTHER; ++levels) {
    release.version = version_in_records(path_above(path, file, levels, "", "conda-meta"), table->row[PACKAGE], NULL);
    if (release.version != 0) {
      release.install = CONDA;
      release.cuda_major = version_in_records(path, "cuda-version", NULL) / 1000;
    }
  }
  if (release.install == OTHER) {
    learn_from_toolkit(table, file, path, &release);
  }
  return release;
}

#endif
