#include "platform/process.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"

#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cuda_pathfinder::core {
namespace {

#if defined(__x86_64__)
constexpr Arch host_arch = Arch::x86_64;
#elif defined(__aarch64__)
constexpr Arch host_arch = Arch::aarch64;
#elif defined(__powerpc64__)
constexpr Arch host_arch = Arch::ppc64le;
#else
constexpr Arch host_arch = Arch::other;
#endif

std::string utf8_of(const wchar_t* text) {
  try {
    return path_text(std::u32string(text, text + std::wcslen(text)));
  } catch (const std::exception&) {
    return {};
  }
}

// Another thread may have loaded the module. glibc's own lock makes that safe, but ThreadSanitizer cannot see it. So
// the letters are read one by one, and not by a function of the C library that the sanitizer watches.
__attribute__((no_sanitize("thread"), noinline)) std::string file_of(const link_map& module) {
  std::string file;
  for (const volatile char* letter = module.l_name; *letter != '\0'; ++letter) {
    file.push_back(*letter);
  }
  return file;
}

} // namespace

Machine this_machine() {
  Machine machine;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
      machine.variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  std::error_code error;
  machine.working_directory = std::filesystem::current_path(error).string();
  machine.host = machine.target = {Os::gnu_linux, host_arch};
  return machine;
}

std::string own_module() {
  Dl_info info{};
  link_map* module = nullptr;
  const bool known =
      dladdr1(reinterpret_cast<void*>(&own_module), &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) != 0;
  // The main program has an empty name here.
  const std::string file = known ? file_of(*module) : "";
  return file.empty() ? running_program() : real_path(file);
}

std::string running_python(const Machine& machine) {
  // Neither call needs the interpreter's lock, which the calling thread may not be able to get.
  const auto is_initialised = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "Py_IsInitialized"));
  if (is_initialised == nullptr || is_initialised() == 0) {
    return {};
  }
  const auto get_program_path = reinterpret_cast<const wchar_t* (*)()>(dlsym(RTLD_DEFAULT, "Py_GetProgramFullPath"));
  if (get_program_path != nullptr && get_program_path() != nullptr) {
    if (std::string python = utf8_of(get_program_path()); is_file(python)) {
      return python;
    }
  }
  if (contains(program_invocation_name, "/")) {
    return machine.absolute(program_invocation_name);
  }
  return machine.program_on_path({program_invocation_name});
}

std::string running_program() { return real_path("/proc/self/exe"); }

// dl_iterate_phdr would list them all. But it holds a lock that glibc does not release in the child of a fork.
Strings loaded_libraries(const std::vector<NamePattern>& names, const std::string& /*function*/) {
  Strings files;
  for (const NamePattern& name : names) {
    void* library = name.is_exact() ? dlopen(name.start().c_str(), RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (library == nullptr) {
      dlerror(); // NOLINT(concurrency-mt-unsafe): this clears the thread's error, which is none of the caller's
      continue;
    }
    if (link_map* module = nullptr; dlinfo(library, RTLD_DI_LINKMAP, &module) == 0) {
      const std::string file = file_of(*module);
      add_unique(files, with_real_directory(contains(file, "/") ? file : "./" + file));
    }
    dlclose(library);
  }
  return files;
}

void* open_library(const std::string& file, bool deep_bind, std::string& error) {
  // Python's packages load these libraries globally too. One that exports another's symbols must keep them to itself.
  void* library = dlopen(file.c_str(), RTLD_NOW | (deep_bind ? RTLD_LOCAL | RTLD_DEEPBIND : RTLD_GLOBAL));
  if (library == nullptr) {
    const char* reason = dlerror(); // NOLINT(concurrency-mt-unsafe): its state is per thread
    error = reason != nullptr ? reason : "dlopen failed";
  }
  return library;
}

void* find_symbol(void* library, const std::string& name) { return dlsym(library, name.c_str()); }

std::string file_identity(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::to_string(status.st_dev) + ":" + std::to_string(status.st_ino) : path;
}

} // namespace cuda_pathfinder::core
