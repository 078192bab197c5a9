// What a link needs so that its output loads the selected files. Our imported targets ask this for one component, and
// the launcher for a whole command, to which it adds what has not arrived.
#pragma once

#include "model/selection.hpp"
#include "pin/link_inputs.hpp"

namespace cuda_pathfinder::core {

struct Link {
  Strings components;               ///< the selected ones that it links
  std::vector<LinkPin> more_pins{}; ///< for libraries that are no component of the selection
  Strings arguments{};              ///< those that it has already
};

struct LinkPlan {
  std::vector<Strings> argument_groups; ///< for the compiler driver; the arguments of a group belong together
  bool needs_rpath_tag = false;         ///< the run path must be a DT_RPATH, not a DT_RUNPATH
  Strings run_path;                     ///< all directories of the pin, also those that the link has already
};

// Here an option is given twice, so that the launcher can tell ours from the project's.
constexpr const char* rpath_tag_argument = "-Wl,--disable-new-dtags,--disable-new-dtags";
/// Between these two, a library is linked even if nothing in it is called.
constexpr const char* force_next_input = "-Wl,--push-state,--no-as-needed,--no-as-needed";
constexpr const char* end_of_forced_input = "-Wl,--pop-state";

std::string run_path_argument(const std::string& directory);

/// Under CudaPathfinder_RPATH=BUILD or NONE, no target has the style `pinned`.
LinkStyle effective_style(LinkStyle style_of_target, const Selection& selection);

LinkPlan plan_link(const Link& link, const Selection& selection, LinkStyle style);

/// The selection's entry for a component that was found.
LinkPin link_pin_of(const ComponentPlan& component, const Inventory& inventory, GeneratedFiles& generated);

/// Adds that entry to the selection, with the files that the component brings into a build.
void add_for_build_check(Selection& selection, const ComponentPlan& component, const Inventory& inventory,
                         GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
