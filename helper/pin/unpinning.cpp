#include "pin/unpinning.hpp"

#include "base/files.hpp"
#include "base/paths.hpp"
#include "binary/elf_editor.hpp"
#include "pin/generated_files.hpp"
#include "pin/opened_libraries.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Neither stripping a file nor changing its run path changes this.
std::string traces_file_of(const std::string& work_directory, const Binary& binary) {
  const std::string identity = join(binary.needed, "\n") + "\n" + binary.soname + std::to_string(binary.names_size);
  return under(work_directory, "traces/" + digest(identity));
}

constexpr const char* rpath_tag_line = "(DT_RPATH)";

bool collects_in_other_component(const std::string& install_script, const std::string& component) {
  bool is_of_other_component = false;
  for (const std::string& line : lines(read_start(install_script, 256U << 20U))) {
    const Strings pieces = split(trim(line), "\"");
    if (starts_with(line, "if(")) {
      // Older versions of CMake put an x on each side of the component's name.
      is_of_other_component = !has(pieces, component) && !has(pieces, "x" + component + "x");
    } else if (is_of_other_component && contains(upper(line), "GET_RUNTIME_DEPENDENCIES")) {
      return true;
    }
    const bool includes_subdirectory =
        pieces.size() == 3 && pieces[0] == "include(" && name_of(pieces[1]) == name_of(install_script);
    if (includes_subdirectory && collects_in_other_component(pieces[1], component)) {
      return true;
    }
  }
  return false;
}

} // namespace

void record_pin_traces(const std::string& work_directory, const std::string& linked_file, const PinTraces& traces) {
  write_or_throw(traces_file_of(work_directory, read_binary(linked_file)),
                 join(traces.needed, "\n") + "\n" + (traces.has_rpath_tag ? rpath_tag_line : ""));
}

bool other_component_collects_libraries(const std::string& work_directory, const std::string& component) {
  return !component.empty() &&
         collects_in_other_component(under(parent_of(work_directory), "cmake_install.cmake"), component);
}

void remove_pin_traces(const std::string& work_directory, const std::string& file, const Strings& installed_files,
                       bool gets_libraries_elsewhere) {
  const Binary binary = read_binary(file);
  const Strings traces = lines(read_start(traces_file_of(work_directory, binary), 1U << 20U));
  const auto is_installed = [&](const std::string& name) {
    return gets_libraries_elsewhere ||
           has_any(installed_files, [&](const std::string& other) { return name_of(other) == name; });
  };
  if (traces.empty()) {
    return;
  }
  DynamicEdit edit;
  if (!has_any(traces, is_installed)) {
    edit.needed = all_where(binary.needed, [&](const std::string& name) { return !has(traces, name); });
    edit.makes_runpath = has(traces, rpath_tag_line);
  }
  const std::string opened = opened_libraries_directory(work_directory);
  if (const std::string run_path = binary.rpath.value_or(""); contains(run_path, opened)) {
    edit.run_path =
        join(all_where(split(run_path, ":"), [&](const std::string& each) { return !is_within(each, opened); }), ":");
  }
  edit_dynamic_section(file, edit);
}

} // namespace cuda_pathfinder::core
