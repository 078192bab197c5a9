// Asks the driver and the host compilers about themselves, each in a child process. A build directory keeps the
// answers until the files behind them change or its cache is made anew, so a later configure runs none of them.
#pragma once

#include "find/inventory.hpp"
#include "model/situation.hpp"

namespace cuda_pathfinder::core {

/// The command by which this program starts itself to ask the driver. It is not meant for users.
constexpr std::string_view driver_probe_command = "driver-probe";
/// In that child. The arguments are the driver's file, and `gpus` if those are wanted too.
std::string run_driver_probe(const Strings& arguments);

/// A driver by its number alone.
Driver driver_with_version(const Version& version);
/// The driver in this file, which may be null. It is run only if its name does not tell enough.
Driver examine_driver(const Inventory& inventory, const Artifact* driver);
/// The architectures of the GPUs that it reaches. Starting a driver can take a second.
std::vector<int> gpus_of_driver(const Inventory& inventory, const Artifact* driver);

/// `macros` is what a compiler prints with `-E -dM`.
HostCompiler parse_host_compiler(const std::string& path, std::string_view macros);
HostCompiler examine_host_compiler(const Inventory& inventory, const std::string& path);
/// The working compilers that nvcc may get: the one that the user has named, or else the project's and nvcc's default.
std::vector<HostCompiler> possible_host_compilers(const Inventory& inventory);
/// Whether both are drivers of one installation of GCC, as `gcc` and `c++` usually are.
bool is_same_compiler(const std::string& left, const std::string& right);

} // namespace cuda_pathfinder::core
