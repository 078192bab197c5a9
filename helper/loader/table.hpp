// What the helper tells the run-time loader: the catalog for one platform, and what the build has selected.
//
// It is constant data, which costs almost nothing to compile. It has no pointers, since their relocations would add
// 100 kB to a user's program. cmake_package/loader_table.cpp writes it, and gives the members of each struct in the
// order that they have here. A text that does not apply is empty.
#pragma once

#include "catalog/component.hpp"
#include "model/source_kind.hpp"

#include <cstdint>

namespace cuda_pathfinder::run_time {

using namespace core;

/// Every row of one type. The table's file defines this for each. The rows of `char` are all texts, each with its null.
template <class Row> const Row* all_rows();

struct Text {
  std::uint32_t offset;

  [[nodiscard]] const char* c_str() const;
  [[nodiscard]] bool empty() const { return *c_str() == '\0'; }
};

/// Some rows that follow each other.
template <class Row> struct List {
  std::uint16_t first;
  std::uint16_t count;

  [[nodiscard]] const Row* begin() const { return all_rows<Row>() + first; }
  [[nodiscard]] const Row* end() const { return begin() + count; }
};

/// The name of a file, of which one part may vary.
struct FileName {
  enum class Middle { none, any_version, any_text };

  Text start;
  Middle middle;
  Text end;
};

/// How the names of a library's files start in one CUDA major, and in no other.
struct NameOfMajor {
  int cuda_major;
  Text start;
};

struct CompanionRow {
  int cuda_major;
  FileName name;
  bool optional;
};

struct DependencyRow {
  Text name;
  bool optional;
};

/// A package's wheel for one CUDA major.
struct WheelRow {
  int cuda_major;
  Text project;
  List<Text> directories; ///< relative to site-packages
};

struct PackageRow {
  Text name;
  Versioning versioning;
  List<WheelRow> wheels;
  Text conda_runtime;
  Text conda_development;
  Text version_header;
  List<Text> version_macros;
  VersionEncoding version_encoding;
  List<Text> subdirectories;
  List<Text> include_directories;
  Text per_major_parent;
  Text root_variable;
  Text version_of_headers; ///< set if the build has selected its headers

  [[nodiscard]] bool in_toolkit() const {
    return versioning == Versioning::cuda_release || versioning == Versioning::own_in_toolkit;
  }
};

/// catalog/component.hpp explains most of these.
struct ComponentRow {
  Text name;
  ComponentKind kind;
  FileKind file_kind;
  std::uint32_t package_index;
  List<FileName> file_names;
  List<NameOfMajor> names_of_majors;
  List<int> majors_with_wheel; ///< those whose wheel has its main file
  Text header;
  List<DependencyRow> included_headers;
  List<DependencyRow> dependencies;
  List<CompanionRow> companions;
  Text release_banner;
  Text version_function;
  bool needs_deep_bind;
  bool is_one_per_process;
  bool other_vendors_use_file_name;

  [[nodiscard]] const PackageRow& package() const;
};

/// A file that the build has selected.
struct BuiltFile {
  Text component;
  SourceKind source;
  Text path;
  List<Text> install_roots;
};

struct Table {
  List<ComponentRow> components;
  List<Text> top_level_directories; ///< those that NVIDIA's wheels make in site-packages
  List<int> cuda_majors;            ///< those that may be loaded, newest first
  Text built_release;               ///< such as `13.0`
  List<BuiltFile> built_files;
  bool is_in_wheel;          ///< the target is installed with cuda_pathfinder_wheel_install
  bool follows_run_path;     ///< the target has a bundle, to which its own run path leads
  List<Text> bundle_headers; ///< the ways from the directory of a bundle to its headers
};

template <> const char* all_rows<char>();
template <> const int* all_rows<int>();
template <> const Text* all_rows<Text>();
template <> const FileName* all_rows<FileName>();
template <> const NameOfMajor* all_rows<NameOfMajor>();
template <> const CompanionRow* all_rows<CompanionRow>();
template <> const DependencyRow* all_rows<DependencyRow>();
template <> const WheelRow* all_rows<WheelRow>();
template <> const PackageRow* all_rows<PackageRow>();
template <> const ComponentRow* all_rows<ComponentRow>();
template <> const BuiltFile* all_rows<BuiltFile>();
extern const Table table;

/// Takes the name in any letter case. Returns null if there is no such component.
const ComponentRow* find_row(std::string_view name);
NamePattern pattern_of(const FileName& name);

} // namespace cuda_pathfinder::run_time
