// Which NVIDIA files a built program or library would load, and whether they belong together. It is never run.
#pragma once

#include "catalog/file_names.hpp"
#include "find/identify.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {

struct Inspection {
  struct Library {
    std::string name; ///< as it is asked for
    std::string file; ///< empty where none is found
    std::string rule;
    std::string requester;
    bool opened_later = false;
    const Artifact* artifact = nullptr; ///< null for a part of a library, such as cuDNN's
  };

  std::string binary;
  std::vector<Library> libraries;
  std::vector<Failure> problems;
};

/// `expected` names the files that the build chose; it may be empty.
Inspection check_binary(Inventory& inventory, const std::string& binary, const Selection& expected);

} // namespace cuda_pathfinder::core
