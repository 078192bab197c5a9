// What is asked for.
#pragma once

#include "find/search_order.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

/// A component as the user named it.
struct RequestedComponent {
  const Component* component = nullptr;
  bool headers_only = false;
  bool required = true;
  Strings spellings{}; ///< empty where it was not named in this request

  /// From `cupti`, `CUPTI` or `cupti_headers`.
  static std::optional<RequestedComponent> parse(const std::string& name);
  [[nodiscard]] std::string name() const { return std::string(component->name) + (headers_only ? "_headers" : ""); }
};

/// Says that a name is unknown, and which known ones are near it.
std::string unknown_name_message(const std::string& name);

struct Request {
  std::vector<RequestedComponent> wanted;
  Hints hints;
  ReleaseRange require_cuda;
  Selection earlier;
  bool pin = true;
  bool allow_mismatch = false;
  bool one_install = false; ///< take every component from the install that decides the CUDA major
  bool for_cmake = false;

  Strings earlier_run_path;  ///< what the linker puts before our run path
  Strings earlier_includes;  ///< what the compiler searches before our include directories
  Strings implicit_includes; ///< what it searches after them; CMake leaves these off the command line
};

} // namespace cuda_pathfinder::core
