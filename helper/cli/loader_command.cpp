#include "cli/loader_command.hpp"

#include "base/files.hpp"
#include "cli/usage_error.hpp"
#include "cli/write_files.hpp"
#include "report/loader_table.hpp"

namespace cuda_pathfinder::core {

void run_loader_command(const Strings& operands) {
  constexpr std::size_t fixed_count = 4;
  std::optional<Selection> selection;
  std::optional<Platform> target;
  if (operands.size() >= fixed_count) {
    selection = Selection::parse(read_start(operands[1], Selection::size_limit));
    target = Platform::parse(operands[2]);
  }
  if (!selection || !target) {
    throw UsageError("This build step is not understood. Configure the build again.");
  }
  LoaderSettings settings{*target, *selection, {}, operands[3] == "wheel"};
  if (operands[3] != "pinned") {
    settings.selection.files.clear();
  }
  for (std::size_t index = fixed_count; index < operands.size(); ++index) {
    add_unique(settings.cuda_majors, Version::parse(operands[index]).major_number());
  }
  std::sort(settings.cuda_majors.rbegin(), settings.cuda_majors.rend());
  write_or_throw(operands[0], loader_source(settings));
}

} // namespace cuda_pathfinder::core
