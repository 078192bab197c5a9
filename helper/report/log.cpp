#include "report/log.hpp"

#include "base/version.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

constexpr const char* level_names = "DEBUG INFO WARNING ERROR CRITICAL";

void write_record(Log::Level level, const std::string& text) {
  const std::string name = words(level_names)[static_cast<std::size_t>(level / 10 - 1)];
  static_cast<void>(std::fputs(("cuda-pathfinder: " + name + ": " + printable(text) + "\n").c_str(), stderr));
}

} // namespace

std::optional<int> Log::parse_level(std::string_view text) {
  text = trim(text);
  if (text.empty()) {
    return off;
  }
  const Strings names = words(level_names);
  if (const auto name = std::find(names.begin(), names.end(), upper(text)); name != names.end()) {
    return static_cast<int>(name - names.begin() + 1) * 10;
  }
  const Version number = Version::parse(text);
  return number.known() && std::all_of(text.begin(), text.end(), is_digit) ? std::optional(number.major_number())
                                                                           : std::nullopt;
}

Log::Log(const Machine& machine) {
  const std::string value = machine.variable("CUDA_PATHFINDER_LOG_LEVEL");
  const std::optional<int> level = parse_level(value);
  threshold_ = level.value_or(off);
  if (!level) {
    write_record(warning, "CUDA_PATHFINDER_LOG_LEVEL=" + value +
                              " is no level, so logging stays off. Use a number or one of " + level_names + ".");
  }
}

void Log::write(Level level, const std::string& text) const {
  if (wants(level)) {
    write_record(level, text);
  }
}

void Log::write(Level level, const Strings& texts) const {
  for (const std::string& text : texts) {
    write(level, text);
  }
}

} // namespace cuda_pathfinder::core
