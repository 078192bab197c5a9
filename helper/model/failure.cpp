#include "model/failure.hpp"

#include "installs/conda.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t most_problems = 5;
constexpr std::size_t most_refused = 3;

std::string package_fix(Install* install, const std::vector<MissingPackage>& wants, const Platform& target) {
  if (std::string command = install != nullptr ? install->install_command(wants) : ""; !command.empty()) {
    return command;
  }
  Strings names;
  Strings conda;
  for (const MissingPackage& want : wants) {
    add_unique(names, std::string(want.component->package->name));
    add_unique(conda, conda_package_for(want, target));
  }
  const Version& cuda = wants.front().cuda;
  Strings ways;
  if (install != nullptr && install->kind().is_plain_prefix && wants.front().component->package->in_toolkit()) {
    ways.push_back("add " + join(names, ", ") + (cuda.known() ? " of CUDA " + cuda.text() : "") + " to " +
                   install->root() + " with the installer that made it");
  } else if (const std::string wheels = wheel_requirements(wants); !wheels.empty()) {
    ways.push_back("in a virtual environment, pip install " + wheels);
  } else if (!has(conda, "")) {
    ways.push_back("in a conda environment, conda install -c conda-forge " + join(conda, " ") +
                   (cuda.known() ? " cuda-version=" + cuda.text() : ""));
  }
  ways.emplace_back("set CUDAToolkit_ROOT to a toolkit that has " + std::string(names.size() == 1 ? "it" : "them"));
  return join(ways, "; or ");
}

} // namespace

Strings explain(const std::vector<NamedFailure>& problems, const Platform& target) {
  Strings result;
  Strings fixes;
  Strings unlisted;
  std::vector<Install*> installs;
  std::map<Install*, std::vector<MissingPackage>> wants;
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Failure& problem = *problems[index].problem;
    if (index >= most_problems) {
      unlisted.push_back(problems[index].name);
      continue;
    }
    result.push_back(problems[index].name + ": " + problem.text);
    for (std::size_t i = 0; i < std::min(problem.refused.size(), most_refused); ++i) {
      add_unique(result, "  Not used: " + problem.refused[i] + ".");
    }
    if (!problem.wants.empty()) {
      add_unique(installs, problem.install);
      wants[problem.install].insert(wants[problem.install].end(), problem.wants.begin(), problem.wants.end());
    }
    if (!problem.fix.empty()) {
      add_unique(fixes, (problem.wants.empty() ? "  Fix: " : "  Or: ") + problem.fix);
    }
  }
  for (Install* install : installs) {
    result.push_back("  Fix: " + package_fix(install, wants[install], target));
  }
  add_all_unique(result, fixes);
  if (!unlisted.empty()) {
    result.push_back("Also not usable: " + join(unlisted, ", ") + ".");
  }
  for (std::string& line : result) {
    line = printable(line);
  }
  return result;
}

} // namespace cuda_pathfinder::core
