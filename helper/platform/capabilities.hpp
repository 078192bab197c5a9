// Linux takes away the capabilities that setcap has given a program, such as a profiler's, when the file is written.
#pragma once

#include <functional>
#include <string>

namespace cuda_pathfinder::core {

/// Calls `edit`, and gives the file its capabilities back. Throws std::system_error if it cannot.
void keep_capabilities(const std::string& file, const std::function<void()>& edit);

} // namespace cuda_pathfinder::core
