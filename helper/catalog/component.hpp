// A component: what users ask for by name, such as `cupti` or `cublas_static`. Each is part of one package.
#pragma once

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// The catalog lists components in the order of these kinds.
enum class ComponentKind { library, driver, static_library, headers, bitcode, tool };

/// The kinds of file that are searched for. A library component has two: the library, and its header.
enum class FileKind { library, static_library, header, tool, bitcode };

/// What follows `lib<stem>.so` in a library's SONAME.
enum class SonameScheme {
  fixed,          ///< one of Component::soname_versions, whatever the CUDA major
  unversioned,    ///< nothing
  per_cuda_major, ///< the CUDA major, or the number that the table in cuda_majors.cpp gives instead
  cuda_release,   ///< the CUDA major and minor
};

/// How a loaded library reports its version.
enum class VersionCall {
  none,
  writes_number,      ///< int f(int* version)
  writes_major_minor, ///< int f(int* major, int* minor)
  returns_number,     ///< size_t f()
  get_property,       ///< int f(libraryPropertyType which, int* value)
};

struct VersionFunction {
  std::string_view name;
  VersionCall call = VersionCall::none;
};

/// How a stub of one of the driver's libraries is made from headers, where no install has one.
struct StubRecipe {
  std::string_view function_prefix; ///< how each function's name starts; empty if no stub can be made
  Names more_headers{};             ///< beside the main header; they need not exist
  Names more_functions{};           ///< those that another package's header declares
};

struct Component;

/// Another component that a component needs.
struct Dependency {
  std::string_view name;
  bool optional = false; ///< it is used if it is installed, and may be absent

  [[nodiscard]] const Component& component() const;
};

/// A file in a library's own directory, which the library opens while it runs.
struct CompanionName {
  NamePattern pattern; ///< its major and minor numbers are those of the library's CUDA release
  bool optional = false;
  bool is_for_some_calls = false; ///< most programs never make the library open it
};

struct Component {
  std::string_view name;
  ComponentKind kind = ComponentKind::library;
  const Package* package = nullptr;
  /// Its index in the catalog. Where two components conflict, the one with the lower position is kept.
  std::size_t position = 0;
  /// The name of its target in CMake's FindCUDAToolkit, without `CUDA::`; empty if it has none.
  std::string_view cuda_toolkit_target;

  /// `cupti` for libcupti.so and cupti.lib, or the whole name of a tool or bitcode file. By default, `name`.
  std::string_view file_stem;
  std::string_view older_file_stem; ///< set for a static library that earlier releases have under another name
  SonameScheme soname_scheme = SonameScheme::fixed;
  Names soname_versions;              ///< for SonameScheme::fixed, newest first
  bool may_lack_soname_file = false;  ///< some installs have the library only as `lib<stem>.so`
  std::vector<NamePattern> dll_names; ///< empty if there is no DLL for Windows
  /// Only a copy inside an install counts, never one that the dynamic linker finds elsewhere.
  bool other_vendors_use_file_name = false;
  /// The releases in which its package has its main file, and what to use in the later ones.
  Releases releases;
  std::string_view successor;
  /// The releases in which its package's wheel has that file. By default all, or none for a static library.
  Releases in_wheels;
  /// For a part of a product such as NCCL: the product's first version that has it, if the first ones do not.
  Version first_version;
  Releases on_conda_forge; ///< the same for conda-forge's package, which by default has every file

  std::string_view header;                  ///< its main header, as it is written in an #include
  VersionHeader own_version_header;         ///< set if `header` states the version too, for a copy of that file alone
  std::vector<Dependency> included_headers; ///< the components whose headers `header` includes
  /// `header` does not compile if the included headers are of an older minor.
  bool needs_included_headers_as_new = false;

  /// What is linked with it, besides the libraries that its file names in DT_NEEDED.
  /// A component that is only headers may have one dependency: the library that the headers belong to.
  std::vector<Dependency> dependencies;
  std::vector<CompanionName> linux_companions;
  std::vector<CompanionName> windows_companions;
  /// For a tool: the files and directories that it looks for beside itself, relative to the parent of its `bin`.
  Names tool_companions;
  /// For a tool: the components of other packages that it cannot work without, and that must be of its release.
  Names tool_needs;
  Names linux_system_libraries; ///< what a program that links it must link too, such as `pthread`
  Names windows_system_libraries;

  /// The text that precedes the CUDA release inside the file, if the file has such a text.
  std::string_view release_banner;
  /// The start of symbol names that end in a CUDA release, as `__nvJitLinkCreate_13_1` does. A library that uses
  /// such a symbol needs this component in that release or a later one.
  std::string_view versioned_symbol;
  VersionFunction version_function;
  StubRecipe stub_recipe;
  /// It exports the symbols of another library too, so it must be opened with RTLD_DEEPBIND.
  bool needs_deep_bind = false;
  /// Two copies in one process do not work, even if their SONAMEs differ.
  bool is_one_per_process = false;

  [[nodiscard]] bool is_shared_library() const {
    return kind == ComponentKind::library || kind == ComponentKind::driver;
  }
  [[nodiscard]] bool is_linked() const { return is_shared_library() || kind == ComponentKind::static_library; }
  /// The kind of its main file.
  [[nodiscard]] FileKind file_kind() const;
};

/// Orders maps and sets of components as the catalog does.
struct CatalogOrder {
  bool operator()(const Component* left, const Component* right) const { return left->position < right->position; }
};

} // namespace cuda_pathfinder::core
