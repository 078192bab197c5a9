// The selection: what a build has selected so far, as one plain value that can be stored as text.
//
// Later find_package calls must keep to it, the build check and cuda_pathfinder_verify compare what is built
// with it, and the run-time loader has it compiled in.
#pragma once

#include "base/version.hpp"
#include "model/source.hpp"

namespace cuda_pathfinder::core {

struct SelectedFile {
  std::string component;
  Source source = SourceKind::not_searched;
  std::string path;
  Strings install_roots;
};

/// A CMake target that has been defined, and the component that it stands for.
struct SelectedTarget {
  std::string name;
  std::string component;
};

/// A file that a component's target brings into a build.
struct UsedFile {
  std::string user;      ///< the name of that component
  std::string component; ///< the component that the file itself is part of; empty for a companion
  std::string path;
};

/// What a link needs so that its output loads the selected files of one component.
struct LinkPin {
  std::string component;
  Strings run_path{};
  // The files to link even if nothing in them is called, for each link style.
  Strings forced_inputs{};
  Strings movable_inputs{};
  Strings wheel_inputs{};
  bool loads_files = true; ///< false for a static library, which may still need the driver
};

struct Selection {
  /// The version of the text format. Version 1 had no line that states it. Every version up to this one can be read,
  /// because a build directory keeps its selection when CudaPathfinder is upgraded.
  static constexpr int format_version = 2;
  static constexpr std::size_t size_limit = 1U << 20U;

  Version cuda;
  Strings requested;                 ///< the components that were asked for and found, such as `cupti_headers`
  std::vector<SelectedFile> files;   ///< the main file of each component, dependencies included
  std::vector<SelectedFile> headers; ///< the headers that came from another install than their library
  Strings companions;
  Strings earlier_run_path; ///< the directories that come before ours in the run path
  std::vector<SelectedTarget> targets;
  // Only the build check reads these three lists.
  std::vector<UsedFile> used_headers; ///< the main header of each set that a component requires
  std::vector<UsedFile> used_libraries;
  std::vector<LinkPin> link_pins;
  bool pinned = true;
  bool pinned_in_build_tree_only = false;
  bool allows_mismatch = false;

  /// Not set if the text has a later format version than this program knows.
  static std::optional<Selection> parse(std::string_view text);
  /// One line for each item: a keyword, then its values, separated by tabs.
  [[nodiscard]] std::string text() const;
  /// Null if no file is selected for the component.
  [[nodiscard]] const SelectedFile* file_of(std::string_view component) const;
};

} // namespace cuda_pathfinder::core
