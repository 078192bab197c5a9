#include "platform/process.hpp"

#include "base/files.hpp"
#include "platform/windows_text.hpp"

#include <filesystem>
#include <psapi.h>

namespace cuda_pathfinder::core {
namespace {

#if defined(_M_ARM64) || defined(__aarch64__)
constexpr Arch host_arch = Arch::aarch64;
#else
constexpr Arch host_arch = Arch::x86_64;
#endif
constexpr DWORD longest_path = 32768;

std::string module_file(HMODULE module) {
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(module, path.data(), longest_path));
  return replace_all(narrow(path), "\\", "/");
}

std::vector<HMODULE> loaded_modules() {
  std::vector<HMODULE> modules(4096);
  DWORD size = 0;
  K32EnumProcessModules(GetCurrentProcess(), modules.data(), static_cast<DWORD>(modules.size() * sizeof(HMODULE)),
                        &size);
  modules.resize(std::min<std::size_t>(modules.size(), size / sizeof(HMODULE)));
  return modules;
}

// A plain LoadLibrary, as NVRTC and cuFFT use, searches PATH and ignores AddDllDirectory; other calls do the opposite.
void make_searchable(const std::wstring& directory) {
  AddDllDirectory(directory.c_str());
  std::wstring path(longest_path, L'\0');
  path.resize(std::min(GetEnvironmentVariableW(L"PATH", path.data(), longest_path), longest_path));
  if ((L";" + path + L";").find(L";" + directory + L";") == std::wstring::npos) {
    SetEnvironmentVariableW(L"PATH", (path + L";" + directory).c_str());
  }
}

} // namespace

Machine this_machine() {
  Machine machine;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; entry != nullptr && *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    const std::string text = narrow(entry);
    if (const std::size_t equals = text.find('=', 1); equals != std::string::npos) {
      machine.variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  FreeEnvironmentStringsW(block);
  std::error_code error;
  machine.working_directory = narrow(std::filesystem::current_path(error).generic_wstring());
  machine.host = machine.target = {Os::windows, host_arch};
  return machine;
}

std::string own_module() {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                     reinterpret_cast<LPCWSTR>(&host_arch), &module);
  return module_file(module);
}

std::string running_python(const Machine& machine) {
  for (HMODULE module : loaded_modules()) {
    // In a venv the process is the base interpreter, and only Python knows which venv started it.
    using Getter = const wchar_t* (*)();
    if (const auto program = reinterpret_cast<Getter>(find_symbol(module, "Py_GetProgramFullPath"))) {
      const wchar_t* path = program();
      return path != nullptr ? machine.absolute(narrow(path)) : "";
    }
  }
  return {};
}

std::string running_program() { return module_file(nullptr); }

Strings loaded_libraries(const std::vector<NamePattern>& names, const std::string& function) {
  Strings files;
  for (HMODULE module : loaded_modules()) {
    const std::string file = module_file(module);
    const bool by_name = has_any(names, [&](const NamePattern& name) { return name.matches(name_of(file)); });
    // A renamed copy still exports the version function. So does NVRTC's ".alt" DLL, which is another library.
    const bool by_export =
        !function.empty() && !contains(lower(name_of(file)), ".alt.") && find_symbol(module, function) != nullptr;
    if (by_name || by_export) {
      files.push_back(file);
    }
  }
  return files;
}

void* open_library(const std::string& file, bool /*deep_bind*/, std::string& error) {
  make_searchable(widen(replace_all(parent_of(file), "/", "\\")));
  HMODULE library = LoadLibraryExW(widen(replace_all(file, "/", "\\")).c_str(), nullptr,
                                   LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library == nullptr) {
    error = "Windows error " + std::to_string(GetLastError());
  }
  return library;
}

void* find_symbol(void* library, const std::string& name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name.c_str()));
}

std::string file_identity(const std::string& path) { return lower(real_path(path)); }

} // namespace cuda_pathfinder::core
