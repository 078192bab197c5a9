#include "find/python_query.hpp"

#include "base/files.hpp"
#include "messages/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t python_answer_limit = 1U << 20U;

// This reads sys.path, because under pip's build isolation site.getsitepackages() still names the outer environment.
constexpr const char* site_script = R"(import os, site, sys
own = {os.path.normpath(p) for p in os.environ.get('PYTHONPATH', '').split(os.pathsep)}
known = getattr(site, 'getsitepackages', list)()
user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
rows = [('site', p) for p in sys.path if p.endswith('-packages') and (p in known + user or p not in own)
        or p and p not in own and os.path.isdir(os.path.join(p, 'nvidia'))]
rows += [('watch', p) for p in known + user + [sys.executable, os.path.join(sys.prefix, 'pyvenv.cfg')]]
text = ''.join('\ncuda-pathfinder\t%s\t%s\n' % row for row in rows + [('end', '.')])
sys.stdout.buffer.write(text.encode('utf-8', 'surrogateescape'))
)";

/// Whether an environment variable may affect which interpreter a shim starts, or which sites that one has.
bool may_affect_python(const std::string& name, const std::string& shim_script) {
  // These are the variables of Python itself, and of the tools that install shims.
  for (const char* prefix : {"PY", "ASDF", "MISE", "UV_", "CONDA", "VIRTUAL_ENV"}) {
    if (starts_with(name, prefix)) {
      return true;
    }
  }
  return name == "PATH" || name == "HOME" || contains(shim_script, "$" + name) || contains(shim_script, "${" + name);
}

/// The files by which pyenv, asdf or mise choose an interpreter, and those that customise one.
Strings files_that_choose_python(const Machine& machine, const std::string& python) {
  const std::string version_manager = parent_of(parent_of(python)); // the shim is <manager>/shims/python
  Strings files{python, under(version_manager, "version"), machine.variable("HOME") + "/.config/mise/config.toml"};
  append(files, list_matching(under(version_manager, "versions"), {Placeholder::any_text}));
  for (const std::string& directory : machine.path_list("PYTHONPATH")) {
    files.push_back(under(directory, "sitecustomize.py"));
  }
  for (const std::string& start :
       {machine.working_directory, machine.path_variable("PYENV_DIR"), machine.path_variable("HOME")}) {
    for (const std::string& directory : directory_and_ancestors(start)) {
      for (const char* name : {".python-version", ".tool-versions", "mise.toml", ".mise.toml"}) {
        add_unique(files, under(directory, name));
      }
    }
  }
  return files;
}

std::string python_fingerprint(const Machine& machine, const std::string& python, Strings watched) {
  std::string shim_script;
  if (read_start(python, 2) == "#!") {
    shim_script = read_start(python, 1U << 16U);
  }
  std::string state = site_script;
  for (const auto& [name, value] : machine.variables) {
    if (may_affect_python(name, shim_script)) {
      state += "\n" + name + "=" + value;
    }
  }
  append(watched, files_that_choose_python(machine, python));
  for (const std::string& file : watched) {
    // The start of the content counts too, since a version file can be rewritten within one tick of the clock.
    if (const std::string stamp = file_stamp(file); !stamp.empty()) {
      state += "\n" + file + "=" + stamp + read_start(file, 256);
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
    } else if (fields[1] == "site") {
      answer.sites.push_back(fields[2]);
    } else {
      answer.watched.push_back(fields[2]);
    }
  }
  return answer;
}

Strings ask_python_for_sites(const Machine& machine, const std::string& python, const std::string& work_directory,
                             Notes& notes) {
  // The file has the fingerprint on its first line, and then what the Python printed.
  std::string answer_file;
  if (!work_directory.empty()) {
    answer_file = under(work_directory, "python-" + digest(python) + ".txt");
  }
  std::string output = read_start(answer_file, python_answer_limit);
  PythonAnswer answer = parse_python_answer(output);
  if (!answer.complete || !starts_with(output, python_fingerprint(machine, python, answer.watched))) {
    const ChildResult result = machine.run({python, "-c", site_script}, machine.variables);
    answer = parse_python_answer(result.output);
    if (!answer.complete) {
      notes.warn(note::python_gave_no_answer(python, result.failure));
      return {};
    }
    output = python_fingerprint(machine, python, answer.watched) + "\n" + result.output;
    if (!answer_file.empty() && !write_file(answer_file, output)) {
      notes.warn(note::cannot_keep_python_answer(python, answer_file));
    }
  }
  for (std::string& site : answer.sites) {
    site = machine.absolute(site);
  }
  return answer.sites;
}

} // namespace cuda_pathfinder::core
