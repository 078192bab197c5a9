#include "messages/log.hpp"

#include "base/version.hpp"

#include <array>
#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

struct NamedLevel {
  const char* name;
  int number;
};

/// These are the levels of Python's logging module, which NVIDIA's cuda.pathfinder uses for the same variable.
constexpr std::array<NamedLevel, 5> named_levels = {
    {{"DEBUG", Log::debug}, {"INFO", Log::info}, {"WARNING", Log::warning}, {"ERROR", 40}, {"CRITICAL", 50}}};

void write_log_line(Log::Level level, const std::string& text) {
  for (const auto& [name, number] : named_levels) {
    if (number == level) {
      const std::string line = std::string("cuda-pathfinder: ") + name + ": " + printable(text) + "\n";
      static_cast<void>(std::fputs(line.c_str(), stderr));
    }
  }
}

} // namespace

std::optional<int> Log::parse_level(std::string_view text) {
  text = trim(text);
  if (text.empty()) {
    return off;
  }
  for (const auto& [name, number] : named_levels) {
    if (equal_ignoring_case(name, text)) {
      return number;
    }
  }
  const Version number = Version::parse(text);
  if (!number.known() || !std::all_of(text.begin(), text.end(), is_digit)) {
    return std::nullopt;
  }
  return number.major_number();
}

Log::Log(const Machine& machine) {
  const std::string value = machine.variable("CUDA_PATHFINDER_LOG_LEVEL");
  if (const std::optional<int> level = parse_level(value)) {
    threshold_ = *level;
  } else {
    write_log_line(warning, "CUDA_PATHFINDER_LOG_LEVEL=" + value + " is not a level, so logging stays off.");
    write_log_line(warning, "Use a number, or one of DEBUG, INFO, WARNING, ERROR and CRITICAL.");
  }
}

void Log::write(Level level, const std::string& text) const {
  if (wants(level)) {
    write_log_line(level, text);
  }
}

void Log::warn_at_any_level(const std::string& text) {
  if (!text.empty()) {
    write_log_line(warning, text);
  }
}

} // namespace cuda_pathfinder::core
