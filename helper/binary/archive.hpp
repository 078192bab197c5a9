// The object files in a static library.
#pragma once

#include "binary/binary.hpp"

namespace cuda_pathfinder::core {

struct ArchiveMember {
  FilePart part;
  std::string name;
  bool is_thin = false; ///< the archive has only its name, which is a path that may be relative to the archive
};

/// Empty if the bytes are no archive. A damaged one gives the members before the damage.
std::vector<ArchiveMember> archive_members(Bytes& bytes);

} // namespace cuda_pathfinder::core
