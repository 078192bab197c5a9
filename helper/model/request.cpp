#include "model/request.hpp"

namespace cuda_pathfinder::core {

std::optional<RequestedComponent> RequestedComponent::parse(const std::string& name) {
  constexpr std::string_view suffix = "_headers";
  if (const Component* component = find_component(name)) {
    return RequestedComponent{component, false, true, {name}};
  }
  if (ends_with(lower(name), suffix)) {
    const Component* component = find_component(name.substr(0, name.size() - suffix.size()));
    if (component != nullptr && !component->header.empty()) {
      return RequestedComponent{component, true, true, {name}};
    }
  }
  return std::nullopt;
}

std::string unknown_name_message(const std::string& name) {
  const Strings near = similar_names(replace_all(lower(name), "_headers", ""));
  return "Unknown component \"" + name + "\"." + (near.empty() ? "" : " Did you mean " + join(near, " or ") + "?");
}

} // namespace cuda_pathfinder::core
