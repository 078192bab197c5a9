#include "diagnose/find_output.hpp"

#include "diagnose/json_fields.hpp"
#include "messages/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

JsonFields missing_component_fields(const ResolvedComponent& resolved, const Platform& target) {
  JsonFields fields{{"found", "false"},      {"version", "null"},    {"found_via", "null"}, {"library", "null"},
                    {"include_dir", "null"}, {"include_dirs", "[]"}, {"path", "null"}};
  append(fields, failure_fields({resolved.name(), &*resolved.failure}, target));
  return fields;
}

JsonFields found_component_fields(const ComponentPlan& plan) {
  const ResolvedComponent& resolved = *plan.resolved;
  Strings dependencies;
  for (const Artifact* file : resolved.closure.files) {
    if (file != resolved.leading_file) {
      dependencies.push_back(file->file);
    }
  }
  const Strings companions =
      texts_of(resolved.closure.companions, [](const Companion& companion) { return companion.file; });
  return {{"found", "true"},
          {"version", json_string_or_null(resolved.version())},
          {"found_via", json_string(resolved.main_file().source.label())},
          {"library", json_string_or_null(resolved.library())},
          {"include_dir", json_string_or_null(resolved.include_directory())},
          {"include_dirs", json_strings(resolved.headers.directories())},
          {"path", json_string(resolved.path())},
          {"cuda_version", json_string_or_null(resolved.main_file().cuda.text())},
          {"install", json_string(resolved.main_file().install->root())},
          {"dependencies", json_strings(dependencies)},
          {"companions", json_strings(companions)},
          {"run_path", json_strings(plan.run_path)}};
}

} // namespace

std::string notes_as_text(const Notes& notes) {
  return as_lines(notes.warnings, "warning: ") + as_lines(notes.notices, "note: ");
}

std::string resolution_as_text(const Resolution& resolution, const LoadProbes& probes, const Notes& notes) {
  Strings lines;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.is_dependency) {
      lines.push_back(resolved.summary() + ", as a dependency" +
                      (resolved.lacks_headers ? " without usable headers" : ""));
      continue;
    }
    lines.push_back(resolved.summary());
    if (const Strings directories = resolved.headers.directories(); resolved.found() && !directories.empty()) {
      lines.push_back("  headers: " + join(directories, ", "));
    }
    if (const auto probe = probes.find(resolved.name()); probe != probes.end()) {
      const auto& [version, error] = probe->second;
      lines.push_back(error.empty() ? "  loaded: " + version : "  not loaded: " + error);
    }
  }
  return as_lines(lines) + notes_as_text(notes);
}

JsonFields resolution_fields(const Resolution& resolution, const BuildPlan& plan, const LoadProbes& probes,
                             const Platform& target) {
  JsonFields components;
  for (const ComponentPlan& component : plan.components) {
    const ResolvedComponent& resolved = *component.resolved;
    JsonFields fields =
        resolved.found() ? found_component_fields(component) : missing_component_fields(resolved, target);
    if (const auto probe = probes.find(resolved.name()); probe != probes.end()) {
      const auto& [version, error] = probe->second;
      fields.emplace_back("loaded_version", json_string_or_null(version));
      fields.emplace_back("load_error", json_string_or_null(error));
    }
    components.emplace_back(resolved.name(), json_object(fields));
  }
  return {{"cuda_version", json_string_or_null(resolution.cuda.text())}, {"components", json_object(components)}};
}

std::string resolution_as_json(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                               const LoadProbes& probes) {
  JsonFields fields = resolution_fields(resolution, plan, probes, inventory.machine.target);
  append(fields, note_fields(inventory.notes));
  return json_document(fields);
}

} // namespace cuda_pathfinder::core
