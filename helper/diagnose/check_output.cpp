#include "diagnose/check_output.hpp"

#include "compiler/gpu_fit.hpp"
#include "diagnose/find_output.hpp"
#include "diagnose/json_fields.hpp"
#include "messages/failure_message.hpp"
#include "messages/layout.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings library_row(const Inspection::Library& library) {
  std::string release;
  if (library.artifact != nullptr && library.artifact->cuda.known()) {
    release = "CUDA " + library.artifact->cuda.text();
  }
  std::string location = library.match ? describe_match(library.match) : "not found";
  if (library.opened_later) {
    location += ", opened later by " + library.requester;
  }
  return {name_of(library.name), release, location};
}

std::string library_as_json(const Inspection::Library& library) {
  std::string component;
  std::string cuda;
  if (library.artifact != nullptr) {
    component = library.artifact->component->name;
    cuda = library.artifact->cuda.text();
  }
  return json_object({{"name", json_string(library.name)},
                      {"component", json_string_or_null(component)},
                      {"path", json_string_or_null(library.match.file)},
                      {"rule", library.match ? json_string(lookup_rule_name(library.match.rule)) : "null"},
                      {"cuda_version", json_string_or_null(cuda)},
                      {"requested_by", json_string(library.requester)},
                      {"opened_later", json_bool(library.opened_later)}});
}

std::string device_code_as_json(const DeviceCode& code) {
  constexpr std::array<const char*, 3> kind_names{"machine_code", "ptx", "lto"};
  std::map<std::tuple<DeviceCodeEntry::Kind, int, std::string, std::string>, std::size_t> counts;
  for (const DeviceCodeContainer& container : code.containers) {
    for (const DeviceCodeEntry& entry : container) {
      const std::string ptx = entry.kind == DeviceCodeEntry::Kind::ptx ? entry.version.text() : "";
      ++counts[{entry.kind, entry.architecture.number, entry.architecture.text(), ptx}];
    }
  }
  Strings items;
  for (const auto& [key, count] : counts) {
    items.push_back(json_object({{"kind", json_string(kind_names.at(static_cast<std::size_t>(std::get<0>(key))))},
                                 {"architecture", json_string(std::get<2>(key))},
                                 {"ptx_version", json_string_or_null(std::get<3>(key))},
                                 {"count", std::to_string(count)}}));
  }
  return json_array(items);
}

std::string inspection_as_text(const Inventory& inventory, const Inspection& inspection, const DeviceCode& code) {
  std::vector<Strings> rows;
  for (const Inspection::Library& library : inspection.libraries) {
    rows.push_back(library_row(library));
  }
  const char* what_it_loads = rows.empty() ? " loads none of NVIDIA's libraries.\n" : " loads:\n";
  const std::string own_code = describe_device_code(code.containers);
  return printable(inspection.binary) + what_it_loads + as_table(rows, "  ") +
         (own_code.empty() ? "" : wrapped("It has " + own_code + ".", "", "  ")) + notes_as_text(inventory.notes);
}

JsonFields inspection_fields(const Inventory& inventory, const Inspection& inspection, const DeviceCode& code) {
  const Strings libraries = texts_of(inspection.libraries, library_as_json);
  const std::vector<NamedFailure> failures = inspection.named_failures();
  JsonFields fields{{"binary", json_string(inspection.binary)},
                    {"coherent", json_bool(failures.empty())},
                    {"libraries", json_array(libraries)},
                    {"device_code", device_code_as_json(code)}};
  append(fields, failure_list_fields("problems", failures, inventory.machine.target));
  append(fields, note_fields(inventory.notes));
  return fields;
}

} // namespace

CheckReport report_inspection(const Inventory& inventory, const Inspection& inspection, const DeviceCode& code) {
  return {inspection_as_text(inventory, inspection, code),
          as_lines(failure_message(inspection.named_failures(), inventory.machine.target)),
          inspection_fields(inventory, inspection, code)};
}

std::string reports_as_json(const std::vector<CheckReport>& reports) {
  bool is_coherent = true;
  Strings binaries;
  for (const CheckReport& report : reports) {
    is_coherent = is_coherent && report.errors.empty();
    binaries.push_back(json_object(report.json));
  }
  return json_document({{"coherent", json_bool(is_coherent)}, {"binaries", json_array(binaries)}});
}

} // namespace cuda_pathfinder::core
