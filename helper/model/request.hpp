// What the user asks for. The command line and the CMake package each make a Request.
#pragma once

#include "model/selection.hpp"
#include "model/situation.hpp"

#include <map>
#include <memory>

namespace cuda_pathfinder::core {

/// Whether the wheels of a missing component are fetched, if fetching is on.
enum class Fetching {
  never,
  if_possible, ///< the search goes on without them if they cannot be had
  always,
};

/// A component as the user named it.
struct RequestedComponent {
  const Component* component = nullptr;
  bool headers_only = false; ///< asked for as `<name>_headers`
  bool required = true;
  Fetching fetching = Fetching::never;
  /// How this call spelled the name, such as `CUPTI`. Empty if an earlier call or a dependency brought it in.
  Strings spellings{};

  /// As if this call had named it.
  static RequestedComponent named(const Component& component, bool required, Fetching fetching) {
    return {&component, /*headers_only=*/false, required, fetching, {std::string(component.name)}};
  }
  /// From `cupti`, `CUPTI` or `cupti_headers`. Not set for an unknown name.
  static std::optional<RequestedComponent> parse(const std::string& name);
  /// The catalog's spelling, with `_headers` if only those are asked for.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_named_in_this_call() const { return !spellings.empty(); }
};

/// What is searched for, as optional components, if the user names none.
std::vector<RequestedComponent> default_components();

/// The `<component>` in a name of the form `CudaPathfinder_<component>_ROOT`; empty for any other name.
std::string component_in_root_variable(const std::string& name);

struct Environments {
  std::string venv;
  std::string conda;

  [[nodiscard]] bool empty() const { return venv.empty() && conda.empty(); }
};

/// The only place to look for one component.
struct OwnRoot {
  Strings directories;
  std::string variable{}; ///< the name that the user set; empty stands for `CudaPathfinder_<component>_ROOT`
};

/// What CMake's own switches take out of a search.
struct Exclusions {
  Strings directories;                   ///< CMAKE_IGNORE_PATH
  Strings prefixes;                      ///< CMAKE_IGNORE_PREFIX_PATH
  bool skips_package_roots = false;      ///< CMAKE_FIND_USE_PACKAGE_ROOT_PATH is off
  bool skips_cmake_environment = false;  ///< CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH is off
  bool skips_system_environment = false; ///< CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH is off
  bool skips_system_paths = false;       ///< CMAKE_FIND_USE_CMAKE_SYSTEM_PATH is off
};

/// A variable by which users commonly name an install, such as NCCL_ROOT or CUPTI_LIBRARY.
struct NamedLocation {
  std::string variable;
  std::string directory;
  const Package* package = nullptr; ///< null if it names a whole toolkit
};

/// Where the user pointed the search. Paths are absolute.
struct SearchHints {
  std::map<const Component*, OwnRoot, CatalogOrder> component_roots;
  Strings toolkit_roots;
  std::string cuda_compiler;  ///< nvcc, or the root of its toolkit
  std::string named_compiler; ///< the CUDA compiler that the user has chosen, which need not be nvcc
  std::string python;
  Strings prefix_path;
  std::string project_directory; ///< the top source directory of a CMake project, which may have settings of uv
  Strings fetched_sites;         ///< in our cache: one for each platform, and conda's nvcc
  std::vector<Source> sources;   ///< the steps of the search order to use; empty for all
  std::vector<NamedLocation> named_locations; ///< these do not steer the search, but none may lose in silence
  Exclusions exclusions;
  Environments environments; ///< the active ones, or those that the build directory remembers
};

/// The directories that the user's build searches apart from ours.
struct BuildDirectories {
  Strings run_path;                  ///< come before ours in the run path
  Strings includes;                  ///< the compiler searches these before ours
  Strings implicit_link_directories; ///< CMake leaves these out of its own run path
  Strings implicit_includes;         ///< the compiler searches these by itself, after ours
};

/// The values of CudaPathfinder_RPATH.
enum class RpathMode {
  pin,   ///< programs load the selected files, also after they are installed
  build, ///< they do so in the build tree only
  none,
};

/// The words in which a message offers to fetch what is missing.
enum class FetchOffer { none, cmake_option, command_line_flag };

struct FetchSettings {
  bool is_on = false;
  bool may_download = true; ///< if false, only what the cache has is used
  std::string cache;        ///< our cache directory; empty if there is none
  std::string lock_file;
  Version locked_release; ///< the one that the lock file states, once it has been read
  bool is_locked = false; ///< the lock file must exist and cover the request
  // These three are for the command `lock`.
  bool may_add_to_lock_file = false;
  bool takes_newest = false;            ///< the index decides each version, whatever the cache has
  std::optional<std::string> lock_text; ///< to be used in place of what the lock file has
  bool may_download_compiler = true;    ///< false once the conda channel has failed in this configure
  bool takes_any_minor = false;         ///< the index has none of the minors that suit this machine
  /// What a whole toolkit gets besides its runtime and compiler.
  std::vector<RequestedComponent> more_components;
  Strings more_names;                  ///< those as the user wrote them
  Strings mentioned;                   ///< what the project's files name, which is fetched unasked
  FetchOffer offer = FetchOffer::none; ///< how a failure that fetching would mend tells the user to turn it on
};

struct Request {
  std::vector<RequestedComponent> components;
  SearchHints hints;
  ReleaseRange require_cuda;
  BuildDirectories build;
  CompileSettings compile;
  FetchSettings fetch;
  /// What earlier calls in the same build have selected.
  Selection earlier;
  /// Where generated files go, and where a Python's answer is kept. May be empty.
  std::string work_directory;
  /// What compilers and the driver have answered. The copies of a request share it, so a repeated search asks once.
  std::shared_ptr<Variables> probe_answers = std::make_shared<Variables>();
  /// Where a stub of the driver may be made. Empty if none is to be.
  std::string made_stubs_directory;

  RpathMode rpath = RpathMode::pin;
  bool allow_mismatch = false;
  bool one_install = false;  ///< take every component from the install that decides the CUDA major
  bool has_drop_in = false;  ///< set for the build check, whose fixes depend on it
  bool is_below_run = false; ///< `run` has given a CMake build the drop-in
  bool is_wrapped = false;   ///< the build is not CMake's, and reaches us through the wrappers of `run`
  bool for_cmake = false;    ///< the paths must be ones that CMake can handle
};

} // namespace cuda_pathfinder::core
