// Will it run? Judges GPU code against the GPUs and the driver of a machine.
#pragma once

#include "binary/device_code.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Either may be unknown.
struct GpuMachine {
  std::vector<int> gpus;
  Driver driver;
};

struct GpuVerdict {
  /// Set if some of the kernels cannot run, on one of the GPUs or on any at all.
  std::optional<Failure> failure;
  bool is_partial = false; ///< that GPU can run other kernels of the same file
  Strings remarks{};       ///< how they run, or what could not be told; a sentence each
};

/// Those that the driver must load for the file's kernels to run.
std::vector<DeviceCodeContainer> containers_with_kernels(const DeviceCode& code);

/// For GPUs that the user has named. A driver knows those that it reports itself.
std::optional<Failure> check_driver_knows_gpus(const GpuMachine& machine);

GpuVerdict judge_device_code(const std::vector<DeviceCodeContainer>& containers, const GpuMachine& machine);

/// What the compiler of a release makes of one source.
DeviceCodeContainer predict_device_code(const std::vector<WantedCode>& wanted, const Version& release);

/// As in "machine code for 80, 90a and PTX 9.0 for 80".
std::string describe_device_code(const std::vector<DeviceCodeContainer>& containers);

} // namespace cuda_pathfinder::core
