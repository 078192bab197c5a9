#include "messages/note_message.hpp"

#include "messages/failure_message.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string describe_environments(const Environments& environments) {
  if (environments.venv.empty() || environments.conda.empty()) {
    return environments.venv + environments.conda;
  }
  return environments.venv + " and " + environments.conda;
}

/// What the user must do so that an install that has lost is chosen.
Strings steps_to_choose(const note::UnusedInstall& note) {
  Strings steps;
  for (const std::string& variable : note.variables_to_unset) {
    steps.push_back("unset " + variable);
  }
  const Artifact& unused = *note.unused;
  const std::string toolkit_root = "-DCUDAToolkit_ROOT=" + shell_quote(note.directory);
  if (!unused.component->package->in_toolkit() || note.is_for_one_package) {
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

/// Has one overload for each alternative of Note.
class NoteWriter {
public:
  explicit NoteWriter(NoteMessages& messages) : messages_(messages) {}

  void operator()(const note::UnreadableDirectory& note) {
    const std::string source = note.source == SourceKind::not_searched ? "" : " (" + note.source.label() + ")";
    warn(note.directory + source + " cannot be read, and was not searched.");
  }

  void operator()(const note::KeepingEnvironment& note) {
    notice((note.active_conda.empty() ? "No environment" : "Only " + note.active_conda) + " is active; keeping " +
           describe_environments(note.previous) + ". To forget it, configure with --fresh.");
  }

  void operator()(const note::FollowingEnvironment& note) {
    notice("Following the active environment " + describe_environments(note.active) + "; the last configure used " +
           describe_environments(note.previous) + ".");
  }

  void operator()(const note::PythonOfPreviousEnvironment& note) {
    warn("The active environment is " + describe_environments(note.active) + ", but Python_EXECUTABLE is still " +
         note.python + ", and its wheels come first. To use the active environment, configure with --fresh.");
  }

  void operator()(const note::MissingEnvironment& note) {
    warn("The environment " + note.prefix + " does not exist, so nothing was found in it.");
  }

  void operator()(const note::PythonGaveNoAnswer& note) {
    const std::string what = note.failure ? describe_child_failure(*note.failure) : "did not name its site directories";
    warn("The wheels of " + note.python + " were not searched, because it " + what +
         ". Set Python_EXECUTABLE to a Python that works.");
  }

  void operator()(const note::CannotKeepPythonAnswer& note) {
    warn("Cannot write " + note.file + ", so " + note.python + " will be asked for its site directories again.");
  }

  void operator()(const note::LockFileUnused& note) {
    notice("The lock file " + note.file + " is not used, since CudaPathfinder_FETCH (--fetch) is off.");
  }

  void operator()(const note::LockedWheelUnused& note) {
    warn("The lock file " + note.file + " has " + note.requirement + ", but version " + note.used->version.text() +
         " in " + note.used->install->root() +
         " comes first. To keep to the lock file, set CudaPathfinder_SOURCES=fetched (--sources fetched).");
  }

  void operator()(const note::SkippedFile& note) {
    notice("Skipped " + note.rejection.path + " (" + describe_rejection(note.rejection) + ").");
  }

  void operator()(const note::SkippedByDynamicLinker& note) {
    notice("The dynamic linker skips " + note.file + ", which " + describe_skipped_file(*note.binary) + ".");
  }

  void operator()(const note::UnknownMajor& note) {
    warn("It is unknown which CUDA major " + note.artifact->file + " was built for. Check that it is CUDA " +
         note.cuda.first(1).text() + ", which this build uses.");
  }

  void operator()(const note::NewerMajor& note) {
    notice("CUDA " + note.cuda.first(1).text() +
           " is newer than this version of CudaPathfinder. Its files were found by their usual names.");
  }

  void operator()(const note::MismatchAllowed& note) { warn(failure_summary(note.reason) + mismatch_is_allowed); }

  void operator()(const note::HeaderOfOtherMinorUsed& note) {
    warn(describe_package(*note.user) + " is used with the header " + note.header->file + ", which is " +
         describe_release(*note.header) + "." + mismatch_is_allowed);
  }

  void operator()(const note::WarningWithFix& note) { warn(failure_summary_with_fix(note.failure, note.target)); }

  void operator()(const note::CompanionOnlyElsewhere& note) {
    warn(describe_package(*note.library) + " has no " + name_of(note.other_copy) +
         " beside it. If it opens that library, it will get " + note.other_copy + " from another install.");
  }

  void operator()(const note::EquivalentHeaderWins& note) {
    notice("The compiler takes " + std::string(note.header->component->header) + " from " + note.shadow->directory() +
           ", not " + note.header->directory() + "; both are " + describe_release(*note.header) + ".");
  }

  void operator()(const note::EarlierFileKept& note) {
    warn("Not using " + describe_package(*note.unused) + ", because an earlier find_package call selected " +
         note.kept->file + " for the whole build.");
  }

  void operator()(const note::UnusedInstall& note) {
    const Artifact& unused = *note.unused;
    const std::string name(unused.component->name);
    const bool is_product = !unused.component->package->in_toolkit();
    std::string release = unused.cuda.known() ? ", CUDA " + unused.cuda.text() : "";
    if (is_product && unused.version.known()) {
      release = ", version " + unused.version.text() + release;
    }
    const std::string loser = note.variable + " (" + note.directory + release + ")";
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
      notice(outcome + ", because the build requires CUDA " + note.excluding_range + ".");
    } else {
      notice(outcome + ". To use " + note.variable + ", " + join(steps_to_choose(note), " and "));
    }
  }

  void operator()(const note::LinkedByFullPath& note) {
    notice(note.file + " is linked by its full path, because " + note.earlier_copy + " comes earlier in the run path.");
  }

  void operator()(const note::UnpinnedFileLoses& note) {
    warn("CudaPathfinder_RPATH is NONE. Unless your own run path prevents it, the dynamic linker takes " +
         describe_match(note.winner) + ", not " + note.file + ".");
  }

  void operator()(const note::LeftOutOfTree& note) {
    notice("The project's own searches will not find this install's " + std::string(note.component->package->title) +
           ". " + failure_summary_with_fix(note.failure, note.target));
  }

  void operator()(const note::CannotMakeTree& note) {
    notice("Cannot make symbolic links in " + note.directory + ", so the build has no toolkit tree.");
  }

  void operator()(const note::PossibleFailure& note) { warn(failure_summary(note.reason)); }

  void operator()(const note::DriverNotCompared& note) {
    notice("The name of " + note.file + " gives no version, so the driver was not compared with the toolkit. " +
           "nvidia-smi shows the newest CUDA that it can run.");
  }

  void operator()(const note::NoDriverInstalled& /*note*/) {
    notice("This machine has no NVIDIA driver. Building does not need one.");
  }

  void operator()(const note::ReleaseNotCompared& note) {
    notice("The CUDA release of " + note.library->file + " is unknown, so it was not compared with the others.");
  }

  void operator()(const note::TwoInstallsInUse& note) {
    notice("Two installs are in use: " + state_cuda_release(*note.first) + ", and " + state_cuda_release(*note.second) +
           ".");
  }

  void operator()(const note::DriverIsStub& note) {
    warn("The dynamic linker takes the stub " + note.file +
         " for the driver. Remove its directory from LD_LIBRARY_PATH.");
  }

  void operator()(const note::DriverHidesWsl& note) {
    warn("Under WSL only " + note.wsl_driver + " reaches the GPU, but the dynamic linker takes " + note.file +
         ". Remove the packages of the Linux driver.");
  }

  void operator()(const note::DriverIsForwardCompatible& note) {
    notice("The driver is the forward-compatibility library " + note.file +
           ". If programs fail with error 803, it does not work with this machine's kernel driver.");
  }

  void operator()(const note::SystemHasOtherCopy& note) {
    notice("A program that is not linked through CudaPathfinder would load " + describe_match(note.match) + ".");
  }

  void operator()(const note::DamagedLdCache& /*note*/) {
    warn("The dynamic linker's cache, /etc/ld.so.cache, is damaged. Run ldconfig as root.");
  }

private:
  static constexpr const char* mismatch_is_allowed = " CudaPathfinder_ALLOW_MISMATCH allows this.";

  void warn(const std::string& text) { add_unique(messages_.warnings, text); }
  void notice(const std::string& text) { add_unique(messages_.notices, text); }

  NoteMessages& messages_;
};

std::string describe_verdict(const TraceEntry& entry) {
  if (entry.artifact == nullptr) {
    return entry.install == nullptr ? "nothing" : "nothing in " + entry.install->root();
  }
  if (entry.rejection) {
    return entry.artifact->file + " is not used (" + describe_rejection(*entry.rejection) + ")";
  }
  return entry.artifact->file + (entry.selected ? " is selected" : " comes later in the search order");
}

} // namespace

NoteMessages note_messages(const Notes& notes) {
  NoteMessages messages;
  for (const Note& note : notes.items) {
    note.visit(NoteWriter(messages));
  }
  return messages;
}

Strings trace_messages(const Notes& notes) {
  Strings lines;
  for (const TraceEntry& entry : notes.trace) {
    const std::string sought =
        std::string(entry.component->name) + (entry.file_kind == FileKind::header ? " headers" : "");
    lines.push_back(sought + ": " + entry.source.label() + ": " + describe_verdict(entry));
  }
  return lines;
}

} // namespace cuda_pathfinder::core
