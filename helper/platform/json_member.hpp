// Reads from JSON that another program has written.
#pragma once

#include <string>

namespace cuda_pathfinder::core {

/// The value of a member of the outermost object. Empty if there is none, or the document is not JSON.
std::string json_member(const std::string& document, const std::string& name);

} // namespace cuda_pathfinder::core
