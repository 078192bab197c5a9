#include "model/request.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view headers_suffix = "_headers";

} // namespace

std::optional<RequestedComponent> RequestedComponent::parse(const std::string& name) {
  RequestedComponent requested;
  requested.spellings = {name};
  requested.component = find_component(name);
  if (requested.component == nullptr && ends_with(lower(name), headers_suffix)) {
    requested.component = find_component(name.substr(0, name.size() - headers_suffix.size()));
    requested.headers_only = true;
  }
  if (requested.component == nullptr || (requested.headers_only && requested.component->header.empty())) {
    return std::nullopt;
  }
  return requested;
}

std::string RequestedComponent::name() const {
  return std::string(component->name).append(headers_only ? headers_suffix : "");
}

std::string component_in_root_variable(const std::string& name) {
  if (!NamePattern{"CudaPathfinder_", Placeholder::any_text, "_ROOT"}.matches(name)) {
    return {};
  }
  const std::size_t start = name.find('_') + 1;
  return name.substr(start, name.rfind('_') - start);
}

std::vector<RequestedComponent> default_components() {
  std::vector<RequestedComponent> components;
  for (const char* name : {"cupti", "nvrtc", "profiler"}) {
    components.push_back(RequestedComponent::named(component_named(name), /*required=*/false, Fetching::if_possible));
  }
  return components;
}

} // namespace cuda_pathfinder::core
