#include "build_check/build_record.hpp"

namespace cuda_pathfinder::core {

constexpr const char* tab_in_a_path = "\x1F";

BuildRecord BuildRecord::parse(std::string_view text) {
  BuildRecord record;
  for (const std::string& line : lines(text)) {
    Strings fields = split_keeping_empty(line, "\t");
    for (std::string& field : fields) {
      field = replace_all(field, tab_in_a_path, "\t");
    }
    if (line == "uses-our-targets") {
      record.uses_our_targets = true;
    } else if (line == "pinned") {
      record.is_pinned = true;
    } else if (fields.size() == 2 && fields[0] == "links") {
      record.linked_components.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "pinned-library") {
      record.pinned_libraries.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "static-copy") {
      record.static_copies.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "unfinished") {
      record.unfinished_target = fields[1];
    } else if (fields.size() == 7 && fields[0] == "header") {
      record.headers.push_back(
          {fields[1], fields[2], fields[3], fields[4], fields[5] == "warn", fields[6] == "shared"});
    }
  }
  return record;
}

std::string BuildRecord::text() const {
  std::string result = unfinished_target.empty() ? "" : "unfinished\t" + unfinished_target + "\n";
  for (const std::string& target : pinned_libraries) {
    result += "pinned-library\t" + target + "\n";
  }
  for (const std::string& copy : static_copies) {
    result += "static-copy\t" + copy + "\n";
  }
  if (uses_our_targets) {
    result += "uses-our-targets\n";
  }
  if (is_pinned) {
    result += "pinned\n";
  }
  for (const std::string& component : linked_components) {
    result += "links\t" + component + "\n";
  }
  for (const HeaderRead& header : headers) {
    const char* severity = header.only_warns ? "warn" : "error";
    const char* linkage = header.is_in_shared_library ? "shared" : "static";
    result += join({"header", header.component, replace_all(header.main_header, "\t", tab_in_a_path),
                    replace_all(header.file, "\t", tab_in_a_path), header.target, severity, linkage},
                   "\t") +
              "\n";
  }
  return result;
}

void BuildRecord::merge(const BuildRecord& input, const Strings& unchecked_targets) {
  uses_our_targets = uses_our_targets || input.uses_our_targets;
  is_pinned = is_pinned || input.is_pinned;
  add_all_unique(linked_components, input.linked_components);
  add_all_unique(pinned_libraries, input.pinned_libraries);
  add_all_unique(static_copies, input.static_copies);
  add_all_unique(stale_inputs, input.stale_inputs);
  for (const HeaderRead& header : input.headers) {
    bool is_known = false;
    for (const HeaderRead& known : headers) {
      is_known = is_known || (known.main_header == header.main_header && known.only_warns == header.only_warns &&
                              known.is_in_shared_library == header.is_in_shared_library);
    }
    if (!is_known && !has(unchecked_targets, header.target)) {
      headers.push_back(header);
    }
  }
}

} // namespace cuda_pathfinder::core
