#include "pin/link_plan.hpp"

namespace cuda_pathfinder::core {

std::string run_path_argument(const std::string& directory) { return rpath_tag_argument + (",-rpath," + directory); }

LinkStyle effective_style(LinkStyle style_of_target, const Selection& selection) {
  const bool pins_installed = selection.pinned && !selection.pinned_in_build_tree_only;
  return style_of_target == LinkStyle::pinned && !pins_installed ? LinkStyle::movable : style_of_target;
}

LinkPlan plan_link(const Link& link, const Selection& selection, LinkStyle style) {
  style = effective_style(style, selection);
  std::vector<LinkPin> pins =
      all_where(selection.link_pins, [&](const LinkPin& pin) { return has(link.components, pin.component); });
  append(pins, link.more_pins);

  LinkPlan plan;
  const auto add_if_missing = [&](const Strings& group) {
    if (std::search(link.arguments.begin(), link.arguments.end(), group.begin(), group.end()) == link.arguments.end()) {
      add_unique(plan.argument_groups, group);
    }
  };
  for (const LinkPin& pin : pins) {
    plan.needs_rpath_tag = plan.needs_rpath_tag || (selection.pinned && pin.loads_files);
    // The other styles rely on CMake's own run path, which it removes when it installs.
    for (const std::string& directory : style == LinkStyle::pinned ? pin.run_path : Strings()) {
      add_unique(plan.run_path, directory);
      add_if_missing({run_path_argument(directory)});
    }
    const Strings& unpinned_inputs = style == LinkStyle::wheel ? pin.wheel_inputs : pin.movable_inputs;
    for (const std::string& input : style == LinkStyle::pinned ? pin.forced_inputs : unpinned_inputs) {
      add_if_missing({force_next_input, input, end_of_forced_input});
    }
  }
  return plan;
}

LinkPin link_pin_of(const ComponentPlan& component, const Inventory& inventory, GeneratedFiles& generated) {
  const Platform& target = inventory.machine.target;
  LinkPin pin{component.resolved->name()};
  if (inventory.request.rpath == RpathMode::pin) {
    pin.run_path = component.run_path;
    pin.forced_inputs = forced_link_inputs(component, target, LinkStyle::pinned, generated);
  }
  pin.movable_inputs = forced_link_inputs(component, target, LinkStyle::movable, generated);
  pin.wheel_inputs = forced_link_inputs(component, target, LinkStyle::wheel, generated);
  pin.loads_files = !target.windows() && !component.resolved->loaded_files().empty();
  return pin;
}

void add_for_build_check(Selection& selection, const ComponentPlan& component, const Inventory& inventory,
                         GeneratedFiles& generated) {
  const ResolvedComponent& resolved = *component.resolved;
  const std::string user = resolved.name();
  for (const Artifact* header : resolved.headers.required) {
    selection.used_headers.push_back({user, std::string(header->component->name), header->file});
  }
  for (const Artifact* file : resolved.closure.files) {
    if (file->component->is_linked() && file->component->kind != ComponentKind::driver) {
      selection.used_libraries.push_back({user, std::string(file->component->name), file->file});
    }
  }
  for (const Companion& companion : resolved.closure.companions) {
    selection.used_libraries.push_back({user, "", companion.file});
  }
  selection.link_pins.push_back(link_pin_of(component, inventory, generated));
}

} // namespace cuda_pathfinder::core
