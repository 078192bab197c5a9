#include "build_check/header_list.hpp"

#include "base/paths.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings stamps_in_include_directories(const BuildCommand& command) {
  Strings definitions;
  for (const std::string& word : command.words) {
    if (contains(word, "_cuda_pathfinder/stamps/CUDA_PATHFINDER_")) {
      add_unique(definitions, name_of(parent_of(word)) + "=" + name_of(word));
    }
  }
  return definitions;
}

} // namespace

Strings compile_command_to_run(const BuildCommand& command) {
  Strings words = command.words;
  for (const Flag& flag : command.flags) {
    if (flag.meaning == Flag::Meaning::user_headers_only) {
      words[flag.word].replace(words[flag.word].find(flag.spelling), flag.spelling.size(), "-MD");
    }
  }
  Strings result = command.with_words(words);
  for (const std::string& definition : stamps_in_include_directories(command)) {
    result.push_back("-D" + definition);
  }
  return result;
}

Strings preprocess_command(const BuildCommand& command, const Strings& more) {
  using Meaning = Flag::Meaning;
  Strings words = command.words;
  for (const Flag& flag : command.flags) {
    if (has(std::initializer_list<Meaning>{Meaning::output, Meaning::stops_before_link, Meaning::dependency_file,
                                           Meaning::user_headers_only, Meaning::lists_headers,
                                           Meaning::dependency_detail},
            flag.meaning)) {
      const bool has_own_word = !flag.value.empty() && words[flag.word] == flag.spelling;
      std::fill_n(words.begin() + static_cast<std::ptrdiff_t>(flag.word), has_own_word ? 2 : 1, "");
    }
  }
  Strings result = command.with_words(words);
  append(result, {"-M", "-w"});
  append(result, more);
  return result;
}

Strings options_against_mmd(const BuildCommand& command, const BuildSettings& settings) {
  const auto id = settings.id_by_compiler.find(command.compiler);
  const Strings files = dependency_files_of(command);
  if (id == settings.id_by_compiler.end() || files.empty() || settings.machine.target.windows() ||
      command.has_flag(Flag::Meaning::no_system_headers)) {
    return {};
  }
  if (id->second == "GNU") {
    return {"-Xpreprocessor", "-MD", "-Xpreprocessor", files.back()};
  }
  return id->second == "Clang" ? Strings{"-Xclang", "-sys-header-deps"} : Strings();
}

Strings stamped_components(const BuildCommand& command) {
  constexpr std::string_view start = "CUDA_PATHFINDER_";
  Strings definitions = values_of(command.flags, Flag::Meaning::definition);
  append(definitions, stamps_in_include_directories(command));
  Strings names;
  for (const std::string& definition : definitions) {
    if (const std::size_t end = definition.find("_STAMP=");
        starts_with(definition, start) && end != std::string::npos) {
      add_unique(names, lower(definition.substr(start.size(), end - start.size())));
    }
  }
  return names;
}

Strings dependency_files_of(const BuildCommand& command) {
  Strings files = values_of(command.flags, Flag::Meaning::dependency_file);
  append(files, values_of(command.flags, Flag::Meaning::user_headers_only));
  files.erase(std::remove(files.begin(), files.end(), ""), files.end());
  return files;
}

bool compiles_c_family(const BuildCommand& command) {
  Strings inputs = values_of(command.flags, Flag::Meaning::input);
  append(inputs, values_of(command.flags, Flag::Meaning::language));
  return has_any(inputs, [](const std::string& input) {
    return is_one_of(lower(input.substr(input.rfind('.') + 1)), {"c", "cc", "cpp", "cxx", "c++", "cu", "cuda"});
  });
}

void read_dependency_file(Bytes bytes, const std::function<void(const std::string& path)>& visit) {
  constexpr std::size_t chunk_size = 1U << 20U;
  constexpr std::size_t longest_path = 1U << 15U;
  std::string path;
  std::string_view text;
  for (std::uint64_t offset = 0; offset <= bytes.size(); ++offset) {
    text = text.size() > 2 ? text.substr(1) : bytes.read(offset, chunk_size);
    const char character = text.empty() ? '\n' : text[0];
    const char next = text.size() < 2 ? '\n' : text[1];
    // Any other backslash is part of a Windows path. Clang and nvcc do not escape a tab.
    const bool is_escape = (character == '\\' && contains(" \t#:", {&next, 1})) || (character == '$' && next == '$');
    const bool continues_line = character == '\\' && (next == '\n' || next == '\r');
    const bool is_space =
        character == ' ' || character == '\n' || character == '\r' || (character == '\t' && path.empty());
    if (is_escape) {
      path += next;
      text.remove_prefix(1);
      ++offset;
    } else if (!continues_line && !is_space && path.size() < longest_path) {
      path += character;
    } else if (!path.empty()) {
      // What ends in a colon is the target of a rule.
      if (path.back() != ':') {
        visit(path);
      }
      path.clear();
    }
  }
}

Strings parse_printed_includes(std::string_view text) {
  // A line is like "Note: including file:   C:\a.h", but its words are in the user's language.
  Strings paths;
  for (const std::string& line : lines(text)) {
    if (const std::size_t colon = line.rfind(": "); colon != std::string::npos) {
      paths.emplace_back(trim(std::string_view(line).substr(colon + 2)));
    }
  }
  return paths;
}

} // namespace cuda_pathfinder::core
