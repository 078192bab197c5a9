// Works out the command that adds NVIDIA's wheels to a site-packages directory, and what else it would change.
#pragma once

#include "installs/install.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {

Remedy wheel_remedy(const Machine& machine, WheelRecords& records, const std::vector<MissingPackage>& missing);

/// The installed wheel of the right release that once had the missing file; null if there is none.
const InstalledWheel* wheel_that_lost(const MissingPackage& missing, WheelRecords& records, const Platform& target);

} // namespace cuda_pathfinder::core
