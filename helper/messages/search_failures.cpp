#include "messages/search_failures.hpp"

#include "installs/wheel_names.hpp"
#include "messages/terms.hpp"

#include <array>

namespace cuda_pathfinder::core::failure {
namespace {

/// As the file's name spells it, which may be with a leading zero: 535.183.01.
std::string version_of_driver(const Artifact& driver) {
  const std::string name = name_of(real_path(driver.file));
  return name.substr(name.find(".so.") + 4);
}

const Rejection* first_with_code(const std::vector<Rejection>& rejected, std::string_view code) {
  return first_where(rejected, [&](const Rejection& rejection) { return rejection.code == code; });
}

/// As in " for CUDA 12"; empty if any release would do.
std::string release_wanted(const FailedSearch& search, const std::vector<Rejection>& rejected) {
  const Version& cuda = search.cuda_choice.cuda;
  if (!search.range.is_unlimited()) {
    return " for " + describe_range(search.range);
  }
  const bool minor_matters = first_with_code(rejected, "other_release") != nullptr;
  return cuda.known() ? " for CUDA " + (minor_matters ? cuda : cuda.first(1)).text() : "";
}

std::string own_root_option(const Component& component, const Install& install) {
  return "-DCudaPathfinder_" + std::string(component.name) + "_ROOT=" + shell_quote(install.root());
}

std::string would_read_instead(const Artifact& shadow, const Artifact& header) {
  return "The compiler would read " + file_with_release(shadow) + " instead of " + file_with_release(header) + ".";
}

} // namespace

Failure not_found(const FailedSearch& search, const std::vector<Rejection>& rejected) {
  const std::string wanted = search.file_name.text() + release_wanted(search, rejected);
  Failure failure{"not_found", {wanted + " was not found in any wheel, conda environment or toolkit."}};
  failure.is_limited_by_root = !search.root_variable.empty();
  if (failure.is_limited_by_root) {
    failure.sentences = {wanted + " is not in " + search.root_variable + " (" + join(search.roots, ";") + ")."};
  } else if (search.only_install != nullptr) {
    return {"not_found",
            {wanted + " is not in " + search.only_install->root() + ", from which the whole toolkit is taken."}};
  } else if (!search.sources.empty()) {
    failure.sentences = {wanted + " was not found.",
                         "CudaPathfinder_SOURCES limits the search to " + join(labels_of(search.sources), ", ") + "."};
  }
  if (const std::string why = describe_cuda_choice(search.cuda_choice); !why.empty()) {
    failure.sentences.push_back(why);
  }

  const Rejection* other_major = first_with_code(rejected, "other_major");
  if (!search.can_be_installed) {
    failure.advice = {"install it in one of the places that are searched, or change CudaPathfinder_SOURCES."};
  } else if (failure.is_limited_by_root) {
    failure.advice = {"point " + search.root_variable + " at an install that has it, or unset it."};
  } else if (other_major != nullptr && search.cuda_choice.reason == CudaChoice::Reason::first_file) {
    const std::string major = other_major->artifact->cuda.first(1).text();
    failure.advice = {"build for CUDA " + major + " by configuring with -DCudaPathfinder_REQUIRE_CUDA=" + major};
  }
  return failure;
}

Failure not_shipped(const Platform& platform, const Version& cuda, std::string_view successor) {
  const std::string release = cuda.known() ? " with CUDA " + cuda.text() : "";
  Failure failure{"not_shipped", {"NVIDIA does not ship it" + release + " for " + platform.text() + "."}};
  if (const std::string name(successor); !name.empty()) {
    failure.advice = {"use the component " + name + " (CudaPathfinder::" + name + "), which has replaced it."};
  }
  return failure;
}

Failure not_searched(const Artifact& file) {
  const bool is_in_toolkit = file.component->package->in_toolkit();
  return {"not_found",
          {file.file + " is installed, but the search for this component does not lead there."},
          {"configure with " +
           (is_in_toolkit ? toolkit_root_option(*file.install) : own_root_option(*file.component, *file.install))}};
}

Failure file_is_ignored(const Artifact& file, const std::string& variable) {
  return {"not_found",
          {file.file + " is ignored, because of " + variable + " or its CMAKE_SYSTEM_ form."},
          {"remove the entry that leads to that file from " + variable + "."}};
}

Failure root_not_a_directory(const std::string& root_variable, const Strings& roots) {
  return {"root_not_a_directory",
          {root_variable + " is set to " + join(roots, ";") + ", which is not a directory."},
          {"point " + root_variable + " at an install that has the component, or unset it."}};
}

Failure no_driver(const NamePattern& file_name, const Platform& target) {
  const char* without_driver =
      target.windows() ? "use a toolkit, which has its import library."
                       : "only build with it. find_package and `find` make a stub of libcuda or NVML from its header.";
  return {"no_driver",
          {"The driver's " + file_name.text() + " is not installed, and no toolkit has a stub of it."},
          {"install NVIDIA's driver.", without_driver}};
}

Failure damaged_file(const Artifact& file) {
  return {"damaged_file",
          {file.file + " (found via " + file.source.label() + ") " + *file.defect + "."},
          {"remove that file, so that the search goes on to the next install."}};
}

Failure missing_header(const Artifact& user, const Component& header_set, const Version& cuda,
                       const std::string& root_variable) {
  const std::string needs = describe_package(user) + " needs the header " + std::string(header_set.header);
  const std::string where = user.install->kind().is_plain_prefix ? "in " + user.install->root() : "installed";
  Failure failure{"missing_header", {needs + ", which is not " + where + "."}};
  if (!root_variable.empty()) {
    failure.sentences = {needs + ".", root_variable + " has no matching copy of it."};
    failure.advice = {"point " + root_variable + " at headers of CUDA " + cuda.text() + ", or unset it."};
  }
  failure.user = &user;
  return failure;
}

Failure missing_companion(const Artifact& library, const NamePattern& file_name) {
  return {"missing_companion",
          {describe_package(library) + " opens " + file_name.text() + " while it runs.",
           "That file is missing from " + library.directory() + "."}};
}

Failure damaged_companion(const Artifact& library, const std::string& file, const Binary& binary) {
  return {"damaged_companion", {describe_package(library) + " needs " + file + ", which " + *binary.defect + "."}};
}

Failure lost_file(const std::string& package, const Install& install, const Artifact& used) {
  return {"lost_file",
          {package + " is installed in " + install.root() + ", but its " + name_of(used.file) +
               " is gone or has been overwritten.",
           used.file + " is used instead."}};
}

Failure header_of_other_release(const Artifact& user, const Artifact& header) {
  return {"header_of_other_release",
          {user.file + " is " + describe_release(user) + ", but " + header.file + " beside it is " +
           describe_release(header) + "."}};
}

Failure header_outside_range(const Artifact& header, const ReleaseRange& range) {
  return {"header_outside_range",
          {describe_range(range) + " was asked for, but " + header.directory() + " has the runtime headers of CUDA " +
           header.cuda.text() + "."}};
}

Failure header_too_old(const Artifact& user, const Artifact& header) {
  return {"header_too_old",
          {describe_package(user) + " needs the runtime headers of CUDA " + user.cuda.text() + " or later.",
           header.directory() + " has those of CUDA " + header.cuda.text() + "."}};
}

Failure library_of_other_version(const Artifact& user, const Artifact& dependency) {
  return {"library_of_other_version",
          {user.file + " is " + describe_release(user) + ", but " + dependency.file + " is " +
               describe_release(dependency) + ".",
           "Both are part of " + std::string(user.component->package->title) + ", and must have the same version."}};
}

Failure dependency_too_old(const Artifact& user, const Artifact& dependency, const Version& oldest_allowed) {
  return {"dependency_too_old",
          {describe_package(user) + " needs " + std::string(dependency.component->name) + " " + oldest_allowed.text() +
           " or later, but " + state_cuda_release(dependency) + "."}};
}

Failure consumer_too_old(const Artifact& producer, const Artifact& consumer, std::string_view product) {
  Failure failure{"consumer_too_old",
                  {describe_package(consumer) + " cannot read the " + std::string(product) + " of the newer " +
                       describe_package(producer) + ".",
                   "The files are " + consumer.file + " and " + producer.file + "."}};
  failure.user = &producer;
  failure.unsuitable = &consumer;
  return failure;
}

Failure compiler_and_headers_differ(const Artifact& compiler, const Artifact& header) {
  Failure failure{"compiler_and_headers_differ",
                  {describe_package(compiler) + " does not go with the headers of " + describe_package(header) + ".",
                   "The files are " + compiler.file + " and " + header.file + "."}};
  failure.user = &header;
  failure.unsuitable = &compiler;
  return failure;
}

Failure cccl_is_older(const Artifact& compiler, const Version& release_of_cccl) {
  return {"compiler_and_headers_differ",
          {describe_package(compiler) + " has the CCCL of CUDA " + release_of_cccl.text() +
           ", and NVIDIA supports none that is older than the compiler."}};
}

Failure companion_of_other_version(const Artifact& library, const Artifact& companion, LookupRule rule) {
  Failure failure{"companion_of_other_version",
                  {describe_package(library) + " has no " + name_of(companion.file) + " beside it.",
                   "If it opens that library, it gets " + companion.file + " (version " +
                       companion.reported_version().text() + ") from another install."}};
  if (rule == LookupRule::library_path) {
    failure.advice = {"remove " + companion.directory() + " from LD_LIBRARY_PATH."};
  }
  failure.advice.push_back("take all of " + std::string(library.component->package->title) +
                           " from that install, by configuring with " +
                           own_root_option(*library.component, *companion.install));
  return failure;
}

Failure driver_too_old(const Artifact& driver, const Version& cuda, int oldest_driver, const Version& newest_major) {
  const std::string oldest = std::to_string(oldest_driver);
  Failure failure{"driver_too_old",
                  {"CUDA " + cuda.first(1).text() + " needs driver " + oldest + " or later, but " + driver.file +
                       " is version " + version_of_driver(driver) + ".",
                   "Its programs cannot use this machine's GPU."}};
  if (const std::string major = newest_major.text(); !major.empty()) {
    failure.advice = {"build for CUDA " + major +
                      ", which this driver can run, with -DCudaPathfinder_REQUIRE_CUDA=" + major + " (--require-cuda " +
                      major + "). If that is not installed, add -DCudaPathfinder_FETCH=ON (--fetch)."};
  }
  failure.advice.push_back("install NVIDIA's driver " + oldest + " or later.");
  return failure;
}

Failure python_has_other_release(const Artifact& used, const Artifact& of_python, bool is_built) {
  const std::string fix = is_built
                              ? "use a build of the module for CUDA " + of_python.cuda.first(1).text() + "."
                              : "build with that Python's wheels, by configuring with -DCudaPathfinder_REQUIRE_CUDA=" +
                                    of_python.cuda.text() + " " + toolkit_root_option(*of_python.install);
  return {"python_has_other_release",
          {"The module uses " + file_with_release(used) + ", but its Python has " + file_with_release(of_python) + ".",
           "PyTorch and other modules load the Python's copy into the same process."},
          {fix, "use a Python whose wheels are CUDA " + used.cuda.text() + "."}};
}

Failure header_shadowed(const Artifact& header, const Artifact& shadow) {
  // The drop-in has fetched a compiler before the project could ask for a version.
  if (is_fetched_site(shadow.install->root()) && header.cuda.has_minor()) {
    return {"header_shadowed",
            {would_read_instead(shadow, header), "That copy was fetched before the project asked for another release."},
            {"configure with --fresh -DCudaPathfinder_REQUIRE_CUDA=" + header.cuda.text()}};
  }
  return {"header_shadowed",
          {would_read_instead(shadow, header),
           "An include directory, CPATH, another package's target or nvcc puts that copy first."},
          {"use that install, by configuring with " + toolkit_root_option(*shadow.install),
           "remove " + shadow.directory() + " from the include directories and from CPATH.",
           "if the CUDA language is enabled, use the nvcc that goes with " + describe_release(header) + "."}};
}

Failure headers_conflict(const Artifact& header, const Artifact& shadow, const Strings& users, const Install& apart,
                         const std::string& root_variable) {
  Failure failure{"headers_conflict",
                  {would_read_instead(shadow, header),
                   join(users, " and ") + " come from two installs that each have the other's headers."}};
  if (!root_variable.empty()) {
    failure.advice.push_back("unset " + root_variable + ".");
  }
  failure.advice.push_back("take both from one install, by configuring with " + toolkit_root_option(apart));
  return failure;
}

Failure duplicate_library(const std::string& file, const std::string& other_file) {
  return {"duplicate_library",
          {"It needs " + file + ", but another component needs " + other_file + ".",
           "A process can load only one library of that name."},
          {"take both from one install, by configuring with -DCUDAToolkit_ROOT=<install>"}};
}

Failure unsupported_path(const std::string& path, PathUse use, const std::string& part) {
  constexpr std::array uses{"a run path", "CMake", "PATH", "the commands that nvcc runs", "a .pc file"};
  const bool is_toolkit = use == PathUse::search_path || use == PathUse::nvcc;
  return {"unsupported_path",
          {"The path " + path + " contains " + part + ", which cannot be used in " +
           uses.at(static_cast<std::size_t>(use)) + "."},
          {is_toolkit ? "use a directory without that: another build directory, or for `run` another --work-dir."
                      : "rename that directory, or install the package elsewhere."}};
}

Failure earlier_call_chose_other_release(const ReleaseRange& range, const Version& earlier) {
  return {"earlier_call_chose_other_release",
          {describe_range(range) + " was asked for, but an earlier find_package call selected CUDA " + earlier.text() +
           "."},
          {"set CudaPathfinder_REQUIRE_CUDA before the first call."}};
}

Failure earlier_call_chose_other_file(const Artifact& earlier, const std::string& root_variable) {
  return {"earlier_call_chose_other_file",
          {"An earlier find_package call selected " + earlier.file + ".",
           root_variable + " now points elsewhere, but a build has one file for each component."},
          {"set " + root_variable + " before the first call."}};
}

void add_fetch_offer(Failure& failure, FetchOffer offer) {
  if (offer != FetchOffer::none) {
    const std::string how =
        offer == FetchOffer::cmake_option ? "configure with -DCudaPathfinder_FETCH=ON" : "add --fetch";
    failure.advice.push_back(how + ", which leaves this environment as it is.");
  }
}

} // namespace cuda_pathfinder::core::failure
