// `check.txt`: the settings of every step that we add to a build. cmake/build_check/settings.cmake writes it.
#pragma once

#include "find/search_inputs.hpp"

namespace cuda_pathfinder::core {

struct BuildSettings {
  /// Version 1.0 wrote a whole request of protocol 7 in its place, which has the same names and counts as format 1.
  static constexpr int format_version = 2;

  /// Throws UsageError if the file is missing, or of an unknown format.
  static BuildSettings read(const std::string& file, const Machine& this_machine);
  /// Throws UsageError.
  BuildSettings(const CMakeVariables& variables, const Machine& this_machine);

  Machine machine;
  Request request; ///< has the selection, and asks for nothing
  std::string work_directory;
  /// The directories that each enabled language's compiler has the linker search, by the compiler's path.
  std::map<std::string, Strings> link_directories_by_compiler;
  Variables id_by_compiler; ///< such as `GNU`, for those of C and C++
  bool lists_headers;       ///< if not, configure has said so
  Strings unchecked_targets;
  // These two are set if the whole project is to use one toolkit.
  Strings toolkit_link_directories;
  std::string toolkit_program_directory;
  std::string toolkit_directory;
  std::string trees; ///< the directory that holds our toolkit trees
  Strings needs;     ///< what the project mentions
  /// Set for a build that is not CMake's: where the records of its objects are kept.
  std::string object_records;
  std::string check_mode; ///< of such a build
  bool opens_libraries;   ///< a source has the file name of one of NVIDIA's libraries in a string
  std::string nvcc_host;  ///< set if nvcc is to get another host compiler than the one on PATH
  Strings ways_to_nvcc;   ///< the fixes for a selection that has none
  // These serve to explain a failed compile of a CUDA source.
  std::string cuda_compiler;
  std::string offered_nvcc;
  std::string all_major_architectures; ///< those that CMake takes the compiler to have
  Version cmake_version;
  // The build check runs this script with this program, to find the CMake line that caused a failure.
  std::string cmake_program;
  std::string line_script;
};

} // namespace cuda_pathfinder::core
