// What the user should know about a result, short of a failure.
//
// The stages collect notes as values. messages/note_message.cpp has the words, and decides which are warnings.
#pragma once

#include "base/one_of.hpp"
#include "model/failure.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

namespace note {

// From finding.

struct UnreadableDirectory {
  std::string directory;
  Source source;
};
struct KeepingEnvironment {
  Environments previous;
  std::string active_conda; ///< set if this one is active, and nothing else
};
struct FollowingEnvironment {
  Environments active;
  Environments previous;
};
struct PythonOfPreviousEnvironment {
  Environments active;
  std::string python;
};
struct MissingEnvironment {
  std::string prefix;
};
struct PythonGaveNoAnswer {
  std::string python;
  std::optional<ChildFailure> failure; ///< not set if it ran, and printed something else
};
struct CannotKeepPythonAnswer {
  std::string python;
  std::string file;
};

struct LockFileUnused {
  std::string file;
};
struct LockedWheelUnused {
  std::string file;
  std::string requirement;
  const Artifact* used;
};

// From selecting.

struct SkippedFile {
  Rejection rejection;
};
struct SkippedByDynamicLinker {
  std::string file;
  const Binary* binary;
};
struct UnknownMajor {
  const Artifact* artifact;
  Version cuda; ///< of the build
};
struct NewerMajor {
  Version cuda;
};
/// A failure that CudaPathfinder_ALLOW_MISMATCH has turned into a warning.
struct MismatchAllowed {
  FailureReason reason;
};
/// Under CudaPathfinder_ALLOW_MISMATCH, a header was taken from another install though its minor differs.
struct HeaderOfOtherMinorUsed {
  const Artifact* user;
  const Artifact* header;
};
/// A failure that does not stop the build, and whose fix is worth knowing.
struct WarningWithFix {
  Failure failure;
  Platform target;
};
struct CompanionOnlyElsewhere {
  const Artifact* library;
  std::string other_copy;
};
/// The compiler will read another copy of a header, which is harmless because it has the same release.
struct EquivalentHeaderWins {
  const Artifact* header;
  const Artifact* shadow;
};
struct EarlierFileKept {
  const Artifact* kept;
  const Artifact* unused;
};
/// A variable names an install that has a component, but the component comes from elsewhere.
struct UnusedInstall {
  std::string variable;
  std::string directory;
  const Artifact* unused;
  const Artifact* used;        ///< null if the component was not found
  Strings variables_to_unset;  ///< those that would keep a root from choosing it
  bool is_for_one_package;     ///< the variable is one like CUPTI_LIBRARY
  bool needs_its_major;        ///< it wins only if CudaPathfinder_REQUIRE_CUDA asks for its major
  bool compiler_is_named;      ///< the user has chosen the CUDA compiler
  std::string excluding_range; ///< the required range, if that rules it out
};

// From planning.

struct LinkedByFullPath {
  std::string file;
  std::string earlier_copy;
};
/// Nothing is pinned, and the dynamic linker would take another copy than the selected one.
struct UnpinnedFileLoses {
  std::string file;
  LibraryMatch winner;
};

/// The install has a product such as cuDNN, which cannot be used, so the project's own search will not find it.
struct LeftOutOfTree {
  const Component* component;
  Failure failure;
  Platform target;
};
struct CannotMakeTree {
  std::string directory;
};

// From `check` and `doctor`.

/// Something that would be a failure, if it were certain to matter.
struct PossibleFailure {
  FailureReason reason;
};
struct NoDriverInstalled {};
struct DriverNotCompared {
  std::string file;
};
struct ReleaseNotCompared {
  const Artifact* library;
};
struct TwoInstallsInUse {
  const Artifact* first;
  const Artifact* second;
};
struct DriverIsStub {
  std::string file;
};
struct DriverHidesWsl {
  std::string file;
  std::string wsl_driver;
};
struct DriverIsForwardCompatible {
  std::string file;
};
/// What a program would load if it were not linked through CudaPathfinder.
struct SystemHasOtherCopy {
  LibraryMatch match;
};
struct DamagedLdCache {};

} // namespace note

struct Note : OneOf<note::UnreadableDirectory, note::KeepingEnvironment, note::FollowingEnvironment,
                    note::PythonOfPreviousEnvironment, note::MissingEnvironment, note::PythonGaveNoAnswer,
                    note::CannotKeepPythonAnswer, note::LockFileUnused, note::LockedWheelUnused, note::SkippedFile,
                    note::SkippedByDynamicLinker, note::UnknownMajor, note::NewerMajor, note::MismatchAllowed,
                    note::HeaderOfOtherMinorUsed, note::WarningWithFix, note::CompanionOnlyElsewhere,
                    note::EquivalentHeaderWins, note::EarlierFileKept, note::UnusedInstall, note::LinkedByFullPath,
                    note::UnpinnedFileLoses, note::LeftOutOfTree, note::CannotMakeTree, note::PossibleFailure,
                    note::NoDriverInstalled, note::DriverNotCompared, note::ReleaseNotCompared, note::TwoInstallsInUse,
                    note::DriverIsStub, note::DriverHidesWsl, note::DriverIsForwardCompatible, note::SystemHasOtherCopy,
                    note::DamagedLdCache> {
  using OneOf::OneOf;
};

/// What became of one candidate, or of a place that has none, for CUDA_PATHFINDER_LOG_LEVEL=DEBUG.
struct TraceEntry {
  const Component* component;
  FileKind file_kind;
  Source source;
  const Install* install;             ///< null for the dynamic linker's search
  const Artifact* artifact = nullptr; ///< null if the place has no candidate
  std::optional<Rejection> rejection{};
  bool selected = false;
};

struct Notes {
  std::vector<Note> items;
  /// Whether to fill `trace`. The search then goes on after a winner, to show the candidates that come later.
  bool tracing = false;
  std::vector<TraceEntry> trace;

  void add(Note item) { items.push_back(std::move(item)); }
};

} // namespace cuda_pathfinder::core
