#include "run/linked_cuda.hpp"

#include "build_check/launcher.hpp"
#include "build_check/link_check.hpp"
#include "build_check/object_records.hpp"
#include "build_check/opened_by_name.hpp"
#include "build_check/record_store.hpp"
#include "drop_in/mentions.hpp"
#include "pin/inspection.hpp"
#include "pin/link_plan.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_others_shared_library(const std::string& input) {
  return contains(name_of(input), ".so") && !starts_with(input, "/usr/lib/") &&
         linked_component_of(input, Platform{}) == nullptr;
}

bool needs_the_driver(const std::string& input) {
  return is_others_shared_library(input) && has(read_binary(input).needed, "libcuda.so.1");
}

} // namespace

bool links_cuda(const BuildCommand& command, const BuildSettings& settings) {
  const Strings inputs = command.link_inputs();
  const auto is_nvidias = [](const std::string& name) {
    return starts_with(name, "cuda") || !components_in_script(name).empty();
  };
  const auto is_of_cuda = [&](const std::string& file) {
    return !linked_component_of(file, Platform{})->other_vendors_use_file_name;
  };
  if (has_any(values_of(command.flags, Flag::Meaning::library), is_nvidias) ||
      has_any(nvidia_libraries_among(inputs, Platform{}), is_of_cuda) || has_any(inputs, needs_the_driver)) {
    return true;
  }
  const BuildRecord record = RecordStore(settings).merged(inputs);
  return record.uses_our_targets || !record.stale_inputs.empty() ||
         has_object(inputs, settings.machine.target, [](const ObjectSymbols& each) { return each.may_use_cuda(); });
}

Strings arguments_for_prebuilt_libraries(const BuildCommand& command, const BuildSettings& settings) {
  const Selection& selection = settings.request.earlier;
  DynamicLinkerModel dynamic_linker(settings.machine);
  Strings files;
  for (const std::string& input : all_where(command.link_inputs(), is_others_shared_library)) {
    for (const std::string& name : dynamic_linker.binary(input).needed) {
      const Component* component = linked_component_of(name, Platform{});
      const SelectedFile* selected = component != nullptr && component->kind == ComponentKind::library
                                         ? selection.file_of(component->name)
                                         : nullptr;
      if (selected == nullptr || dynamic_linker.soname_of(selected->path) != name) {
        continue;
      }
      const LookupRule rule = dynamic_linker.find(name, requester_of(dynamic_linker, input)).rule;
      if (rule != LookupRule::rpath && rule != LookupRule::runpath) {
        add_unique(files, selected->path);
      }
    }
  }
  Strings arguments;
  for (const std::string& file : files) {
    append(arguments, {force_next_input, file, end_of_forced_input});
  }
  return arguments;
}

Outcome link_and_pin_opened_libraries(BuildStep step, const BuildCommand& command, const BuildSettings& settings,
                                      const ToolRunner& runner) {
  StepRun first(step, settings, runner);
  if (first.run_tool(step.command)) {
    step.opened_by_name = libraries_opened_by_name(step, command, settings);
  }
  return step.opened_by_name.empty() ? first.outcome : launch(step, settings, runner);
}

} // namespace cuda_pathfinder::core
