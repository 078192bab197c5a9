// `find --load`: loads a library in a child, which may crash or hang without taking the search with it.
#pragma once

#include "catalog/file_names.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The hidden command that the child is started with.
constexpr std::string_view probe_command = "load-probe";

/// In the parent: fills in `loaded_version` or `load_failure`. `helper` is this program.
void probe_libraries(Resolution& answer, const Machine& machine, const std::string& helper);
/// In the child. The arguments are the component, then the files to load, its own last.
int run_probe(const Strings& arguments);

} // namespace cuda_pathfinder::core
