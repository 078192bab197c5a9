#include "find/python_query.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t python_answer_limit = 1U << 20U;

// sys.path, since site.getsitepackages() still names the outer environment under pip's build isolation.
constexpr const char* site_script = R"(import os, site, sys
own = {os.path.normpath(p) for p in os.environ.get('PYTHONPATH', '').split(os.pathsep)}
known = getattr(site, 'getsitepackages', list)()
user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
rows = [('site', p) for p in sys.path if p.endswith('-packages') and (p in known + user or p not in own)]
rows += [('watch', p) for p in known + user + [sys.executable, os.path.join(sys.prefix, 'pyvenv.cfg')]]
text = ''.join('\ncuda-pathfinder\t%s\t%s\n' % row for row in rows + [('end', '.')])
sys.stdout.buffer.write(text.encode('utf-8', 'surrogateescape'))
)";

/// A digest of all by which a shim may choose an interpreter, and that interpreter its sites.
std::string python_fingerprint(const Machine& machine, const std::string& python, Strings watched) {
  const std::string script = read_start(python, 2) == "#!" ? read_start(python, 1U << 16U) : "";
  std::string state;
  for (const auto& [name, value] : machine.variables) {
    const Strings families = words("PY ASDF MISE UV_ CONDA VIRTUAL_ENV");
    if (name == "PATH" || name == "HOME" || contains(script, "$" + name) || contains(script, "${" + name) ||
        std::any_of(families.begin(), families.end(),
                    [&name = name](const auto& each) { return starts_with(name, each); })) {
      state.append("\n").append(name).append("=").append(value);
    }
  }
  const std::string manager = parent_of(parent_of(python));
  watched.insert(watched.end(),
                 {python, under(manager, "version"), machine.variable("HOME") + "/.config/mise/config.toml"});
  add_all_unique(watched, list_matching(under(manager, "versions"), {Placeholder::any_text}));
  for (const std::string& entry : machine.path_list("PYTHONPATH")) {
    watched.push_back(under(entry, "sitecustomize.py"));
  }
  for (const std::string& start :
       {machine.working_directory, machine.path_variable("PYENV_DIR"), machine.path_variable("HOME")}) {
    for (std::string directory = start, last; directory != last; last = directory, directory = parent_of(directory)) {
      for (const char* name : {".python-version", ".tool-versions", "mise.toml", ".mise.toml"}) {
        add_unique(watched, under(directory, name));
      }
    }
  }
  for (const std::string& file : watched) {
    // The content too: a version file can be rewritten within the clock's resolution.
    if (const std::string stamp = file_stamp(file); !stamp.empty()) {
      state.append("\n").append(file).append("=").append(stamp).append(read_start(file, 256));
    }
  }
  return digest(state);
}

} // namespace

PythonAnswer parse_python_answer(std::string_view output) {
  PythonAnswer answer;
  for (const std::string& line : lines(output)) {
    const Strings fields = split(line, "\t");
    if (fields.size() != 3 || fields[0] != "cuda-pathfinder") {
      continue;
    }
    if (fields[1] == "end") {
      answer.complete = true;
    } else {
      (fields[1] == "site" ? answer.sites : answer.watched).push_back(fields[2]);
    }
  }
  return answer;
}

Strings ask_python_for_sites(const Machine& machine, const std::string& python, const std::string& work_directory,
                             Notes& notes) {
  const std::string memory = work_directory.empty() ? "" : under(work_directory, "python-" + digest(python) + ".txt");
  std::string output = read_start(memory, python_answer_limit);
  PythonAnswer answer = parse_python_answer(output);
  if (!answer.complete || !starts_with(output, python_fingerprint(machine, python, answer.watched))) {
    const ChildResult result = machine.run({python, "-c", site_script}, machine.variables);
    answer = parse_python_answer(result.output);
    if (!answer.complete) {
      notes.add(note::PythonGaveNoAnswer{python, result.failure});
      return {};
    }
    output = python_fingerprint(machine, python, answer.watched) + "\n" + result.output;
    if (!memory.empty() && !write_file(memory, output)) {
      notes.add(note::CannotKeepPythonAnswer{python, memory});
    }
  }
  for (std::string& site : answer.sites) {
    site = machine.absolute(site);
  }
  return answer.sites;
}

} // namespace cuda_pathfinder::core
