#include "messages/remedies.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/availability.hpp"
#include "installs/conda.hpp"
#include "installs/wheel_names.hpp"
#include "messages/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The failures that one command mends.
struct RemedyGroup {
  Install* install;
  bool install_can_get_them;
  std::vector<MissingPackage> missing{};
  Strings alternatives{};
  std::size_t failure_count = 0;
  bool has_root = false; ///< a root variable limits the search, so that the failure has its own advice about it
};

/// The first remedy for a failure is its fix, and the rest are alternatives.
void add_remedy_lines(Strings& lines, const Strings& remedies, bool has_fix) {
  for (const std::string& remedy : remedies) {
    add_unique(lines, (has_fix ? "  Or:  " : "  Fix: ") + remedy);
    has_fix = true;
  }
}

/// Says why an install that a package manager owns, or a new venv, cannot get the files; empty for any other install.
std::string why_install_cannot(const RemedyGroup& group, const Platform& target) {
  if (group.install != nullptr && group.install->kind().is_plain_prefix) {
    return {};
  }
  const bool is_wheels = group.install == nullptr || group.install->kind().is_site_packages;
  for (const MissingPackage& each : group.missing) {
    if (is_wheels ? is_in_a_wheel(each, target) : is_on_conda_forge(each, target)) {
      continue;
    }
    const std::string release = each.cuda.known() ? " for CUDA " + each.cuda.text() : "";
    std::string sentence = (is_wheels ? "No wheel" : "No package on conda-forge") + release + " has " +
                           std::string(each.component->name) + ".";
    const Version first = std::max(each.component->in_wheels.first, each.component->package->wheel.releases.first);
    if (is_wheels && first.known() && is_in_a_wheel({each.component, each.file_kind, first}, target)) {
      sentence += " The wheels have it from CUDA " + first.text() + " on.";
    }
    return sentence;
  }
  return {};
}

/// Ways to get the missing packages if the install has no command for that, or if there is no install yet.
Strings general_advice(const RemedyGroup& group, const Platform& target) {
  Strings titles;
  Strings conda_packages;
  for (const MissingPackage& each : group.missing) {
    add_unique(titles, std::string(each.component->package->title));
    add_unique(conda_packages, conda_specification_for(each, target));
  }
  const Component& first = *group.missing.front().component;
  const Version& cuda = group.missing.front().cuda;
  const Install* install = group.install;
  Strings advice;
  if (install != nullptr && install->kind().is_plain_prefix && first.package->in_toolkit()) {
    advice.push_back("add " + join(titles, ", ") + (cuda.known() ? " of CUDA " + cuda.text() : "") + " to " +
                     install->root() + " with the installer that made it.");
  } else if (const std::string wheels = wheel_requirements(group.missing, target); !wheels.empty()) {
    advice.push_back("in a virtual environment, run: pip install " + wheels);
  } else if (!has(conda_packages, "")) {
    advice.push_back("in a conda environment, run: conda install -c conda-forge " + join(conda_packages, " ") +
                     (cuda.known() ? " cuda-version=" + cuda.release().text() : ""));
  }
  if (!first.package->in_toolkit() && !group.has_root) {
    advice.push_back("get " + titles.front() + " from NVIDIA, and set CudaPathfinder_" + std::string(first.name) +
                     "_ROOT to its directory.");
  } else if (!group.has_root) {
    advice.push_back(std::string("set CUDAToolkit_ROOT to a toolkit that has ") +
                     (group.failure_count == 1 ? "it." : "them."));
  }
  return advice;
}

void add_group_lines(Strings& lines, const RemedyGroup& group, const Platform& target) {
  const Remedy remedy = group.install_can_get_them ? group.install->remedy(group.missing) : Remedy{};
  Strings advice{remedy.text};
  if (!remedy.exists()) {
    if (const std::string why = why_install_cannot(group, target); !why.empty()) {
      add_unique(lines, "  " + why);
    }
    advice = general_advice(group, target);
  }
  add_remedy_lines(lines, advice, false);
  if (!remedy.breaks.empty()) {
    append(lines, wrap("That breaks a pin: " + join(remedy.breaks, " ") + " To keep it, use another environment.",
                       "       ", "       ", screen_width - 2, PathWidth::ignored));
  }
  add_remedy_lines(lines, group.alternatives, !advice.empty());
}

bool is_too_old(const Version& cuda) { return cuda.known() && cuda.major_number() < cuda_majors().back().number; }

void add_to_group(std::vector<RemedyGroup>& groups, const Failure& failure) {
  const bool can_get_them = failure.install != nullptr && failure.install->remedy(failure.missing).exists();
  auto group = std::find_if(groups.begin(), groups.end(), [&](const RemedyGroup& each) {
    return each.install == failure.install && each.install_can_get_them == can_get_them;
  });
  if (group == groups.end()) {
    group = groups.insert(group, {failure.install, can_get_them});
  }
  ++group->failure_count;
  append(group->missing, failure.missing);
  append(group->alternatives, failure.advice);
  group->has_root = group->has_root || failure.is_limited_by_root;
}

} // namespace

Strings remedy_lines(const std::vector<const Failure*>& failures, const Platform& target) {
  std::vector<RemedyGroup> groups;
  Strings other_lines;
  for (const Failure* failure : failures) {
    if (failure->missing.empty()) {
      add_remedy_lines(other_lines, failure->advice, false);
    } else if (is_too_old(failure->missing.front().cuda)) {
      const std::string oldest = std::to_string(cuda_majors().back().number);
      add_remedy_lines(other_lines, {"use CUDA " + oldest + " or later. CudaPathfinder does not find older releases."},
                       false);
    } else {
      add_to_group(groups, *failure);
    }
  }
  Strings lines;
  for (const RemedyGroup& group : groups) {
    add_group_lines(lines, group, target);
  }
  add_all_unique(lines, other_lines);
  return lines;
}

} // namespace cuda_pathfinder::core
