#include "python_module/wheel_plan.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/wheel_names.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

void add_library_to_wheel_plan(WheelPlan& plan, const Artifact& library, int major, bool is_linked) {
  add_unique(plan.sonames, library.soname());

  const Package& package = *library.component->package;
  const std::string& root = library.install->root();
  std::string directory = wheel_library_directory(package, major);
  if (library.install->kind().is_site_packages && is_within(library.file, root)) {
    directory = parent_of(library.file).substr(root.size() + 1);
  }
  if (!wheel_name(package, major).empty() && !directory.empty()) {
    add_unique(plan.directories, directory);
    add_unique(plan.requirements, requirement_for_library(library, major, is_linked));
  }
}

/// The requirements for the headers that kernels include when NVRTC compiles them.
Strings requirements_for_jit(const Version& cuda) {
  const int major = cuda.major_number();
  Strings requirements;
  Strings extras;
  for (const Component* header_set : header_sets_for_jit()) {
    const Package& package = *header_set->package;
    if (package.is_often_vendored) {
      // CCCL works with many releases and has numbers of its own. PyTorch brings the newest, which must stay.
      requirements.push_back(wheel_name(package, major) + range_from({major}));
    } else if (header_set->is_shared_library() || !nearest_known_major(major).has_toolkit_metapackage) {
      requirements.push_back(wheel_name(package, major) + range_from(cuda));
    } else if (nearest_known_major(major).toolkit_wheels_have_suffix && !package.wheel.name_before_cuda_13.empty()) {
      extras.emplace_back("nvcc"); // the only wheel that others have been parted from
    } else {
      extras.emplace_back(package.name);
    }
  }
  // PyTorch pins cuda-toolkit, and not the compiler's headers. As an extra of it, they come in the release of PyTorch's
  // NVRTC.
  if (!extras.empty()) {
    requirements.push_back(toolkit_metapackage + ("[" + join(extras, ",") + "]") + range_from(cuda));
  }
  return requirements;
}

} // namespace

WheelPlan plan_wheel(const Resolution& resolution) {
  WheelPlan plan;
  for (const ResolvedComponent& resolved : resolution.found()) {
    // A program that takes only the headers means to open their library itself, so that library counts too.
    Artifacts files = resolved.closure.files;
    add_unique(files, &resolved.main_file());
    for (const Artifact* file : files) {
      if (file->component->kind == ComponentKind::library && file->file_kind == FileKind::library) {
        add_library_to_wheel_plan(plan, *file, resolution.cuda.major_number(), !resolved.requested.headers_only);
      }
    }
    for (const std::string& file : resolved.loaded_files()) {
      add_unique(plan.sonames, name_of(file));
    }
  }
  const auto is_nvrtc = [](const ResolvedComponent& resolved) {
    return !resolved.is_dependency && resolved.component().package->name == "nvrtc";
  };
  if (has_any(resolution.found(), is_nvrtc)) {
    add_all_unique(plan.requirements, requirements_for_jit(resolution.cuda));
  }
  return plan;
}

} // namespace cuda_pathfinder::core
