#include "report/terms.hpp"

namespace cuda_pathfinder::core {

std::string unknown_name_message(const std::string& name) {
  std::string message = "Unknown component \"" + name + "\".";
  if (const Strings similar = similar_names(replace_all(lower(name), "_headers", "")); !similar.empty()) {
    message += " Did you mean " + join(similar, " or ") + "?";
  }
  return message;
}

std::string describe(const Artifact& artifact) {
  const std::string name =
      artifact.file_kind == FileKind::header ? std::string(artifact.component->header) : name_of(artifact.file);
  return name + " (" + (artifact.cuda.known() ? "CUDA " + artifact.cuda.text() + ", " : "") + artifact.source.label() +
         ")";
}

std::string describe_version(const Artifact& artifact) {
  if (artifact.component->package->versioning != Versioning::cuda_release && artifact.version.has_minor()) {
    return "version " + artifact.version.release().text();
  }
  return artifact.cuda.has_minor() ? "CUDA " + artifact.cuda.text() : "of a release that cannot be told";
}

std::string describe_defect(Defect defect, const Binary& binary) {
  switch (defect) {
  case Defect::missing:
    return "does not exist";
  case Defect::dangling_link:
    return "is a broken symbolic link";
  case Defect::link_loop:
    return "is a loop of symbolic links";
  case Defect::directory:
    return "is a directory";
  case Defect::special_file:
    return "is not a regular file";
  case Defect::unreadable:
    return "cannot be read";
  case Defect::empty:
    return "is empty";
  case Defect::truncated:
    return "is truncated";
  case Defect::not_a_binary:
    return "is not a library or program";
  case Defect::bad_elf_header:
    return "has a damaged ELF header";
  case Defect::bad_dynamic_section:
    return "has a damaged dynamic section";
  case Defect::not_a_shared_library:
    return "is not a shared library";
  case Defect::not_a_static_library:
    return "is not a static library";
  case Defect::soname_of_another_major:
    return "is really " + binary.soname;
  }
  return "is damaged";
}

std::string describe_skipped_file(const Binary& binary) {
  if (binary.platform) {
    return "is for " + binary.platform->text();
  }
  return describe_defect(binary.defect.value_or(Defect::unreadable), binary);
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
