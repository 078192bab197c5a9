#include "run/whole_toolkit.hpp"

#include "diagnose/find_output.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/lacking_parts.hpp"
#include "drop_in/write_toolkit.hpp"
#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {

std::string search_messages(FindRun& run, bool may_need_compiler) {
  const Platform& target = run.machine.target;
  std::vector<NamedFailure> failures = run.resolution.required_failures();
  if (run.fetch_failure) {
    return as_lines(failure_message({{"cuda-pathfinder", &*run.fetch_failure}}, target));
  }
  const std::optional<Failure> compiler = check_cuda_compiler(run.inventory, run.resolution);
  const std::string about_compiler = compiler ? as_lines(failure_message({{"nvcc", &*compiler}}, target)) : "";
  if (const ResolvedComponent* runtime = run.resolution.entry_of("cudart"); !runtime->found()) {
    const Failure failure = lacking_runtime(run, run.request.fetch.mentioned);
    return about_compiler + as_lines(failure_message({{"cudart", &failure}}, target));
  }
  if (!failures.empty()) {
    return about_compiler + as_lines(failure_message(failures, target));
  }
  run.warn_about_old_driver();
  return notes_as_text(run.notes) + (compiler && may_need_compiler ? "warning: " + about_compiler : "");
}

std::string write_tree_or_throw(const ToolkitTree& tree, const std::string& directory) {
  if (!write_toolkit_tree(tree, directory)) {
    throw std::runtime_error("Cannot make the toolkit tree " + directory +
                             ". Check that it can be written, on a file system that has symbolic links. "
                             "For `run`, --work-dir names another place.");
  }
  return tree.note.empty() ? "" : "note: " + tree.note + "\n";
}

} // namespace cuda_pathfinder::core
