#include "build_check/build_check_message.hpp"

#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {

CMakeLine read_cmake_line(const ChildResult& result) {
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

std::string build_check_message(const std::string& target, const std::vector<Failure>& failures, const CMakeLine& line,
                                bool is_error, const Platform& platform) {
  // The first line has the form of a compiler's message, so that editors can jump to the place.
  std::string text = line.place.empty() ? "" : printable(line.place) + ": ";
  text += is_error ? "error: " : "warning: ";
  text += "CudaPathfinder: " + target + " is built with CUDA files that do not belong together.\n";

  Strings lines = failure_message(under_one_name(target, failures), platform);
  if (!line.remark.empty()) {
    lines.push_back(line.remark);
  }
  if (is_error) {
    lines.push_back("To build it as it is: set_property(TARGET " + target + " PROPERTY CUDA_PATHFINDER_CHECK WARN)");
  }
  return text + as_lines(lines, "  ");
}

} // namespace cuda_pathfinder::core
