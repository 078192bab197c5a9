#include "cli/verify_command.hpp"

#include "cli/checked_binary.hpp"
#include "cli/search_inputs.hpp"
#include "inspect/check.hpp"
#include "platform/child_process.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"

namespace cuda_pathfinder::core {

Outcome run_verify_command(const Strings& operands, Machine machine) {
  constexpr std::string_view cross_option = "--cross=";
  SearchInputs inputs;
  inputs.cross = operands.size() == 3 && starts_with(operands[2], cross_option);
  if (inputs.cross) {
    inputs.sysroot = operands[2].substr(cross_option.size());
  } else if (operands.size() != 2) {
    throw UsageError("`verify-target` takes a built file and a selection file.");
  }
  inputs.selection_file = operands[1];
  machine = machine_for(inputs, machine);
  machine.run = child_runner(default_child_time_limit);
  const std::string file = prepare_to_check(operands[0], machine);

  const Request request = request_for(inputs, machine);
  Notes notes;
  Inventory inventory(machine, request, notes);
  const Inspection inspection = check_binary(inventory, file, request.earlier);

  Outcome outcome;
  outcome.errors = as_lines(note_messages(notes).warnings, "warning: ");
  if (inspection.failures.empty()) {
    outcome.output =
        "CudaPathfinder: " + printable(name_of(file)) + " was checked against the selected NVIDIA libraries.\n";
  } else {
    outcome.status = ExitStatus::not_found;
    outcome.errors += as_lines(failure_message(inspection.named_failures(), machine.target));
  }
  return outcome;
}

} // namespace cuda_pathfinder::core
