#include "platform/process.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"

#include <array>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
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

/// The SONAME of a loaded library, from its dynamic section in memory. Its file may have been deleted or replaced.
std::string_view soname_in_memory(const dl_phdr_info& module) {
  ElfW(Addr) names = 0;
  std::optional<ElfW(Addr)> soname_offset;
  for (const ElfW(Phdr)* segment = module.dlpi_phdr; segment != module.dlpi_phdr + module.dlpi_phnum; ++segment) {
    if (segment->p_type != PT_DYNAMIC) {
      continue;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): glibc gives addresses as numbers
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(module.dlpi_addr + segment->p_vaddr);
    for (; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_STRTAB) {
        names = entry->d_un.d_ptr;
      } else if (entry->d_tag == DT_SONAME) {
        soname_offset = entry->d_un.d_val;
      }
    }
  }
  if (!soname_offset) {
    return {};
  }
  // glibc adds the library's base address to this one only if the section is writable.
  if (names < module.dlpi_addr) {
    names += module.dlpi_addr;
  }
  return reinterpret_cast<const char*>(names + *soname_offset); // NOLINT(performance-no-int-to-ptr)
}

std::string utf8_of(const wchar_t* text) {
  try {
    return path_text(std::u32string(text, text + std::wcslen(text)));
  } catch (const std::exception&) {
    return {};
  }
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
  if (!known || module->l_name[0] == '\0') {
    return real_path("/proc/self/exe");
  }
  return real_path(module->l_name);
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

Strings loaded_copies(const Component& component) {
  struct Scan {
    const Component& component;
    std::vector<NamePattern> names;
    Strings files;
  } scan{component, file_names(component, {Os::gnu_linux, host_arch}), {}};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* data) {
        Scan& state = *static_cast<Scan*>(data);
        const std::string_view soname = soname_in_memory(*module);
        const auto is_soname = [&](const NamePattern& name) { return name.matches(soname); };
        if (std::any_of(state.names.begin(), state.names.end(), is_soname) ||
            is_newer_soname(state.component, soname)) {
          state.files.emplace_back(module->dlpi_name);
        }
        return 0;
      },
      &scan);
  for (std::string& file : scan.files) {
    file = with_real_directory(contains(file, "/") ? file : "./" + file);
  }
  return scan.files;
}

void* open_library(const std::string& file, bool deep_bind, std::string& error) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL | (deep_bind ? RTLD_DEEPBIND : 0));
  if (library == nullptr) {
    const char* reason = dlerror(); // NOLINT(concurrency-mt-unsafe): its state is per thread
    error = reason != nullptr ? reason : "dlopen failed";
  }
  return library;
}

void* find_symbol(void* library, const std::string& name) { return dlsym(library, name.c_str()); }

} // namespace cuda_pathfinder::core
