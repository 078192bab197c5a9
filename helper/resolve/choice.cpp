#include "resolve/choice.hpp"

namespace cuda_pathfinder::core {

Choice Choice::parse(std::string_view text) {
  Choice choice;
  for (const std::string& line : lines(text)) {
    const Strings fields = split(line, "\t");
    if (fields.size() == 2 && fields[0] == "cuda") {
      choice.cuda = Version::parse(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "requested") {
      choice.requested.push_back(fields[1]);
    } else if (fields.size() == 2 && fields[0] == "companion") {
      choice.companions.push_back(fields[1]);
    } else if (fields.size() >= 5 && fields[0] == "file") {
      choice.files.push_back({fields[1], fields[2], fields[3], {fields.begin() + 4, fields.end()}});
    }
  }
  return choice;
}

std::string Choice::text() const {
  std::string result = "cuda\t" + cuda.text() + "\n";
  for (const std::string& name : requested) {
    result += "requested\t" + name + "\n";
  }
  for (const File& file : files) {
    result += join({"file", file.component, file.label, file.path, join(file.roots, "\t")}, "\t") + "\n";
  }
  for (const std::string& path : companions) {
    result += "companion\t" + path + "\n";
  }
  return result;
}

const Choice::File* Choice::file_of(std::string_view component) const {
  const auto found =
      std::find_if(files.begin(), files.end(), [&](const File& file) { return file.component == component; });
  return found == files.end() ? nullptr : &*found;
}

} // namespace cuda_pathfinder::core
