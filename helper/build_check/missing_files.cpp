#include "build_check/missing_files.hpp"

#include "drop_in/cuda_toolkit.hpp"
#include "drop_in/lacking_parts.hpp"
#include "drop_in/mentions.hpp"
#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {

Strings components_of_missing_headers(std::string_view output) {
  Strings names;
  for (const std::string& line : lines(output)) {
    // In any language, GCC writes `error: nvml.h: No such file`, and Clang `error: 'nvml.h' file not found`.
    const Strings parts = words(line);
    for (std::size_t index = 2; index < parts.size(); ++index) {
      const Strings name = split(parts[index], ":'");
      const bool is_marked = ends_with(parts[index], ":") || contains(line, "' file not found");
      const Component* component = name.size() == 1 && is_marked ? component_with_header(name.front()) : nullptr;
      if (component != nullptr && contains(parts[index - 1], ":") &&
          name.front().find_first_of("./") != std::string::npos) {
        add_unique(names, std::string(component->name));
      }
    }
  }
  return names;
}

Strings components_of_missing_libraries(const BuildCommand& command, const Machine& machine) {
  const Strings found = all_where(command.link_inputs(), is_file);
  Strings wanted = texts_of(values_of(command.flags, Flag::Meaning::library), [](const std::string& name) {
    return starts_with(name, ":") ? name.substr(1) : "lib" + name + ".";
  });
  for (const std::string& input : values_of(command.flags, Flag::Meaning::input)) {
    append(wanted, starts_with(name_of(input), "lib") && !is_file(machine.absolute(input)) ? Strings{name_of(input)}
                                                                                           : Strings());
  }
  Strings names;
  for (const std::string& start : wanted) {
    if (!has_any(found, [&](const std::string& file) { return starts_with(name_of(file), start); })) {
      add_all_unique(names, components_in_script(start));
    }
  }
  return names;
}

std::string explain_lacking_parts(const std::string& target, const Strings& components, const BuildSettings& settings,
                                  const Strings& alternatives) {
  if (components.empty() || settings.machine.target.windows()) {
    return {};
  }
  Request request = settings.request;
  const std::string name = "CudaPathfinder: " + target;
  if (!request.has_drop_in && !request.is_wrapped) {
    const Strings known =
        all_where(components, [](const std::string& each) { return find_component(each) != nullptr; });
    const Failure failure{"lacks_parts",
                          {"It needs " + join(components, ", ") + ", and does not link that."},
                          {"add " + join(known, " ") +
                           " to the COMPONENTS of find_package(CudaPathfinder), and link "
                           "CudaPathfinder::" +
                           join(known, " CudaPathfinder::") + "."}};
    return as_lines(failure_message({{name, &failure}}, settings.machine.target));
  }
  Strings all = components;
  add_all_unique(all, all_where(settings.needs, [](const std::string& each) { return !ends_with(each, "_static"); }));
  request.made_stubs_directory = under(settings.work_directory, "made");
  ask_for_whole_toolkit(request, settings.machine.target);
  ask_for_needs(request, all);
  request.fetch.mentioned = settings.needs;
  FindRun run(settings.machine, request);
  if (!lacking_parts(run, components, "")) {
    return {};
  }
  std::optional<Failure> failure = lacking_parts(run, all, "The project asks for");
  append(failure->advice, alternatives);
  return as_lines(failure_message({{name, &*failure}}, settings.machine.target));
}

} // namespace cuda_pathfinder::core
