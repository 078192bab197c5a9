// Decides what the launcher adds to a link, so that it finds and pins the selected libraries. Nothing is run here.
//
// Our targets' link options may not arrive: another package may ask for a DT_RUNPATH, and without policy CMP0099 they
// stop at a static library that links us privately. If another -rpath comes before ours, the target is linked a second
// time, with the full paths of the selected files.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"
#include "build_check/record_store.hpp"
#include "pin/hidden_library.hpp"

namespace cuda_pathfinder::core {

struct EditedLink {
  Strings command;
  Strings libraries;  ///< NVIDIA's among its inputs
  BuildRecord record; ///< of the output, as far as the inputs tell
  HiddenLibraries hidden;
  Strings full_paths{}; ///< the files that it names by their paths, whether it needs them or not
  bool has_build_run_path = false;
};

/// A command that `may_edit` rules out stays as it is.
EditedLink edit_link(const BuildStep& step, const BuildCommand& command, bool may_edit, const BuildSettings& settings,
                     Inventory& inventory, GeneratedFiles& generated);

/// The arguments for another link, if the run path has not led to these selected `files`: their full paths, or for a
/// wheel their directories. Empty if the style allows neither.
Strings arguments_that_lead_to(const Strings& files, LinkStyle style, const Machine& machine,
                               GeneratedFiles& generated);

/// `command` with `replace(file)` in the place of each file that the pin forces into it. An empty text removes one.
Strings with_forced_inputs_replaced(const Strings& command, const BuildSettings& settings,
                                    const std::function<std::string(const std::string& file)>& replace);

} // namespace cuda_pathfinder::core
