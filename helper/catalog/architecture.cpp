#include "catalog/architecture.hpp"

#include "base/version.hpp"

#include <map>

namespace cuda_pathfinder::core {

std::optional<Architecture> Architecture::parse(std::string_view text) {
  constexpr int lowest_number = 20;
  constexpr int highest_number = 999;
  const std::string in_lower_case = lower(trim(text));
  text = in_lower_case;
  for (const std::string_view prefix : {"sm_", "compute_"}) {
    text.remove_prefix(starts_with(text, prefix) ? prefix.size() : 0);
  }
  Architecture architecture;
  if (ends_with(text, "a") || ends_with(text, "f")) {
    architecture.reach = text.back() == 'a' ? Reach::this_gpu : Reach::family;
    text.remove_suffix(1);
  }
  const Version numbers = Version::parse(text);
  if (numbers.text() != text || numbers.size() > 2 || numbers.part(0) > highest_number || numbers.part(1) > 9) {
    return std::nullopt;
  }
  architecture.number = numbers.has_minor() ? numbers.part(0) * 10 + numbers.part(1) : numbers.part(0);
  if (architecture.number < lowest_number || architecture.number > highest_number) {
    return std::nullopt;
  }
  return architecture;
}

std::string Architecture::text() const {
  const char* suffix = reach == Reach::family ? "f" : "";
  return std::to_string(number) + (reach == Reach::this_gpu ? "a" : suffix);
}

std::vector<WantedCode> parse_cmake_architectures(std::string_view text) {
  std::vector<WantedCode> list;
  for (const std::string& item : split(text, "; ,")) {
    if (const std::optional<Architecture> architecture = Architecture::parse(item.substr(0, item.find('-')))) {
      list.push_back({*architecture, !ends_with(item, "-virtual"), !ends_with(item, "-real")});
    }
  }
  return list;
}

std::vector<WantedCode> parse_torch_architectures(std::string_view text) {
  const std::map<std::string, std::string> by_name{{"Maxwell", "5.0"}, {"Pascal", "6.0"},    {"Volta", "7.0"},
                                                   {"Turing", "7.5"},  {"Ampere", "8.0"},    {"Ada", "8.9"},
                                                   {"Hopper", "9.0"},  {"Blackwell", "10.0"}};
  std::vector<WantedCode> list;
  for (const std::string& item : split(text, "; ,")) {
    const std::string name = item.substr(0, item.find('+'));
    const auto named = by_name.find(name);
    if (const std::optional<Architecture> parsed = Architecture::parse(named == by_name.end() ? name : named->second)) {
      list.push_back({*parsed, true, ends_with(item, "+PTX")});
    }
  }
  return list;
}

Architectures architectures_in(const std::vector<WantedCode>& list) {
  Architectures architectures;
  for (const WantedCode& code : list) {
    add_unique(architectures, code.architecture);
  }
  return architectures;
}

Architectures architectures_numbered(const std::vector<int>& numbers) {
  Architectures architectures;
  for (const int number : numbers) {
    architectures.push_back({number});
  }
  return architectures;
}

std::vector<int> architecture_numbers(const Architectures& architectures) {
  std::vector<int> numbers;
  for (const Architecture& architecture : architectures) {
    add_unique(numbers, architecture.number);
  }
  return numbers;
}

std::string describe_architectures(const Architectures& architectures) {
  return (architectures.size() == 1 ? "architecture " : "architectures ") +
         join(texts_of(architectures, [](const Architecture& each) { return each.text(); }), ", ");
}

Architectures architectures_in_options(const Strings& options) {
  Architectures architectures;
  for (const std::string& part : split(join(options, " "), " =,[]\"")) {
    if (const std::optional<Architecture> architecture = Architecture::parse(part);
        architecture && (starts_with(part, "sm_") || starts_with(part, "compute_"))) {
      add_unique(architectures, *architecture);
    }
  }
  return architectures;
}

} // namespace cuda_pathfinder::core
