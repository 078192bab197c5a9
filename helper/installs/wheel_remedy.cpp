#include "installs/wheel_remedy.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/availability.hpp"
#include "installs/layout.hpp"
#include "installs/pip_command.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string pinned_requirement(const InstalledWheel& wheel) {
  return shell_quote(wheel.name + "==" + wheel.version.text() + ".*");
}

/// A math wheel's version does not tell its CUDA release, so the runtime wheel of that major is asked instead.
const InstalledWheel* runtime_wheel(const Version& cuda, WheelRecords& records) {
  return records.find(wheel_name(package_named("cudart"), cuda.major_number()));
}

/// A math wheel that is asked for by its major alone would be the newest. It must be of the runtime's release.
std::vector<MissingPackage> in_release_of_runtime(std::vector<MissingPackage> missing, WheelRecords& records,
                                                  const Platform& target) {
  for (MissingPackage& each : missing) {
    if (each.component->package->versioning != Versioning::own_in_toolkit || !each.cuda.known()) {
      continue;
    }
    if (const InstalledWheel* runtime = runtime_wheel(each.cuda, records)) {
      MissingPackage refined = each;
      refined.cuda.refine(runtime->version.release());
      if (is_in_a_wheel(refined, target)) {
        each = refined;
      }
    }
  }
  return missing;
}

/// Whether an installed wheel of the toolkit is of another release than the one that is needed.
bool is_of_other_release(const InstalledWheel& wheel, const MissingPackage& missing, WheelRecords& records) {
  const Package& package = *missing.component->package;
  const InstalledWheel* telling = &wheel;
  if (package.versioning == Versioning::own_in_toolkit) {
    telling = runtime_wheel(missing.cuda, records);
  }
  return package.in_toolkit() && telling != nullptr && !telling->version.agrees_with(missing.cuda);
}

/// Adds the wheels that pip would otherwise bring along in their newest release.
void pin_what_comes_along(std::vector<MissingPackage>& to_install, WheelRecords& records) {
  for (const MissingPackage& each : std::vector<MissingPackage>(to_install)) {
    for (const std::string_view name : each.component->package->wheel.unpinned_requirements) {
      const Component& component = component_named(name);
      const MissingPackage along{&component, component.file_kind(), each.cuda};
      if (each.cuda.has_minor() && records.find(wheel_name(along)) == nullptr) {
        to_install.push_back(along);
      }
    }
  }
}

/// The installed wheels that get another version, or whose files are overwritten, when `missing` is installed.
Strings wheels_changed_by(const MissingPackage& missing, WheelRecords& records, bool is_reinstalled) {
  const Package& package = *missing.component->package;
  const std::string name = wheel_name(missing);
  Strings changed;
  if (!is_reinstalled && records.find(name) != nullptr) {
    changed.push_back(name);
  }
  const int major = missing.cuda.known() ? missing.cuda.major_number() : newest_known_major();
  for (const CudaMajor& other : cuda_majors()) {
    const std::string other_name = wheel_name(package, other.number);
    if (other_name != name && records.find(other_name) != nullptr &&
        wheel_library_directory(package, other.number) == wheel_library_directory(package, major)) {
      changed.push_back(other_name);
    }
  }
  // PyTorch pins the toolkit's wheels through this one.
  if (const InstalledWheel* toolkit = records.find(toolkit_metapackage);
      toolkit != nullptr && package.in_toolkit() && !toolkit->version.release().agrees_with(missing.cuda) &&
      (!changed.empty() || package.versioning == Versioning::own_in_toolkit)) {
    changed.emplace_back(toolkit_metapackage);
  }
  return changed;
}

Strings requirements_on(const Strings& changed, WheelRecords& records) {
  Strings broken;
  for (const InstalledWheel& wheel : records.all()) {
    if (changed.empty() || has(changed, wheel.name)) {
      continue;
    }
    const Strings pinned = wheel.pinned_requirements();
    const auto first = std::find_first_of(changed.begin(), changed.end(), pinned.begin(), pinned.end());
    if (first != changed.end()) {
      broken.push_back(wheel.name + " requires the " + *first + " that is installed now.");
    }
  }
  std::sort(broken.begin(), broken.end());
  return broken;
}

/// With --target, pip either leaves the `nvidia` directory alone or replaces all of it. So the command must also name
/// every wheel that is there now.
std::string requirements_for_target(const std::vector<MissingPackage>& to_install, WheelRecords& records,
                                    const Platform& target) {
  Strings to_keep;
  for (const InstalledWheel& wheel : records.all()) {
    const auto is_replaced = [&](const MissingPackage& each) { return wheel_name(each) == wheel.name; };
    if (starts_with(wheel.name, "nvidia-") && !has_any(to_install, is_replaced)) {
      add_unique(to_keep, pinned_requirement(*records.find(wheel.name)));
    }
  }
  std::sort(to_keep.begin(), to_keep.end());
  if (!to_install.empty()) {
    to_keep.insert(to_keep.begin(), wheel_requirements(to_install, target));
  }
  return join(to_keep, " ");
}

} // namespace

const InstalledWheel* wheel_that_lost(const MissingPackage& missing, WheelRecords& records, const Platform& target) {
  const InstalledWheel* wheel = records.find(wheel_name(missing));
  if (wheel == nullptr || is_of_other_release(*wheel, missing, records) || !is_in_a_wheel(missing, target)) {
    return nullptr;
  }
  const std::string listing = wheel->listing();
  return listing.empty() || record_lists(listing, missing, target) ? wheel : nullptr;
}

Remedy wheel_remedy(const Machine& machine, WheelRecords& records, const std::vector<MissingPackage>& missing) {
  const Platform& target = machine.target;
  if (wheel_requirements(missing, target).empty()) {
    return {};
  }
  // No installer may change our cache.
  if (is_fetched_site(records.site())) {
    return {};
  }
  std::vector<MissingPackage> to_install;
  Strings to_reinstall;
  Strings changed;
  bool must_upgrade = false;
  for (const MissingPackage& each : in_release_of_runtime(missing, records, target)) {
    if (each.is_only_kept) {
      to_install.push_back(each);
      continue;
    }
    const InstalledWheel* damaged = wheel_that_lost(each, records, target);
    if (damaged != nullptr) {
      add_unique(to_reinstall, pinned_requirement(*damaged));
    } else {
      to_install.push_back(each);
      // This version never had the file, and pip would be content with it.
      const InstalledWheel* present = records.find(wheel_name(each));
      must_upgrade = must_upgrade || (present != nullptr && !is_of_other_release(*present, each, records));
    }
    add_all_unique(changed, wheels_changed_by(each, records, damaged != nullptr));
  }
  pin_what_comes_along(to_install, records);

  Remedy remedy;
  remedy.breaks = requirements_on(changed, records);
  const PipCommand pip = pip_command_for(machine, records.site());
  const std::string requirements = wheel_requirements(to_install, target);
  const auto in_quotes = [&](const std::string& separator) {
    return "\"" + join(shell_words(requirements), "\"" + separator + "\"") + "\"";
  };
  const auto in_words = [&](const std::string& step) {
    return Remedy{to_install.empty() ? "" : step + ", in place of any other version.", /*is_command=*/false,
                  remedy.breaks};
  };
  switch (pip.kind) {
  case PipCommand::Kind::isolated_build:
    return in_words("put " + in_quotes(", ") + " into build-system.requires in pyproject.toml");
  case PipCommand::Kind::uv_run:
    return in_words("give uv run --with " + in_quotes(" --with "));
  case PipCommand::Kind::target_directory:
    remedy.text = pip.text + " --upgrade " + requirements_for_target(to_install, records, target);
    break;
  case PipCommand::Kind::pixi:
    remedy.text = to_install.empty() ? pip.reinstall : pip.text + " " + requirements;
    break;
  case PipCommand::Kind::environment: {
    Strings commands = pip.preparation;
    if (!to_reinstall.empty()) {
      // Without being forced, pip does nothing for a wheel that it believes to be installed.
      commands.push_back(pip.text + " --force-reinstall --no-deps " + join(to_reinstall, " "));
    }
    if (!to_install.empty() && !pip.add_to_project.empty()) {
      commands.push_back(pip.add_to_project + " " + requirements);
    } else if (!to_install.empty()) {
      commands.push_back(pip.text + (must_upgrade ? " --upgrade " : " ") + requirements);
    }
    remedy.text = join(commands, " && ");
  }
  }
  return remedy;
}

} // namespace cuda_pathfinder::core
