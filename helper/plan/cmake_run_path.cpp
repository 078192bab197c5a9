#include "plan/cmake_run_path.hpp"

namespace cuda_pathfinder::core {

std::string imported_location_of(const Artifact& library) {
  if (!is_link(library.file)) {
    return library.file;
  }
  const std::string real_file = real_path(library.file);
  return same_file(under(parent_of(real_file), library.soname()), real_file) ? real_file : library.file;
}

} // namespace cuda_pathfinder::core
