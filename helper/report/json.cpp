#include "report/json.hpp"

namespace cuda_pathfinder::core {
namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

/// The length of the UTF-8 sequence that `text` starts with; 0 where it starts with none.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t index) {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
  };
  const unsigned first = byte(0);
  const std::size_t length = first < 0xE0 ? 2 : 3 + (first >= 0xF0 ? 1 : 0);
  const bool overlong = first < 0xC2 || (first == 0xE0 && byte(1) < 0xA0) || (first == 0xF0 && byte(1) < 0x90);
  const bool no_character = first > 0xF4 || (first == 0xED && byte(1) > 0x9F) || (first == 0xF4 && byte(1) > 0x8F);
  for (std::size_t index = 1; index < length; ++index) {
    if ((byte(index) & 0xC0U) != 0x80) {
      return 0;
    }
  }
  return overlong || no_character ? 0 : length;
}

std::string json_block(const char* brackets, const Strings& items) {
  const std::string body = replace_all(join(items, ",\n"), "\n", "\n  ");
  return brackets[0] + (items.empty() ? "" : "\n  " + body + "\n") + brackets[1];
}

std::string json_object(const Fields& fields) {
  Strings items;
  for (const auto& [key, value] : fields) {
    items.push_back(json_string(key) + ": " + value);
  }
  return json_block("{}", items);
}

std::string json_strings(Strings texts) {
  for (std::string& text : texts) {
    text = json_string(text);
  }
  return "[" + join(texts, ", ") + "]";
}

std::string json_or_null(const std::string& text) { return text.empty() ? "null" : json_string(text); }

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string json_document(Fields fields, const Notes& notes) {
  fields.insert(fields.begin(), {"schema", "1"});
  fields.emplace_back("notes", json_strings(notes.notices));
  fields.emplace_back("warnings", json_strings(notes.warnings));
  return json_object(fields) + "\n";
}

std::string result_as_json(const ResolvedComponent& result, const Platform& target) {
  if (result.problem) {
    return json_object(
        {{"found", "false"},
         {"version", "null"},
         {"found_via", "null"},
         {"library", "null"},
         {"include_dir", "null"},
         {"include_dirs", "[]"},
         {"error", json_string(join(explain({{result.wanted.name(), &*result.problem}}, target), "\n"))}});
  }
  Strings dependencies;
  Strings companions;
  for (const Artifact* artifact : result.linkage.files) {
    if (artifact != result.leader) {
      dependencies.push_back(artifact->file);
    }
  }
  for (const Companion& companion : result.linkage.companions) {
    companions.push_back(companion.file);
  }
  Fields fields{{"found", "true"},
                {"version", json_or_null(result.version())},
                {"found_via", json_string(result.main().label)},
                {"library", json_or_null(result.library())},
                {"include_dir", json_or_null(result.include_dir())},
                {"include_dirs", json_strings(result.include_dirs)},
                {"path", json_string(result.path())},
                {"cuda_version", json_or_null(result.main().cuda.text())},
                {"install", json_string(result.main().install->root())},
                {"dependencies", json_strings(dependencies)},
                {"companions", json_strings(companions)},
                {"run_path", json_strings(result.run_path)}};
  if (!result.loaded_version.empty() || !result.load_failure.empty()) {
    fields.emplace_back("loaded_version", json_or_null(result.loaded_version));
    fields.emplace_back("load_error", json_or_null(result.load_failure));
  }
  return json_object(fields);
}

Fields answer_fields(const Resolution& answer, const Platform& target) {
  Fields components;
  for (const ResolvedComponent& result : answer.results) {
    components.emplace_back(result.wanted.name(), result_as_json(result, target));
  }
  return {{"cuda_version", json_or_null(answer.cuda.text())}, {"components", json_object(components)}};
}

} // namespace

std::string json_string(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = byte < 0x80 ? 1 : sequence_length(text);
    if (byte == '"' || byte == '\\' || byte == '\n') {
      result += {'\\', byte == '\n' ? 'n' : text[0]};
    } else if (byte < 0x20 || length == 0) {
      result.append(length == 0 ? "\\udc" : "\\u00").append({digits[byte >> 4U], digits[byte & 15U]});
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + "\"";
}

std::string answer_as_json(const Resolution& answer, const Inventory& inventory) {
  return json_document(answer_fields(answer, inventory.machine.target), inventory.notes);
}

std::string diagnosis_as_json(const Diagnosis& diagnosis, const Inventory& inventory) {
  Strings installs;
  Strings conflicts;
  for (const Diagnosis::Seen& seen : diagnosis.installs) {
    installs.push_back(json_object({{"root", json_string(seen.install->root())},
                                    {"kind", json_string(seen.install->kind())},
                                    {"cuda_versions", json_strings(seen.releases)},
                                    {"found_via", json_strings(seen.labels)}}));
  }
  for (const NamedFailure& conflict : diagnosis.answer.problems(true)) {
    conflicts.push_back(json_string(join(explain({conflict}, inventory.machine.target), "\n")));
  }
  Fields fields = answer_fields(diagnosis.answer, inventory.machine.target);
  fields.insert(fields.end(), {{"platform", json_string(inventory.machine.target.text())},
                               {"reason", json_or_null(diagnosis.answer.reason)},
                               {"installs", json_block("[]", installs)},
                               {"conflicts", json_block("[]", conflicts)}});
  return json_document(fields, inventory.notes);
}

std::string inspection_as_json(const Inspection& inspection, const Inventory& inventory) {
  Strings libraries;
  Strings problems;
  for (const Inspection::Library& library : inspection.libraries) {
    const Artifact* artifact = library.artifact;
    libraries.push_back(
        json_object({{"name", json_string(library.name)},
                     {"component", json_or_null(artifact != nullptr ? artifact->component->label() : "")},
                     {"path", json_or_null(library.file)},
                     {"rule", json_or_null(library.file.empty() ? "" : library.rule)},
                     {"cuda_version", json_or_null(artifact != nullptr ? artifact->cuda.text() : "")},
                     {"requested_by", json_string(library.requester)},
                     {"opened_later", json_bool(library.opened_later)}}));
  }
  for (const Failure& problem : inspection.problems) {
    problems.push_back(
        json_string(join(explain({{name_of(inspection.binary), &problem}}, inventory.machine.target), "\n")));
  }
  return json_document({{"binary", json_string(inspection.binary)},
                        {"coherent", json_bool(problems.empty())},
                        {"libraries", json_block("[]", libraries)},
                        {"problems", json_block("[]", problems)}},
                       inventory.notes);
}

std::string catalog_as_json() {
  Fields components;
  for (const Component& component : catalog()) {
    components.emplace_back(component.name,
                            json_object({{"kind", json_string(kind_name(component.kind))},
                                         {"in_toolkit", json_bool(component.package->in_toolkit())},
                                         {"header", json_or_null(std::string(component.header))},
                                         {"linux_files", json_strings(file_names(component, {Os::gnu_linux}))},
                                         {"windows_files", json_strings(file_names(component, {Os::windows}))},
                                         {"dependencies", json_strings(words(component.dependencies))}}));
  }
  return json_object({{"schema", "1"}, {"components", json_object(components)}}) + "\n";
}

} // namespace cuda_pathfinder::core
