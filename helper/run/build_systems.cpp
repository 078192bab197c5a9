#include "run/build_systems.hpp"

#include "base/files.hpp"
#include "run/hard_coded.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string text_of_script(const std::string& file) { return read_start(file, 1U << 20U); }

/// An included file may have any name.
Strings texts_with_included(Strings files) {
  constexpr std::size_t most_files = 10000;
  Strings texts;
  for (std::size_t index = 0; index < std::min(files.size(), most_files); ++index) {
    texts.push_back(text_of_script(files[index]));
    for (const std::string& line : lines(texts.back())) {
      const Strings parts = contains(line, "include") ? split(line, " \t") : Strings();
      for (const std::string& name :
           !parts.empty() && is_one_of(parts.front(), {"include", "-include", "sinclude"}) ? parts : Strings()) {
        if (const std::string file = real_path(is_absolute(name) ? name : under(parent_of(files[index]), name));
            is_file(file)) {
          add_unique(files, file);
        }
      }
    }
  }
  return texts;
}

} // namespace

void lead_scikit_build(RunVariables& variables, const Strings& project_paths, const Machine& machine) {
  const std::string script = with_variables(machine, variables.changes).variable(cmake_script_variable);
  const auto is_its_project = [](const std::string& path) {
    return contains(text_of_script(under(path, "pyproject.toml")), "scikit");
  };
  // A Makefile may have a default of its own for that variable.
  const std::string own = machine.variable("CMAKE_ARGS");
  if (!script.empty() && shell_quote(script) == script && (!own.empty() || has_any(project_paths, is_its_project))) {
    variables.set("CMAKE_ARGS", std::string(trim(own + " -C" + script)));
  }
}

// Make takes the variables in MAKEFLAGS as it takes those on its command line.
std::string lead_make(RunVariables& variables, const Strings& makefiles, const Strings& command,
                      const std::string& toolkit, const Machine& machine) {
  const std::string own = machine.variable("MAKEFLAGS");
  Strings assignments;
  for (const auto& [name, twin] :
       twins_for_make(texts_with_included(makefiles), toolkit, with_variables(machine, variables.changes))) {
    if (!contains(own + join(command, " "), name + "=")) {
      assignments.push_back(join({name, replace_all(twin, " ", "\\ ")}, "="));
    }
  }
  if (assignments.empty()) {
    return {};
  }
  variables.set("MAKEFLAGS", own + " " + join(assignments, " "));
  return "note: In place of the Makefile's own path, Make gets " + printable(join(assignments, " ")) + "\n";
}

std::string explain_absent_toolkit(const Strings& makefiles) {
  const auto runs_its_programs = [](const std::string& file) {
    return contains(text_of_script(file), "/usr/local/cuda/bin/");
  };
  const std::string* file = is_directory("/usr/local/cuda/bin") ? nullptr : first_where(makefiles, runs_its_programs);
  return file == nullptr
             ? ""
             : "cuda-pathfinder: " + printable(*file) +
                   " names /usr/local/cuda/bin, which this machine lacks.\n"
                   "  If the build has stopped at that, give Make the variable for it, as in: make NVCC=nvcc\n"
                   "  Or put a toolkit there, as root: cuda-pathfinder toolkit --fetch --fetch-also all "
                   "/usr/local/cuda\n";
}

std::string explain_unwrapped_compiler(const Strings& makefiles, const Strings& command, const std::string& toolkit,
                                       const Platform& target) {
  const std::string usual = "/usr/local/cuda";
  Strings texts = texts_with_included(makefiles);
  texts.insert(texts.begin(), join(command, " "));
  const auto names_its_headers = [&](const std::string& text) { return contains(text, usual + "/include"); };
  if (twin_in_toolkit(usual, toolkit).empty() || !has_any(texts, names_its_headers)) {
    return {};
  }
  const std::string compiler = printable(compiler_by_full_path(texts, target));
  return compiler.empty()
             ? ""
             : "cuda-pathfinder: " + compiler +
                   " is named by its full path, so it does not get the selected headers in place of " + usual +
                   "/include.\n"
                   "  If the build has stopped at CUDA's headers, name " +
                   name_of(compiler) + " in place of " + compiler + ": in CC, CXX or nvcc's -ccbin.\n";
}

} // namespace cuda_pathfinder::core
