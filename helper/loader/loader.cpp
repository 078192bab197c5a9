// The public functions of the run-time loader.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include "base/native_path.hpp"
#include "loader/run_time_search.hpp"
#include "platform/process.hpp"
#include "report/failure_message.hpp"
#include "report/log.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"

#include <list>
#include <mutex>

namespace cuda_pathfinder {
namespace {

using namespace core;

/// The public functions return references into this, which must stay valid until the process ends.
struct LoaderState {
  std::recursive_mutex mutex; ///< recursive, because a library's constructor may call the loader
  Log log{this_machine()};
  Version cuda; ///< the release of the first library that was loaded
  std::map<const Component*, LoadedLibrary> loaded;
  std::list<LocatedLibrary> located;
  std::list<Error> errors;
};

// It is never destroyed, since other threads and exit handlers may still use what it holds.
LoaderState& loader_state() {
  static auto* const state = new LoaderState; // NOLINT(cppcoreguidelines-owning-memory)
  return *state;
}

using LoaderLock = std::lock_guard<std::recursive_mutex>;

/// Throws unless the catalog has a component of this name whose main file is of this kind.
const Component& component_of_kind(std::string_view name, FileKind file_kind, const char* description) {
  const Component* component = find_component(name);
  if (component == nullptr) {
    throw UnknownNameError(unknown_name_message(std::string(name)));
  }
  if (component->file_kind() != file_kind) {
    throw UnknownNameError(std::string(component->name) + " is not a " + description + "; its kind is \"" +
                           kind_name(component->kind) + "\".");
  }
  return *component;
}

/// The caller must hold the lock for as long as it uses the search.
RunTimeSearch start_search(const RequestedComponent& requested) {
  const LoaderState& state = loader_state();
  return {this_machine(), requested, state.cuda, state.log.wants(Log::debug)};
}

void log_notes(const RunTimeSearch& search) {
  const Log& log = loader_state().log;
  log.write(Log::debug, trace_messages(search.notes()));
  log.write(Log::warning, note_messages(search.notes()).warnings);
}

/// Selects a shared library and its dependencies. Throws if the library cannot be loaded into this process.
const DependencyClosure& select_loadable(RunTimeSearch& search, const Component& component) {
  const DependencyClosure& closure = search.select_files();
  log_notes(search);
  const std::string name(component.name);
  const Artifact* library = closure.files.empty() ? nullptr : closure.files.front();
  // A library that is loaded already works, whatever the search thinks of its surroundings.
  if (library != nullptr && library->source == SourceKind::already_loaded && !library->is_stub) {
    return closure;
  }
  if (const Artifact* conflict = search.conflicting_library(closure)) {
    throw WrongMajorError(name + ": " + conflict->file + " is loaded already and is CUDA " + conflict->cuda.text() +
                          ", but this program is built for CUDA " + search.cuda().first(1).text() + ".");
  }
  if (closure.failure) {
    throw NotFoundError(join(failure_message({{name, &*closure.failure}}, search.platform()), "\n"));
  }
  if (library->is_stub || library->file_kind != FileKind::library) {
    throw NotFoundError(name + ": This machine has no NVIDIA driver; " + library->file +
                        " is only for linking.\n  Fix: install NVIDIA's driver.");
  }
  return closure;
}

LocatedLibrary as_located_library(const Artifact& library) {
  return {std::string(library.component->name), native_path(library.file), library.source.label(),
          library.reported_version().text(), library.source == SourceKind::already_loaded};
}

/// Null if this loader has not loaded the component.
const LoadedLibrary* loaded_by_us(const Component& component) {
  const LoaderState& state = loader_state();
  const auto found = state.loaded.find(&component);
  return found == state.loaded.end() ? nullptr : &found->second;
}

/// Loads one library of a closure, after its companions. Returns null and sets `error` if the system refuses it.
const LoadedLibrary* load_with_companions(const Artifact& library, const DependencyClosure& closure,
                                          std::string& error) {
  if (const LoadedLibrary* loaded = loaded_by_us(*library.component)) {
    return loaded;
  }
  LoaderState& state = loader_state();
  for (const Companion& companion : closure.companions) {
    if (companion.owner == &library && open_library(companion.file, false, error) == nullptr) {
      state.log.write(Log::warning, "Cannot load " + companion.file + ": " + error);
    }
  }
  void* handle = open_library(library.file, library.component->needs_deep_bind, error);
  if (handle == nullptr) {
    return nullptr;
  }
  if (!state.cuda.known()) {
    state.cuda = library.cuda;
  }
  LoadedLibrary& loaded = state.loaded[library.component];
  static_cast<LocatedLibrary&>(loaded) = as_located_library(library);
  loaded.handle = handle;
  state.log.write(Log::info,
                  "loaded " + loaded.name + " from " + library.file + " (found via " + loaded.found_via + ")");
  return &loaded;
}

/// Stores an error for try_load_library. A program that keeps trying gets the same one again.
const Error& keep_error(const Error& error) {
  LoaderState& state = loader_state();
  const LoaderLock lock(state.mutex);
  for (const Error& kept : state.errors) {
    if (std::string_view(kept.what()) == error.what()) {
      return kept;
    }
  }
  return state.errors.emplace_back(error);
}

std::optional<std::filesystem::path> find_main_file(const Component& component) {
  const LoaderLock lock(loader_state().mutex);
  RunTimeSearch search = start_search({&component});
  const Artifacts& files = search.select_files().files;
  log_notes(search);
  if (files.empty()) {
    return std::nullopt;
  }
  return native_path(files.front()->file);
}

struct FoundHeaders {
  /// The main header's directory first. Empty if that header is not found.
  std::vector<std::filesystem::path> directories;
  bool is_complete = false; ///< everything that the main header includes was found too
};

FoundHeaders find_headers(const std::string& name) {
  // `nvcc` is a tool, and its headers are the component `nvcc_headers`.
  std::optional<RequestedComponent> requested = RequestedComponent::parse(name + "_headers");
  if (!requested) {
    requested = RequestedComponent::parse(name);
  }
  if (!requested) {
    throw UnknownNameError(unknown_name_message(name));
  }
  if (requested->component->header.empty()) {
    throw UnknownNameError(name + " has no headers.");
  }
  requested->headers_only = true;

  const LoaderLock lock(loader_state().mutex);
  RunTimeSearch search = start_search(*requested);
  const ResolvedComponent resolved = search.select_with_headers();
  log_notes(search);
  FoundHeaders found;
  const Artifacts& headers = resolved.headers.required;
  if (!headers.empty() && headers.front()->component == requested->component) {
    for (const std::string& directory : resolved.headers.directories()) {
      found.directories.push_back(native_path(directory));
    }
    found.is_complete = resolved.found();
  }
  return found;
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
  const Component& component = component_of_kind(name, FileKind::library, "shared library");
  const LoaderLock lock(loader_state().mutex);
  if (const LoadedLibrary* loaded = loaded_by_us(component)) {
    return *loaded;
  }
  RunTimeSearch search = start_search({&component});
  const DependencyClosure& closure = select_loadable(search, component);
  const Artifact& library = *closure.files.front();

  // Each file of the closure comes before those that it needs, so they are loaded from the end.
  std::string error;
  for (auto dependency = closure.files.rbegin(); *dependency != &library; ++dependency) {
    const bool failed = !(*dependency)->is_stub && load_with_companions(**dependency, closure, error) == nullptr;
    if (failed && library.source != SourceKind::already_loaded) {
      throw LoadError(std::string(component.name) + ": Cannot load its dependency " + (*dependency)->file + ": " +
                      error);
    }
  }
  const LoadedLibrary* loaded = load_with_companions(library, closure, error);
  if (loaded == nullptr) {
    throw LoadError(std::string(component.name) + ": Cannot load " + library.file + " (found via " +
                    library.source.label() + "): " + error);
  }
  return *loaded;
}

LoadResult try_load_library(std::string_view name) noexcept {
  try {
    return {&load_library(name), nullptr};
  } catch (const Error& error) {
    return {nullptr, &keep_error(error)};
  } catch (const std::exception& error) {
    return {nullptr, &keep_error(LoadError(error.what()))};
  }
}

const LocatedLibrary& locate_library(std::string_view name) {
  const Component& component = component_of_kind(name, FileKind::library, "shared library");
  LoaderState& state = loader_state();
  const LoaderLock lock(state.mutex);
  if (const LoadedLibrary* loaded = loaded_by_us(component)) {
    return *loaded;
  }
  RunTimeSearch search = start_search({&component});
  const LocatedLibrary located = as_located_library(*select_loadable(search, component).files.front());
  // Asking again and again must not use more and more memory.
  for (const LocatedLibrary& kept : state.located) {
    if (kept.path == located.path && kept.found_via == located.found_via && kept.version == located.version) {
      return kept;
    }
  }
  return state.located.emplace_back(located);
}

std::optional<std::filesystem::path> find_header_directory(std::string_view name) {
  const FoundHeaders found = find_headers(std::string(name));
  if (found.directories.empty()) {
    return std::nullopt;
  }
  return found.directories.front();
}

std::vector<std::filesystem::path> find_include_directories(std::string_view name) {
  const FoundHeaders found = find_headers(std::string(name));
  if (!found.is_complete) {
    return {};
  }
  return found.directories;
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
