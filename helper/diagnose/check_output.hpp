// The output of `check`.
#pragma once

#include "binary/device_code.hpp"
#include "messages/json_syntax.hpp"
#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {

/// What is said of one file.
struct CheckReport {
  std::string text;
  std::string errors; ///< empty if all is well
  JsonFields json;
};

CheckReport report_inspection(const Inventory& inventory, const Inspection& inspection, const DeviceCode& code);
/// The document for several files, a directory or a wheel.
std::string reports_as_json(const std::vector<CheckReport>& reports);

} // namespace cuda_pathfinder::core
