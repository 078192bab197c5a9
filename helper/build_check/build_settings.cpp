#include "build_check/build_settings.hpp"

#include "base/files.hpp"
#include "drop_in/toolkit_directory.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {

BuildSettings BuildSettings::read(const std::string& file, const Machine& this_machine) {
  const CMakeVariables variables(read_start(file, CMakeVariables::size_limit));
  if (variables.text("CALL_FORMAT") != std::to_string(format_version) && variables.text("CALL_PROTOCOL") != "7") {
    throw UsageError("The file " + file +
                     " is missing, or is of another CudaPathfinder release. Configure the build again.\nFix: cmake " +
                     shell_quote(parent_of(parent_of(file))));
  }
  return {variables, this_machine};
}

BuildSettings::BuildSettings(const CMakeVariables& variables, const Machine& this_machine)
    : work_directory(variables.text("CALL_WORK_DIRECTORY")), lists_headers(!variables.is_true("CALL_LISTS_NO_HEADERS")),
      unchecked_targets(variables.list("CALL_UNCHECKED_TARGETS")),
      toolkit_link_directories(variables.list("CALL_LINK_DIRECTORIES")),
      toolkit_program_directory(variables.text("CALL_PROGRAM_DIRECTORY")),
      toolkit_directory(variables.text("CALL_TOOLKIT_DIRECTORY")),
      trees(variables.is_true("CALL_TREES") ? variables.text("CALL_TREES") : trees_directory(work_directory)),
      needs(variables.list("CALL_NEEDS")), object_records(variables.text("CALL_OBJECT_RECORDS")),
      check_mode(variables.text("CudaPathfinder_CHECK")), opens_libraries(variables.is_true("CALL_OPENS_LIBRARIES")),
      nvcc_host(variables.text("CALL_NVCC_HOST")), ways_to_nvcc(lines(variables.text("CALL_WAYS_TO_NVCC"))),
      cuda_compiler(variables.text("CMAKE_CUDA_COMPILER")), offered_nvcc(variables.text("CALL_NVCC")),
      all_major_architectures(variables.text("CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR")),
      cmake_version(Version::parse(variables.text("CMAKE_VERSION"))), cmake_program(variables.text("CMAKE_COMMAND")),
      line_script(variables.text("CALL_LINE_SCRIPT")) {
  SearchInputs inputs;
  read_target_platform(variables, inputs);
  if (variables.is_true("CALL_PLATFORM")) {
    inputs.target = variables.text("CALL_PLATFORM");
  }
  inputs.selection_file = variables.text("CALL_SELECTION_FILE");
  machine = machine_for(inputs, this_machine);
  machine.run = child_runner(default_child_time_limit);
  request = request_for(inputs, machine);
  request.has_drop_in = variables.is_true("CALL_HAS_DROP_IN");
  request.is_below_run = variables.is_true("CALL_IS_BELOW_RUN");
  request.is_wrapped = !object_records.empty();
  request.for_cmake = !variables.is_true("CALL_IS_OF_RUN");
  request.fetch.is_on = variables.is_true("CALL_IS_FETCHING");
  request.fetch.lock_file = variables.text("CALL_LOCK_FILE");
  request.fetch.is_locked = variables.is_true("CALL_IS_LOCKED");
  request.fetch.more_names = variables.list("CALL_FETCH_ALSO");
  for (const auto& [name, compiler] : variables.all) {
    if (starts_with(name, "CMAKE_") && ends_with(name, "_COMPILER") && !compiler.empty()) {
      const std::string start = name.substr(0, name.rfind('_'));
      append(link_directories_by_compiler[compiler], variables.list(start + "_IMPLICIT_LINK_DIRECTORIES"));
      if (is_one_of(start, {"CMAKE_C", "CMAKE_CXX"})) {
        id_by_compiler[compiler] = variables.text(name + "_ID");
      }
    }
  }
}

} // namespace cuda_pathfinder::core
