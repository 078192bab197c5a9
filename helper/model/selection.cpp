#include "model/selection.hpp"

namespace cuda_pathfinder::core {

Selection Selection::parse(std::string_view text) {
  Selection choice;
  for (const std::string& line : lines(text)) {
    const Strings fields = split(line, "\t");
    if (fields.size() == 2 && fields[0] == "cuda") {
      choice.cuda = Version::parse(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "requested") {
      choice.requested.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "companion") {
      choice.companions.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "before") {
      choice.earlier_run_path.push_back(fields[1]);
    } else if (fields.size() >= 5 && (fields[0] == "file" || fields[0] == "header")) {
      (fields[0] == "file" ? choice.files : choice.headers)
          .push_back({fields[1], fields[2], fields[3], {fields.begin() + 4, fields.end()}});
    }
    choice.pinned = choice.pinned && line != "unpinned";
    choice.allows_mismatch = choice.allows_mismatch || line == "allows-mismatch";
  }
  return choice;
}

std::string Selection::text() const {
  std::string result =
      "cuda\t" + cuda.text() + (pinned ? "\n" : "\nunpinned\n") + (allows_mismatch ? "allows-mismatch\n" : "");
  for (const auto& [kind, values] :
       {std::pair("requested\t", &requested), {"companion\t", &companions}, {"before\t", &earlier_run_path}}) {
    for (const std::string& value : *values) {
      result += kind + value + "\n";
    }
  }
  for (const auto& [kind, list] : {std::pair("file", &files), {"header", &headers}}) {
    for (const File& file : *list) {
      result += join({kind, file.component, file.label, file.path, join(file.roots, "\t")}, "\t") + "\n";
    }
  }
  return result;
}

const Selection::File* Selection::file_of(std::string_view component) const {
  const auto found =
      std::find_if(files.begin(), files.end(), [&](const File& file) { return file.component == component; });
  return found == files.end() ? nullptr : &*found;
}

} // namespace cuda_pathfinder::core
