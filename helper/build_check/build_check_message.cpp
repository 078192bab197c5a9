#include "build_check/build_check_message.hpp"

#include "build_check/missing_files.hpp"
#include "messages/failure_message.hpp"
#include "messages/run_terms.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

struct CMakeLine {
  std::string place{};  ///< as `<file>:<line>`; empty if it is not known
  std::string remark{}; ///< the sentence that says what the line has to do with the failure, if any
};

/// Asks cmake/build_check/find_line.cmake, which describes its answer.
CMakeLine find_cmake_line(const BuildStep& step, const BuildSettings& settings, const Failure& failure, bool is_error) {
  const ChildResult result = settings.machine.run(
      {settings.cmake_program, "-DSETTINGS_FILE=" + step.settings_file,
       "-DTARGET_NAME=" + (failure.culprit_target.empty() ? step.target : failure.culprit_target),
       "-DCULPRIT=" + failure.culprit, is_error ? "-DMAY_ASK=ON" : "-DMAY_ASK=OFF", "-P", settings.line_script},
      settings.machine.variables);
  const Strings answer = result.failure ? Strings() : lines(result.output);
  if (answer == Strings{"next-time"}) {
    return {"", "Build again to see the CMake line that causes this."};
  }
  if (answer.size() != 2) {
    return {};
  }
  if (answer[0] == "adds") {
    return {answer[1], "The CMake line above brings in the other copy."};
  }
  return {answer[1], "The CMake line above defines the target. CMake does not say what brings in the other copy."};
}

/// The fixes for a build that has neither our targets nor CMake's. The others serve as they are.
Strings advice_without_cmake(const Failure& failure) {
  if (const Artifact* other = failure.unsuitable; other != nullptr && !failure.culprit.empty()) {
    const std::string directory = other->file_kind == FileKind::header ? "include" : "lib64";
    Strings advice{"have the build use \"$CUDA_HOME/" + directory + "\" in place of " + other->directory() + "."};
    if (other->cuda.has_minor() || other->install->release().known()) {
      advice.push_back(way_to_select(*other->install));
    }
    return advice;
  }
  if (failure.is({"stub_in_run_path"})) {
    return {"remove " + parent_of(failure.culprit) + " from the build's -rpath options."};
  }
  if (failure.is({"two_copies"})) {
    return {"link the shared library in place of each static one."};
  }
  return failure.advice;
}

} // namespace

std::string build_check_message(const BuildStep& step, const BuildSettings& settings, std::vector<Failure> failures,
                                const Strings& used, bool is_error) {
  if (failures.empty()) {
    return {};
  }
  const Request& request = settings.request;
  const CMakeLine line = request.is_wrapped ? CMakeLine() : find_cmake_line(step, settings, failures.front(), is_error);
  for (Failure& failure : failures) {
    failure.advice = request.is_wrapped ? advice_without_cmake(failure) : failure.advice;
  }
  // The build may have taken another install's file only because the selected one has none.
  std::string lacking;
  if (Failure& first = failures.front(); first.unsuitable != nullptr && (request.is_wrapped || request.has_drop_in)) {
    lacking =
        explain_lacking_parts(step.target, used, settings,
                              request.is_wrapped ? Strings{way_to_select(*first.unsuitable->install)} : Strings());
  }
  for (Failure& failure : failures) {
    failure.advice = lacking.empty() || failure.unsuitable == nullptr ? failure.advice : Strings();
  }

  // The first line has the form of a compiler's message, so that editors can jump to the place.
  std::string text = line.place.empty() ? "" : printable(line.place) + ": ";
  text += is_error ? "error: " : "warning: ";
  text += "CudaPathfinder: " + printable(step.target) +
          (failures.front().is({"unseen_compile", "opened_by_other_library"}) ? " may be" : " is") +
          " built with CUDA files that do not belong together.\n";

  Strings details = failure_message(under_one_name(step.target, failures), settings.machine.target);
  append(details, lines(replace_all(lacking, "CudaPathfinder: " + step.target + ": ", "  ")));
  if (!lacking.empty() && !request.is_wrapped) {
    details.emplace_back("Then configure with --fresh, since the project remembers what it has found.");
  }
  if (!line.remark.empty()) {
    details.push_back(line.remark);
  }
  if (is_error) {
    details.push_back(request.is_wrapped ? "To build it as it is: export CUDA_PATHFINDER_CHECK=WARN"
                                         : "To build it as it is: set_property(TARGET " + step.target +
                                               " PROPERTY CUDA_PATHFINDER_CHECK WARN)");
  }
  text += as_lines(details, "  ");
  return request.for_cmake ? text : in_terms_of_run(text);
}

std::string blindness_warning(const BuildStep& step, const std::string& reason) {
  return wrapped("warning: CudaPathfinder: " + step.target + ": " + step.output +
                     " could not be checked for another release's CUDA files, since " + reason + ".",
                 "", "  ");
}

std::string way_to_select(const Install& install) {
  return "use that install, by configuring with " + toolkit_root_option(install);
}

} // namespace cuda_pathfinder::core
