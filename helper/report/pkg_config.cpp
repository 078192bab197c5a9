#include "report/pkg_config.hpp"

#include "report/link_files.hpp"
#include "report/terminal.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string pc_word(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    result += contains(" \t\"'\\#{", std::string(1, letter)) ? std::string{'\\', letter} : std::string{letter};
  }
  return result;
}

} // namespace

std::string answer_as_pkg_config(const Resolution& answer, const Inventory& inventory) {
  std::string text;
  Strings names;
  Strings cflags;
  Strings libs;
  Strings inputs;
  for (const ResolvedComponent& result : answer.components) {
    text += "# " + result_line(result) + "\n";
    if (!result.found() || result.is_dependency) {
      continue;
    }
    names.push_back(result.requested.name());
    text += replace_all(result.requested.name(), "-", "_") + "_path=" + pc_word(result.path()) + "\n";
    for (const std::string& directory : result.include_path) {
      add_unique(cflags, "-I" + pc_word(directory));
    }
    for (const std::string& directory : result.run_path) {
      add_unique(libs, "-Wl,-rpath," + pc_word(directory));
    }
    for (const std::string& input : forced_inputs(inventory, result, false)) {
      add_unique(libs, "-Wl,--push-state,--no-as-needed," + pc_word(input) + ",--pop-state");
    }
    for (const Artifact* artifact : result.closure.files) {
      if (artifact->component->is_linked()) {
        inputs.erase(std::remove(inputs.begin(), inputs.end(), pc_word(artifact->file)), inputs.end());
        inputs.push_back(pc_word(artifact->file));
      }
    }
  }
  if (!libs.empty() && inventory.request.pin) {
    libs.insert(libs.begin(), "-Wl,--disable-new-dtags");
  }
  add_all_unique(libs, inputs);
  for (const ResolvedComponent& result : answer.components) {
    for (const std::string& name : result.found() ? system_libraries(result, inventory.machine.target) : Strings()) {
      add_unique(libs, "-l" + name);
    }
  }
  return text + "\nName: cuda-pathfinder\nDescription: " + join(names, ", ") +
         "\nVersion: " + (answer.cuda.known() ? answer.cuda.text() : "0") + "\nCflags: " + join(cflags, " ") +
         "\nLibs: " + join(libs, " ") + "\n";
}

} // namespace cuda_pathfinder::core
