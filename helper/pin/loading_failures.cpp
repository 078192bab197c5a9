#include "pin/loading_failures.hpp"

#include "messages/terms.hpp"

namespace cuda_pathfinder::core::failure {
namespace {

Failure loads_wrong_file(std::string_view code, const std::string& sentence, const Platform& target) {
  if (target.windows()) {
    return {
        code, {sentence}, {"call cuda_pathfinder_deploy(<target>), which puts the selected DLLs beside the program."}};
  }
  return {code,
          {sentence},
          {"link the CudaPathfinder:: target, and remove any -rpath that leads to another copy.",
           "if another library needs that copy, select its install with CUDAToolkit_ROOT."}};
}

} // namespace

Failure library_not_found(const std::string& requester, const std::string& name, bool opened_later,
                          const Platform& target) {
  const std::string request = requester + (opened_later ? " opens " : " needs ") + name;
  if (is_absolute(name)) {
    return {
        "library_not_found", {request + ", which is gone."}, {"put that file back.", "configure and build it again."}};
  }
  return loads_wrong_file("library_not_found", request + ", which the dynamic linker does not find.", target);
}

Failure other_library_not_found(const std::string& requester, const std::string& name) {
  return {"other_library_not_found",
          {requester + " needs " + name + ", which the dynamic linker does not find.",
           "The libraries that it would load could not be checked."},
          {"add its directory to the run path or to LD_LIBRARY_PATH."}};
}

Failure loads_damaged_file(const LibraryMatch& match, const Binary& binary) {
  return {"loads_damaged_file",
          {"The dynamic linker stops at " + describe_match(match) + ", which " + *binary.defect + "."},
          {"remove or reinstall that file."}};
}

Failure loads_stub(const Artifact& stub) {
  return {"loads_stub",
          {"It would load " + stub.file + ", which is a stub and cannot be run."},
          {"remove " + stub.directory() + " from the run path and from LD_LIBRARY_PATH."}};
}

Failure runpath_overridden(const std::string& requester, const std::string& file, const std::string& runpath_copy) {
  const std::string sentence =
      "LD_LIBRARY_PATH gives " + file + ", though the RUNPATH of " + requester + " leads to " + runpath_copy + ".";
  return {"runpath_overridden",
          {sentence},
          {"remove " + parent_of(file) + " from LD_LIBRARY_PATH.",
           "if you build that file, link the CudaPathfinder:: target."}};
}

Failure loads_copy_from_elsewhere(const Artifact& user, const Artifact& own_copy, const LibraryMatch& match,
                                  const Platform& target) {
  const std::string sentence = describe_package(user) + " would get " + describe_match(match) +
                               ", which does not suit it, and not " + own_copy.file + ".";
  Failure failure = loads_wrong_file("dependency_too_old", sentence, target);
  if (match.rule == LookupRule::library_path) {
    failure.advice = {"remove " + parent_of(match.file) + " from LD_LIBRARY_PATH."};
  }
  return failure;
}

Failure opens_foreign_companion(const Artifact& library, const std::string& companion, const Platform& target) {
  const std::string sentence = library.file + " would open " + companion + " from another install.";
  return loads_wrong_file("opens_foreign_companion", sentence, target);
}

Failure loads_unselected_file(const LibraryMatch& match, const std::string& selected, const Platform& target) {
  const std::string sentence = "It would load " + describe_match(match) + ", but the build selected " + selected + ".";
  Failure failure = loads_wrong_file("loads_unselected_file", sentence, target);
  if (match.rule == LookupRule::rpath) {
    failure.advice.front() = "remove " + parent_of(match.file) + " from the run path.";
  }
  failure.culprit = match.file;
  return failure;
}

Failure loads_two_majors(const Artifact& first, const Artifact& second, const Platform& target) {
  const std::string sentence = state_cuda_release(first) + ", but " + state_cuda_release(second) + ".";
  return loads_wrong_file("loads_two_majors", sentence, target);
}

Failure loads_unselected_major(const Artifact& library, const Version& selected, const Platform& target) {
  const std::string sentence = state_cuda_release(library) + ", but the build selected CUDA " + selected.text() + ".";
  return loads_wrong_file("loads_unselected_major", sentence, target);
}

Failure loads_release_outside_range(const Artifact& library, const ReleaseRange& range) {
  return {"loads_release_outside_range",
          {state_cuda_release(library) + ", but " + describe_range(range) + " was asked for."},
          {"set CudaPathfinder_REQUIRE_CUDA to that range, and build the program again."}};
}

Failure own_library_hidden(const std::string& linked, const std::string& loaded, bool links_both) {
  Failure failure{"own_library_hidden",
                  {"It links " + linked + ", but would load " + loaded + " from a pinned directory."},
                  {links_both ? "link only one of the two to this target."
                              : "remove " + parent_of(loaded) + " from the run path that the project sets.",
                   "give the project's library another name or SOVERSION."}};
  failure.culprit = linked;
  return failure;
}

} // namespace cuda_pathfinder::core::failure
