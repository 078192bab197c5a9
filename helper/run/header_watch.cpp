#include "run/header_watch.hpp"

#include "build_check/header_check.hpp"
#include "build_check/header_list.hpp"
#include "drop_in/mentions.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

using FlagMeaning = Flag::Meaning;

constexpr std::size_t largest_list = 256U << 20U;

std::string with_extension(const std::string& file, const std::string& extension) {
  const std::size_t dot = name_of(file).rfind('.');
  return file.substr(0, dot == std::string::npos ? dot : file.size() - name_of(file).size() + dot) + extension;
}

bool is_header_name(const std::string& file) {
  return has_any(Strings{".h", ".hh", ".hpp", ".hxx", ".H"},
                 [&](const std::string& end) { return ends_with(file, end); });
}

/// nvcc gives the host compiler such a file.
bool is_preprocessed(const std::string& source) {
  return ends_with(source, ".i") || ends_with(source, ".ii") || ends_with(source, ".cudafe1.cpp");
}

Strings paths_in_rule(Bytes bytes) {
  Strings paths;
  read_dependency_file(std::move(bytes), [&](const std::string& path) { paths.push_back(path); });
  return paths;
}

} // namespace

bool compiles_stream(const BuildCommand& command) {
  return has_any(command.words, [](const std::string& word) {
    return word == "-" || starts_with(word, "/dev/stdin") || starts_with(word, "/dev/fd/");
  });
}

Strings sources_of(const BuildCommand& command) {
  const bool names_language = has_any(values_of(command.flags, FlagMeaning::language), [](const std::string& name) {
    return is_one_of(name, {"c", "c++", "cuda", "c-header", "c++-header"});
  });
  Strings sources = all_where(values_of(command.flags, FlagMeaning::input), [&](const std::string& input) {
    const std::string name = name_of(input);
    const std::string extension = extension_of(name);
    const bool is_for_linker = is_one_of(extension, {"o", "a"}) || contains(name, ".so");
    return is_file(input) &&
           ((names_language && !is_for_linker) ||
            is_one_of(extension, {"c", "cc", "cpp", "cxx", "c++", "cu", "i", "ii"}) || is_header_name(name));
  });
  if (sources.empty() && compiles_stream(command)) {
    sources.emplace_back("-");
  }
  return sources;
}

bool precompiles_headers(const BuildCommand& command) {
  const Strings languages = values_of(command.flags, FlagMeaning::language);
  if (!languages.empty()) {
    return ends_with(languages.back(), "-header");
  }
  // Make's $^ often puts headers on a link's line.
  const Strings inputs = all_where(values_of(command.flags, FlagMeaning::input), is_file);
  return !inputs.empty() && std::all_of(inputs.begin(), inputs.end(), is_header_name) && !has(command.words, "-E");
}

Strings precompiled_headers_for(const BuildCommand& command, const Machine& machine) {
  Strings headers = values_of(command.flags, FlagMeaning::forced_include);
  Strings directories = values_of(command.flags, FlagMeaning::include_directory);
  directories.emplace_back(".");
  // Only a source's first header can be a precompiled one.
  for (const std::string& source : precompiles_headers(command) ? Strings() : sources_of(command)) {
    if (const Strings includes = includes_in_source(read_start(source, 16U << 10U)); !includes.empty()) {
      headers.push_back(includes.front().substr(1));
      add_unique(directories, parent_of(machine.absolute(source)));
    }
  }
  Strings files = values_of(command.flags, FlagMeaning::precompiled_header);
  for (const std::string& header : headers) {
    for (const std::string& directory : directories) {
      add_unique(files, (is_absolute(header) ? header : under(directory, header)) + ".gch");
    }
  }
  return all_where(files, is_file);
}

bool includes_nvidias_header(const std::string& file) {
  return has_any(includes_in_source(read_start(file, 1U << 20U)), [](const std::string& include) {
    const std::string header = include.substr(1);
    return starts_with(header, "cuda") ||
           is_one_of(header, {"vector_types.h", "driver_types.h", "builtin_types.h", "cuComplex.h"}) ||
           (may_be_nvidias_header(header) && component_with_header(header) != nullptr);
  });
}

bool names_cuda_headers(const BuildCommand& command) {
  return has_any(command.flags, [&](const Flag& flag) {
    return is_one_of(flag.spelling, {"-I", "-isystem"}) && is_file(under(flag.value, "cuda_runtime_api.h"));
  });
}

Strings outputs_of_compile(const BuildCommand& command) {
  if (const Strings named = values_of(command.flags, FlagMeaning::output); !named.empty()) {
    return {named.back()};
  }
  if (has(command.words, "-E") || has(command.words, "-fsyntax-only")) {
    return {};
  }
  return texts_of(sources_of(command), [&](const std::string& source) {
    return precompiles_headers(command) ? source + ".gch"
                                        : with_extension(name_of(source), has(command.words, "-S") ? ".s" : ".o");
  });
}

Strings files_in_line_markers(std::string_view text) {
  std::set<std::string_view> files;
  for (std::size_t at = text.find("\n#"); at != std::string_view::npos; at = text.find("\n#", at + 1)) {
    const std::string_view line = text.substr(at + 1, text.find('\n', at + 1) - at - 1);
    const std::size_t quote = line.find('"');
    if ((starts_with(line, "# ") || starts_with(line, "#line ")) && quote < line.rfind('"')) {
      files.insert(line.substr(quote + 1, line.rfind('"') - quote - 1));
    }
  }
  return {files.begin(), files.end()};
}

std::optional<Strings> ask_for_headers(const BuildCommand& command, const ToolRunner& runner) {
  const Strings sources = sources_of(command);
  if (has(sources, "-")) {
    return std::nullopt;
  }
  const ScratchDirectory scratch;
  const std::string rule = under(scratch.path(), "rule");
  Strings headers;
  // With several sources, each would overwrite the list.
  for (const std::string& source : sources) {
    if (is_preprocessed(source)) {
      append(headers, files_in_line_markers(read_start(source, largest_list)));
      continue;
    }
    Strings alone = preprocess_command(command, {"-MF", rule});
    alone = all_where(alone, [&](const std::string& word) { return word == source || !has(sources, word); });
    if (runner(alone, KeptOutput::standard_error).failure) {
      return std::nullopt;
    }
    append(headers, paths_in_rule(Bytes::of_file(rule)));
  }
  return headers;
}

HeaderWatch::HeaderWatch(const BuildCommand& command, const Machine& machine) : command_(command), machine_(machine) {
  const Strings named = dependency_files_of(command);
  const Strings outputs = outputs_of_compile(command);
  const bool has_own_list =
      command.has_flag(FlagMeaning::lists_headers) || command.has_flag(FlagMeaning::user_headers_only);
  if (!named.empty() || (has_own_list && outputs.size() == 1)) {
    dependency_file_ = machine.absolute(named.empty() ? with_extension(outputs.front(), ".d") : named.back());
    stamp_before_ = file_stamp(dependency_file_);
    return;
  }
  dependency_file_ = under(scratch_.emplace().path(), "rule");
  list_of_clang_ = under(scratch_->path(), "lines");
  if (contains(name_of(real_path(command.compiler)), "cache")) {
    options_ = sources_.size() == 1 && has(command.words, "-c") ? Strings{"-MD", "-MF", dependency_file_} : Strings();
  } else if (!contains(dependency_file_, " ") && machine.variable("DEPENDENCIES_OUTPUT").empty()) {
    for (const auto& [name, value] : Variables{{"SUNPRO_DEPENDENCIES", dependency_file_},
                                               {"CC_PRINT_HEADERS", "1"},
                                               {"CC_PRINT_HEADERS_FILE", list_of_clang_}}) {
      set_environment_variable(name, value);
      variables_.push_back(name);
    }
  }
}

HeaderWatch::~HeaderWatch() {
  for (const std::string& name : variables_) {
    set_environment_variable(name, machine_.variable(name));
  }
}

std::optional<Strings> HeaderWatch::headers(const ToolRunner& runner) const {
  if (std::all_of(sources_.begin(), sources_.end(), is_preprocessed)) {
    return ask_for_headers(command_, runner);
  }
  if (is_file(list_of_clang_)) {
    return lines(read_start(list_of_clang_, largest_list));
  }
  const bool is_whole = file_stamp(dependency_file_) != stamp_before_ && (sources_.size() == 1 || !variables_.empty());
  Strings files = paths_in_rule(Bytes::of_file(dependency_file_));
  // -MMD leaves out the headers in system directories.
  if (!is_whole || (command_.has_flag(FlagMeaning::user_headers_only) &&
                    (names_cuda_headers(command_) || has_any(files, includes_nvidias_header)))) {
    return ask_for_headers(command_, runner);
  }
  return files;
}

} // namespace cuda_pathfinder::core
