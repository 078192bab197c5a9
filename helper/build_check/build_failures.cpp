#include "build_check/build_failures.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core::failure {
namespace {

/// For a build that has got a file of another install.
std::string advice_about_its_origin(bool has_drop_in) {
  if (has_drop_in) {
    return "if the project took it because the selected install lacks a library, add that package "
           "(`cuda-pathfinder find <library>` prints the command), and configure with --fresh.";
  }
  return "if it comes from find_package(CUDAToolkit), configure with CudaPathfinder's drop-in.";
}

std::string target_of(const Component& component, bool has_drop_in) {
  if (has_drop_in && !component.cuda_toolkit_target.empty()) {
    return "CUDA::" + std::string(component.cuda_toolkit_target);
  }
  return "CudaPathfinder::" + std::string(component.name);
}

std::string link_ours_instead(const Artifact& file, bool has_drop_in) {
  const std::string target = target_of(*file.component, has_drop_in);
  if (starts_with(target, "CUDA::")) {
    return "link " + target + " from find_package(CUDAToolkit) in place of that file.";
  }
  return "add " + std::string(file.component->name) + " to the COMPONENTS of find_package(CudaPathfinder), and link " +
         target + " in place of that file.";
}

/// Also names the CUDA major of a package that has numbers of its own, since that may be all that differs.
std::string with_both_versions(const Artifact& file) {
  std::string release = describe_release(file);
  if (file.component->package->versioning != Versioning::cuda_release && file.version.has_minor() &&
      file.cuda.known()) {
    release += ", for CUDA " + file.cuda.first(1).text();
  }
  return file.file + " (" + release + ")";
}

} // namespace

Failure for_bare_target(Failure failure) {
  failure.advice.front() =
      "link the target to CUDA::toolkit from find_package(CUDAToolkit), which gives only headers, and "
      "remove any other CUDA from its include directories.";
  return failure;
}

Failure read_other_header(const std::string& file, const Artifact& read, const Artifact& selected,
                          bool compiler_is_nvcc, bool has_drop_in) {
  const std::string twin = selected.directory() + file.substr(read.directory().size());
  Failure failure{"read_other_header",
                  {"The compiler read " + file + " (" + describe_release(read) + ") instead of " +
                   (is_file(twin) ? twin : selected.file) + " (" + describe_release(selected) + ")."}};
  failure.culprit = read.directory();
  failure.unsuitable = &read;
  const std::string use_that_install = "use that install, by configuring with " + toolkit_root_option(*read.install);
  if (compiler_is_nvcc && is_file(under(read.install->root(), "bin/nvcc"))) {
    failure.sentences.emplace_back("nvcc puts the headers of its own install first.");
    failure.advice = {use_that_install, "set CMAKE_CUDA_COMPILER to the nvcc of " + describe_release(selected) +
                                            ", and configure with --fresh."};
    return failure;
  }
  failure.advice = {"remove " + read.directory() + " from the target's include directories.",
                    advice_about_its_origin(has_drop_in)};
  // nvcc would then put the headers of its own install first.
  if (!compiler_is_nvcc && read.install->release().known()) {
    failure.advice.push_back(use_that_install);
  }
  return failure;
}

Failure used_with_other_release(const Artifact& other, const Artifact& selected, bool has_drop_in) {
  const bool is_header = other.file_kind == FileKind::header;
  Failure failure{"used_with_other_release",
                  {(is_header ? "The compiler read " : "It uses ") + with_both_versions(other) +
                   ", but the build selected " + with_both_versions(selected) + "."},
                  {link_ours_instead(other, has_drop_in), advice_about_its_origin(has_drop_in),
                   "if a prebuilt library needs that file, configure with " + toolkit_root_option(*other.install)}};
  failure.culprit = is_header ? other.directory() : other.file;
  failure.unsuitable = &other;
  return failure;
}

Failure compiled_for_other_library(const std::string& compiled_target, const Artifact& header, const Artifact& library,
                                   bool header_is_selected, bool has_drop_in) {
  Failure failure{"compiled_for_other_library",
                  {"It uses " + with_both_versions(library) + ", but " + compiled_target + " was compiled with " +
                   with_both_versions(header) + "."}};
  failure.unsuitable = header_is_selected ? &library : &header;
  if (header_is_selected) {
    failure.advice = {link_ours_instead(library, has_drop_in)};
    failure.culprit = library.file;
  } else {
    failure.advice = {"link " + target_of(*header.component, has_drop_in) + " to " + compiled_target + ", and remove " +
                      header.directory() + " from its include directories."};
    failure.culprit = header.directory();
    failure.culprit_target = compiled_target;
  }
  if (has_drop_in) {
    failure.advice.push_back(advice_about_its_origin(has_drop_in));
  }
  return failure;
}

Failure linked_beside_lock_file(const Artifact& library, const std::string& lock_file) {
  Failure failure{
      "lock_file_outdated",
      {"It links " + library.file + ", which is this machine's and not from the lock file " + lock_file + "."},
      {"cuda-pathfinder lock " + std::string(library.component->name) + " --lock-file " + shell_quote(lock_file),
       "if the lock file has it, link the fetched library, and name no other directory or path for it."}};
  failure.culprit = library.file;
  failure.unsuitable = &library;
  return failure;
}

Failure stub_in_run_path(const std::string& stub) {
  Failure failure{"stub_in_run_path",
                  {"Its run path leads to the stub " + stub + ", which would win over the real driver."},
                  {"remove " + parent_of(stub) +
                       " from the run path. CMake adds the directory of each library "
                       "that is linked by its path, so link CudaPathfinder's targets instead.",
                   "remove that file. Only programs that run without a driver need it."}};
  failure.culprit = stub;
  return failure;
}

void blame_script_or_wrapper(Failure& failure) {
  failure.sentences.emplace_back("The command does not name that file, so a linker script or a wrapper has added it.");
  failure.advice = {"remove it from that script, or from the wrapper around the compiler or the linker."};
}

} // namespace cuda_pathfinder::core::failure
