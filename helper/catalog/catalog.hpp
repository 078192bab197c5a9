// What NVIDIA ships, as data. Lists are words parted by spaces, most preferred first.
#pragma once

#include "base/machine.hpp"
#include "base/name_pattern.hpp"

namespace cuda_pathfinder::core {

/// What a package's version number says.
enum class Versioning {
  cuda_release,   ///< part of the toolkit, and numbered as the toolkit is (CUPTI 13.0.85)
  own_in_toolkit, ///< part of the toolkit, with numbers of its own (cuRAND 10.4)
  per_cuda_major, ///< shipped apart, built once for each CUDA major (cuDNN)
  independent,    ///< works with any CUDA major (CUTLASS, Nsight)
};

/// A unit that is installed and versioned as one.
struct Package {
  std::string_view name; ///< also its extra in the `cuda-toolkit` wheel
  Versioning versioning;
  std::string_view wheel;             ///< without `-cu12`; a second word is the name before CUDA 13
  std::string_view wheel_directories; ///< below site-packages, each holding `lib`, `include` or `bin`
  std::string_view conda;             ///< also its key in version.json, with underscores
  std::string_view conda_headers;     ///< `{subdir}` stands for `linux-64`; later words are older names
  std::string_view version_header{};
  std::string_view version_macros{};      ///< major, minor and patch, or one number that holds them
  std::string_view subdirectories{};      ///< below a root, where they too hold `lib`, `include` or `bin`
  std::string_view include_directories{}; ///< tried before `include`
  std::string_view variable{};            ///< the environment variable that names the product's root

  [[nodiscard]] bool in_toolkit() const {
    return versioning == Versioning::cuda_release || versioning == Versioning::own_in_toolkit;
  }
};

enum class ComponentKind { library, driver, static_library, headers, bitcode, tool };

/// How a library tells its version once it is loaded.
enum class VersionCall { none, writes_number, writes_major_minor, returns_number, property };

/// What users ask for by name.
struct Component {
  std::string_view name;
  ComponentKind kind = ComponentKind::library;
  const Package* package = nullptr;
  std::string_view stem{};    ///< `cupti` for libcupti.so and cupti.lib; a tool's or bitcode file's name
  std::string_view sonames{}; ///< what follows `.so.`; `12=13` says that this one is of CUDA 13; `-` is plain `.so`
  std::string_view dlls{};    ///< patterns; empty where Windows has none
  std::string_view header{};
  std::string_view includes{};     ///< components whose headers `header` includes; `?name` only where present
  std::string_view dependencies{}; ///< beside those that the file names itself; `?name` only where present
  std::string_view companions{};   ///< files beside it that it opens later; `?pattern` only where present
  std::string_view windows_companions{};
  std::string_view system_libraries{}; ///< what a static library needs on Linux
  std::string_view windows_system_libraries{};
  std::string_view embedded_release{}; ///< the text that precedes the CUDA release inside the file
  std::string_view release_symbol{};   ///< symbols that end in a release; their users need that release or a later one
  std::string_view version_function{};
  VersionCall version_call = VersionCall::none;
  bool needs_newer_includes = false; ///< its header fails on included headers of an earlier minor
  bool archive_in_wheels = false;    ///< wheels leave out most static libraries
  bool shared_name = false;          ///< other makers ship a file of this name, so only an install's copy counts
  bool deep_bind = false;            ///< exports another library's symbols, so must prefer its own

  [[nodiscard]] std::string label() const { return std::string(name); }
  [[nodiscard]] bool is_linked() const {
    return kind == ComponentKind::library || kind == ComponentKind::driver || kind == ComponentKind::static_library;
  }
};

/// One entry of a list that may mark entries with `?`.
struct Dependency {
  std::string name;
  bool optional = false;
};
std::vector<Dependency> needs_in(std::string_view list);

/// The typed form of a pattern in this catalog, where `*` is any text and `#` is a version.
NamePattern from_wildcards(const std::string& text);

/// Every component. Their order is the order of resolution, so the order of a request never matters.
const std::vector<Component>& catalog();
const Package& package_named(std::string_view name);
/// In any letter case; null where there is none.
const Component* find_component(std::string_view name);
const Component& component_named(std::string_view name);
/// The known names nearest to a misspelled one.
Strings similar_names(std::string_view name);
const char* kind_name(ComponentKind kind);

/// The names of the component's file on a platform; on Windows, patterns. Empty where it does not exist there.
Strings file_names(const Component& component, const Platform& platform);
/// The library that a file of this name is; null where it is not in the catalog.
const Component* library_with_file_name(std::string_view file_name, const Platform& platform);
/// The CUDA major that a library's file name tells, if any.
Version major_in_file_name(const Component& component, std::string_view name);

} // namespace cuda_pathfinder::core
