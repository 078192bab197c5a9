#include "plan/wheel_plan.hpp"

#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

void add_library_to_wheel_plan(WheelPlan& plan, const Artifact& library, int major) {
  add_unique(plan.sonames, library.soname());

  const Package& package = *library.component->package;
  const std::string& root = library.install->root();
  std::string directory = wheel_library_directory(package, major);
  if (library.install->kind().is_site_packages && is_within(library.file, root)) {
    directory = parent_of(library.file).substr(root.size() + 1);
  }
  std::string requirement = wheel_name(package, major);
  if (requirement.empty() || directory.empty()) {
    return;
  }
  if (const Version version = library.reported_version(); version.known()) {
    requirement += "==" + version.release().text() + ".*";
  }
  add_unique(plan.directories, directory);
  add_unique(plan.requirements, requirement);
}

} // namespace

WheelPlan plan_wheel(const Resolution& resolution) {
  WheelPlan plan;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (!resolved.found()) {
      continue;
    }
    // A program that takes only the headers means to open their library itself, so that library counts too.
    Artifacts files = resolved.closure.files;
    add_unique(files, &resolved.main_file());
    for (const Artifact* file : files) {
      if (file->component->kind == ComponentKind::library && file->file_kind == FileKind::library) {
        add_library_to_wheel_plan(plan, *file, resolution.cuda.major_number());
      }
    }
    for (const std::string& file : resolved.loaded_files()) {
      add_unique(plan.sonames, name_of(file));
    }
  }
  return plan;
}

} // namespace cuda_pathfinder::core
