#include "model/cmake_variables.hpp"

#include "base/usage_error.hpp"

namespace cuda_pathfinder::core {

CMakeVariables::CMakeVariables(std::string_view text) {
  std::string* value = nullptr;
  for (std::string line : split(text, "\n")) {
    if (line.back() == '\r') { // CMake writes these on Windows
      line.pop_back();
    }
    const std::size_t equals = line.find('=');
    if (starts_with(line, "\t") && value != nullptr) {
      *value += "\n" + line.substr(1);
    } else if (equals != std::string::npos) {
      value = &all[line.substr(0, equals)];
      *value = line.substr(equals + 1);
    }
  }
}

std::string CMakeVariables::text(const std::string& name) const {
  const auto found = all.find(name);
  return found == all.end() || ends_with(found->second, "-NOTFOUND") ? "" : found->second;
}

bool CMakeVariables::is_true(const std::string& name) const { return !is_false_in_cmake(text(name)); }

std::string CMakeVariables::first_of(const Strings& names) const {
  for (const std::string& name : names) {
    if (is_true(name)) {
      return text(name);
    }
  }
  return {};
}

bool is_false_in_cmake(std::string_view value) {
  return is_one_of(lower(value), {"", "0", "off", "no", "false", "n", "ignore", "notfound"}) ||
         ends_with(value, "-NOTFOUND");
}

bool is_switched_on(const std::string& name, std::string_view value) {
  const std::string_view word = trim(value);
  const bool is_on = is_one_of(lower(word), {"1", "on", "yes", "true", "y"});
  if (!is_on && !is_false_in_cmake(word)) {
    throw UsageError(name + " is \"" + printable(word) + "\". Write ON or OFF.");
  }
  return is_on;
}

} // namespace cuda_pathfinder::core
