#include "cli/wheel_commands.hpp"

#include "cli/checked_binary.hpp"
#include "cli/search_inputs.hpp"
#include "cli/write_files.hpp"
#include "inspect/python_module.hpp"
#include "report/failure_message.hpp"
#include "report/wheel_sources.hpp"

namespace cuda_pathfinder::core {
namespace {

Outcome verify_installed_module(const std::string& file, const Strings& allowed_directories) {
  const Binary binary = read_binary(file);
  const Inspection inspection{file, {}, shipping_faults(binary, allowed_directories)};
  return {inspection.failures.empty() ? ExitStatus::success : ExitStatus::not_found, "",
          as_lines(failure_message(inspection.named_failures(), binary.platform.value_or(Platform{})))};
}

} // namespace

Outcome run_wheel_command(const Strings& operands, Machine machine) {
  if (operands.size() >= 2 && operands[0] == "verify") {
    return verify_installed_module(operands[1], {operands.begin() + 2, operands.end()});
  }
  const bool is_guard = operands.size() == 4 && operands[0] == "guard";
  if (!is_guard && (operands.size() != 5 || operands[0] != "preload")) {
    throw UsageError("This build step is not understood. Configure the build again.");
  }
  SearchInputs inputs;
  inputs.selection_file = operands[2];
  inputs.target = is_guard ? operands[3] : "";
  machine = machine_for(inputs, machine);
  const std::string module = is_guard ? "" : prepare_to_check(operands[3], machine);
  const Request request = request_for(inputs, machine);
  Notes notes;
  Inventory inventory(machine, request, notes);
  const Version& cuda = request.earlier.cuda;
  if (is_guard) {
    write_or_throw(operands[1], guard_source(selected_libraries(inventory), cuda));
  } else {
    const std::string values = preload_values(libraries_of_module(inventory, module), cuda, machine.target);
    write_or_throw(operands[1], read_start(operands[4], 1U << 20U) + values);
  }
  return {};
}

} // namespace cuda_pathfinder::core
