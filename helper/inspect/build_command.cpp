#include "inspect/build_command.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The values of an option that is written as `-Lvalue` or as `-L value`.
Strings values_of_option(const Strings& arguments, std::string_view option) {
  Strings values;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] == option && index + 1 < arguments.size()) {
      values.push_back(arguments[++index]);
    } else if (starts_with(arguments[index], option)) {
      values.push_back(arguments[index].substr(option.size()));
    }
  }
  return values;
}

void add_with_response_files(Strings& result, const Strings& arguments, const Machine& machine, int depth) {
  constexpr std::size_t size_limit = 64U << 20U;
  constexpr int deepest_nesting = 4;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    std::string file;
    if (starts_with(argument, "@") || starts_with(argument, "-Wl,@")) {
      file = machine.absolute(argument.substr(argument.find('@') + 1));
    } else if (index > 0 && is_one_of(arguments[index - 1], {"--options-file", "-optf"})) {
      file = machine.absolute(argument);
    }
    if (!file.empty() && depth < deepest_nesting && is_file(file)) {
      add_with_response_files(result, shell_words(read_start(file, size_limit)), machine, depth + 1);
    } else {
      result.push_back(argument);
    }
  }
}

/// The file that the linker takes for `-l<name>`; empty if it is in none of the directories.
std::string file_for_library_option(const std::string& name, const Strings& directories) {
  Strings file_names{"lib" + name + ".so", "lib" + name + ".a"};
  if (starts_with(name, ":")) {
    file_names = {name.substr(1)};
  }
  for (const std::string& directory : directories) {
    for (const std::string& file_name : file_names) {
      if (std::string file = under(directory, file_name); is_file(file)) {
        return file;
      }
    }
  }
  return {};
}

} // namespace

Strings with_response_files(const Strings& command, const Machine& machine) {
  Strings result;
  add_with_response_files(result, command, machine, 0);
  return result;
}

std::string dependency_file_of(const Strings& arguments) {
  Strings files = values_of_option(arguments, "-MF");
  append(files, values_of_option(arguments, "-clang:-MF"));
  return files.empty() ? "" : files.back();
}

Strings parse_dependency_file(std::string_view text) {
  Strings paths;
  std::string path;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    const char character = index < text.size() ? text[index] : '\n';
    const char next = index + 1 < text.size() ? text[index + 1] : '\n';
    // Any other backslash is part of a Windows path.
    const bool is_escape = (character == '\\' && (next == ' ' || next == '#')) || (character == '$' && next == '$');
    const bool continues_line = character == '\\' && (next == '\n' || next == '\r');
    if (is_escape) {
      path += next;
      ++index;
    } else if (!continues_line && character != ' ' && !is_control_character(character)) {
      path += character;
    } else if (!path.empty()) {
      // What ends in a colon is the target of a rule.
      if (path.back() != ':') {
        paths.push_back(path);
      }
      path.clear();
    }
  }
  return paths;
}

bool prints_includes(const Strings& arguments) {
  return has(arguments, "/showIncludes") || has(arguments, "-showIncludes");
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

Strings stamped_components(const Strings& arguments) {
  Strings names;
  for (const std::string_view start : {"-DCUDA_PATHFINDER_", "/DCUDA_PATHFINDER_"}) {
    for (const std::string& rest : values_of_option(arguments, start)) {
      if (const std::size_t end = rest.find("_STAMP="); end != std::string::npos) {
        add_unique(names, lower(rest.substr(0, end)));
      }
    }
  }
  return names;
}

Strings stamps_in_include_directories(const Strings& arguments) {
  Strings options;
  for (const std::string& argument : arguments) {
    if (contains(argument, "_cuda_pathfinder/stamps/CUDA_PATHFINDER_")) {
      add_unique(options, "-D" + name_of(parent_of(argument)) + "=" + name_of(argument));
    }
  }
  return options;
}

Strings precompiled_headers_of(const Strings& arguments) {
  Strings files = values_of_option(arguments, "/Fp");
  for (const std::string& header : values_of_option(arguments, "-include")) {
    files.push_back(header + ".gch");
  }
  return files;
}

Strings libraries_linked_by_name(const Strings& arguments) { return values_of_option(arguments, "-l"); }

Strings link_inputs_of(const Strings& command, const Strings& more_directories, const Machine& machine) {
  Strings arguments;
  for (const std::string& word : command) {
    append(arguments, starts_with(word, "-Wl,") ? split(word.substr(4), ",") : Strings{word});
  }
  Strings inputs;
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    if (!arguments[index].empty() && !starts_with(arguments[index], "-") &&
        !is_one_of(arguments[index - 1],
                   {"-o", "-soname", "--soname", "-h", "-Map", "--out-implib", "--exclude-libs"})) {
      inputs.push_back(machine.absolute(arguments[index]));
    }
  }
  Strings directories = values_of_option(arguments, "-L");
  append(directories, more_directories);
  for (std::string& directory : directories) {
    directory = machine.absolute(directory);
  }
  for (const std::string& name : values_of_option(arguments, "-l")) {
    if (const std::string file = file_for_library_option(name, directories); !file.empty()) {
      inputs.push_back(file);
    }
  }
  return inputs;
}

bool asks_for_rpath_tag(const Strings& arguments) {
  return !values_of_option(arguments, "-Wl,--disable-new-dtags").empty();
}

bool is_device_link(const Strings& arguments) { return has(arguments, "-dlink") || has(arguments, "--device-link"); }

Strings with_first_link_arguments(const Strings& command, const Strings& compilers, const Strings& arguments) {
  std::size_t position = 0;
  while (position < command.size() && !has(compilers, command[position])) {
    ++position;
  }
  // The compiler of another language is not known.
  if (position == command.size()) {
    position = 0;
  }
  const auto is_for_linker = [](const std::string& word) {
    return starts_with(word, "-Wl,") || starts_with(word, "-L") || starts_with(word, "@") ||
           is_one_of(word, {"-Xlinker", "-o"});
  };
  while (position < command.size() && !is_for_linker(command[position])) {
    ++position;
  }
  Strings result = command;
  result.insert(result.begin() + static_cast<std::ptrdiff_t>(position), arguments.begin(), arguments.end());
  return result;
}

} // namespace cuda_pathfinder::core
