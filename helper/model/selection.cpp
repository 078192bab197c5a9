#include "model/selection.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string selection_line(const std::string& keyword, const Strings& values = {}) {
  std::string line = keyword;
  for (const std::string& value : values) {
    line += "\t" + value;
  }
  return line + "\n";
}

Strings file_values(const SelectedFile& file) {
  Strings values{file.component, file.source.label(), file.path};
  append(values, file.install_roots);
  return values;
}

void read_file_values(const Strings& values, std::vector<SelectedFile>& files) {
  if (values.size() >= 4) {
    const Source source = Source::from_label(values[1]).value_or(SourceKind::not_searched);
    files.push_back({values[0], source, values[2], {values.begin() + 3, values.end()}});
  }
}

std::string used_file_line(const std::string& keyword, const UsedFile& file) {
  Strings values{file.user, file.path};
  if (!file.component.empty()) {
    values.push_back(file.component);
  }
  return selection_line(keyword, values);
}

void read_used_file(const Strings& values, std::vector<UsedFile>& files) {
  if (values.size() >= 2) {
    files.push_back({values[0], values.size() > 2 ? values[2] : "", values[1]});
  }
}

} // namespace

std::optional<Selection> Selection::parse(std::string_view text) {
  Selection selection;
  for (const std::string& line : lines(text)) {
    Strings values = split(line, "\t");
    if (values.empty()) {
      continue;
    }
    const std::string keyword = values.front();
    values.erase(values.begin());

    if (keyword == "format") {
      if (values.size() != 1 || Version::parse(values[0]).major_number() > format_version) {
        return std::nullopt;
      }
    } else if (keyword == "unpinned") {
      selection.pinned = false;
    } else if (keyword == "build-tree-only") {
      selection.pinned_in_build_tree_only = true;
    } else if (keyword == "uses-header") {
      read_used_file(values, selection.used_headers);
    } else if (keyword == "uses-library") {
      read_used_file(values, selection.used_libraries);
    } else if (keyword == "pin" && values.size() == 1) {
      selection.link_pins.push_back({values[0]});
    } else if (keyword == "pin-run-path" && !selection.link_pins.empty()) {
      selection.link_pins.back().run_path = values;
    } else if (keyword == "pin-inputs" && !selection.link_pins.empty()) {
      selection.link_pins.back().forced_inputs = values;
    } else if (keyword == "pin-movable-inputs" && !selection.link_pins.empty()) {
      selection.link_pins.back().movable_inputs = values;
    } else if (keyword == "pin-wheel-inputs" && !selection.link_pins.empty()) {
      selection.link_pins.back().wheel_inputs = values;
    } else if (keyword == "allows-mismatch") {
      selection.allows_mismatch = true;
    } else if (keyword == "cuda" && values.size() == 1) {
      selection.cuda = Version::parse(values[0]);
    } else if (keyword == "requested") {
      append(selection.requested, values);
    } else if (keyword == "companion") {
      append(selection.companions, values);
    } else if (keyword == "before") {
      append(selection.earlier_run_path, values);
    } else if (keyword == "file") {
      read_file_values(values, selection.files);
    } else if (keyword == "header") {
      read_file_values(values, selection.headers);
    } else if (keyword == "target" && values.size() == 2) {
      selection.targets.push_back({values[0], values[1]});
    }
  }
  return selection;
}

std::string Selection::text() const {
  std::string result = selection_line("format", {std::to_string(format_version)});
  result += selection_line("cuda", {cuda.text()});
  if (!pinned) {
    result += selection_line("unpinned");
  }
  if (pinned_in_build_tree_only) {
    result += selection_line("build-tree-only");
  }
  if (allows_mismatch) {
    result += selection_line("allows-mismatch");
  }
  for (const std::string& name : requested) {
    result += selection_line("requested", {name});
  }
  for (const std::string& companion : companions) {
    result += selection_line("companion", {companion});
  }
  for (const std::string& directory : earlier_run_path) {
    result += selection_line("before", {directory});
  }
  for (const SelectedFile& file : files) {
    result += selection_line("file", file_values(file));
  }
  for (const SelectedFile& header : headers) {
    result += selection_line("header", file_values(header));
  }
  for (const SelectedTarget& target : targets) {
    result += selection_line("target", {target.name, target.component});
  }
  for (const UsedFile& header : used_headers) {
    result += used_file_line("uses-header", header);
  }
  for (const UsedFile& library : used_libraries) {
    result += used_file_line("uses-library", library);
  }
  for (const LinkPin& pin : link_pins) {
    if (!pin.loads_files) {
      continue; // the launcher has nothing to add for it
    }
    result += selection_line("pin", {pin.component});
    result += selection_line("pin-run-path", pin.run_path) + selection_line("pin-inputs", pin.forced_inputs);
    result +=
        selection_line("pin-movable-inputs", pin.movable_inputs) + selection_line("pin-wheel-inputs", pin.wheel_inputs);
  }
  return result;
}

const SelectedFile* Selection::file_of(std::string_view component) const {
  return first_where(files, [&](const SelectedFile& file) { return file.component == component; });
}

} // namespace cuda_pathfinder::core
