#include "report/failure_message.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/conda.hpp"
#include "installs/wheel_names.hpp"
#include "report/failure_wording.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

// These keep a message within one screen.
constexpr std::size_t most_failures_shown = 5;
constexpr std::size_t most_rejections_shown = 3;

/// Ways to get the missing packages if the install has no command for that, or if there is no install yet.
/// `has_root` says that a root variable limits the search, so that the failure has its own advice about it.
Strings general_advice(const Install* install, const std::vector<MissingPackage>& missing, const Platform& target,
                       bool has_root) {
  Strings titles;
  Strings conda_packages;
  for (const MissingPackage& each : missing) {
    add_unique(titles, std::string(each.component->package->title));
    add_unique(conda_packages, conda_package_for(each, target));
  }
  const Version& cuda = missing.front().cuda;
  Strings advice;
  if (install != nullptr && install->kind().is_plain_prefix && missing.front().component->package->in_toolkit()) {
    advice.push_back("add " + join(titles, ", ") + (cuda.known() ? " of CUDA " + cuda.text() : "") + " to " +
                     install->root() + " with the installer that made it.");
  } else if (const std::string wheels = wheel_requirements(missing); !wheels.empty()) {
    advice.push_back("in a virtual environment, run: pip install " + wheels);
  } else if (!has(conda_packages, "")) {
    advice.push_back("in a conda environment, run: conda install -c conda-forge " + join(conda_packages, " ") +
                     (cuda.known() ? " cuda-version=" + cuda.text() : ""));
  }
  if (!has_root) {
    advice.push_back(std::string("set CUDAToolkit_ROOT to a toolkit that has ") +
                     (titles.size() == 1 ? "it." : "them."));
  }
  return advice;
}

bool is_too_old(const Version& cuda) { return cuda.known() && cuda.major_number() < cuda_majors().back().number; }

bool is_limited_to_root(const Failure& failure) {
  const auto* not_found = failure.reason.get_if<failure::NotFound>();
  return not_found != nullptr && !not_found->root_variable.empty();
}

/// Collects the remedies of several failures, so that each install gets one command.
class Remedies {
public:
  void add(const Failure& failure, const Strings& advice) {
    if (!failure.missing.empty() && is_too_old(failure.missing.front().cuda)) {
      const std::string oldest = std::to_string(cuda_majors().back().number);
      add_lines(other_lines_, {"use CUDA " + oldest + " or later. CudaPathfinder does not find older releases."},
                false);
      return;
    }
    if (failure.missing.empty()) {
      add_lines(other_lines_, advice, false);
    } else {
      add_unique(installs_, failure.install);
      with_missing_packages_.push_back(&failure);
    }
  }

  [[nodiscard]] Strings lines(const Platform& target) const {
    Strings result;
    for (Install* install : installs_) {
      std::vector<MissingPackage> missing;
      Strings alternatives;
      bool has_root = false;
      for (const Failure* failure : with_missing_packages_) {
        if (failure->install == install) {
          append(missing, failure->missing);
          append(alternatives, word_failure(*failure, target).advice);
          has_root = has_root || is_limited_to_root(*failure);
        }
      }
      const std::string command = install != nullptr ? install->install_command(missing) : "";
      add_lines(result, command.empty() ? general_advice(install, missing, target, has_root) : Strings{command}, false);
      add_lines(result, alternatives, true);
    }
    add_all_unique(result, other_lines_);
    return result;
  }

private:
  /// The first remedy for a failure is its fix, and the rest are alternatives.
  static void add_lines(Strings& lines, const Strings& remedies, bool has_fix) {
    for (const std::string& remedy : remedies) {
      add_unique(lines, (has_fix ? "  Or:  " : "  Fix: ") + remedy);
      has_fix = true;
    }
  }

  std::vector<Install*> installs_;
  std::vector<const Failure*> with_missing_packages_;
  Strings other_lines_;
};

/// As in "cuSOLVER 12.0 from conda needs cusparse, which needs nvJitLink."
std::string describe_chain(const std::vector<DependencyLink>& chain) {
  Strings names;
  for (const DependencyLink& link : chain) {
    names.emplace_back(link.dependency->name);
  }
  return describe_package(*chain.front().user) + " needs " + join(names, ", which needs ") + ".";
}

Strings not_used_lines(const std::vector<Rejection>& rejected) {
  Strings lines;
  for (const Rejection& rejection : rejected) {
    if (lines.size() < most_rejections_shown) {
      add_unique(lines, "Not used: " + rejection.path + " (" + describe_rejection(rejection) + ").");
    }
  }
  return lines;
}

} // namespace

Strings failure_message(const std::vector<NamedFailure>& failures, const Platform& target, PathWidth path_width) {
  // CMake and `doctor` indent the whole message by two columns.
  constexpr std::size_t width = screen_width - 2;
  Strings lines;
  Strings details_shown;
  Strings not_shown;
  Remedies remedies;
  for (std::size_t index = 0; index < failures.size(); ++index) {
    const auto& [name, failure] = failures[index];
    if (index >= most_failures_shown) {
      add_unique(not_shown, name);
      continue;
    }
    const FailureWording wording = word_failure(*failure, target);
    Strings sentences = wording.sentences;
    if (!failure->chain.empty()) {
      sentences.insert(sentences.begin(), describe_chain(failure->chain));
    }
    append(sentences, not_used_lines(failure->rejected));
    append(lines, wrap(name + ": " + sentences.front(), "", "    ", width, path_width));
    // Failures often have one cause, which is explained once.
    for (auto sentence = sentences.begin() + 1; sentence != sentences.end(); ++sentence) {
      if (!has(details_shown, *sentence)) {
        details_shown.push_back(*sentence);
        append(lines, wrap(*sentence, "  ", "    ", width, path_width));
      }
    }
    remedies.add(*failure, wording.advice);
  }
  append(lines, remedies.lines(target));
  if (not_shown.size() == 1 && not_shown.front() == failures.front().name) {
    // These are all about one built file.
    lines.push_back("Problems not shown: " + std::to_string(failures.size() - most_failures_shown) + ".");
  } else if (!not_shown.empty()) {
    append(lines, wrap("Also not usable: " + join(not_shown, ", ") + ".", "", "    ", width, path_width));
  }
  std::transform(lines.begin(), lines.end(), lines.begin(), printable);
  return lines;
}

std::string failure_summary(const FailureReason& reason) {
  return join(word_failure(Failure(reason), {}).sentences, " ");
}

} // namespace cuda_pathfinder::core
