// A tree of links that shows a set of files in the shape of NVIDIA's toolkit.
//
//   bin/  include/  lib64/  lib64/stubs/  lib64/cmake/  nvvm/  version.json
//   lib, targets/<platform>/* and extras/CUPTI/* lead to those, since one tool or another expects each.
#pragma once

#include "compiler/glibc_clashes.hpp"
#include "installs/tree_manifest.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The keys are paths below the tree's root.
struct ToolkitTree {
  TreeManifest manifest;
  Platform target;
  std::map<std::string, std::string> target_by_link;
  std::map<std::string, std::string> content_by_file;
  std::map<std::string, const Artifact*> header_by_stub; ///< stubs to make; that takes a while, so it is put off
  bool has_stubs = false;                                ///< made ones, or links to those of an install

  std::string note; ///< set if it has a header of ours, which mends glibc

  Strings include_directories; ///< the real ones behind `include`
  Strings library_directories; ///< the real ones behind `lib64`
  Strings product_directories; ///< those of them that hold cuDNN or NCCL, and that a run path may name
};

/// Where two of `components` have a file of one name, the earlier one wins. They must all be found, and not be none.
/// `is_whole_install` also brings in the install's libraries that the catalog does not know.
ToolkitTree plan_toolkit_tree(const FoundComponents& components, const Resolution& resolution, const Platform& target,
                              bool is_whole_install, const GlibcClashes& clashes);

} // namespace cuda_pathfinder::core
