#include "run/environment.hpp"

#include "base/files.hpp"
#include "build_check/step_run.hpp"
#include "installs/tree_manifest.hpp"
#include "pin/generated_files.hpp"
#include "platform/process.hpp"
#include "run/wrappers.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string settings_text(const Variables& settings) {
  std::string text;
  for (const auto& [name, value] : settings) {
    text += name + "=" + replace_all(value, "\n", "\n\t") + "\n";
  }
  return text;
}

class WrapperWriter {
public:
  /// The directory is named after all that decides its content, so that builds can share it.
  WrapperWriter(const Variables& settings, const Machine& machine) : machine_(machine), tools_(tools_on_path(machine)) {
    const std::string text = settings_text(settings);
    directory_ =
        under(settings.at("CALL_WORK_DIRECTORY"), "wrappers/" + digest(helper_ + text + settings_text(tools_)));
    write_or_throw(under(directory_, "check.txt"), text);
  }

  /// Returns the directory for PATH.
  [[nodiscard]] std::string write_those_of_path() const {
    for (const auto& [name, program] : tools_) {
      write(under(directory_, "bin/" + name), program);
    }
    return under(directory_, "bin");
  }

  /// Returns the entries for COMPILER_PATH, where GCC and Clang look for their tools first. GCC prefers a `real-ld` to
  /// any linker. Clang alone takes an entry that is no directory, as the start of the tool's path.
  [[nodiscard]] Strings write_those_for_compilers() const {
    const std::string for_gcc = under(directory_, "tools");
    const std::string for_clang = under(for_gcc, "clang-");
    write(under(for_gcc, "as"), "as");
    write(under(for_gcc, "real-ld"), "ld");
    for (const std::string& linker : linker_names()) {
      write(for_clang + linker, linker);
    }
    return {for_gcc, for_clang};
  }

  /// `text` is a command such as the value of CC. Each compiler that it names by a path gets a wrapper.
  [[nodiscard]] std::string with_wrappers(const std::string& text) const {
    Strings parts = split_keeping_empty(text, " ");
    for (std::string& part : parts) {
      const std::string option = starts_with(part, "-ccbin=") ? "-ccbin=" : "";
      const std::string path = part.substr(option.size());
      const std::string wrapper = under(directory_, digest(path) + "/" + name_of(path));
      if (is_absolute(path) && kind_of_tool(path, machine_.target) == ToolKind::compiler && is_file(path) &&
          shell_quote(wrapper) == wrapper) {
        write(wrapper, path);
        part = option + wrapper;
      }
    }
    return join(parts, " ");
  }

private:
  void write(const std::string& wrapper, const std::string& program) const {
    write_script_or_throw(wrapper, Wrapper{under(directory_, "check.txt"), program}.script(helper_));
  }

  const Machine& machine_;
  const Variables tools_;
  const std::string helper_ = running_program();
  std::string directory_;
};

/// Returns the directory for PATH.
std::string give_wrappers(RunVariables& variables, const RunSetup& setup, Strings& command, const Machine& machine) {
  const WrapperWriter writer(setup.settings, machine);
  const Strings names{"CC", "CXX", "FC", "CUDAHOSTCXX", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS"};
  for (const std::string& name : names) {
    if (const std::string wrapped = writer.with_wrappers(machine.variable(name)); wrapped != machine.variable(name)) {
      variables.set(name, wrapped);
    }
  }
  for (std::string& word : command) {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos && has(names, word.substr(0, equals))) {
      word = word.substr(0, equals + 1) + writer.with_wrappers(word.substr(equals + 1));
    }
  }
  if (!command.empty()) {
    command.front() = writer.with_wrappers(command.front());
  }
  const Strings for_compilers = writer.write_those_for_compilers();
  variables.put_first("COMPILER_PATH", for_compilers);
  // Clang edits its arguments by this variable, quietly if it starts with #. So a linker that is given by its path
  // gets the wrapper too.
  if (const std::string linker = for_compilers.back() + "ld"; shell_quote(linker) == linker) {
    const std::string own = machine.variable("CCC_OVERRIDE_OPTIONS");
    variables.set("CCC_OVERRIDE_OPTIONS", (own.empty() ? "#" : own + " ") + "s/^--ld-path=.*/--ld-path=" + linker +
                                              "/ s/^-fuse-ld=[^a-z].*/-fuse-ld=" + linker + "/");
  }
  return writer.write_those_of_path();
}

} // namespace

void lead_cmake(RunVariables& variables, const RunSetup& setup, const std::string& directory, const Machine& machine) {
  if (setup.package.empty()) {
    return;
  }
  const std::string script = script_for_cmake(setup.cmake_entries, setup.package);
  const std::string file = under(directory, "for-cmake/" + digest(script) + ".cmake");
  write_or_throw(file, script);
  variables.changes[cmake_script_variable] = file;
  if (setup.may_name_toolchain_file) {
    name_toolchain_file(variables, machine, setup.package);
  }
}

void lead_build(RunVariables& variables, const RunSetup& setup, Strings& command, const Machine& machine) {
  const CMakeVariables settings(settings_text(setup.settings));
  const std::string toolkit = settings.text("CALL_TOOLKIT_DIRECTORY");
  const Strings link_directories = settings.list("CALL_LINK_DIRECTORIES");
  Strings programs = is_system_prefix(toolkit) ? Strings() : Strings{under(toolkit, "bin")};
  if (setup.has_wrappers) {
    programs.insert(programs.begin(), give_wrappers(variables, setup, command, machine));
    variables.changes[object_records_variable] = settings.text("CALL_OBJECT_RECORDS");
    lead_cmake(variables, setup, settings.text("CALL_WORK_DIRECTORY"), machine);
  }
  variables.changes[launched_variable] = "";
  variables.put_first("PATH", programs);
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"}) {
    variables.set(name, toolkit);
  }
  if (settings.is_true("CALL_NVCC")) {
    variables.set("CUDACXX", settings.text("CALL_NVCC"));
  }
  // These serve the tools that no wrapper sees, and the programs that the build runs.
  if (!link_directories.empty() && is_directory(link_directories.back())) {
    variables.put_first("LIBRARY_PATH", {link_directories.back()});
  }
  variables.put_first("LD_RUN_PATH", settings.list("CALL_RUN_PATH"));
  if (const std::optional<TreeManifest> tree = TreeManifest::read(toolkit)) {
    variables.put_first("LD_LIBRARY_PATH",
                        settings.is_true("CALL_RUN_PATH") ? Strings{link_directories.front()} : Strings());
    // ccache looks at nvcc's file and not at its path, so it would take two trees with one nvcc for the same.
    variables.set("CCACHE_NAMESPACE", machine.variable("CCACHE_NAMESPACE") + "cuda-" + tree->identity +
                                          settings.text("CudaPathfinder_CHECK"));
  }
}

} // namespace cuda_pathfinder::core
