#include "run/hard_coded.hpp"

#include "base/files.hpp"
#include "build_check/object_records.hpp"
#include "run/wrappers.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

struct MakeAssignment {
  std::string name;
  std::string operation;
  std::string value; ///< without quotes
  bool has_quotes;
};

std::optional<MakeAssignment> make_assignment_in(const std::string& line) {
  const std::string code = line.substr(0, line.find('#'));
  const std::size_t equals = code.find('=');
  if (equals == std::string::npos) {
    return std::nullopt;
  }
  const std::string left = code.substr(0, equals);
  const std::size_t end = left.find_last_not_of("?:+!") + 1;
  const Strings names = split(left.substr(0, end), " \t");
  if (names.empty() || names.size() > (names.front() == "export" ? 2U : 1U)) {
    return std::nullopt;
  }
  // A recipe sets a variable for one program, as in `CUDA_HOME=/usr/local/cuda python setup.py`.
  if (const Strings parts = split(code, " \t"); starts_with(line, "\t") && parts.size() > 1 &&
                                                contains(parts[0], "=/") && !contains("-/$", parts[1].substr(0, 1))) {
    return std::nullopt;
  }
  return MakeAssignment{names.back(), left.substr(end) + "=", replace_all(trim(code.substr(equals + 1)), "\"", ""),
                        contains(code, "\"")};
}

/// Other variables with such a value, such as PREFIX, say where to install.
bool may_name_toolkit(const std::string& variable) {
  const auto has_one_of = [&](const Strings& parts) {
    return has_any(parts, [&](const std::string& part) { return contains(upper(variable), part); });
  };
  return has_one_of({"CUDA", "CUPTI", "CUDNN", "NVCC", "NCCL_HOME"}) && !has_one_of({"PREFIX", "DEST", "OUT"});
}

/// The value is a path, which may be followed by options. Empty unless Make would take the result as it stands.
std::string twin_of_assignment(const MakeAssignment& assignment, const std::string& toolkit) {
  Strings parts = split(assignment.value, " \t");
  if (parts.empty() || !is_one_of(assignment.operation, {"=", ":=", "::=", "?="})) {
    return {};
  }
  parts.front() = twin_in_toolkit(parts.front(), toolkit);
  if (parts.size() > 1 && !starts_with(parts[1], "-")) {
    return {};
  }
  const auto is_special = [](const std::string& part) {
    return part.empty() || part.find_first_of(" \t$\\'\"#") != std::string::npos;
  };
  const bool has_quotes = parts.size() > 1 && assignment.has_quotes;
  return has_any(parts, is_special) || has_quotes ? "" : join(parts, " ");
}

/// Follows the conditions of Makefiles, line by line.
class MakeConditions {
public:
  void read(const std::string& line) {
    const Strings parts = split(line, " \t(){}$,\"'");
    const std::string keyword = parts.empty() ? "" : parts.front();
    if (is_one_of(keyword, {"ifdef", "ifndef", "ifeq", "ifneq"})) {
      open_.push_back(parts);
    } else if (keyword == "endif" && !open_.empty()) {
      open_.pop_back();
    }
    if (is_one_of(keyword, {"ifdef", "ifndef", "ifeq", "ifneq", "else"})) {
      tested_.insert(parts.begin(), parts.end());
    }
  }

  /// A condition about the variable itself only gives it a default.
  void note_assignment(const std::string& name) {
    if (has_any(open_, [&](const Strings& condition) { return !has(condition, name); })) {
      set_on_condition_.insert(name);
    }
  }

  /// Whether it may decide what is built that the variable is set at all.
  [[nodiscard]] bool is_switch(const std::string& name) const {
    return set_on_condition_.count(name) != 0 && tested_.count(name) != 0;
  }

private:
  std::vector<Strings> open_;
  std::set<std::string> tested_;
  std::set<std::string> set_on_condition_;
};

} // namespace

std::string twin_in_toolkit(const std::string& path, const std::string& toolkit) {
  const Strings parts = split(path, "/");
  const std::size_t depth = starts_with(path, "/usr/local/") ? 3 : 2;
  if ((depth == 2 && !starts_with(path, "/opt/")) || parts.size() < depth) {
    return {};
  }
  const std::string& name = parts[depth - 1];
  const bool has_version = starts_with(name, "cuda-") && Version::parse(name.substr(5)).known();
  const std::string twin = under(toolkit, join({parts.begin() + static_cast<std::ptrdiff_t>(depth), parts.end()}, "/"));
  return (name == "cuda" || has_version) && file_type(twin) != FileType::missing && real_path(twin) != real_path(path)
             ? twin
             : "";
}

Strings with_twins_first(const BuildCommand& command, const BuildSettings& settings) {
  Strings words = command.words;
  const std::string& toolkit = settings.toolkit_directory;
  for (auto flag = command.flags.rbegin(); flag != command.flags.rend(); ++flag) {
    const std::string twin = flag->tool == Flag::Tool::compiler ? twin_in_toolkit(flag->value, toolkit) : "";
    // An object whose compile we have not seen may well have that toolkit's headers. The link is then stopped.
    const bool is_for_linker = !starts_with(flag->spelling, "-I") && flag->spelling != "-isystem";
    if (twin.empty() || (is_for_linker && file_type(flag->value) != FileType::missing &&
                         !unseen_inputs(command.link_inputs(), settings).empty())) {
      continue;
    }
    if (is_one_of(flag->spelling, {"-I", "-isystem", "-L"})) {
      words.insert(words.begin() + static_cast<std::ptrdiff_t>(flag->word), std::string(flag->spelling) + twin);
    } else if (flag->meaning == Flag::Meaning::input && starts_with(name_of(twin), "lib") && is_file(twin)) {
      words[flag->word] = twin;
    }
  }
  return words;
}

Variables twins_for_make(const Strings& makefile_texts, const std::string& toolkit, const Machine& machine) {
  Variables twins;
  MakeConditions conditions;
  for (const std::string& line : lines(join(makefile_texts, "\n"))) {
    conditions.read(line);
    const std::optional<MakeAssignment> assignment = make_assignment_in(line);
    if (!assignment || !may_name_toolkit(assignment->name) ||
        (assignment->operation == "?=" && !machine.variable(assignment->name).empty())) {
      continue;
    }
    conditions.note_assignment(assignment->name);
    const std::string twin = twin_of_assignment(*assignment, toolkit);
    if (const auto [known, is_new] = twins.emplace(assignment->name, twin);
        real_path(known->second) != real_path(twin)) {
      known->second.clear();
    }
  }
  Variables usable;
  std::copy_if(twins.begin(), twins.end(), std::inserter(usable, usable.end()),
               [&](const auto& each) { return !each.second.empty() && !conditions.is_switch(each.first); });
  return usable;
}

std::string compiler_by_full_path(const Strings& texts, const Platform& target) {
  for (const std::string& line : lines(join(texts, "\n"))) {
    for (const std::string& part : split(line.substr(0, line.find('#')), " \t=@\"'")) {
      if (is_absolute(part) && kind_of_tool(part, target) == ToolKind::compiler && !contains(part, "/wrappers/")) {
        return part;
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
