#include "diagnose/catalog_listing.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/wheel_names.hpp"
#include "messages/json_syntax.hpp"
#include "messages/layout.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

/// In listings, `#` stands for a version.
Strings listed_file_names(const Component& component, Os os) {
  return texts_of(file_names(component, {os}), [](const NamePattern& pattern) { return pattern.text('#'); });
}

/// The names as Markdown code, separated by commas. Empty names are left out.
std::string as_markdown_code(const Strings& names) {
  Strings spans;
  for (const std::string& name : names) {
    if (!name.empty()) {
      spans.push_back("`" + name + "`");
    }
  }
  return join(spans, ", ");
}

std::string markdown_row(const Component& component) {
  Strings dependencies;
  for (const Dependency& dependency : component.dependencies) {
    dependencies.push_back(as_markdown_code({std::string(dependency.name)}) +
                           (dependency.optional ? " if present" : ""));
  }
  Strings dlls;
  if (component.is_shared_library()) {
    dlls = listed_file_names(component, Os::windows);
  }
  std::string wheel = wheel_name(*component.package, newest_known_major());
  if (component.kind == ComponentKind::driver || !component.in_wheels.has({})) {
    wheel.clear();
  }
  const Strings cells{as_markdown_code({std::string(component.name)}),
                      kind_name(component.kind),
                      as_markdown_code({std::string(component.header)}),
                      join(dependencies, ", "),
                      as_markdown_code(dlls),
                      as_markdown_code({wheel}),
                      as_markdown_code({std::string(component.cuda_toolkit_target)})};
  return "| " + join(cells, " | ") + " |\n";
}

} // namespace

std::string catalog_as_text() {
  std::vector<Strings> rows;
  for (const Component& component : catalog()) {
    const std::string name(component.name);
    std::string headers;
    if (!component.header.empty() && !ends_with(name, "_headers")) {
      headers = name + "_headers: " + std::string(component.header);
    }
    rows.push_back({name, kind_name(component.kind), headers});
  }
  return as_table(rows, "");
}

std::string catalog_as_json() {
  JsonFields components;
  for (const Component& component : catalog()) {
    Strings dependencies;
    Strings optional_dependencies;
    for (const Dependency& dependency : component.dependencies) {
      dependencies.emplace_back(dependency.name);
      if (dependency.optional) {
        optional_dependencies.emplace_back(dependency.name);
      }
    }
    const JsonFields fields{{"kind", json_string(kind_name(component.kind))},
                            {"in_toolkit", json_bool(component.package->in_toolkit())},
                            {"header", json_string_or_null(component.header)},
                            {"linux_files", json_strings(listed_file_names(component, Os::gnu_linux))},
                            {"windows_files", json_strings(listed_file_names(component, Os::windows))},
                            {"dependencies", json_strings(dependencies)},
                            {"optional_dependencies", json_strings(optional_dependencies)},
                            {"cuda_toolkit_target", json_string_or_null(component.cuda_toolkit_target)}};
    components.emplace_back(component.name, json_object(fields));
  }
  return json_document({{"components", json_object(components)}});
}

std::string catalog_as_markdown() {
  std::string text = "| Component | Kind | Header | Brings | Windows | Wheel (CUDA " +
                     std::to_string(newest_known_major()) + ") | `CUDA::` name |\n|---|---|---|---|---|---|---|\n";
  for (const Component& component : catalog()) {
    text += markdown_row(component);
  }
  return text;
}

} // namespace cuda_pathfinder::core
