#include "build_check/build_command.hpp"

#include "base/files.hpp"
#include "base/search_path.hpp"

namespace cuda_pathfinder::core {

BuildCommand::BuildCommand(const Strings& given, const BuildSettings& settings) : settings_(settings) {
  for (std::size_t index = 0; index < given.size();) {
    const std::size_t next = expand(given, index, 0);
    parts_.push_back(
        {next == index + 1 ? Strings{given[index]} : Strings{given[index], given[index + 1]}, words.size()});
    index = next;
  }
  const auto known = std::find_if(words.begin(), words.end(), [&](const std::string& word) {
    return settings.link_directories_by_compiler.count(word) != 0;
  });
  compiler = known == words.end() ? "" : *known;
  // What comes before the compiler is a launcher's.
  Strings arguments = words;
  std::fill_n(arguments.begin(),
              known == words.end() ? std::min<std::size_t>(words.size(), 1)
                                   : static_cast<std::size_t>(known - words.begin()) + 1,
              "");
  flags = parse_flags(arguments, settings.machine.target.windows());
}

// Adds the words of one argument, and returns the index of the next.
std::size_t BuildCommand::expand(const Strings& arguments, std::size_t index, int depth) {
  constexpr int deepest_nesting = 16;
  const std::string& argument = arguments[index];
  if (const Strings parts = split(argument, ","); parts.size() > 2 && parts[0] == "-Wl" && contains(argument, ",@")) {
    for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
      expand({"-Wl," + *part}, 0, depth);
    }
    return index + 1;
  }
  const bool names_next = is_one_of(argument, {"--options-file", "-optf"}) && index + 1 < arguments.size();
  std::string file = names_next ? arguments[index + 1] : "";
  for (const std::string_view start : {"@", "-Wl,@", "--options-file=", "-optf="}) {
    file = starts_with(argument, start) ? argument.substr(start.size()) : file;
  }
  if (file.empty() || !is_complete || !is_file(file = settings_.machine.absolute(file))) {
    words.push_back(argument);
    return index + 1;
  }
  const std::string text = read_start(file, bytes_left_ + 1);
  is_complete = text.size() <= bytes_left_ && depth < deepest_nesting;
  bytes_left_ -= std::min(text.size(), bytes_left_);
  const Strings content = shell_words(is_complete ? text : "", /*escapes_all=*/!settings_.machine.host.windows());
  for (std::size_t inner = 0; inner < content.size();) {
    if (starts_with(argument, "-Wl,")) {
      words.emplace_back("-Xlinker");
    }
    inner = expand(content, inner, depth + 1);
  }
  return index + (names_next ? 2 : 1);
}

bool BuildCommand::makes(const std::string& file) const {
  const Strings outputs = values_of(flags, Flag::Meaning::output);
  return is_complete && has_any(outputs, [&](const std::string& output) {
           return with_real_directory(settings_.machine.absolute(output)) == with_real_directory(file);
         });
}

bool BuildCommand::takes_linker_flags() const {
  const auto is_linker_flag = [](const std::string& word) { return starts_with(word, "-Wl,"); };
  const std::string program = name_of(words.front());
  const bool is_usual_driver = contains(program, "cc") || contains(program, "++") || contains(program, "clang");
  return !settings_.machine.target.windows() &&
         (has_any(words, is_linker_flag) || ((!compiler.empty() || is_usual_driver) && !runs_nvcc()));
}

bool BuildCommand::runs_nvcc() const {
  return has_any(words, [](const std::string& word) { return is_one_of(name_of(word), {"nvcc", "nvcc.exe"}); });
}

bool BuildCommand::reads_stream() const {
  return has_any(words, [](const std::string& word) {
    return word == "-" || contains(word, "/dev/stdin") || contains(word, "/dev/fd/") ||
           contains(word, "/proc/self/fd/");
  });
}

Strings BuildCommand::library_directories() const {
  const Machine& machine = settings_.machine;
  Strings directories;
  const auto add_those_for = [&](Flag::Tool tool) {
    for (const Flag& flag : flags) {
      if (flag.meaning == Flag::Meaning::library_directory && flag.tool == tool) {
        directories.push_back(starts_with(flag.value, "=") ? machine.sysroot + flag.value.substr(1)
                                                           : machine.absolute(flag.value));
      }
    }
  };
  // A compiler puts its own directories after those that it was given, and before those that it only passes on.
  add_those_for(Flag::Tool::compiler);
  for (const std::string& directory : values_of(flags, Flag::Meaning::compiler_directory)) {
    directories.push_back(machine.absolute(directory));
  }
  for (const auto& [known, implicit] : settings_.link_directories_by_compiler) {
    append(directories, compiler.empty() || compiler == known ? implicit : Strings());
  }
  append(directories, machine.cross ? Strings() : machine.path_list("LIBRARY_PATH"));
  add_those_for(Flag::Tool::linker);
  // GNU ld has these built in. With a linker that has fewer, the link fails before it is judged.
  for (const std::string& name : Strings{"lib/" + machine.target.multiarch(), "lib64", "lib"}) {
    for (const char* prefix : {"/usr/local/", "/", "/usr/"}) {
      if (!machine.cross || !machine.sysroot.empty() || contains(name, "/")) {
        directories.push_back(machine.sysroot + prefix + name);
      }
    }
  }
  return directories;
}

Strings BuildCommand::link_inputs() const {
  using Meaning = Flag::Meaning;
  const SearchPath directories(library_directories());
  const auto file_for = [&](const Strings& names) -> std::string {
    for (const std::string& directory : directories.directories_for(names)) {
      for (const std::string& name : names) {
        if (is_file(under(directory, name))) {
          return under(directory, name);
        }
      }
    }
    return {};
  };
  // The compiler's -static holds wherever it stands.
  std::vector<bool> is_static{has(words, "-static") || has(words, "-static-pie")};
  Strings inputs;
  for (const Flag& flag : flags) {
    if (flag.meaning == Meaning::static_only || flag.meaning == Meaning::shared_too) {
      is_static.back() = flag.meaning == Meaning::static_only;
    } else if (flag.meaning == Meaning::push_state) {
      is_static.push_back(is_static.back());
    } else if (flag.meaning == Meaning::pop_state && is_static.size() > 1) {
      is_static.pop_back();
    } else if (flag.meaning == Meaning::input) {
      inputs.push_back(settings_.machine.absolute(flag.value));
    } else if (flag.meaning == Meaning::library) {
      const std::string archive = "lib" + flag.value + ".a";
      const Strings names = is_static.back() ? Strings{archive} : Strings{"lib" + flag.value + ".so", archive};
      if (const std::string file = file_for(starts_with(flag.value, ":") ? Strings{flag.value.substr(1)} : names);
          !file.empty()) {
        inputs.push_back(file);
      }
    }
  }
  return inputs;
}

Strings BuildCommand::with_words(const Strings& new_words) const {
  Strings command;
  std::ptrdiff_t start = 0;
  for (const Part& part : parts_) {
    const auto end = static_cast<std::ptrdiff_t>(part.end);
    if (std::equal(words.begin() + start, words.begin() + end, new_words.begin() + start)) {
      append(command, part.given);
    } else {
      std::remove_copy(new_words.begin() + start, new_words.begin() + end, std::back_inserter(command), "");
    }
    start = end;
  }
  return command;
}

LinkerTrace::LinkerTrace(std::string_view output, const Machine& machine) {
  // A trace has no blank line. What follows one is a report, such as a link map, whose lines may look the same.
  bool has_report = false;
  for (const std::string& line : split_keeping_empty(output, "\n")) {
    // A line is `<file>`, `<archive>(<member>)`, `(<archive>)<member>` or `-l<name> (<file>)`. mold adds a prefix.
    const std::string item = replace_all(line, "trace: ", "");
    const std::size_t inside = item.find('(') + 1;
    const Strings parts{item, item.substr(0, item.rfind('(')), item.substr(inside, item.rfind(')') - inside)};
    const std::string* file = first_where(parts, [&](const auto& part) { return is_file(machine.absolute(part)); });
    if (file != nullptr && *file != item && ends_with(*file, ".a")) {
      add_unique(archives, machine.absolute(*file));
    }
    has_report = has_report || line.empty();
    const bool is_temporary_object = is_absolute(item) && ends_with(item, ".o");
    if (has_report || (file == nullptr && !is_temporary_object && !contains(line, ": mode elf"))) {
      other_output += line + "\n";
    }
  }
  other_output.resize(other_output.size() - (ends_with(output, "\n") ? 1 : 0));
}

Strings with_first_link_arguments(Strings command, const std::string& compiler, const Strings& arguments) {
  const auto is_for_linker = [](const std::string& word) {
    return starts_with(word, "-Wl,") || starts_with(word, "-L") || starts_with(word, "@") ||
           is_one_of(word, {"-Xlinker", "-o"});
  };
  const auto start = has(command, compiler) ? std::find(command.begin(), command.end(), compiler) : command.begin();
  command.insert(std::find_if(start, command.end(), is_for_linker), arguments.begin(), arguments.end());
  return command;
}

} // namespace cuda_pathfinder::core
