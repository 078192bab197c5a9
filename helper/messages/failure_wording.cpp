#include "messages/failure_wording.hpp"

#include "installs/wheel_names.hpp"
#include "messages/remedies.hpp"
#include "messages/terms.hpp"
#include <array>

namespace cuda_pathfinder::core {
namespace {

std::string toolkit_root_option(const Install& install) { return "-DCUDAToolkit_ROOT=" + shell_quote(install.root()); }

std::string with_release(const Artifact& artifact) { return artifact.file + " (" + describe_release(artifact) + ")"; }

/// As the file's name spells it, which may be with a leading zero: 535.183.01.
std::string version_of_driver(const Artifact& driver) {
  const std::string name = name_of(real_path(driver.file));
  return name.substr(name.find(".so.") + 4);
}

/// Has one overload for each alternative of FailureReason.
class FailureWriter {
public:
  FailureWriter(const Failure& failure, const Platform& target) : failure_(failure), target_(target) {}

  FailureWording operator()(const failure::NotShipped& reason) const {
    const std::string major = reason.cuda.known() ? " with CUDA " + reason.cuda.text() : "";
    FailureWording wording{{"NVIDIA does not ship it" + major + " for " + reason.platform.text() + "."}};
    if (!reason.successor.empty()) {
      const Component& successor = component_named(reason.successor);
      wording.advice = {"use the component " + std::string(successor.name) + " (" + target_of(successor) +
                        "), which has replaced it."};
    }
    return wording;
  }

  FailureWording operator()(const failure::NotFound& reason) const {
    const std::string wanted = reason.file_name.text() + release_wanted(reason);
    FailureWording wording;
    if (!reason.root_variable.empty()) {
      wording.sentences = {wanted + " is not in " + reason.root_variable + " (" + join(reason.roots, ";") + ")."};
    } else if (reason.only_install != nullptr) {
      return {{wanted + " is not in " + reason.only_install->root() + ", from which the whole toolkit is taken."}};
    } else if (!reason.sources.empty()) {
      wording.sentences = {wanted + " was not found.", "CudaPathfinder_SOURCES limits the search to " +
                                                           join(labels_of(reason.sources), ", ") + "."};
    } else {
      wording.sentences = {wanted + " was not found in any wheel, conda environment or toolkit."};
    }
    if (const std::string why = describe_cuda_choice(reason.cuda_choice); !why.empty()) {
      wording.sentences.push_back(why);
    }

    const Rejection* other_major = first_rejection(RejectionCode::other_major);
    if (failure_.missing.empty()) {
      wording.advice = {"install it in one of the places that are searched, or change CudaPathfinder_SOURCES."};
    } else if (!reason.root_variable.empty()) {
      wording.advice = {"point " + reason.root_variable + " at an install that has it, or unset it."};
    } else if (other_major != nullptr && reason.cuda_choice.reason == CudaChoice::Reason::first_file) {
      const std::string major = other_major->artifact->cuda.first(1).text();
      wording.advice = {"build for CUDA " + major + " by configuring with -DCudaPathfinder_REQUIRE_CUDA=" + major};
    }
    return wording;
  }

  FailureWording operator()(const failure::NotSearched& reason) const {
    const Artifact& file = *reason.file;
    if (const std::string variable(reason.ignoring_variable); !variable.empty()) {
      return {{file.file + " is ignored, because of " + variable + " or its CMAKE_SYSTEM_ form."},
              {"remove the entry that leads to that file from " + variable + "."}};
    }
    const std::string own_root =
        "-DCudaPathfinder_" + std::string(file.component->name) + "_ROOT=" + shell_quote(file.install->root());
    return {
        {file.file + " is installed, but the search for this component does not lead there."},
        {"configure with " + (file.component->package->in_toolkit() ? toolkit_root_option(*file.install) : own_root)}};
  }

  FailureWording operator()(const failure::RootIsNotADirectory& reason) const {
    return {{reason.root_variable + " is set to " + join(reason.roots, ";") + ", which is not a directory."},
            {"point " + reason.root_variable + " at an install that has the component, or unset it."}};
  }

  FailureWording operator()(const failure::NoDriver& reason) const {
    return {{"The driver's " + reason.file_name.text() + " is not installed, and no toolkit has a stub of it."},
            {"install NVIDIA's driver.",
             target_.windows()
                 ? "use a toolkit, which has its import library."
                 : "only build with it. find_package and `find` make a stub of libcuda or NVML from its header."}};
  }

  FailureWording operator()(const failure::NotFetched& reason) const { return {reason.sentences, reason.advice}; }

  FailureWording operator()(const failure::DamagedFile& reason) const {
    const Artifact& file = *reason.artifact;
    return {
        {file.file + " (found via " + file.source.label() + ") " + describe_defect(*file.defect, *file.binary) + "."},
        {"remove that file, so that the search goes on to the next install."}};
  }

  FailureWording operator()(const failure::MissingHeader& reason) const {
    const std::string needs =
        describe_package(*reason.user) + " needs the header " + std::string(reason.header_set->header);
    if (!reason.root_variable.empty()) {
      return {{needs + ".", reason.root_variable + " has no matching copy of it."},
              {"point " + reason.root_variable + " at headers of CUDA " + reason.cuda.text() + ", or unset it."}};
    }
    const Install& install = *reason.user->install;
    if (install.kind().is_plain_prefix) {
      return {{needs + ", which is not in " + install.root() + "."}};
    }
    return {{needs + ", which is not installed."}};
  }

  FailureWording operator()(const failure::MissingCompanion& reason) const {
    return {{describe_package(*reason.library) + " opens " + reason.file_name.text() + " while it runs.",
             "That file is missing from " + reason.library->directory() + "."}};
  }

  FailureWording operator()(const failure::DamagedCompanion& reason) const {
    return {{describe_package(*reason.library) + " needs " + reason.file + ", which " +
             describe_defect(*reason.binary->defect, *reason.binary) + "."}};
  }

  FailureWording operator()(const failure::HeaderOfOtherRelease& reason) const {
    return {{reason.user->file + " is " + describe_release(*reason.user) + ", but " + reason.header->file +
             " beside it is " + describe_release(*reason.header) + "."}};
  }

  FailureWording operator()(const failure::HeaderOutsideRange& reason) const {
    return {{describe_range(reason.range) + " was asked for, but " + reason.header->directory() +
             " has the runtime headers of CUDA " + reason.header->cuda.text() + "."}};
  }

  FailureWording operator()(const failure::HeaderTooOld& reason) const {
    return {{describe_package(*reason.user) + " needs the runtime headers of CUDA " + reason.user->cuda.text() +
                 " or later.",
             reason.header->directory() + " has those of CUDA " + reason.header->cuda.text() + "."}};
  }

  FailureWording operator()(const failure::LibraryOfOtherVersion& reason) const {
    return {{reason.user->file + " is " + describe_release(*reason.user) + ", but " + reason.dependency->file + " is " +
                 describe_release(*reason.dependency) + ".",
             "Both are part of " + std::string(reason.user->component->package->title) +
                 ", and must have the same version."}};
  }

  FailureWording operator()(const failure::DependencyTooOld& reason) const {
    return {{describe_package(*reason.user) + " needs " + std::string(reason.dependency->component->name) + " " +
             reason.oldest_allowed.text() + " or later, but " + reason.dependency->file + " is CUDA " +
             reason.dependency->cuda.text() + "."}};
  }

  FailureWording operator()(const failure::ConsumerTooOld& reason) const {
    const Artifact& consumer = *reason.consumer;
    return {{describe_package(consumer) + " cannot read the " + std::string(reason.product) + " of the newer " +
                 describe_package(*reason.producer) + ".",
             "The files are " + consumer.file + " and " + reason.producer->file + "."}};
  }

  FailureWording operator()(const failure::CompanionOfOtherVersion& reason) const {
    const Artifact& other = *reason.companion;
    FailureWording wording{{describe_package(*reason.library) + " has no " + name_of(other.file) + " beside it.",
                            "If it opens that library, it gets " + other.file + " (version " +
                                other.reported_version().text() + ") from another install."}};
    if (reason.rule == LookupRule::library_path) {
      wording.advice = {"remove " + other.directory() + " from LD_LIBRARY_PATH."};
    }
    wording.advice.push_back("take all of " + std::string(reason.library->component->package->title) +
                             " from that install, by configuring with -DCudaPathfinder_" +
                             std::string(reason.library->component->name) +
                             "_ROOT=" + shell_quote(other.install->root()));
    return wording;
  }

  FailureWording operator()(const failure::DriverTooOld& reason) const {
    const std::string oldest = std::to_string(reason.oldest_driver);
    FailureWording wording{{"CUDA " + reason.cuda.first(1).text() + " needs driver " + oldest + " or later, but " +
                                reason.driver->file + " is version " + version_of_driver(*reason.driver) + ".",
                            "Its programs cannot use this machine's GPU."}};
    if (const std::string major = reason.newest_major.text(); !major.empty()) {
      wording.advice = {"build for CUDA " + major + ", which this driver can run, with -DCudaPathfinder_REQUIRE_CUDA=" +
                        major + " (--require-cuda " + major + ")"};
    }
    wording.advice.push_back("install NVIDIA's driver " + oldest + " or later.");
    return wording;
  }

  FailureWording operator()(const failure::LostFile& reason) const {
    return {{reason.package + " is installed in " + failure_.install->root() + ", but its " +
                 name_of(reason.used->file) + " is gone or has been overwritten.",
             reason.used->file + " is used instead."}};
  }

  FailureWording operator()(const failure::LoadsCopyFromElsewhere& reason) const {
    FailureWording wording =
        loads_wrong_file(describe_package(*reason.user) + " would get " + describe_match(reason.match) +
                         ", which does not suit it, and not " + reason.own_copy->file + ".");
    if (reason.match.rule == LookupRule::library_path) {
      wording.advice = {"remove " + parent_of(reason.match.file) + " from LD_LIBRARY_PATH."};
    }
    return wording;
  }

  FailureWording operator()(const failure::HeaderShadowed& reason) const {
    // The drop-in has fetched a compiler before the project could ask for a version.
    if (is_file(under(reason.shadow->install->root(), fetched_site_manifest)) && reason.header->cuda.has_minor()) {
      return {{would_read_instead(*reason.shadow, *reason.header),
               "That copy was fetched before the project asked for another release."},
              {"configure with --fresh -DCudaPathfinder_REQUIRE_CUDA=" + reason.header->cuda.text()}};
    }
    return {{would_read_instead(*reason.shadow, *reason.header),
             "An include directory, CPATH, another package's target or nvcc puts that copy first."},
            {"use that install, by configuring with " + toolkit_root_option(*reason.shadow->install),
             "remove " + reason.shadow->directory() + " from the include directories and from CPATH.",
             "if the CUDA language is enabled, use the nvcc that goes with " + describe_release(*reason.header) + "."}};
  }

  FailureWording operator()(const failure::HeadersConflict& reason) const {
    const Install& install = *reason.found_apart->install;
    FailureWording wording{{would_read_instead(*reason.shadow, *reason.header),
                            reason.header_user + " and " + reason.shadow_user +
                                " come from two installs that each have the other's headers."}};
    if (!reason.root_variable.empty()) {
      wording.advice.push_back("unset " + reason.root_variable + ".");
    }
    wording.advice.push_back("take both from one install, by configuring with " + toolkit_root_option(install));
    return wording;
  }

  FailureWording operator()(const failure::DuplicateLibrary& reason) const {
    return {{"It needs " + reason.file + ", but another component needs " + reason.other_file + ".",
             "A process can load only one library of that name."},
            {"take both from one install, by configuring with -DCUDAToolkit_ROOT=<install>"}};
  }

  FailureWording operator()(const failure::UnsupportedPath& reason) const {
    using Use = failure::UnsupportedPath::Use;
    constexpr std::array uses{"a run path", "CMake", "PATH", "the commands that nvcc runs", "a .pc file"};
    const bool is_toolkit = reason.use == Use::search_path || reason.use == Use::nvcc;
    return {{"The path " + reason.directory + " contains " + reason.culprit + ", which cannot be used in " +
             uses.at(static_cast<std::size_t>(reason.use)) + "."},
            {is_toolkit ? "use a directory without that: another build directory, or for `run` another --work-dir."
                        : "rename that directory, or install the package elsewhere."}};
  }

  FailureWording operator()(const failure::EarlierCallChoseOtherRelease& reason) const {
    return {{describe_range(reason.range) + " was asked for, but an earlier find_package call selected CUDA " +
             reason.earlier.text() + "."},
            {"set CudaPathfinder_REQUIRE_CUDA before the first call."}};
  }

  FailureWording operator()(const failure::EarlierCallChoseOtherFile& reason) const {
    return {{"An earlier find_package call selected " + reason.earlier->file + ".",
             reason.root_variable + " now points elsewhere, but a build has one file for each component."},
            {"set " + reason.root_variable + " before the first call."}};
  }

  FailureWording operator()(const failure::LoaderNeedsCxx& /*reason*/) const {
    return {{"The loader is written in C++, and that language is not enabled."},
            {"call enable_language(CXX) before find_package."}};
  }

  FailureWording operator()(const failure::UnsuitableToolkitVersion& reason) const {
    return {{"Version " + reason.wanted.text + (reason.wanted.exact ? " exactly" : "") + " was asked for, but " +
             reason.root + " is version " + reason.found.text() + "."},
            {"set CUDAToolkit_ROOT or CudaPathfinder_REQUIRE_CUDA to select another install."}};
  }

  FailureWording operator()(const failure::NoMatchingCompiler& reason) const {
    const Artifact& runtime = *reason.runtime;
    const std::string selected = "CUDA " + runtime.cuda.text() + " in " + runtime.install->root();
    if (reason.other_is_named) {
      FailureWording wording{
          {"The compiler that was asked for, " + with_release(*reason.other) + ", does not go with " + selected + "."}};
      if (reason.other_has_runtime) {
        wording.advice = {"use the compiler's install, by configuring with " +
                          toolkit_root_option(*reason.other->install)};
      }
      wording.advice.emplace_back("unset CUDACXX and CMAKE_CUDA_COMPILER, and configure with --fresh.");
      return wording;
    }
    FailureWording wording{{selected + " has no compiler."}};
    if (runtime.install->kind().is_site_packages && !wheels_have_nvcc(runtime.cuda)) {
      wording.sentences.push_back("NVIDIA publishes no wheel of nvcc for CUDA " + runtime.cuda.first(1).text() + ".");
    }
    wording.advice = {reason.remedy.exists() ? describe_remedy(reason.remedy)
                                             : "install a toolkit of that release, and set CUDAToolkit_ROOT to it."};
    if (reason.other == nullptr) {
      wording.sentences.emplace_back("That matters only if the project has CUDA sources.");
    } else {
      wording.sentences.push_back("Any CUDA sources would be compiled by " + with_release(*reason.other) + ".");
    }
    if (reason.other_has_runtime) {
      wording.advice.push_back("take everything from that compiler's install: export CUDACXX=" +
                               shell_quote(reason.other->file));
    }
    return wording;
  }

  FailureWording operator()(const failure::CompilerLacksRuntime& reason) const {
    return {{"No runtime of its release was found for " + with_release(*reason.compiler) + ".",
             "CUDA sources would get whichever cuda_runtime.h the host compiler finds."},
            {"activate an environment that has the runtime of CUDA " + reason.compiler->cuda.text() + "."}};
  }

  FailureWording operator()(const failure::LibraryNotFound& reason) const {
    const char* verb = reason.opened_later ? " opens " : " needs ";
    return loads_wrong_file(reason.requester + verb + reason.name + ", which the dynamic linker does not find.");
  }

  FailureWording operator()(const failure::OtherLibraryNotFound& reason) const {
    return {{reason.requester + " needs " + reason.name + ", which the dynamic linker does not find.",
             "The libraries that it would load could not be checked."},
            {"add its directory to the run path or to LD_LIBRARY_PATH."}};
  }

  FailureWording operator()(const failure::LoadsDamagedFile& reason) const {
    return {{"The dynamic linker stops at " + describe_match(reason.match) + ", which " +
             describe_defect(*reason.binary->defect, *reason.binary) + "."},
            {"remove or reinstall that file."}};
  }

  FailureWording operator()(const failure::LoadsStub& reason) const {
    return {{"It would load " + reason.stub->file + ", which is a stub and cannot be run."},
            {"remove " + reason.stub->directory() + " from the run path and from LD_LIBRARY_PATH."}};
  }

  FailureWording operator()(const failure::RunpathOverridden& reason) const {
    return loads_wrong_file("LD_LIBRARY_PATH gives " + reason.file + ", though the RUNPATH of " + reason.requester +
                            " leads to " + reason.runpath_copy + ".");
  }

  FailureWording operator()(const failure::OpensForeignCompanion& reason) const {
    return loads_wrong_file(reason.library->file + " would open " + reason.companion + " from another install.");
  }

  FailureWording operator()(const failure::LoadsUnselectedFile& reason) const {
    FailureWording wording = loads_wrong_file("It would load " + describe_match(reason.match) +
                                              ", but the build selected " + reason.selected + ".");
    if (reason.match.rule == LookupRule::rpath) {
      wording.advice.front() = "remove " + parent_of(reason.match.file) + " from the run path.";
    }
    return wording;
  }

  FailureWording operator()(const failure::LoadsTwoMajors& reason) const {
    return loads_wrong_file(state_cuda_release(*reason.first) + ", but " + state_cuda_release(*reason.second) + ".");
  }

  FailureWording operator()(const failure::LoadsUnselectedMajor& reason) const {
    return loads_wrong_file(state_cuda_release(*reason.library) + ", but the build selected CUDA " +
                            reason.selected.text() + ".");
  }

  FailureWording operator()(const failure::LoadsReleaseOutsideRange& reason) const {
    return {{state_cuda_release(*reason.library) + ", but " + describe_range(reason.range) + " was asked for."},
            {"set CudaPathfinder_REQUIRE_CUDA to that range, and build the program again."}};
  }

  FailureWording operator()(const failure::PythonHasOtherRelease& reason) const {
    const std::string release = reason.of_python->cuda.text();
    FailureWording wording{{"The module uses " + with_release(*reason.used) + ", but its Python has " +
                                with_release(*reason.of_python) + ".",
                            "PyTorch and other modules load the Python's copy into the same process."}};
    wording.advice = {reason.is_built
                          ? "use a build of the module for CUDA " + reason.of_python->cuda.first(1).text() + "."
                          : "build with that Python's wheels, by configuring with -DCudaPathfinder_REQUIRE_CUDA=" +
                                release + " " + toolkit_root_option(*reason.of_python->install),
                      "use a Python whose wheels are CUDA " + reason.used->cuda.text() + "."};
    return wording;
  }

  FailureWording operator()(const failure::MissesPythonsCopy& reason) const {
    const std::string instead = reason.match ? ", and would load " + describe_match(reason.match) : "";
    const std::string sentence = "It does not reach its Python's " + reason.of_python->file + instead + ".";
    if (reason.match.rule == LookupRule::preload) {
      return {{sentence}, {"remove that file from LD_PRELOAD."}};
    }
    return {{sentence},
            {"build it with cuda_pathfinder_wheel_install(... PRELOAD <file>), and import that file first in the "
             "package's __init__.py."}};
  }

  FailureWording operator()(const failure::PythonLacksLibrary& reason) const {
    const std::string instead = reason.match ? ", so it would load " + describe_match(reason.match) : "";
    return {{"Its Python has no " + reason.name + instead + "."},
            {"name a Python that has the module's requirements, with --python."}};
  }

  FailureWording operator()(const failure::OlderThanHeaders& reason) const {
    return {{state_cuda_release(*reason.library) + ", but the module was compiled with CUDA " +
             reason.compiled_with.text() + "."},
            {"build the module with CUDA " + reason.library->cuda.text() + "."}};
  }

  FailureWording operator()(const failure::NotShippable& reason) const {
    using Fault = failure::NotShippable::Fault;
    if (reason.fault == Fault::run_path) {
      return {{"Its run path has " + reason.entry + ", which is a directory of the build machine."},
              {"install it with cuda_pathfinder_wheel_install, and leave that directory out of INSTALL_RPATH."}};
    }
    const char* why = reason.fault == Fault::library_path ? ", which is a path of the build machine."
                                                          : ", which later releases of CUDA do not have.";
    return {{"It needs " + reason.entry + why},
            {"link only CudaPathfinder's targets for the libraries that it calls, and install it with "
             "cuda_pathfinder_wheel_install."}};
  }

  FailureWording operator()(const failure::ReadOtherHeader& reason) const {
    const std::string directory = reason.read->directory();
    std::string selected = reason.selected->directory() + reason.file.substr(directory.size());
    if (!is_file(selected)) {
      selected = reason.selected->file;
    }
    FailureWording wording{{"The compiler read " + reason.file + " (" + describe_release(*reason.read) +
                            ") instead of " + selected + " (" + describe_release(*reason.selected) + ")."}};
    Install& install = *reason.read->install;
    const std::string use_that_install = "use that install, by configuring with " + toolkit_root_option(install);
    if (reason.compiler_is_nvcc && is_file(under(install.root(), "bin/nvcc"))) {
      wording.sentences.emplace_back("nvcc puts the headers of its own install first.");
      wording.advice = {use_that_install, "set CMAKE_CUDA_COMPILER to the nvcc of " +
                                              describe_release(*reason.selected) + ", and configure with --fresh."};
      return wording;
    }
    wording.advice = {"remove " + directory + " from the target's include directories.", advice_about_its_origin()};
    // nvcc would then put the headers of its own install first.
    if (!reason.compiler_is_nvcc && install.release().known()) {
      wording.advice.push_back(use_that_install);
    }
    return wording;
  }

  FailureWording operator()(const failure::UsedWithOtherRelease& reason) const {
    const Artifact& other = *reason.other;
    const std::string verb = other.file_kind == FileKind::header ? "The compiler read " : "It uses ";
    return {
        {verb + with_both_versions(other) + ", but the build selected " + with_both_versions(*reason.selected) + "."},
        {link_ours_instead(other), advice_about_its_origin(),
         "if a prebuilt library needs that file, configure with " + toolkit_root_option(*other.install)}};
  }

  FailureWording operator()(const failure::CompiledForOtherLibrary& reason) const {
    FailureWording wording{{"It uses " + with_both_versions(*reason.library) + ", but " + reason.compiled_target +
                            " was compiled with " + with_both_versions(*reason.header) + "."}};
    if (reason.header_is_selected) {
      wording.advice = {link_ours_instead(*reason.library)};
    } else {
      wording.advice = {"link " + target_of(*reason.header->component) + " to " + reason.compiled_target +
                        ", and remove " + reason.header->directory() + " from its include directories."};
    }
    if (failure_.is_under_drop_in) {
      wording.advice.push_back(advice_about_its_origin());
    }
    return wording;
  }

  FailureWording operator()(const failure::StubInRunPath& reason) const {
    return {{"Its run path leads to the stub " + reason.stub + ", which would win over the real driver."},
            {"remove " + parent_of(reason.stub) +
                 " from the run path. CMake adds the directory of each library "
                 "that is linked by its path, so link CudaPathfinder's targets instead.",
             "remove that file. Only programs that run without a driver need it."}};
  }

  FailureWording operator()(const failure::OwnLibraryHidden& reason) const {
    return {{"It links " + reason.linked + ", but would load " + reason.loaded + " from a pinned directory."},
            {reason.links_both ? "link only one of the two to this target."
                               : "remove " + parent_of(reason.loaded) + " from the run path that the project sets.",
             "give the project's library another name or SOVERSION."}};
  }

private:
  /// For a build that has got a file of another install.
  [[nodiscard]] std::string advice_about_its_origin() const {
    if (failure_.is_under_drop_in) {
      return "if the project took it because the selected install lacks a library, add that package "
             "(`cuda-pathfinder find <library>` prints the command), and configure with --fresh.";
    }
    return "if it comes from find_package(CUDAToolkit), configure with CudaPathfinder's drop-in.";
  }

  [[nodiscard]] std::string target_of(const Component& component) const {
    if (failure_.is_under_drop_in && !component.cuda_toolkit_target.empty()) {
      return "CUDA::" + std::string(component.cuda_toolkit_target);
    }
    return "CudaPathfinder::" + std::string(component.name);
  }

  [[nodiscard]] std::string link_ours_instead(const Artifact& file) const {
    const std::string name(file.component->name);
    if (starts_with(target_of(*file.component), "CUDA::")) {
      return "link " + target_of(*file.component) + " from find_package(CUDAToolkit) in place of that file.";
    }
    return "add " + name + " to the COMPONENTS of find_package(CudaPathfinder), and link CudaPathfinder::" + name +
           " in place of that file.";
  }

  /// Also names the CUDA major of a package that has numbers of its own, since that may be all that differs.
  static std::string with_both_versions(const Artifact& file) {
    std::string release = describe_release(file);
    if (file.component->package->versioning != Versioning::cuda_release && file.version.has_minor() &&
        file.cuda.known()) {
      release += ", for CUDA " + file.cuda.first(1).text();
    }
    return file.file + " (" + release + ")";
  }

  [[nodiscard]] FailureWording loads_wrong_file(const std::string& sentence) const {
    if (target_.windows()) {
      return {{sentence}, {"call cuda_pathfinder_deploy(<target>), which puts the selected DLLs beside the program."}};
    }
    return {{sentence},
            {"link the CudaPathfinder:: target, and remove any -rpath that leads to another copy.",
             "if another library needs that copy, select its install with CUDAToolkit_ROOT."}};
  }

  [[nodiscard]] const Rejection* first_rejection(RejectionCode code) const {
    return first_where(failure_.rejected, [&](const Rejection& rejection) { return rejection.code == code; });
  }

  /// As in " for CUDA 12"; empty if any release would do.
  [[nodiscard]] std::string release_wanted(const failure::NotFound& reason) const {
    const Version& cuda = reason.cuda_choice.cuda;
    if (!reason.range.is_unlimited()) {
      return " for " + describe_range(reason.range);
    }
    if (!cuda.known()) {
      return {};
    }
    const bool minor_matters = first_rejection(RejectionCode::other_release) != nullptr;
    return " for CUDA " + (minor_matters ? cuda : cuda.first(1)).text();
  }

  static std::string would_read_instead(const Artifact& shadow, const Artifact& header) {
    return "The compiler would read " + with_release(shadow) + " instead of " + with_release(header) + ".";
  }

  const Failure& failure_;
  const Platform& target_;
};

} // namespace

FailureWording word_failure(const Failure& failure, const Platform& target) {
  const FailureWriter writer(failure, target);
  FailureWording wording;
  failure.reason.visit([&](const auto& reason) { wording = writer(reason); });
  if (failure.deciding_driver != nullptr) {
    wording.sentences.push_back("This machine's driver, " + version_of_driver(*failure.deciding_driver) +
                                ", is too old for the newest CUDA, so an older one is meant.");
  }
  if (failure.fetch_offer != FetchOffer::none) {
    const bool is_cmake = failure.fetch_offer == FetchOffer::cmake_option;
    wording.advice.push_back(std::string(is_cmake ? "configure with -DCudaPathfinder_FETCH=ON" : "add --fetch") +
                             ", which leaves this environment as it is.");
  }
  return wording;
}

} // namespace cuda_pathfinder::core
