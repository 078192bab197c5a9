// A search for the CMake package, and the script that it answers with. answers.cpp puts these steps together.
//
// The script runs in _cuda_pathfinder_search, and sets the public variables in the scope of that function's caller.
#pragma once

#include "cmake_package/cmake_targets.hpp"
#include "cmake_package/questions.hpp"
#include "drop_in/project_toolkit.hpp"
#include "messages/cmake_syntax.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

/// Stops the configure with this message, even if the package is optional.
struct StopConfigure {
  Strings lines;
  std::string commands_before{};
};

/// The request for the components in `project.inputs`. Throws UsageError.
Request request_of(const CMakeProject& project);

class Answer {
public:
  /// Searches. Throws StopConfigure if fetching fails.
  Answer(const CMakeProject& project, const Request& request);

  void set_variables(const CMakeSettings& variables);
  /// Sets `<package>_FOUND`, and the message if it is false. `own_failures` come before those of the components.
  void set_outcome(const std::string& package, std::vector<NamedFailure> own_failures = {});
  /// Sets `directory`, and writes it if it is a tree.
  void make_toolkit_directory();
  /// Leads the project's CUDA language, and what else `reach` says, to `directory`.
  CacheChanges give_toolkit(Stage stage, ToolkitReach reach);
  void change_cache(const CacheChanges& changes);
  /// Keeps the stubs that we made out of CMake's run paths.
  void hide_stub_directories();
  /// Adds what was found to the build's selection, and defines the targets, if the project can have any.
  void select(const std::optional<TargetNames>& names);
  /// Prints the warnings, and unless the call is quiet also `lines`, the notes, and the unusable optional components.
  void print(Strings lines, std::string_view unusable_to_leave_out = "");
  void warn_about_compiler(const Failure& failure);
  /// Returns whether the whole toolkit has a compiler that goes with it. If not, enabling the CUDA language will stop.
  bool judge_compiler();
  /// Writes the files that the script refers to, and returns it.
  std::string finish();

  const std::unique_ptr<FindRun> run;
  const BuildPlan plan;
  std::optional<ToolkitDirectory> directory;
  std::string script;

private:
  /// Has the package step in when CMake examines a CUDA compiler.
  void watch_language(const CacheChanges& changes);
  const CMakeProject& project_;
  GeneratedFiles generated_;
};

} // namespace cuda_pathfinder::core
