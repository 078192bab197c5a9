// What the launcher adds to a link for the time after the build: the guard, and what the install script needs.
//
// Only the output shows which libraries the linker has kept. So the guard is linked with an empty table, which is
// written afterwards. Linking twice would cost more, and would lose what a project does to the file after the link.
#pragma once

#include "build_check/launcher.hpp"
#include "build_check/link_edits.hpp"
#include "guard/table.hpp"
#include "pin/link_plan.hpp"

namespace cuda_pathfinder::core {

class LinkAdditions {
public:
  /// `command` is the project's own. The arguments must outlive this object.
  LinkAdditions(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings)
      : step_(step), command_(command), settings_(settings) {}

  /// Adds them to the link's command. Returns the compiler's words if it could not compile the guard.
  std::string add_to(EditedLink& link, Inventory& inventory, const ToolRunner& run_tool);
  /// Takes in the libraries that the linked file opens by name, and that its guard lacks. Returns whether there are
  /// any, so that it must be linked again.
  bool add_opened_libraries(DynamicLinkerModel& dynamic_linker);
  /// Completes the file that the link has made.
  void finish(const EditedLink& link, DynamicLinkerModel& dynamic_linker, const std::string& output) const;

private:
  [[nodiscard]] GuardTable plan_table(const EditedLink& link, Inventory& inventory) const;
  [[nodiscard]] Strings guard_compile_command() const;
  void lead_to_opened_libraries(EditedLink& link, Inventory& inventory);
  void write_table(DynamicLinkerModel& dynamic_linker, const std::string& output) const;
  void record_traces(const EditedLink& link, const std::string& output) const;

  const BuildStep& step_;
  const BuildCommand& command_;
  const BuildSettings& settings_;
  const LinkStyle style_ = effective_style(step_.style, settings_.request.earlier);
  /// CudaPathfinder_RPATH=BUILD or NONE applies to it.
  const bool leaves_no_trace_ = style_ == LinkStyle::movable && !step_.has_bundle;
  GuardTable table_;
  std::vector<OpenedByName> opened_by_name_ = step_.opened_by_name;
  Strings needed_by_opened_; ///< the files that are linked only for a library that the build tree opens
};

} // namespace cuda_pathfinder::core
