#include "messages/note_message.hpp"

#include "base/paths.hpp"
#include "messages/failure_message.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core::note {
namespace {

constexpr const char* mismatch_is_allowed = " CudaPathfinder_ALLOW_MISMATCH allows this.";

std::string describe_environments(const Environments& environments) {
  if (environments.venv.empty() || environments.conda.empty()) {
    return environments.venv + environments.conda;
  }
  return environments.venv + " and " + environments.conda;
}

/// What the user must do so that an install that has lost is chosen.
Strings steps_to_choose(const UnusedInstall& note) {
  Strings steps = texts_of(note.variables_to_unset, [](const std::string& variable) { return "unset " + variable; });
  const Artifact& unused = *note.unused;
  const std::string toolkit_root = "-DCUDAToolkit_ROOT=" + shell_quote(note.location.directory);
  if (!unused.component->package->in_toolkit() || note.location.package != nullptr) {
    steps.push_back("set -DCudaPathfinder_" + std::string(unused.component->name) +
                    "_ROOT=" + shell_quote(unused.install->root()));
  } else if (note.used != nullptr && note.used->source == SourceKind::cuda_compiler) {
    // The compiler brings the headers of its own install, so it must change too. The drop-in sees to that.
    if (note.compiler_is_named) {
      steps.emplace_back("unset CUDACXX and CMAKE_CUDA_COMPILER,");
    }
    steps.push_back("configure with --fresh, the drop-in and " + toolkit_root);
  } else {
    steps.push_back("set " + toolkit_root);
  }
  if (note.needs_its_major) {
    steps.push_back("-DCudaPathfinder_REQUIRE_CUDA=" + unused.cuda.first(1).text());
  }
  return steps;
}

std::string start_of_trace_line(const Component& component, FileKind file_kind, const Source& source) {
  return std::string(component.name) + (file_kind == FileKind::header ? " headers: " : ": ") + source.label() + ": ";
}

} // namespace

std::string unreadable_directory(const std::string& directory, const Source& source) {
  const std::string label = source == SourceKind::not_searched ? "" : " (" + source.label() + ")";
  return directory + label + " cannot be read, and was not searched.";
}

std::string keeping_environment(const Environments& previous, const std::string& active_conda) {
  return (active_conda.empty() ? "No environment" : "Only " + active_conda) + " is active; keeping " +
         describe_environments(previous) + ". To forget it, configure with --fresh.";
}

std::string following_environment(const Environments& active, const Environments& previous) {
  return "Following the active environment " + describe_environments(active) + "; the last configure used " +
         describe_environments(previous) + ".";
}

std::string python_of_previous_environment(const Environments& active, const std::string& python) {
  return "The active environment is " + describe_environments(active) + ", but Python_EXECUTABLE is still " + python +
         ", and its wheels come first. To use the active environment, configure with --fresh.";
}

std::string missing_environment(const std::string& prefix) {
  return "The environment " + prefix + " does not exist, so nothing was found in it.";
}

std::string python_gave_no_answer(const std::string& python, const std::optional<ChildFailure>& failure) {
  const std::string what = failure ? failure->what : "did not name its site directories";
  return "The wheels of " + python + " were not searched, because it " + what +
         ". Set Python_EXECUTABLE to a Python that works.";
}

std::string cannot_keep_python_answer(const std::string& python, const std::string& file) {
  return "Cannot write " + file + ", so " + python + " will be asked for its site directories again.";
}

std::string skipped_file(const Rejection& rejection) { return "Skipped " + rejection.text() + "."; }

std::string skipped_by_dynamic_linker(const std::string& file, const Binary& binary) {
  const std::string reason =
      binary.platform ? "is for " + binary.platform->text() : binary.defect.value_or(unreadable_file);
  return "The dynamic linker skips " + file + ", which " + reason + ".";
}

std::string unknown_major(const Artifact& file, const Version& cuda_of_build) {
  return "It is unknown which CUDA major " + file.file + " was built for. Check that it is CUDA " +
         cuda_of_build.first(1).text() + ", which this build uses.";
}

std::string newer_major(const Version& cuda) {
  return "CUDA " + cuda.first(1).text() +
         " is newer than this version of CudaPathfinder. Its files were found by their usual names.";
}

std::string mismatch_allowed(const Failure& failure) { return failure.summary() + mismatch_is_allowed; }

std::string header_of_other_minor_used(const Artifact& user, const Artifact& header) {
  return describe_package(user) + " is used with the header " + header.file + ", which is " + describe_release(header) +
         "." + mismatch_is_allowed;
}

std::string companion_only_elsewhere(const Artifact& library, const std::string& other_copy) {
  return describe_package(library) + " has no " + name_of(other_copy) +
         " beside it. If it opens that library, it will get " + other_copy + " from another install.";
}

std::string equivalent_header_wins(const Artifact& header, const Artifact& shadow) {
  return "The compiler takes " + std::string(header.component->header) + " from " + shadow.directory() + ", not " +
         header.directory() + "; both are " + describe_release(header) + ".";
}

std::string earlier_file_kept(const Artifact& kept, const Artifact& unused) {
  return "Not using " + describe_package(unused) + ", because an earlier find_package call selected " + kept.file +
         " for the whole build.";
}

std::string left_out_of_tree(const Component& component, const Failure& failure, const Platform& target) {
  return "The project's own searches will not find this install's " + std::string(component.package->title) + ". " +
         failure_summary_with_fix(failure, target);
}

std::string unused_install(const UnusedInstall& note) {
  const Artifact& unused = *note.unused;
  const std::string name(unused.component->name);
  const bool is_product = !unused.component->package->in_toolkit();
  std::string release = unused.cuda.known() ? ", CUDA " + unused.cuda.text() : "";
  if (is_product && unused.version.known()) {
    release = ", version " + unused.version.text() + release;
  }
  const std::string loser = note.location.variable + " (" + note.location.directory + release + ")";
  std::string outcome = "The search for " + name + " did not take the copy in " + loser;
  if (note.used != nullptr) {
    // The label alone would not tell two sets of wheels apart.
    const bool both_are_wheels =
        note.used->source == SourceKind::site_packages && unused.install->kind().is_site_packages;
    const std::string winner = both_are_wheels ? note.used->install->root() : note.used->source.label();
    outcome = "Using " + name + " from " + winner + ", not from " + loser;
  }
  // The range may be that of the project or of a dependency, which no option changes.
  if (!note.excluding_range.empty()) {
    return outcome + ", because the build requires CUDA " + note.excluding_range + ".";
  }
  return outcome + ". To use " + note.location.variable + ", " + join(steps_to_choose(note), " and ");
}

std::string linked_by_full_path(const std::string& file, const std::string& earlier_copy) {
  return file + " is linked by its full path, because " + earlier_copy + " comes earlier in the run path.";
}

std::string unpinned_file_loses(const std::string& file, const LibraryMatch& winner) {
  return "CudaPathfinder_RPATH is NONE. Unless your own run path prevents it, the dynamic linker takes " +
         describe_match(winner) + ", not " + file + ".";
}

std::string no_driver_installed() { return "This machine has no NVIDIA driver. Building does not need one."; }

std::string release_not_compared(const Artifact& library) {
  return "The CUDA release of " + library.file + " is unknown, so it was not compared with the others.";
}

std::string two_installs_in_use(const Artifact& first, const Artifact& second) {
  return "Two installs are in use: " + state_cuda_release(first) + ", and " + state_cuda_release(second) + ".";
}

std::string place_has_nothing(const Component& component, FileKind file_kind, const Source& source,
                              const Install* install) {
  return start_of_trace_line(component, file_kind, source) +
         (install == nullptr ? "nothing" : "nothing in " + install->root());
}

std::string verdict_on(const Artifact& candidate, const std::optional<Rejection>& rejection, bool is_selected) {
  const std::string start =
      start_of_trace_line(*candidate.component, candidate.file_kind, candidate.source) + candidate.file;
  if (rejection) {
    return start + " is not used (" + rejection->reason + ")";
  }
  return start + (is_selected ? " is selected" : " comes later in the search order");
}

} // namespace cuda_pathfinder::core::note
