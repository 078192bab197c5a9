#include "model/compiler_flags.hpp"

namespace cuda_pathfinder::core {
namespace {

using Meaning = Flag::Meaning;
using Tool = Flag::Tool;

enum class FlagValue { none, next, joined, joined_or_next, equals_or_next };

struct FlagRow {
  Tool tool;
  std::string_view spelling;
  FlagValue value;
  Meaning meaning;
};

// The first row that fits counts. A linker takes its long options with one dash or two, and they have one here.
const std::initializer_list<FlagRow> flag_table = {
    {Tool::compiler, "-o", FlagValue::next, Meaning::output},
    {Tool::compiler, "-x", FlagValue::joined_or_next, Meaning::language},
    {Tool::compiler, "-c", FlagValue::none, Meaning::stops_before_link},
    {Tool::compiler, "-S", FlagValue::none, Meaning::stops_before_link},
    {Tool::compiler, "-E", FlagValue::none, Meaning::stops_before_link},
    {Tool::compiler, "-fsyntax-only", FlagValue::none, Meaning::stops_before_link},
    {Tool::compiler, "-M", FlagValue::none, Meaning::only_lists_headers},
    {Tool::compiler, "-MM", FlagValue::none, Meaning::only_lists_headers},
    {Tool::compiler, "-MD", FlagValue::none, Meaning::lists_headers},
    {Tool::compiler, "-MP", FlagValue::none, Meaning::dependency_detail},
    {Tool::compiler, "-MT", FlagValue::joined_or_next, Meaning::dependency_detail},
    {Tool::compiler, "-MQ", FlagValue::joined_or_next, Meaning::dependency_detail},
    {Tool::compiler, "-D", FlagValue::joined_or_next, Meaning::definition},
    {Tool::compiler, "-I", FlagValue::joined_or_next, Meaning::include_directory},
    {Tool::compiler, "-include-pch", FlagValue::next, Meaning::precompiled_header},
    {Tool::compiler, "-include", FlagValue::next, Meaning::forced_include},
    {Tool::compiler, "-MF", FlagValue::joined_or_next, Meaning::dependency_file},
    {Tool::compiler, "--dependency-output", FlagValue::equals_or_next, Meaning::dependency_file},
    {Tool::compiler, "-MMD", FlagValue::none, Meaning::user_headers_only},
    {Tool::compiler, "--write-user-dependencies", FlagValue::none, Meaning::user_headers_only},
    {Tool::compiler, "--generate-nonsystem-dependencies-with-compile", FlagValue::none, Meaning::user_headers_only},
    {Tool::compiler, "-nostdinc", FlagValue::none, Meaning::no_system_headers},
    {Tool::compiler, "-ffreestanding", FlagValue::none, Meaning::no_system_headers},
    {Tool::compiler, "-l", FlagValue::joined_or_next, Meaning::library},
    {Tool::compiler, "-L", FlagValue::joined_or_next, Meaning::library_directory},
    {Tool::compiler, "--library-directory", FlagValue::equals_or_next, Meaning::library_directory},
    {Tool::compiler, "-B", FlagValue::joined_or_next, Meaning::compiler_directory},
    {Tool::compiler, "-static", FlagValue::none, Meaning::static_only},
    {Tool::compiler, "-static-pie", FlagValue::none, Meaning::static_only},
    {Tool::compiler, "-shared", FlagValue::none, Meaning::shared_output},
    {Tool::compiler, "-nostdlib", FlagValue::none, Meaning::no_c_library},
    {Tool::compiler, "-r", FlagValue::none, Meaning::no_c_library},
    {Tool::compiler, "-target", FlagValue::next, Meaning::platform},
    {Tool::compiler, "--target", FlagValue::equals_or_next, Meaning::platform},
    {Tool::compiler, "--sysroot", FlagValue::equals_or_next, Meaning::platform},
    {Tool::compiler, "--gcc-toolchain", FlagValue::equals_or_next, Meaning::platform},
    {Tool::compiler, "-isystem", FlagValue::joined_or_next, Meaning::platform},
    {Tool::compiler, "-fcf-protection", FlagValue::joined, Meaning::platform},
    {Tool::compiler, "-mbranch-protection", FlagValue::joined, Meaning::platform},
    {Tool::compiler, "-mabi", FlagValue::joined, Meaning::platform},
    {Tool::compiler, "-dlink", FlagValue::none, Meaning::device_link},
    {Tool::compiler, "--device-link", FlagValue::none, Meaning::device_link},
    {Tool::preprocessor, "-MD", FlagValue::next, Meaning::dependency_file},
    {Tool::preprocessor, "-MT", FlagValue::joined_or_next, Meaning::dependency_detail},
    {Tool::preprocessor, "-MF", FlagValue::joined_or_next, Meaning::dependency_file},
    {Tool::preprocessor, "-MMD", FlagValue::next, Meaning::user_headers_only},
    {Tool::linker, "-library", FlagValue::equals_or_next, Meaning::library},
    {Tool::linker, "-library-path", FlagValue::equals_or_next, Meaning::library_directory},
    {Tool::linker, "-l", FlagValue::joined_or_next, Meaning::library},
    {Tool::linker, "-L", FlagValue::joined_or_next, Meaning::library_directory},
    {Tool::linker, "-rpath", FlagValue::equals_or_next, Meaning::run_path},
    {Tool::linker, "-R", FlagValue::joined_or_next, Meaning::run_path},

    {Tool::linker, "-Bstatic", FlagValue::none, Meaning::static_only},
    {Tool::linker, "-static", FlagValue::none, Meaning::static_only},
    {Tool::linker, "-dn", FlagValue::none, Meaning::static_only},
    {Tool::linker, "-Bdynamic", FlagValue::none, Meaning::shared_too},
    {Tool::linker, "-dy", FlagValue::none, Meaning::shared_too},
    {Tool::linker, "-push-state", FlagValue::none, Meaning::push_state},
    {Tool::linker, "-pop-state", FlagValue::none, Meaning::pop_state},
    {Tool::linker, "-t", FlagValue::none, Meaning::linker_trace},
    {Tool::linker, "-trace", FlagValue::none, Meaning::linker_trace},
    {Tool::linker, "-verbose", FlagValue::none, Meaning::linker_trace},
    {Tool::linker, "-soname", FlagValue::next, Meaning::other},
    {Tool::linker, "-h", FlagValue::next, Meaning::other},
    {Tool::linker, "-Map", FlagValue::next, Meaning::other},
    {Tool::linker, "-out-implib", FlagValue::next, Meaning::other},
    {Tool::linker, "-exclude-libs", FlagValue::next, Meaning::other},
    {Tool::microsoft, "D", FlagValue::joined, Meaning::definition},
    {Tool::microsoft, "Fo", FlagValue::joined, Meaning::output},
    {Tool::microsoft, "out:", FlagValue::joined, Meaning::output},
    {Tool::microsoft, "Fp", FlagValue::joined, Meaning::precompiled_header},
    {Tool::microsoft, "showIncludes", FlagValue::none, Meaning::prints_headers},
};

struct PassedWord {
  Tool tool;
  std::string text;
  std::size_t word;
};

/// Unpacks the arguments that a compiler passes on.
std::vector<PassedWord> passed_words(const Strings& arguments) {
  static const std::initializer_list<std::pair<std::string_view, Tool>> prefixes = {
      {"-Wl,", Tool::linker},       {"LINKER:", Tool::linker},       {"-Xlinker=", Tool::linker},
      {"-Wp,", Tool::preprocessor}, {"-Xcompiler=", Tool::compiler}, {"-clang:", Tool::compiler}};
  std::vector<PassedWord> words;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    const auto* prefix = first_where(prefixes, [&](const auto& each) { return starts_with(argument, each.first); });
    if (is_one_of(argument, {"-Xlinker", "-Xpreprocessor"}) && ++index < arguments.size()) {
      words.push_back({argument == "-Xlinker" ? Tool::linker : Tool::preprocessor, arguments[index], index});
    } else if (prefix != nullptr) {
      for (const std::string& part : split(argument.substr(prefix->first.size()), ",")) {
        words.push_back({prefix->second, part, index});
      }
    } else if (!argument.empty()) {
      words.push_back({Tool::compiler, argument, index});
    }
  }
  return words;
}

bool fits_row(const FlagRow& row, std::string_view text) {
  if (!starts_with(text, row.spelling)) {
    return false;
  }
  return text == row.spelling || row.value == FlagValue::joined || row.value == FlagValue::joined_or_next ||
         (row.value == FlagValue::equals_or_next && text[row.spelling.size()] == '=');
}

} // namespace

std::vector<Flag> parse_flags(const Strings& arguments, bool for_windows) {
  const std::vector<PassedWord> words = passed_words(arguments);
  std::vector<Flag> flags;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const PassedWord& word = words[index];
    const std::string text =
        word.tool == Tool::linker && starts_with(word.text, "--") ? word.text.substr(1) : word.text;
    const auto* row = first_where(flag_table, [&](const FlagRow& each) {
      // Microsoft's tools take a slash for the dash.
      return each.tool == Tool::microsoft
                 ? for_windows && is_one_of(text.substr(0, 1), {"/", "-"}) && fits_row(each, text.substr(1))
                 : each.tool == word.tool && fits_row(each, text);
    });
    if (row == nullptr) {
      if (!starts_with(text, "-")) {
        flags.push_back({Meaning::input, word.tool, "", text, word.word});
      }
      continue;
    }
    const std::size_t length = row->spelling.size() + (row->tool == Tool::microsoft ? 1 : 0);
    std::string value = text.substr(std::min(text.size(), length + (row->value == FlagValue::equals_or_next ? 1 : 0)));
    if (text.size() == length && row->value != FlagValue::none && row->value != FlagValue::joined &&
        ++index < words.size()) {
      value = words[index].text;
    }
    flags.push_back({row->meaning, word.tool, row->spelling, value, word.word});
  }
  return flags;
}

Strings values_of(const std::vector<Flag>& flags, Flag::Meaning meaning) {
  Strings values;
  for (const Flag& flag : flags) {
    if (flag.meaning == meaning) {
      values.push_back(flag.value);
    }
  }
  return values;
}

} // namespace cuda_pathfinder::core
