#include "drop_in/check_records.hpp"

namespace cuda_pathfinder::core {

std::map<std::string, bool> results_in_configure_log(std::string_view text) {
  std::map<std::string, bool> results;
  Strings key_and_name;
  for (const std::string& line : lines(text)) {
    const Strings parts = split(line, " \"");
    if (line == "    buildResult:" || line == "    runResult:") {
      key_and_name = parts;
    } else if (key_and_name.size() == 1 && starts_with(line, "      variable: ")) {
      key_and_name.push_back(parts.back());
    } else if (key_and_name.size() == 2 && starts_with(line, "      exitCode: ")) {
      const std::string& name = key_and_name[1];
      // check_source_runs stores its own result under the name without these suffixes.
      results[replace_all(replace_all(name, "_COMPILED", ""), "_EXITCODE", "")] = parts.back() == "0";
      results[name] = (parts.back() == "0") == (key_and_name[0] == "buildResult:"); // a run gives its exit status
    }
  }
  return results;
}

Strings results_in_list_file(std::string_view text) {
  const Strings parts = split(text, " \t\r\n\"()");
  Strings names;
  for (std::size_t index = 0; index + 2 < parts.size(); ++index) {
    if (lower(parts[index]) == "try_run") {
      append(names, {parts[index + 1], parts[index + 2]});
    } else if (lower(parts[index]) == "try_compile") {
      names.push_back(parts[index + 1]);
    }
  }
  return names;
}

} // namespace cuda_pathfinder::core
