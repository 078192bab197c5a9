// The public functions of the run-time loader.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include "base/native_path.hpp"
#include "loader/run_time_search.hpp"
#include "platform/process.hpp"
#include "report/log.hpp"

#include <list>
#include <mutex>

namespace cuda_pathfinder {
namespace {

using namespace core;
using Path = std::filesystem::path;

struct LoaderState {
  std::recursive_mutex mutex; ///< a library's constructor may call the loader
  Log log{this_machine()};
  Version cuda; ///< of the first load, where the build chose none
  std::map<const Component*, LoadedLibrary> loaded;
  std::list<LocatedLibrary> located;
  std::list<Error> errors;
};

// Never destroyed: other threads and exit handlers may still use what it holds.
LoaderState& loader_state() {
  static auto* const state = new LoaderState; // NOLINT(cppcoreguidelines-owning-memory)
  return *state;
}

RequestedComponent wanted_of_kind(std::string_view name, std::initializer_list<ComponentKind> kinds, const char* noun) {
  const Component* component = find_component(name);
  if (component == nullptr) {
    throw UnknownNameError(unknown_name_message(std::string(name)));
  }
  if (std::find(kinds.begin(), kinds.end(), component->kind) == kinds.end()) {
    throw UnknownNameError(std::string(component->name) + " is no " + noun + "; its kind is \"" +
                           kind_name(component->kind) + "\".");
  }
  return {component};
}

/// Runs `use` on a fresh search, under the lock, and logs what the search noted.
template <class Use> decltype(auto) with_search(const RequestedComponent& wanted, const Use& use) {
  LoaderState& state = loader_state();
  const std::lock_guard<std::recursive_mutex> lock(state.mutex);
  RunTimeSearch search(this_machine(), wanted, state.cuda, state.log.wants(Log::debug));
  ResolvedComponent result;
  result.requested = wanted;
  if (wanted.headers_only) {
    result = resolve_component(search.selector(), search.linker(), wanted);
  } else {
    result.closure = search.linker().select_with_dependencies(*wanted.component);
  }
  state.log.write(Log::debug, trace_messages(search.notes()));
  state.log.write(Log::warning, note_messages(search.notes()).warnings);
  return use(search, result);
}

/// The library of that name that this loader has loaded, or else what `use` makes of a search for it.
template <class Library, class Use> const Library& loaded_or(std::string_view name, const Use& use) {
  const RequestedComponent wanted =
      wanted_of_kind(name, {ComponentKind::library, ComponentKind::driver}, "shared library");
  LoaderState& state = loader_state();
  const std::lock_guard<std::recursive_mutex> lock(state.mutex);
  const auto known = state.loaded.find(wanted.component);
  if (known != state.loaded.end()) {
    return known->second;
  }
  return *with_search(wanted, use);
}

const Artifact& usable_library(RunTimeSearch& search, const ResolvedComponent& result) {
  const DependencyClosure& linkage = result.closure;
  const std::string name = result.requested.name();
  if (!linkage.files.empty() && linkage.files.front()->source == SourceKind::already_loaded &&
      !linkage.files.front()->is_stub) {
    return *linkage.files.front();
  }
  if (const Artifact* blocker = search.blocker(linkage)) {
    throw WrongMajorError(name + ": " + blocker->file + " is loaded already and is CUDA " + blocker->cuda.text() +
                          ", but this program is built for CUDA " + search.selector().cuda().first(1).text() + ".");
  }
  if (linkage.failure) {
    throw NotFoundError(
        join(failure_message({{name, &*linkage.failure}}, search.selector().inventory().machine.target), "\n"));
  }
  const Artifact& artifact = *linkage.files.front();
  if (artifact.is_stub || artifact.file_kind != FileKind::library) {
    throw NotFoundError(name + ": there is no driver; " + artifact.file +
                        " is only for linking.\n  Fix: install NVIDIA's driver.");
  }
  return artifact;
}

LocatedLibrary located_from(const Artifact& artifact) {
  return {std::string(artifact.component->name), native_path(artifact.file), artifact.source.label(),
          artifact.reported_version().text(), artifact.source == SourceKind::already_loaded};
}

/// Null and `error` where the system refuses the library.
const LoadedLibrary* load_piece(const Artifact& artifact, const DependencyClosure& linkage, std::string& error) {
  LoaderState& state = loader_state();
  if (const auto known = state.loaded.find(artifact.component); known != state.loaded.end()) {
    return &known->second;
  }
  for (const Companion& companion : linkage.companions) {
    if (companion.owner == &artifact && open_library(companion.file, false, error) == nullptr) {
      state.log.write(Log::warning, "cannot load " + companion.file + ": " + error);
    }
  }
  LoadedLibrary library;
  static_cast<LocatedLibrary&>(library) = located_from(artifact);
  library.handle = open_library(artifact.file, artifact.component->needs_deep_bind, error);
  if (library.handle == nullptr) {
    return nullptr;
  }
  state.cuda = state.cuda.known() ? state.cuda : artifact.cuda;
  state.log.write(Log::info,
                  "loaded " + library.name + " from " + artifact.file + " (found via " + artifact.source.label() + ")");
  return &state.loaded.emplace(artifact.component, library).first->second;
}

std::optional<Path> find_file(const RequestedComponent& wanted) {
  return with_search(wanted, [&](RunTimeSearch& /*search*/, const ResolvedComponent& result) {
    const Artifacts& files = result.closure.files;
    return files.empty() ? std::nullopt : std::optional(native_path(files.front()->file));
  });
}

/// The header's own directory first; empty where it is absent.
std::vector<Path> header_directories(std::string_view name, bool whole) {
  std::optional<RequestedComponent> wanted = RequestedComponent::parse(std::string(name) + "_headers");
  wanted = wanted ? wanted : RequestedComponent::parse(std::string(name));
  if (!wanted || wanted->component->header.empty()) {
    throw UnknownNameError(wanted ? std::string(name) + " has no headers." : unknown_name_message(std::string(name)));
  }
  wanted->headers_only = true;
  return with_search(*wanted, [&](RunTimeSearch& /*search*/, const ResolvedComponent& result) {
    std::vector<Path> directories;
    const Artifacts& needed = result.headers.required;
    if (!needed.empty() && needed.front()->component == wanted->component && (result.found() || !whole)) {
      for (const std::string& directory : result.headers.directories()) {
        directories.push_back(native_path(directory));
      }
    }
    return directories;
  });
}

} // namespace

void* LoadedLibrary::address(std::string_view symbol_name, bool required) const {
  void* found = find_symbol(handle, std::string(symbol_name));
  if (found == nullptr && required) {
    throw SymbolError(name + ": " + path_text(path) + (version.empty() ? "" : " (" + version + ")") +
                      " has no symbol " + std::string(symbol_name) + ".");
  }
  return found;
}

const LoadedLibrary& load_library(std::string_view name) {
  return loaded_or<LoadedLibrary>(name, [](RunTimeSearch& search, const ResolvedComponent& result) {
    const RequestedComponent& wanted = result.requested;
    const Artifact& own = usable_library(search, result);
    const Artifacts& files = result.closure.files;
    std::string error;
    for (auto artifact = files.rbegin(); *artifact != &own; ++artifact) {
      if (!(*artifact)->is_stub && load_piece(**artifact, result.closure, error) == nullptr &&
          own.source != SourceKind::already_loaded) {
        throw LoadError(wanted.name() + ": cannot load its dependency " + (*artifact)->file + ": " + error);
      }
    }
    const LoadedLibrary* library = load_piece(own, result.closure, error);
    if (library == nullptr) {
      throw LoadError(wanted.name() + ": cannot load " + own.file + " (found via " + own.source.label() +
                      "): " + error);
    }
    return library;
  });
}

LoadResult try_load_library(std::string_view name) noexcept {
  const auto keep = [](const Error& error) -> LoadResult {
    LoaderState& state = loader_state();
    const std::lock_guard<std::recursive_mutex> lock(state.mutex);
    const auto same = std::find_if(state.errors.begin(), state.errors.end(),
                                   [&](const Error& each) { return std::string_view(each.what()) == error.what(); });
    return {nullptr, same != state.errors.end() ? &*same : &state.errors.emplace_back(error)};
  };
  try {
    return {&load_library(name), nullptr};
  } catch (const Error& error) {
    return keep(error);
  } catch (const std::exception& error) {
    return keep(LoadError(error.what()));
  }
}

const LocatedLibrary& locate_library(std::string_view name) {
  return loaded_or<LocatedLibrary>(name, [](RunTimeSearch& search, const ResolvedComponent& result) {
    LoaderState& state = loader_state();
    const LocatedLibrary now = located_from(usable_library(search, result));
    const auto same = std::find_if(state.located.begin(), state.located.end(), [&](const LocatedLibrary& each) {
      return each.path == now.path && each.found_via == now.found_via && each.version == now.version;
    });
    return same != state.located.end() ? &*same : &state.located.emplace_back(now);
  });
}

std::optional<Path> find_header_directory(std::string_view name) {
  const std::vector<Path> directories = header_directories(name, false);
  return directories.empty() ? std::nullopt : std::optional(directories.front());
}

std::vector<Path> find_include_directories(std::string_view name) { return header_directories(name, true); }

std::optional<Path> find_static_library(std::string_view name) {
  return find_file(wanted_of_kind(name, {ComponentKind::static_library}, "static library"));
}

std::optional<Path> find_bitcode_library(std::string_view name) {
  return find_file(wanted_of_kind(name, {ComponentKind::bitcode}, "bitcode library"));
}

std::optional<Path> find_tool(std::string_view name) {
  return find_file(wanted_of_kind(name, {ComponentKind::tool}, "tool"));
}

} // namespace cuda_pathfinder
