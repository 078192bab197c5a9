#include "run/hard_coded.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

struct MakeAssignment {
  std::string name;
  std::string operation;
  std::string value;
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
  return MakeAssignment{names.back(), left.substr(end) + "=", replace_all(trim(code.substr(equals + 1)), "\"", "")};
}

/// Other variables with such a value, such as PREFIX, say where to install.
bool may_name_toolkit(const std::string& variable) {
  const auto has_one_of = [&](const Strings& parts) {
    return has_any(parts, [&](const std::string& part) { return contains(upper(variable), part); });
  };
  return has_one_of({"CUDA", "CUPTI", "CUDNN", "NVCC", "NCCL_HOME"}) && !has_one_of({"PREFIX", "DEST", "OUT"});
}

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

Strings with_twins_first(const BuildCommand& command, const std::string& toolkit) {
  Strings words = command.words;
  for (auto flag = command.flags.rbegin(); flag != command.flags.rend(); ++flag) {
    const std::string twin = flag->tool == Flag::Tool::compiler ? twin_in_toolkit(flag->value, toolkit) : "";
    if (twin.empty()) {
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
  Strings tested;
  Strings set_on_condition;
  int depth = 0;
  for (const std::string& line : lines(join(makefile_texts, "\n"))) {
    const Strings parts = split(line, " \t(){}$,\"'");
    const std::string keyword = parts.empty() ? "" : parts.front();
    const bool is_condition = is_one_of(keyword, {"ifdef", "ifndef", "ifeq", "ifneq"});
    depth = std::max(0, depth + static_cast<int>(is_condition) - static_cast<int>(keyword == "endif"));
    append(tested, is_condition || keyword == "else" ? parts : Strings());
    const std::optional<MakeAssignment> assignment = make_assignment_in(line);
    if (!assignment || !may_name_toolkit(assignment->name) ||
        (assignment->operation == "?=" && !machine.variable(assignment->name).empty())) {
      continue;
    }
    append(set_on_condition, depth > 0 ? Strings{assignment->name} : Strings());
    const bool is_plain = is_one_of(assignment->operation, {"=", ":=", "::=", "?="});
    const std::string twin = is_plain ? twin_in_toolkit(assignment->value, toolkit) : "";
    if (const auto [known, is_new] = twins.emplace(assignment->name, twin);
        real_path(known->second) != real_path(twin)) {
      known->second.clear();
    }
  }
  Variables usable;
  std::copy_if(twins.begin(), twins.end(), std::inserter(usable, usable.end()), [&](const auto& each) {
    // Whether such a variable is set may decide what is built.
    const bool is_switch = has(set_on_condition, each.first) && has(tested, each.first);
    return !is_switch && !each.second.empty() && shell_quote(each.second) == each.second;
  });
  return usable;
}

} // namespace cuda_pathfinder::core
