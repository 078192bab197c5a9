#include "build_check/mixed_parts.hpp"

#include "build_check/link_check.hpp"
#include "catalog/file_names.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

struct ExportedLibrary {
  std::string name;
  Version cuda;
  Strings header_components;
};

/// An exported static library has the linker's driver define a macro, which cmake/cmake_package/exports.cmake adds.
std::vector<ExportedLibrary> exported_libraries_in(const BuildCommand& command) {
  Strings definitions;
  add_all_unique(definitions, values_of(command.flags, Flag::Meaning::definition));
  std::vector<ExportedLibrary> libraries;
  for (const std::string& definition : definitions) {
    if (const Strings parts = split(definition, "=@");
        parts.size() >= 3 && parts[0] == "CUDA_PATHFINDER_COMPILED_WITH") {
      libraries.push_back({parts[1], Version::parse(parts[2]), {parts.begin() + 3, parts.end()}});
    }
  }
  return libraries;
}

} // namespace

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
  for (const ExportedLibrary& library : exported_libraries_in(command)) {
    if (library.cuda.agrees_with(cuda)) {
      continue;
    }
    const Failure failure{"compiled_for_other_library",
                          {"It links " + library.name + ", which was compiled with CUDA " + library.cuda.text() +
                           ", but the build selected CUDA " + cuda.text() + "."},
                          {"configure with -DCudaPathfinder_REQUIRE_CUDA=" + library.cuda.text(),
                           "build " + library.name + " again with CUDA " + cuda.text() + "."}};
    if (!library.cuda.has_same_major_as(cuda) || unless_mismatch_is_allowed(inventory, failure)) {
      failures.push_back(failure);
    }
  }
  return failures;
}

std::vector<Failure> check_stale_inputs(Inventory& inventory, const Strings& stale_inputs) {
  if (stale_inputs.empty()) {
    return {};
  }
  const Version cuda = inventory.request.earlier.cuda.release();
  const std::string& first = stale_inputs.front();
  const Version release = Version::parse(first);
  const Failure failure{"compiled_for_other_library",
                        {"It uses " + first.substr(first.find(' ') + 1) + ", which was compiled with CUDA " +
                         release.text() + ", but the build selected CUDA " + cuda.text() + "."},
                        {"clean the build, as with `make clean` or `cargo clean`, and build again."}};
  return !release.has_same_major_as(cuda) || unless_mismatch_is_allowed(inventory, failure) ? std::vector{failure}
                                                                                            : std::vector<Failure>();
}

BuildRecord record_of_exported_libraries(const BuildCommand& command, const Selection& selection, bool only_warns) {
  BuildRecord record;
  for (const ExportedLibrary& library : exported_libraries_in(command)) {
    for (const UsedFile& header : selection.used_headers) {
      if (has(library.header_components, header.user) && find_component(header.component) != nullptr) {
        record.uses_our_targets = true;
        record.headers.push_back({header.component, header.path, header.path, library.name, only_warns});
      }
    }
  }
  return record;
}

Failure links_pinned_library(const std::string& library) {
  Failure failure{"not_shippable",
                  {"It goes into a wheel, but links " + library + ", which is pinned to this machine's CUDA."},
                  {"install " + library + " with cuda_pathfinder_wheel_install too."}};
  failure.culprit_target = library;
  return failure;
}

} // namespace cuda_pathfinder::core
