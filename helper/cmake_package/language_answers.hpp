// The answers around CMake's CUDA language. cmake/compiler/language.cmake asks them only while CMake examines a
// compiler, which it does once for a build directory.
#pragma once

#include "cmake_package/questions.hpp"

namespace cuda_pathfinder::core {

/// The script sets `refusal` to a message if the language cannot work, and `host_compiler` if nvcc is to get one.
std::string answer_language(const LanguageQuestion& question);

/// The directory with the script that runs a fetched GCC, and with that compiler's lines for a new lock file.
std::string fetched_host_directory(const std::string& work_directory);
/// Whether the build uses a fetched GCC that has been removed from the cache.
bool has_lost_fetched_host(const std::string& work_directory);
/// Those lines; empty if the build uses no fetched GCC.
std::string lock_lines_of_fetched_host(const std::string& work_directory);

} // namespace cuda_pathfinder::core
