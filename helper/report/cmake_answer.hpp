// The answer to a call from the CMake package: a script, which _cuda_pathfinder_search in cmake/search.cmake runs.
//
// The script sets the public variables in the scope of that function's caller. For the rest it uses CMake's own
// commands, and functions from cmake/ whose names are spelled out here and in cmake_target_commands.cpp.
#pragma once

#include "plan/cmake_plan.hpp"

namespace cuda_pathfinder::core {

/// The first line of every answer, which tells CMake that the helper speaks its protocol.
std::string cmake_answer_header();

std::string cmake_answer(const Inventory& inventory, const Resolution& resolution, const CMakeCall& call,
                         const CMakePlan& plan);

/// An answer that stops the configure, even if the package is optional.
std::string cmake_answer_that_stops(const Failure& failure, const Platform& target);

/// `draft` is the file that is to become the lock file; empty if there is none.
std::string cmake_lock_file_command(const std::string& lock_file, const std::string& draft);

/// The whole answer for CMakeCall::Caller::python_module.
std::string cmake_answer_about_python(const std::optional<Failure>& failure, const Strings& directories,
                                      const Platform& target);

} // namespace cuda_pathfinder::core
