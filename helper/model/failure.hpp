// Why a component cannot be used, or why a built program is not coherent.
//
// Each kind of failure is a struct with the facts that its message needs, and a code. The codes appear in JSON and
// must not change. messages/failure_message.cpp has the words.
#pragma once

#include "base/one_of.hpp"
#include "dynamic_linker/model.hpp"
#include "model/cuda_choice.hpp"
#include "model/rejection.hpp"
#include "model/request.hpp"
#include "model/version_request.hpp"

namespace cuda_pathfinder::core {

namespace failure {

// Nothing usable is installed.

struct NotShipped {
  static constexpr const char* code = "not_shipped";
  Platform platform;
  Version cuda;                 ///< known if the platform has the component, but not in this release
  std::string_view successor{}; ///< the component that has replaced it, if any
};
struct NotFound {
  static constexpr const char* code = "not_found";
  NamePattern file_name;
  CudaChoice cuda_choice;      ///< left empty for a component that works with any CUDA
  ReleaseRange range;          ///< likewise
  std::string root_variable{}; ///< set if a root limited the search
  Strings roots{};
  std::vector<Source> sources{};         ///< set if CudaPathfinder_SOURCES limited the search
  const Install* only_install = nullptr; ///< set if all components must come from this one
};
/// The install that should have the file does have it, but the search did not take it from there.
struct NotSearched {
  static constexpr const char* code = "not_found";
  const Artifact* file;
  std::string_view ignoring_variable; ///< empty if no source leads to that install
};
struct RootIsNotADirectory {
  static constexpr const char* code = "root_not_a_directory";
  std::string root_variable;
  Strings roots;
};
struct NoDriver {
  static constexpr const char* code = "no_driver";
  NamePattern file_name;
};

/// Fetching has failed. It comes with its words, so that the run-time loader need not carry them: see
/// fetch/fetch_error.hpp for the kinds.
struct NotFetched {
  const char* code;
  Strings sentences;
  Strings advice;
};

// An install is damaged or incomplete.

struct DamagedFile {
  static constexpr const char* code = "damaged_file";
  const Artifact* artifact;
};
struct MissingHeader {
  static constexpr const char* code = "missing_header";
  const Artifact* user;        ///< the library, or the main header of a component that has none
  const Component* header_set; ///< the component that the missing header is part of
  Version cuda;
  std::string root_variable; ///< set if that component has a root of its own
};
struct MissingCompanion {
  static constexpr const char* code = "missing_companion";
  const Artifact* library;
  NamePattern file_name;
};
struct DamagedCompanion {
  static constexpr const char* code = "damaged_companion";
  const Artifact* library;
  std::string file;
  const Binary* binary;
};

// Two files do not belong together.

struct HeaderOfOtherRelease {
  static constexpr const char* code = "header_of_other_release";
  const Artifact* user;
  const Artifact* header;
};
struct HeaderOutsideRange {
  static constexpr const char* code = "header_outside_range";
  const Artifact* header;
  ReleaseRange range;
};
struct HeaderTooOld {
  static constexpr const char* code = "header_too_old";
  const Artifact* user;
  const Artifact* header;
};
struct LibraryOfOtherVersion {
  static constexpr const char* code = "library_of_other_version";
  const Artifact* user;
  const Artifact* dependency;
};
struct DependencyTooOld {
  static constexpr const char* code = "dependency_too_old";
  const Artifact* user;
  const Artifact* dependency;
  Version oldest_allowed;
};

struct ConsumerTooOld {
  static constexpr const char* code = "consumer_too_old";
  const Artifact* producer;
  const Artifact* consumer;
  std::string_view product;
};
/// A library may open a companion that its install lacks, and would then get that of another version.
struct CompanionOfOtherVersion {
  static constexpr const char* code = "companion_of_other_version";
  const Artifact* library;
  const Artifact* companion;
  LookupRule rule; ///< how the dynamic linker finds the companion
};
struct DriverTooOld {
  static constexpr const char* code = "driver_too_old";
  const Artifact* driver;
  Version cuda;
  int oldest_driver;
  Version newest_major; ///< that this driver can run; unknown if there is none
};
/// A package is recorded as installed, but its file is gone or is another package's, so another install supplied it.
struct LostFile {
  static constexpr const char* code = "lost_file";
  std::string package;
  const Artifact* used;
};

// The files are right, but one build cannot use them.

struct HeaderShadowed {
  static constexpr const char* code = "header_shadowed";
  const Artifact* header;
  const Artifact* shadow; ///< the copy that the compiler would read instead
};
struct HeadersConflict {
  static constexpr const char* code = "headers_conflict";
  const Artifact* header;
  const Artifact* shadow;
  std::string header_user;     ///< the name of the component that needs `header`
  std::string shadow_user;     ///< the name of the component that needs the directory of `shadow`
  const Artifact* found_apart; ///< the main file of the one that a root named, or else that was found later
  std::string root_variable{}; ///< set if a component's root supplied `found_apart`
};
struct DuplicateLibrary {
  static constexpr const char* code = "duplicate_library";
  std::string file;
  std::string other_file;
};
struct UnsupportedPath {
  static constexpr const char* code = "unsupported_path";
  /// What the path goes into.
  enum class Use { run_path, cmake, search_path, nvcc, pkg_config };
  std::string directory;
  Use use;
  std::string culprit; ///< such as `":"` or `a control character`
};
struct EarlierCallChoseOtherRelease {
  static constexpr const char* code = "earlier_call_chose_other_release";
  ReleaseRange range;
  Version earlier;
};
struct EarlierCallChoseOtherFile {
  static constexpr const char* code = "earlier_call_chose_other_file";
  const Artifact* earlier;
  std::string root_variable;
};

// What only a call from CMake can run into.

struct LoaderNeedsCxx {
  static constexpr const char* code = "loader_needs_cxx";
};
struct UnsuitableToolkitVersion {
  static constexpr const char* code = "unsuitable_toolkit_version";
  VersionRequest wanted;
  Version found;
  std::string root;
};

/// The selection has no nvcc, or another release's nvcc is the one that would run.
struct NoMatchingCompiler {
  static constexpr const char* code = "no_matching_compiler";
  const Artifact* runtime;
  const Artifact* other = nullptr; ///< the nvcc that would run; null if the machine has none
  bool other_is_named = false;     ///< the user has chosen that one
  bool other_has_runtime = false;  ///< its install could serve as a whole
  Remedy remedy{};                 ///< gets the right one
};
/// The selected nvcc has no runtime of its release, so it would take the headers that the host compiler finds.
struct CompilerLacksRuntime {
  static constexpr const char* code = "compiler_lacks_runtime";
  const Artifact* compiler;
};

// What `check` finds in a built program.

struct LibraryNotFound {
  static constexpr const char* code = "library_not_found";
  std::string requester;
  std::string name;
  bool opened_later;
};
/// A library that is not NVIDIA's cannot be found, so whatever it would load cannot be checked.
struct OtherLibraryNotFound {
  static constexpr const char* code = "other_library_not_found";
  std::string requester;
  std::string name;
};
struct LoadsDamagedFile {
  static constexpr const char* code = "loads_damaged_file";
  LibraryMatch match;
  const Binary* binary;
};
struct LoadsStub {
  static constexpr const char* code = "loads_stub";
  const Artifact* stub;
};
struct RunpathOverridden {
  static constexpr const char* code = "runpath_overridden";
  std::string requester;
  std::string file;
  std::string runpath_copy;
};
/// A library's own install has what it needs, but the dynamic linker takes another copy, which does not suit it.
struct LoadsCopyFromElsewhere {
  static constexpr const char* code = "dependency_too_old";
  const Artifact* user;
  const Artifact* own_copy;
  LibraryMatch match;
};
struct OpensForeignCompanion {
  static constexpr const char* code = "opens_foreign_companion";
  const Artifact* library;
  std::string companion;
};
struct LoadsUnselectedFile {
  static constexpr const char* code = "loads_unselected_file";
  LibraryMatch match;
  std::string selected;
};
struct LoadsTwoMajors {
  static constexpr const char* code = "loads_two_majors";
  const Artifact* first;
  const Artifact* second;
};
struct LoadsUnselectedMajor {
  static constexpr const char* code = "loads_unselected_major";
  const Artifact* library;
  Version selected;
};
struct LoadsReleaseOutsideRange {
  static constexpr const char* code = "loads_release_outside_range";
  const Artifact* library;
  ReleaseRange range;
};

// What is wrong with a Python module.

struct PythonHasOtherRelease {
  static constexpr const char* code = "python_has_other_release";
  const Artifact* used;
  const Artifact* of_python;
  bool is_built = false; ///< the module exists already, so no option of CMake can mend it
};
/// It does not get the Python's copy of a library, and takes one from elsewhere.
struct MissesPythonsCopy {
  static constexpr const char* code = "misses_pythons_copy";
  LibraryMatch match; ///< has no file if it finds none at all
  const Artifact* of_python;
};
/// The Python has no copy of a library that a shipped module needs.
struct PythonLacksLibrary {
  static constexpr const char* code = "python_lacks_library";
  std::string name;
  LibraryMatch match; ///< what it would get instead, if anything
};
struct OlderThanHeaders {
  static constexpr const char* code = "older_than_headers";
  const Artifact* library;
  Version compiled_with;
};
/// A shipped file names a path of the build machine, or a library that only one release has.
struct NotShippable {
  static constexpr const char* code = "not_shippable";
  enum class Fault { run_path, library_path, name_of_one_release };
  Fault fault;
  std::string entry;
};

// What the build check finds in a command that has run.

struct ReadOtherHeader {
  static constexpr const char* code = "read_other_header";
  std::string file;         ///< what the compiler read
  const Artifact* read;     ///< the main header of the set that the file is part of
  const Artifact* selected; ///< the selected header of the same package
  bool compiler_is_nvcc;
};
/// `other` is a header or a library of another CUDA major, or a library of another release than the rest of its
/// package.
struct UsedWithOtherRelease {
  static constexpr const char* code = "used_with_other_release";
  const Artifact* other;
  const Artifact* selected;
};
struct CompiledForOtherLibrary {
  static constexpr const char* code = "compiled_for_other_library";
  std::string compiled_target;
  const Artifact* header;
  const Artifact* library;
  bool header_is_selected;
};
struct StubInRunPath {
  static constexpr const char* code = "stub_in_run_path";
  std::string stub;
};
struct OwnLibraryHidden {
  static constexpr const char* code = "own_library_hidden";
  std::string linked; ///< the project's own library
  std::string loaded; ///< the file of that name in a pinned directory
  bool links_both = false;
};

} // namespace failure

struct FailureReason
    : OneOf<failure::NotShipped, failure::NotFound, failure::NotSearched, failure::RootIsNotADirectory,
            failure::NoDriver, failure::NotFetched, failure::DamagedFile, failure::MissingHeader,
            failure::MissingCompanion, failure::DamagedCompanion, failure::HeaderOfOtherRelease,
            failure::HeaderOutsideRange, failure::HeaderTooOld, failure::LibraryOfOtherVersion,
            failure::DependencyTooOld, failure::ConsumerTooOld, failure::CompanionOfOtherVersion, failure::DriverTooOld,
            failure::LostFile, failure::HeaderShadowed, failure::HeadersConflict, failure::DuplicateLibrary,
            failure::UnsupportedPath, failure::EarlierCallChoseOtherRelease, failure::EarlierCallChoseOtherFile,
            failure::LoaderNeedsCxx, failure::UnsuitableToolkitVersion, failure::NoMatchingCompiler,
            failure::CompilerLacksRuntime, failure::LibraryNotFound, failure::OtherLibraryNotFound,
            failure::LoadsDamagedFile, failure::LoadsStub, failure::RunpathOverridden, failure::LoadsCopyFromElsewhere,
            failure::OpensForeignCompanion, failure::LoadsUnselectedFile, failure::LoadsTwoMajors,
            failure::LoadsUnselectedMajor, failure::LoadsReleaseOutsideRange, failure::PythonHasOtherRelease,
            failure::MissesPythonsCopy, failure::PythonLacksLibrary, failure::OlderThanHeaders, failure::NotShippable,
            failure::ReadOtherHeader, failure::UsedWithOtherRelease, failure::CompiledForOtherLibrary,
            failure::StubInRunPath, failure::OwnLibraryHidden> {
  using OneOf::OneOf;
};

/// One link of the chain from a component to the dependency that failed.
struct DependencyLink {
  const Artifact* user;
  const Component* dependency;
};

struct Failure {
  explicit Failure(FailureReason failure_reason) : reason(std::move(failure_reason)) {}
  /// For a failure that is mended by adding a package to an install.
  Failure(FailureReason failure_reason, Install* incomplete_install, const MissingPackage& package)
      : reason(std::move(failure_reason)), install(incomplete_install), missing{package} {}

  [[nodiscard]] const char* code() const;
  /// Whether the component is simply not installed, which is normal for an optional one.
  [[nodiscard]] bool is_absence() const;

  FailureReason reason;
  std::vector<DependencyLink> chain; ///< set if `reason` is about a dependency; the component itself comes first
  std::vector<Rejection> rejected;   ///< what was found and not used
  Install* install = nullptr;        ///< where the `missing` packages should go; null if there is no install yet
  std::vector<MissingPackage> missing;
  const Artifact* deciding_driver = nullptr; ///< set if its age has decided which CUDA major is missing
  FetchOffer fetch_offer = FetchOffer::none; ///< set if fetching is off, and would mend this
  bool is_under_drop_in = false; ///< the project knows nothing of us, so the fix must not name our own targets
};

/// A failure, and the name of the component or program that has it.
struct NamedFailure {
  std::string name;
  const Failure* failure;
};

} // namespace cuda_pathfinder::core
