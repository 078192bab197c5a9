#include "report/cmake_script.hpp"

#include "installs/wheel_names.hpp"
#include "report/cmake_link.hpp"
#include "report/cuda_toolkit.hpp"
#include "report/failure_message.hpp"
#include "report/find_output.hpp"
#include "report/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* next_status_line = "\n-- CudaPathfinder: ";

const char* target_type(const ResolvedComponent& result) {
  const Component& component = *result.requested.component;
  if (result.requested.headers_only || result.leading_file == nullptr || component.kind == ComponentKind::bitcode) {
    return "INTERFACE";
  }
  if (component.kind == ComponentKind::tool) {
    return "EXECUTABLE";
  }
  return result.leading_file->file_kind == FileKind::library ? "SHARED" : "STATIC";
}

std::string cpp_literal(const std::string& text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte > 0x7E || contains("\"\\?;$<>[]", std::string(1, letter))) {
      result += "\\" + std::to_string(byte / 64) + std::to_string(byte / 8 % 8) + std::to_string(byte % 8);
      result += letter == '\n' ? "\"\n    \"" : "";
    } else {
      result += letter;
    }
  }
  return result + "\"";
}

class CMakeWriter {
public:
  CMakeWriter(const Resolution& answer, const BuildPlan& plan, const Inventory& inventory, GeneratedFiles& generated)
      : plan_(plan), generated_(generated), answer_(answer), inventory_(inventory), target_(inventory.machine.target) {}

  std::string write() {
    publish("CUDA_VERSION", answer_.cuda.text());
    for (const ComponentPlan& each : plan_.components) {
      const ResolvedComponent& result = *each.resolved;
      if (result.lacks_headers) {
        continue;
      }
      if (!inventory_.request.one_install && (!result.requested.spellings.empty() || result.is_dependency)) {
        variables(result);
      } else if (inventory_.request.one_install && result.found() && result.requested.name() == "cudart") {
        toolkit(result);
      }
      if (result.found()) {
        target(result, each);
        files(result);
      }
    }
    publish("SONAMES", join(lists_["sonames"], ";"));
    publish("WHEEL_REQUIREMENTS", join(lists_["requirements"], ";"));
    for (const char* name : {"variables", "targets", "depends", "dlls", "wheel_directories", "run_path"}) {
      keep(name, join(lists_[name], ";"));
    }
    messages();
    const Selection choice = selection_of(answer_, inventory_.request);
    const std::string portable = [&] {
      Selection only_release;
      only_release.cuda = choice.cuda;
      return only_release.text();
    }();
    keep("choice_file", generated_.add("choice.txt", choice.text()));
    keep("portable_choice", cpp_literal(portable));
    keep("choice", cpp_literal(inventory_.request.pin && !inventory_.machine.cross ? choice.text() : portable));
    keep("venv", inventory_.request.hints.environments.venv);
    keep("conda", inventory_.request.hints.environments.conda);
    return script_;
  }

private:
  void assign(const std::string& name, const std::string& value) {
    script_ += "set(" + name + " " + cmake_literal(value) + ")\n";
  }
  void keep(const std::string& name, const std::string& value) { assign("_cuda_pathfinder_" + name, value); }
  /// What a target lacks is left unset: each assignment costs CMake time.
  void describe(const std::string& name, const std::string& value) {
    if (!value.empty()) {
      keep(name, value);
    }
  }
  void publish(const std::string& name, const std::string& value) {
    assign("CudaPathfinder_" + name, value);
    lists_["variables"].push_back("CudaPathfinder_" + name);
  }

  void variables(const ResolvedComponent& result) {
    const bool found = result.found();
    Strings names{result.requested.name()};
    add_all_unique(names, result.requested.spellings);
    for (const std::string& name : names) {
      publish(name + "_FOUND", found ? "TRUE" : "FALSE");
      publish(name + "_VERSION", found ? result.version() : "");
      publish(name + "_FOUND_VIA", found ? result.main_file().source.label() : "");
      publish(name + "_LIBRARY", found ? result.library() : "");
      publish(name + "_PATH", found ? result.path() : "");
      publish(name + "_INCLUDE_DIR", found ? result.include_directory() : "");
      publish(name + "_INCLUDE_DIRS", found ? join(result.headers.directories(), ";") : "");
    }
  }

  /// A script of its own, which the drop-in keeps for later calls.
  void toolkit(const ResolvedComponent& runtime) {
    std::string script;
    for (const auto& [name, value] : cuda_toolkit_variables(plan_, runtime, inventory_.machine.cross)) {
      const std::string assignment = "set(CUDAToolkit_" + name + " " + cmake_literal(value);
      script += assignment + ")\n" + assignment + " PARENT_SCOPE)\n";
    }
    keep("toolkit_variables", script);
    keep("toolkit_via", runtime.main_file().source.label());
  }

  void target(const ResolvedComponent& result, const ComponentPlan& plan) {
    const std::string name = result.requested.name();
    std::string type = target_type(result);
    const bool driver = result.requested.component->kind == ComponentKind::driver;
    Strings links;
    for (const Artifact* artifact : result.closure.files) {
      if (artifact != result.leading_file &&
          (artifact->component->kind != ComponentKind::driver || target_.windows())) {
        links.push_back(artifact->file);
      }
      if (target_.windows() && artifact->file_kind == FileKind::library) {
        const ImportLibrary imports = import_library_for(*artifact, target_, generated_);
        keep("imports_" + name_of(artifact->file), imports.definitions.empty() ? imports.file : imports.definitions);
      }
    }
    add_all_unique(links, plan.system_libraries);
    add_all_unique(links, cmake_link_items(inventory_, plan, generated_));
    // CMake gives a static library no run path, and a driver's directory must never get one.
    type = driver && type == "SHARED" && !target_.windows() ? "STATIC" : type;
    // An upgrade can leave headers with older times than the objects, so their versions go on the command line.
    std::string versions;
    for (const Artifact* header : result.headers.required) {
      versions += header->reported_version().text() + " " + std::to_string(Bytes::of_file(header->file).size()) + " ";
    }
    lists_["targets"].push_back(name);
    describe(name + "_type", type);
    describe(name + "_location", type == "INTERFACE" ? "" : result.leading_file->file);
    describe(name + "_soname", type == "SHARED" ? result.leading_file->soname() : "");
    Strings aliases = result.requested.spellings;
    aliases.erase(std::remove(aliases.begin(), aliases.end(), name), aliases.end());
    describe(name + "_aliases", join(aliases, ";"));
    describe(name + "_includes", join(plan.include_path, ";"));
    describe(name + "_define", versions.empty() ? ""
                                                : "CUDA_PATHFINDER_" + upper(name) + "_STAMP=0x" +
                                                      digest(versions + result.version()).substr(8));
    describe(name + "_links", join(links, ";"));
    describe(name + "_link_options", join(cmake_link_options(inventory_, plan, generated_), ";"));

    // CudaPathfinder::<c>_headers comes with every component.
    describe(name + "_headers_too",
             !result.requested.headers_only && !result.headers.required.empty() && !ends_with(name, "_headers") ? "TRUE"
                                                                                                                : "");
    add_all_unique(lists_["run_path"], plan.run_path);
  }

  void files(const ResolvedComponent& result) {
    Artifacts artifacts = result.closure.files;
    add_unique(artifacts, &result.main_file());
    for (const Artifact* artifact : artifacts) {
      if (artifact->component->kind == ComponentKind::library && artifact->file_kind == FileKind::library) {
        wheel(*artifact);
      }
    }
    add_all_unique(artifacts, result.headers.required);
    for (const Artifact* artifact : artifacts) {
      // Files keep old times when a package is unpacked; its record and its directory do not.
      for (const std::string& path : {artifact->file, artifact->record_file, parent_of(artifact->file)}) {
        if (!path.empty() && !has(lists_["depends"], path) && file_type(path) != FileType::missing) {
          lists_["depends"].push_back(path);
        }
      }
    }
    for (const std::string& file : result.loaded_files()) {
      add_unique(lists_["sonames"], name_of(file));
      add_all_unique(lists_["dlls"], target_.windows() ? Strings{file} : Strings());
    }
  }

  /// How a user's wheel finds and declares a library, whatever kind of install it was built against.
  void wheel(const Artifact& artifact) {
    const Package& package = *artifact.component->package;
    const int major = answer_.cuda.major_number();
    const std::string& root = artifact.install->root();
    const bool from_wheel = artifact.install->kind().is_site_packages && is_within(artifact.file, root);
    const std::string directory =
        from_wheel ? parent_of(artifact.file).substr(root.size() + 1) : wheel_library_directory(package, major);
    add_unique(lists_["sonames"], artifact.soname());
    if (const std::string name = wheel_name(package, major); !name.empty() && !directory.empty()) {
      const Version version = artifact.reported_version().release();
      add_unique(lists_["wheel_directories"], directory);
      add_unique(lists_["requirements"], name + (version.known() ? "==" + version.text() + ".*" : ""));
    }
  }

  void messages() {
    Strings status;
    for (const ResolvedComponent& result : answer_.components) {
      if (!result.requested.spellings.empty() && (result.found() || !result.requested.required)) {
        status.push_back(component_summary(result));
      }
    }
    std::string notices;
    for (const std::string& notice : note_messages(inventory_.notes).notices) {
      status.push_back(printable(notice));
      notices += next_status_line + status.back();
    }
    Strings warnings = note_messages(inventory_.notes).warnings;
    std::transform(warnings.begin(), warnings.end(), warnings.begin(), printable);
    std::vector<NamedFailure> refused;
    for (const NamedFailure& each : answer_.optional_failures()) {
      if (!each.failure->is_absence()) {
        refused.push_back(each);
      }
    }
    keep("status", join(status, next_status_line));
    keep("notices", notices);
    // CMake leaves indented lines as they are.
    keep("refused", join(failure_message(refused, target_), "\n   "));
    keep("warnings", join(warnings, "\n  "));
    keep("error", join(failure_message(answer_.required_failures(), target_), "\n  "));
  }

  const BuildPlan& plan_;
  GeneratedFiles& generated_;
  const Resolution& answer_;
  const Inventory& inventory_;
  const Platform& target_;
  std::string script_;
  std::map<std::string, Strings> lists_;
};

} // namespace

std::string cmake_literal(const std::string& text) {
  std::string fence;
  while (contains(text + "]", "]" + fence + "]")) {
    fence += '=';
  }
  return "[" + fence + "[" + (starts_with(text, "\n") ? "\n" : "") + text + "]" + fence + "]";
}

std::string answer_as_cmake(const Resolution& answer, const BuildPlan& plan, const Inventory& inventory,
                            GeneratedFiles& generated) {
  return CMakeWriter(answer, plan, inventory, generated).write();
}

} // namespace cuda_pathfinder::core
