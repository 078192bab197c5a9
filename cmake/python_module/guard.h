/* Part of each module that cuda_pathfinder_wheel_install installs on Linux. It is compiled as C or as C++.
 *
 * If a module's run path misses NVIDIA's wheels, the dynamic linker takes the system's copy without a word. So when the
 * module is loaded, this warns of a library that is not its Python's, or that is older than the module's headers.
 * The file that includes this one defines GUARDED_LIBRARIES and COMPILED_WITH. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dirent.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct guarded_library {
  const char* soname;
  const char* wheel_directory; /* relative to site-packages */
  const char* wheel_record;    /* how the name of its .dist-info directory starts */
  const char* conda_record;    /* the same in conda-meta */
  int oldest_major;            /* the first two numbers of the version that the module was compiled with */
  int oldest_minor;
  int is_numbered_like_cuda;
  const char* requirement;
};

static const struct guarded_library guarded_libraries[] = {GUARDED_LIBRARIES{NULL, NULL, NULL, NULL, 0, 0, 0, NULL}};
/* `cuda-pathfinder check` looks for this text in the module. */
__attribute__((used)) static const char compiled_with[] = COMPILED_WITH;

/* What is known of the module and of one library, after a walk over the loaded files. */
struct walk {
  const char* soname;
  const char* module;
  const char* strings; /* the module's own DT_STRTAB */
  const char* library;
  int was_loaded_before;
};

static int visit_loaded_file(struct dl_phdr_info* file, size_t size, void* data) {
  struct walk* walk = (struct walk*)data;
  const char* slash = strrchr(file->dlpi_name, '/');
  const ElfW(Dyn)* entry = _DYNAMIC;
  int index = 0;
  (void)size;
  /* It may have been opened by its real name, which goes on after the SONAME. */
  if (slash != NULL && walk->library == NULL && strncmp(slash + 1, walk->soname, strlen(walk->soname)) == 0) {
    walk->library = file->dlpi_name;
    walk->was_loaded_before = walk->module == NULL;
  }
  for (; index < file->dlpi_phnum; ++index) {
    if (file->dlpi_phdr[index].p_type != PT_DYNAMIC ||
        file->dlpi_addr + file->dlpi_phdr[index].p_vaddr != (ElfW(Addr))_DYNAMIC) {
      continue;
    }
    walk->module = file->dlpi_name;
    while (entry->d_tag != DT_STRTAB) {
      ++entry;
    }
    /* glibc adds the module's base address to this one only if the section is writable. */
    walk->strings = (const char*)(entry->d_un.d_ptr + (entry->d_un.d_ptr < file->dlpi_addr ? file->dlpi_addr : 0));
  }
  return 0;
}

static int directory_length(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash != NULL ? (int)(slash - path) : 0;
}

static int module_needs_library(const struct walk* walk) {
  const ElfW(Dyn)* entry = _DYNAMIC;
  for (; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED && strcmp(walk->strings + entry->d_un.d_val, walk->soname) == 0) {
      return 1;
    }
  }
  return 0;
}

static int run_path_has_library(const struct walk* walk) {
  static const char origin[] = "$ORIGIN";
  char file[PATH_MAX];
  const char* directory = "";
  const ElfW(Dyn)* entry = _DYNAMIC;
  for (; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_RPATH || entry->d_tag == DT_RUNPATH) {
      directory = walk->strings + entry->d_un.d_val;
    }
  }
  while (*directory != '\0') {
    const int length = (int)strcspn(directory, ":");
    const int skipped = strncmp(directory, origin, strlen(origin)) == 0 ? (int)strlen(origin) : 0;
    snprintf(file, sizeof file, "%.*s%.*s/%s", skipped ? directory_length(walk->module) : 0, walk->module,
             length - skipped, directory + skipped, walk->soname);
    if (length > 0 && access(file, F_OK) == 0) {
      return 1;
    }
    directory += length + (directory[length] == ':');
  }
  return 0;
}

static int is_older(int major, int minor, const struct guarded_library* guarded) {
  return major < guarded->oldest_major || (major == guarded->oldest_major && minor < guarded->oldest_minor);
}

/* Whether the library is part of a toolkit whose runtime header states an older release. */
static int toolkit_is_older(const struct walk* walk, const struct guarded_library* guarded) {
  char text[PATH_MAX];
  int number = 0;
  char* library = realpath(walk->library, NULL);
  FILE* header = NULL;
  if (library != NULL && guarded->is_numbered_like_cuda) {
    snprintf(text, sizeof text, "%.*s/../include/cuda_runtime_api.h", directory_length(library), library);
    header = fopen(text, "re");
  }
  free(library);
  while (header != NULL && number == 0 && fgets(text, sizeof text, header) != NULL) {
    sscanf(text, "#define CUDART_VERSION %9d", &number);
  }
  if (header != NULL) {
    fclose(header);
  }
  return number > 0 && is_older(number / 1000, number % 1000 / 10, guarded);
}

/* Whether a directory has records of a package, and all are of an older version than the module was compiled with. */
static int records_are_older(const char* directory, const char* start, const struct guarded_library* guarded) {
  int older = 0;
  int as_new = 0;
  const struct dirent* record = NULL;
  DIR* records = opendir(directory);
  while (records != NULL && (record = readdir(records)) != NULL) {
    int major = 0;
    int minor = 0;
    if (strncmp(record->d_name, start, strlen(start)) == 0 &&
        sscanf(record->d_name + strlen(start), "%9d.%9d", &major, &minor) == 2) {
      older += is_older(major, minor, guarded);
      as_new += !is_older(major, minor, guarded);
    }
  }
  if (records != NULL) {
    closedir(records);
  }
  return older > 0 && as_new == 0;
}

/* Writes the path of `conda-meta` if the library lies in the `lib` of a conda environment, and returns whether it does.
 */
static int find_conda_records(const struct walk* walk, char* records, size_t size) {
  snprintf(records, size, "%.*s/../conda-meta", directory_length(walk->library), walk->library);
  return access(records, F_OK) == 0;
}

static int library_is_older(const struct walk* walk, const struct guarded_library* guarded) {
  char records[PATH_MAX];
  const int site_length = directory_length(walk->library) - (int)strlen(guarded->wheel_directory);
  if (site_length > 0 &&
      strncmp(walk->library + site_length, guarded->wheel_directory, strlen(guarded->wheel_directory)) == 0) {
    snprintf(records, sizeof records, "%.*s", site_length, walk->library);
    return records_are_older(records, guarded->wheel_record, guarded);
  }
  if (find_conda_records(walk, records, sizeof records)) {
    return records_are_older(records, guarded->conda_record, guarded);
  }
  return toolkit_is_older(walk, guarded);
}

/* conda's Python has its environment's `lib` in its own run path. */
static int library_is_of_modules_conda(const struct walk* walk) {
  char records[PATH_MAX];
  char* real_records = find_conda_records(walk, records, sizeof records) ? realpath(records, NULL) : NULL;
  char* real_module = realpath(walk->module, NULL);
  const int is_within = real_records != NULL && real_module != NULL &&
                        strncmp(real_module, real_records, (size_t)directory_length(real_records) + 1) == 0;
  free(real_records);
  free(real_module);
  return is_within;
}

__attribute__((constructor)) static void guard_libraries(void) {
  const struct guarded_library* guarded = guarded_libraries;
  for (; guarded->soname != NULL; ++guarded) {
    struct walk walk = {NULL, NULL, NULL, NULL, 0};
    walk.soname = guarded->soname;
    dl_iterate_phdr(visit_loaded_file, &walk);
    if (walk.module == NULL || walk.library == NULL || !module_needs_library(&walk)) {
      continue;
    }
    if (library_is_older(&walk, guarded)) {
      fprintf(
          stderr,
          "warning: %s was compiled with version %d.%d of %s, but has got the older %s.\n  Fix: pip install \"%s\"\n",
          walk.module, guarded->oldest_major, guarded->oldest_minor, guarded->soname, walk.library,
          guarded->requirement);
    } else if (!walk.was_loaded_before && !run_path_has_library(&walk) && !library_is_of_modules_conda(&walk)) {
      fprintf(stderr,
              "warning: %s did not find NVIDIA's wheels beside its package, and has got %s.\n"
              "  That may be too old, or another copy than other modules use.\n"
              "  Fix: install \"%s\" into the same site-packages as the package.\n",
              walk.module, walk.library, guarded->requirement);
    }
  }
}
