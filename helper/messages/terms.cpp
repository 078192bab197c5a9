#include "messages/terms.hpp"

namespace cuda_pathfinder::core {

std::string unknown_name_message(const std::string& name) {
  std::string message = "Unknown component \"" + name + "\".";
  // The name of a target, such as CUDA::nvrtc, ends in that of its component.
  const std::string last_part = name.substr(name.rfind(':') + 1);
  if (const Strings similar = similar_names(replace_all(lower(last_part), "_headers", "")); !similar.empty()) {
    message += " Did you mean " + join(similar, " or ") + "?";
  }
  return message;
}

std::string describe_package(const Artifact& artifact) {
  std::string text(artifact.component->package->title);
  if (const Version version = artifact.reported_version(); version.known()) {
    text += " " + version.release().text();
  }
  if (artifact.source == SourceKind::already_loaded || artifact.source == SourceKind::not_searched) {
    return text + " from " + artifact.directory();
  }
  return text + " from " + artifact.source.label();
}

std::string describe_release(const Artifact& artifact) {
  if (artifact.component->package->versioning != Versioning::cuda_release && artifact.version.has_minor()) {
    return "version " + artifact.version.release().text();
  }
  if (!artifact.cuda.known()) {
    return "of an unknown version";
  }
  return "CUDA " + artifact.cuda.text() + (artifact.cuda.has_minor() ? "" : ".x");
}

std::string file_with_release(const Artifact& artifact) {
  return artifact.file + " (" + describe_release(artifact) + ")";
}

std::string toolkit_root_option(const Install& install) { return "-DCUDAToolkit_ROOT=" + shell_quote(install.root()); }

std::string state_cuda_release(const Artifact& artifact) { return artifact.file + " is CUDA " + artifact.cuda.text(); }

std::string describe_match(const LibraryMatch& match) { return match.file + " (" + lookup_rule_name(match.rule) + ")"; }

std::string describe_range(const ReleaseRange& range) { return "CUDA " + range.text(); }

std::string describe_cuda_choice(const CudaChoice& choice) {
  const std::string major = "CUDA " + choice.cuda.first(1).text();
  switch (choice.reason) {
  case CudaChoice::Reason::first_file:
    return "The build uses " + major + " because " + describe_package(*choice.deciding_file) + " was found first.";
  case CudaChoice::Reason::required_range:
    return "That release was asked for by CudaPathfinder_REQUIRE_CUDA, or by a version in find_package.";
  case CudaChoice::Reason::earlier_call:
    return "This build already uses " + major + ".";
  case CudaChoice::Reason::nothing_found:
    break;
  }
  return {};
}

const char* kind_name(ComponentKind kind) {
  switch (kind) {
  case ComponentKind::library:
    return "library";
  case ComponentKind::driver:
    return "driver";
  case ComponentKind::static_library:
    return "static";
  case ComponentKind::headers:
    return "headers";
  case ComponentKind::bitcode:
    return "bitcode";
  case ComponentKind::tool:
    return "tool";
  }
  return "";
}

const char* lookup_rule_name(LookupRule rule) {
  switch (rule) {
  case LookupRule::given:
    return "given";
  case LookupRule::preload:
    return "LD_PRELOAD";
  case LookupRule::path_in_name:
    return "its path";
  case LookupRule::rpath:
    return "RPATH";
  case LookupRule::library_path:
    return "LD_LIBRARY_PATH";
  case LookupRule::runpath:
    return "RUNPATH";
  case LookupRule::cache:
    return "the loader's cache";
  case LookupRule::default_directory:
    return "a default directory";
  case LookupRule::glibc_trace:
    return "the system loader";
  case LookupRule::python_preload:
    return "the package's preload";
  case LookupRule::windows_program_directory:
    return "the program's directory";
  case LookupRule::windows_system_directory:
    return "the system directory";
  case LookupRule::windows_working_directory:
    return "the working directory";
  case LookupRule::windows_path:
    return "PATH";
  }
  return "";
}

} // namespace cuda_pathfinder::core
