// Opens NVIDIA's libraries at run time, in the search order of find_package(CudaPathfinder).
// Link CudaPathfinder::loader. Every function may be called from any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Keeps this code out of the exports of a shared library that uses it.
#if defined(__GNUC__) && !defined(_WIN32)
#define CUDA_PATHFINDER_LOCAL __attribute__((visibility("hidden")))
#else
#define CUDA_PATHFINDER_LOCAL
#endif

namespace cuda_pathfinder {

/// The base of every error. `what()` is a message for the user.
class Error : public std::runtime_error {
public:
  enum class Code { unknown_name, not_found, wrong_major, load_failed, missing_symbol };

  CUDA_PATHFINDER_LOCAL Error(Code code, const std::string& message);
  CUDA_PATHFINDER_LOCAL Error(const Error& other) noexcept;
  CUDA_PATHFINDER_LOCAL Error& operator=(const Error& other) noexcept;
  CUDA_PATHFINDER_LOCAL ~Error() override;
  [[nodiscard]] CUDA_PATHFINDER_LOCAL Code code() const noexcept { return code_; }

private:
  Code code_;
};

/// Thrown for each code, so that it can be caught by type.
#define CUDA_PATHFINDER_ERROR(Name)                                                                                    \
  class Name : public Error { /* NOLINT(bugprone-macro-parentheses) */                                                 \
  public:                                                                                                              \
    CUDA_PATHFINDER_LOCAL explicit Name(const std::string& message);                                                   \
    CUDA_PATHFINDER_LOCAL ~Name() override; /* NOLINT(bugprone-macro-parentheses) */                                   \
  }
CUDA_PATHFINDER_ERROR(UnknownNameError); ///< there is no component of that name and kind
CUDA_PATHFINDER_ERROR(NotFoundError);    ///< it, or something that it needs, is absent or unusable
CUDA_PATHFINDER_ERROR(WrongMajorError);  ///< a copy of another CUDA major is loaded, and blocks the right one
CUDA_PATHFINDER_ERROR(LoadError);        ///< the system refused the file
CUDA_PATHFINDER_ERROR(SymbolError);      ///< the library has no symbol of that name
#undef CUDA_PATHFINDER_ERROR

/// A library on disk. References to one stay valid until the process ends.
struct LocatedLibrary {
  std::string name;
  std::filesystem::path path;
  std::string found_via;
  std::string version; ///< empty if it is unknown
  bool was_already_loaded = false;
};

/// A library in this process. It is never unloaded.
struct LoadedLibrary : LocatedLibrary {
  void* handle = nullptr;

  /// As in `symbol<decltype(cuptiGetVersion)>("cuptiGetVersion")`. Throws SymbolError.
  template <class Type> [[nodiscard]] CUDA_PATHFINDER_LOCAL Type* symbol(std::string_view symbol_name) const {
    return reinterpret_cast<Type*>(address(symbol_name, true));
  }
  /// Null where this release lacks the symbol.
  template <class Type> [[nodiscard]] CUDA_PATHFINDER_LOCAL Type* try_symbol(std::string_view symbol_name) const {
    return reinterpret_cast<Type*>(address(symbol_name, false));
  }

private:
  [[nodiscard]] CUDA_PATHFINDER_LOCAL void* address(std::string_view symbol_name, bool required) const;
};

/// Exactly one of the two is set. Both stay valid until the process ends.
struct LoadResult {
  const LoadedLibrary* library;
  const Error* error;

  CUDA_PATHFINDER_LOCAL explicit operator bool() const noexcept { return library != nullptr; }
  CUDA_PATHFINDER_LOCAL const LoadedLibrary* operator->() const noexcept { return library; }
};

/// Loads a library after its dependencies and companions, or takes the copy that is loaded already.
CUDA_PATHFINDER_LOCAL const LoadedLibrary& load_library(std::string_view name);
CUDA_PATHFINDER_LOCAL LoadResult try_load_library(std::string_view name) noexcept;
/// What load_library would load, without loading it.
CUDA_PATHFINDER_LOCAL const LocatedLibrary& locate_library(std::string_view name);
/// The CUDA major of all that the loader loads. If several are allowed, this settles which, and is 0 if none is
/// installed.
CUDA_PATHFINDER_LOCAL int cuda_major();

// The rest return an empty value for a component that is not installed, and throw only UnknownNameError.

/// The directory of a component's main header, matching the library that is or would be loaded.
CUDA_PATHFINDER_LOCAL std::optional<std::filesystem::path> find_header_directory(std::string_view name);
/// Every directory that the header needs; for "nvrtc", what to pass as -I.
CUDA_PATHFINDER_LOCAL std::vector<std::filesystem::path> find_include_directories(std::string_view name);
CUDA_PATHFINDER_LOCAL std::optional<std::filesystem::path> find_static_library(std::string_view name);
CUDA_PATHFINDER_LOCAL std::optional<std::filesystem::path> find_bitcode_library(std::string_view name);
CUDA_PATHFINDER_LOCAL std::optional<std::filesystem::path> find_tool(std::string_view name);

} // namespace cuda_pathfinder
