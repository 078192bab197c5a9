// The loader's functions for C. Each calls the C++ function of its name.
#include <cuda_pathfinder/cuda_pathfinder.h>

#include "base/native_path.hpp"
#include "loader/kept_errors.hpp"
#include "loader/kept_list.hpp"

namespace {

using cuda_pathfinder::Error;
using cuda_pathfinder::run_time::KeptList;
using Path = std::filesystem::path;

thread_local const Error* last_error = nullptr;

/// Returns what `function` returns for the name. If it throws, this stores the error and returns null.
template <class Function> auto call_for_c(const char* name, const Function& function) -> decltype(function(name)) {
  try {
    last_error = nullptr;
    return function(name != nullptr ? name : "");
  } catch (const std::exception& error) {
    last_error = &cuda_pathfinder::run_time::keep_error(error);
    return {};
  }
}

const char* keep_text(const std::string& text) {
  static KeptList<std::string> texts;
  return texts.add_unless_any(text, [&](const std::string& kept) { return kept == text; }).c_str();
}

const char* keep_path(const Path& path) { return keep_text(cuda_pathfinder::core::path_text(path)); }

const cuda_pathfinder_library* keep_library(const cuda_pathfinder::LocatedLibrary& library, void* handle) {
  static KeptList<cuda_pathfinder_library> libraries;
  const cuda_pathfinder_library described{library.name.c_str(),
                                          keep_path(library.path),
                                          library.found_via.c_str(),
                                          library.version.c_str(),
                                          library.was_already_loaded ? 1 : 0,
                                          handle};
  // The C++ object is kept too, so the address of its name tells it from any other.
  return &libraries.add_unless_any(described, [&](const cuda_pathfinder_library& kept) {
    return kept.name == described.name && kept.handle == handle;
  });
}

const char* find_path_for_c(const char* name, std::optional<Path> (*find)(std::string_view)) {
  return call_for_c(name, [&](const char* given) {
    const std::optional<Path> path = find(given);
    if (!path) {
      throw cuda_pathfinder::NotFoundError(std::string(given) + " was not found.");
    }
    return keep_path(*path);
  });
}

} // namespace

void* cuda_pathfinder_dlopen(const char* name) {
  const cuda_pathfinder_library* library = cuda_pathfinder_load_library(name);
  return library != nullptr ? library->handle : nullptr;
}

void* cuda_pathfinder_dlsym(const char* name, const char* symbol) {
  return call_for_c(name, [&](const char* given) {
    return cuda_pathfinder::load_library(given).symbol<void>(symbol != nullptr ? symbol : "");
  });
}

const cuda_pathfinder_library* cuda_pathfinder_load_library(const char* name) {
  return call_for_c(name, [](const char* given) {
    const cuda_pathfinder::LoadedLibrary& library = cuda_pathfinder::load_library(given);
    return keep_library(library, library.handle);
  });
}

const cuda_pathfinder_library* cuda_pathfinder_locate_library(const char* name) {
  return call_for_c(name,
                    [](const char* given) { return keep_library(cuda_pathfinder::locate_library(given), nullptr); });
}

int cuda_pathfinder_cuda_major() {
  return call_for_c("", [](const char* /*name*/) { return cuda_pathfinder::cuda_major(); });
}

const char* cuda_pathfinder_find_header_directory(const char* name) {
  return find_path_for_c(name, cuda_pathfinder::find_header_directory);
}

const char* const* cuda_pathfinder_find_include_directories(const char* name) {
  using TextList = std::vector<const char*>;
  static KeptList<TextList> lists;
  return call_for_c(name, [](const char* given) {
    TextList list;
    for (const Path& directory : cuda_pathfinder::find_include_directories(given)) {
      list.push_back(keep_path(directory));
    }
    if (list.empty()) {
      throw cuda_pathfinder::NotFoundError(std::string("The headers of ") + given +
                                           ", or some that they include, were not found.");
    }
    list.push_back(nullptr);
    return lists.add_unless_any(list, [&](const TextList& kept) { return kept == list; }).data();
  });
}

const char* cuda_pathfinder_find_static_library(const char* name) {
  return find_path_for_c(name, cuda_pathfinder::find_static_library);
}

const char* cuda_pathfinder_find_bitcode_library(const char* name) {
  return find_path_for_c(name, cuda_pathfinder::find_bitcode_library);
}

const char* cuda_pathfinder_find_tool(const char* name) { return find_path_for_c(name, cuda_pathfinder::find_tool); }

cuda_pathfinder_error cuda_pathfinder_error_code() {
  // The codes are in the same order as those of C++, after CUDA_PATHFINDER_OK.
  return static_cast<cuda_pathfinder_error>(last_error == nullptr ? 0 : 1 + static_cast<int>(last_error->code()));
}

const char* cuda_pathfinder_error_message() { return last_error == nullptr ? "" : last_error->what(); }
