// Why a CUDA compiler does not work, in a few lines and with a fix.
#pragma once

#include "compiler/host_choice.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The newest GCC that could take the place of a host compiler which nvcc has refused.
int newest_gcc_for(const CompilerSetup& setup, const HostCandidate& host);

/// `host` must be one that does not work.
Failure explain_host(Inventory& inventory, const CompilerSetup& setup, const HostCandidate& host);

/// Judges what a compile and a link will need from a tree. A copy that the linker finds elsewhere would be another
/// install's.
std::optional<Failure> check_files_of_compiler(Inventory& inventory, const CompilerSetup& setup);

/// The first architecture that a compiler has refused, in what it has printed.
std::optional<Architecture> refused_architecture_in(std::string_view output);

/// The cause of a compile that has failed with this output. Not set if that lies in the source, or is not known.
std::optional<Failure> explain_failed_compile(Inventory& inventory, const CompilerSetup& setup,
                                              std::string_view output);

/// For a compiler that fails on a source of our own, or of CMake's, for no known cause.
Failure compiler_does_not_work(const CompilerSetup& setup, std::string_view output);

/// Whether Clang compiles an empty CUDA source with these headers, which it does not if it is much older.
std::optional<Failure> check_clang_reads_headers(Inventory& inventory, const CompilerSetup& setup);

/// Whether CMake can read this value of CMAKE_CUDA_ARCHITECTURES.
std::optional<Failure> check_cmake_knows(const std::string& architectures, const Version& cmake);
/// `lack` completes a sentence that starts with CMake and its version.
Failure cmake_is_too_old(const Version& cmake, const std::string& lack);

} // namespace cuda_pathfinder::core
