// What `check` says about the kernels of a file.
#pragma once

#include "compiler/gpu_fit.hpp"
#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {

/// The machine that --gpu and --driver describe. What they leave open is taken from this one.
struct StatedMachine {
  std::vector<int> gpus;
  std::optional<Driver> driver;

  /// Each throws UsageError.
  void add_gpus(const std::string& list);
  void set_driver(const std::string& version);
};

class KernelCheck {
public:
  explicit KernelCheck(StatedMachine stated) : stated_(std::move(stated)) {}

  /// Adds to the failures of `inspection` and to the notes. `driver` is the one that the file would get, or null.
  void judge(const DeviceCode& code, const Artifact* driver, Inventory& inventory, Inspection& inspection);

private:
  StatedMachine stated_;
  std::map<std::string, std::vector<int>> gpus_by_driver_;
};

} // namespace cuda_pathfinder::core
