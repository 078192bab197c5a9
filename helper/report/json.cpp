#include "report/json.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string with_notes(JsonFields fields, const Notes& notes) {
  fields.emplace_back("notes", json_strings(note_messages(notes).notices));
  fields.emplace_back("warnings", json_strings(note_messages(notes).warnings));
  return json_document(fields);
}

std::string result_as_json(const ResolvedComponent& result, const Platform& target) {
  if (result.failure) {
    return json_object(
        {{"found", "false"},
         {"version", "null"},
         {"found_via", "null"},
         {"library", "null"},
         {"include_dir", "null"},
         {"include_dirs", "[]"},
         {"code", json_string(result.failure->code())},
         {"error", json_string(join(failure_message({{result.requested.name(), &*result.failure}}, target), "\n"))}});
  }
  Strings dependencies;
  Strings companions;
  for (const Artifact* artifact : result.closure.files) {
    if (artifact != result.leading_file) {
      dependencies.push_back(artifact->file);
    }
  }
  for (const Companion& companion : result.closure.companions) {
    companions.push_back(companion.file);
  }
  JsonFields fields{{"found", "true"},
                    {"version", json_string_or_null(result.version())},
                    {"found_via", json_string(result.main_file().source.label())},
                    {"library", json_string_or_null(result.library())},
                    {"include_dir", json_string_or_null(result.include_directory())},
                    {"include_dirs", json_strings(result.headers.directories())},
                    {"path", json_string(result.path())},
                    {"cuda_version", json_string_or_null(result.main_file().cuda.text())},
                    {"install", json_string(result.main_file().install->root())},
                    {"dependencies", json_strings(dependencies)},
                    {"companions", json_strings(companions)},
                    {"run_path", json_strings(result.run_path)}};
  if (!result.loaded_version.empty() || !result.load_failure.empty()) {
    fields.emplace_back("loaded_version", json_string_or_null(result.loaded_version));
    fields.emplace_back("load_error", json_string_or_null(result.load_failure));
  }
  return json_object(fields);
}

JsonFields answer_fields(const Resolution& answer, const Platform& target) {
  JsonFields components;
  for (const ResolvedComponent& result : answer.components) {
    components.emplace_back(result.requested.name(), result_as_json(result, target));
  }
  return {{"cuda_version", json_string_or_null(answer.cuda.text())}, {"components", json_object(components)}};
}

} // namespace

std::string answer_as_json(const Resolution& answer, const Inventory& inventory) {
  return with_notes(answer_fields(answer, inventory.machine.target), inventory.notes);
}

std::string diagnosis_as_json(const Diagnosis& diagnosis, const Inventory& inventory) {
  Strings installs;
  Strings conflicts;
  for (const InstallSummary& seen : diagnosis.installs) {
    installs.push_back(json_object({{"root", json_string(seen.install->root())},
                                    {"kind", json_string(seen.install->kind().name)},
                                    {"cuda_versions", json_strings(seen.releases)},
                                    {"found_via", json_strings(labels_of(seen.sources))}}));
  }
  for (const NamedFailure& conflict : diagnosis.resolution.required_failures()) {
    conflicts.push_back(json_string(join(failure_message({conflict}, inventory.machine.target), "\n")));
  }
  JsonFields fields = answer_fields(diagnosis.resolution, inventory.machine.target);
  fields.insert(fields.end(), {{"platform", json_string(inventory.machine.target.text())},
                               {"reason", json_string_or_null(describe_cuda_choice(diagnosis.resolution.cuda_choice))},
                               {"installs", json_array(installs)},
                               {"conflicts", json_array(conflicts)}});
  return with_notes(fields, inventory.notes);
}

std::string inspection_as_json(const Inspection& inspection, const Inventory& inventory) {
  Strings libraries;
  Strings problems;
  for (const Inspection::Library& library : inspection.libraries) {
    const Artifact* artifact = library.artifact;
    libraries.push_back(json_object(
        {{"name", json_string(library.name)},
         {"component", json_string_or_null(artifact != nullptr ? std::string(artifact->component->name) : "")},
         {"path", json_string_or_null(library.match.file)},
         {"rule", json_string_or_null(library.match.file.empty() ? "" : lookup_rule_name(library.match.rule))},
         {"cuda_version", json_string_or_null(artifact != nullptr ? artifact->cuda.text() : "")},
         {"requested_by", json_string(library.requester)},
         {"opened_later", json_bool(library.opened_later)}}));
  }
  for (const Failure& problem : inspection.failures) {
    problems.push_back(
        json_string(join(failure_message({{name_of(inspection.binary), &problem}}, inventory.machine.target), "\n")));
  }
  return with_notes({{"binary", json_string(inspection.binary)},
                     {"coherent", json_bool(problems.empty())},
                     {"libraries", json_array(libraries)},
                     {"problems", json_array(problems)}},
                    inventory.notes);
}

} // namespace cuda_pathfinder::core
