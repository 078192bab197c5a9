// The loader's functions for C++.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include "base/native_path.hpp"
#include "loader/kept_errors.hpp"
#include "loader/kept_list.hpp"
#include "loader/messages.hpp"
#include "loader/search.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder {
namespace {

using namespace run_time;

// Threads that race for a library open the same file, and the first to store it wins.
KeptList<LoadedLibrary> loaded_so_far;
KeptList<LocatedLibrary> located_so_far;
/// The CUDA major of all that the loader loads; 0 until that is settled.
std::atomic<int> process_major{0};

/// Settles the major, unless it is 0. Returns false if another thread has settled on another.
bool settle_on(int major) {
  int settled = 0;
  return major == 0 || process_major.compare_exchange_strong(settled, major) || settled == major;
}

/// Throws unless the catalog has a component of this name whose main file is of this kind.
const ComponentRow& component_of_kind(std::string_view name, FileKind file_kind, const char* description) {
  const ComponentRow* component = find_row(name);
  if (component == nullptr) {
    throw UnknownNameError(unknown_component_message(name));
  }
  if (component->file_kind != file_kind) {
    throw UnknownNameError(std::string(component->name.c_str()) + " is not a " + description + ".");
  }
  return *component;
}

LocatedLibrary as_located_library(const FoundFile& library) {
  return {library.component->name.c_str(), native_path(library.path), library.label(), library.version.text(),
          library.is_already_loaded()};
}

/// Null if this loader has not loaded the component.
const LoadedLibrary* loaded_by_us(const ComponentRow& component) {
  return loaded_so_far.find([&](const LoadedLibrary& library) { return library.name == component.name.c_str(); });
}

/// Loads one library after its companions, for the component `wanted`.
const LoadedLibrary& take_step(const LoadStep& step, const ComponentRow& wanted, const Search& search) {
  const FoundFile& library = step.library;
  if (const LoadedLibrary* loaded = loaded_by_us(*library.component)) {
    return *loaded;
  }
  std::string error;
  for (const std::string& companion : step.companions) {
    if (open_library(companion, false, error) == nullptr) {
      search.log().write(Log::warning, "Cannot load " + companion + ": " + error);
    }
  }
  LoadedLibrary loaded{as_located_library(library),
                       open_library(library.path, library.component->needs_deep_bind, error)};
  if (loaded.handle == nullptr) {
    throw LoadError(wanted.name.c_str() + (": Cannot load " + library.path) + " (found via " + loaded.found_via +
                    "): " + error);
  }
  search.log().write(Log::info,
                     "loaded " + loaded.name + " from " + library.path + " (found via " + loaded.found_via + ")");
  if (upper(this_machine().variable("CUDA_PATHFINDER_CHECK")) != "OFF") {
    for (const std::string& warning : warnings_about_version(library, step.companions)) {
      Log::warn_at_any_level(warning);
    }
  }
  if (table.is_in_wheel) {
    Log::warn_at_any_level(warning_for_module(library, search.other_release_of_python()));
  }
  return loaded_so_far.add_unless_any(loaded, [&](const LoadedLibrary& other) { return other.name == loaded.name; });
}

std::optional<std::filesystem::path> find_main_file(const ComponentRow& component) {
  const std::optional<FoundFile> file = Search(component, process_major).find(component);
  if (!file) {
    return std::nullopt;
  }
  return native_path(file->path);
}

FoundHeaders find_headers(std::string_view name) {
  // `nvcc` is a tool, and its headers are the component `nvcc_headers`. But `cupti_headers` stands for those of
  // `cupti`.
  const ComponentRow* component = nullptr;
  for (const std::string& spelling :
       {std::string(name) + "_headers", std::string(name), replace_all(lower(name), "_headers", "")}) {
    component = component != nullptr ? component : find_row(spelling);
  }
  if (component == nullptr) {
    throw UnknownNameError(unknown_component_message(name));
  }
  if (component->header.empty()) {
    throw UnknownNameError(std::string(name) + " has no headers.");
  }
  return Search(*component, process_major).find_headers(*component);
}

} // namespace

void* LoadedLibrary::address(std::string_view symbol_name, bool required) const {
  void* found = find_symbol(handle, std::string(symbol_name));
  if (found == nullptr && required) {
    const std::string with_version = version.empty() ? "" : " (" + version + ")";
    throw SymbolError(name + ": " + path_text(path) + with_version + " has no symbol " + std::string(symbol_name) +
                      ".");
  }
  return found;
}

const LoadedLibrary& load_library(std::string_view name) {
  const ComponentRow& component = component_of_kind(name, FileKind::library, "shared library");
  if (const LoadedLibrary* loaded = loaded_by_us(component)) {
    return *loaded;
  }
  Search search(component, process_major);
  const std::vector<LoadStep> steps = search.plan_loading(component);
  if (steps.back().library.cuda.known() && !settle_on(search.cuda_major())) {
    return load_library(name);
  }
  for (std::size_t index = 0; index + 1 < steps.size(); ++index) {
    take_step(steps[index], component, search);
  }
  return take_step(steps.back(), component, search);
}

LoadResult try_load_library(std::string_view name) noexcept {
  try {
    return {&load_library(name), nullptr};
  } catch (const std::exception& error) {
    return {nullptr, &keep_error(error)};
  }
}

const LocatedLibrary& locate_library(std::string_view name) {
  const ComponentRow& component = component_of_kind(name, FileKind::library, "shared library");
  if (const LoadedLibrary* loaded = loaded_by_us(component)) {
    return *loaded;
  }
  const LocatedLibrary located =
      as_located_library(Search(component, process_major).plan_loading(component).back().library);
  // Asking again and again must not use more and more memory.
  return located_so_far.add_unless_any(located, [&](const LocatedLibrary& kept) {
    return kept.path.native() == located.path.native() && kept.found_via == located.found_via &&
           kept.version == located.version;
  });
}

int cuda_major() {
  for (const char* name : {"cudart", "cupti", "nvrtc"}) {
    if (process_major == 0) {
      settle_on(Search(*find_row(name), 0).cuda_major());
    }
  }
  return process_major;
}

std::optional<std::filesystem::path> find_header_directory(std::string_view name) {
  const FoundHeaders found = find_headers(name);
  if (found.directories.empty()) {
    return std::nullopt;
  }
  return native_path(found.directories.front());
}

std::vector<std::filesystem::path> find_include_directories(std::string_view name) {
  const FoundHeaders found = find_headers(name);
  std::vector<std::filesystem::path> directories;
  for (const std::string& directory : found.is_complete ? found.directories : Strings()) {
    directories.push_back(native_path(directory));
  }
  return directories;
}

std::optional<std::filesystem::path> find_static_library(std::string_view name) {
  return find_main_file(component_of_kind(name, FileKind::static_library, "static library"));
}

std::optional<std::filesystem::path> find_bitcode_library(std::string_view name) {
  return find_main_file(component_of_kind(name, FileKind::bitcode, "bitcode library"));
}

std::optional<std::filesystem::path> find_tool(std::string_view name) {
  return find_main_file(component_of_kind(name, FileKind::tool, "tool"));
}

} // namespace cuda_pathfinder
