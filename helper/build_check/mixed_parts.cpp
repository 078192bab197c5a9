#include "build_check/mixed_parts.hpp"

#include "build_check/link_check.hpp"
#include "catalog/file_names.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {

Strings static_copies_among(const Strings& archives, const std::string& target, const Platform& platform) {
  Strings copies;
  for (const std::string& archive : archives) {
    const Component* linked = linked_component_of(archive, platform);
    for (const Component& shared : catalog()) {
      if (shared.is_one_per_process && shared.kind == ComponentKind::library && linked != nullptr &&
          linked->name == std::string(shared.name) + "_static") {
        add_unique(copies, std::string(shared.name) + " " + target);
      }
    }
  }
  return copies;
}

std::vector<Failure> check_single_copies(const Strings& static_copies, const Strings& needed,
                                         const Platform& platform) {
  std::map<std::string, Strings> copies_by_component;
  for (const std::string& copy : static_copies) {
    const Strings fields = words(copy);
    copies_by_component[fields.front()].push_back("a static one in " + fields.back());
  }
  std::vector<Failure> failures;
  for (auto& [name, copies] : copies_by_component) {
    const Component& component = component_named(name);
    for (const std::string& library : needed) {
      if (library_with_file_name(name_of(library), platform) == &component) {
        add_unique(copies, name_of(library));
      }
    }
    if (copies.size() > 1) {
      failures.push_back({"two_copies",
                          {"A process can have only one " + std::string(component.package->title) +
                           ", but it would have " + join(copies, " and ") + "."},
                          {"link CudaPathfinder::" + name + " in place of CudaPathfinder::" + name + "_static."}});
    }
  }
  return failures;
}

std::vector<Failure> check_exported_libraries(Inventory& inventory, const BuildCommand& command) {
  const Version& cuda = inventory.request.earlier.cuda;
  std::vector<Failure> failures;
  Strings definitions;
  add_all_unique(definitions, values_of(command.flags, Flag::Meaning::definition));
  for (const std::string& definition : definitions) {
    const Strings parts = split(definition, "=@");
    if (parts.size() != 3 || parts[0] != "CUDA_PATHFINDER_COMPILED_WITH" ||
        Version::parse(parts[2]).agrees_with(cuda)) {
      continue;
    }
    const Failure failure{"compiled_for_other_library",
                          {"It links " + parts[1] + ", which was compiled with CUDA " + parts[2] +
                           ", but the build selected CUDA " + cuda.text() + "."},
                          {"configure with -DCudaPathfinder_REQUIRE_CUDA=" + parts[2],
                           "build " + parts[1] + " again with CUDA " + cuda.text() + "."}};
    if (!Version::parse(parts[2]).has_same_major_as(cuda) || unless_mismatch_is_allowed(inventory, failure)) {
      failures.push_back(failure);
    }
  }
  return failures;
}

Failure links_pinned_library(const std::string& library) {
  Failure failure{"not_shippable",
                  {"It goes into a wheel, but links " + library + ", which is pinned to this machine's CUDA."},
                  {"install " + library + " with cuda_pathfinder_wheel_install too."}};
  failure.culprit_target = library;
  return failure;
}

} // namespace cuda_pathfinder::core
