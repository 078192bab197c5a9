#include "select/component_summary.hpp"

namespace cuda_pathfinder::core {

std::string component_summary(const ResolvedComponent& resolved) {
  std::string text = resolved.name();
  if (!resolved.found()) {
    return text + ": not found";
  }
  if (!resolved.version().empty()) {
    text += " " + resolved.version();
  }
  text += ": " + (resolved.requested.headers_only ? resolved.include_directory() : resolved.path());
  text += resolved.main_file().is_stub ? " (a stub, " : " (";
  return printable(text + "found via " + resolved.main_file().source.label() + ")");
}

} // namespace cuda_pathfinder::core
