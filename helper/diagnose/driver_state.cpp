#include "diagnose/driver_state.hpp"

#include "catalog/cuda_releases.hpp"
#include "select/driver_rule.hpp"

namespace cuda_pathfinder::core {

void note_if_driver_is_shadowed(Inventory& inventory, const Artifact& driver) {
  const std::string wsl_driver = inventory.machine.sysroot + "/usr/lib/wsl/lib/libcuda.so.1";
  if (driver.is_stub) {
    inventory.notes.warn("The dynamic linker takes the stub " + driver.file +
                         " for the driver. Remove its directory from LD_LIBRARY_PATH.");
  } else if (is_file(wsl_driver) && !same_file(wsl_driver, driver.file)) {
    inventory.notes.warn("Under WSL only " + wsl_driver + " reaches the GPU, but the dynamic linker takes " +
                         driver.file + ". Remove the packages of the Linux driver.");
  } else if (contains(driver.file, "/compat/")) {
    inventory.notes.mention("The driver is the forward-compatibility library " + driver.file +
                            ". If programs fail with error 803, it does not work with this machine's kernel driver.");
  }
}

const Artifact* driver_of_binary(Inventory& inventory, const Inspection& inspection) {
  if (inventory.machine.cross) {
    return nullptr;
  }
  for (const Inspection::Library& library : inspection.libraries) {
    if (library.artifact != nullptr && library.artifact->component->name == "cuda") {
      return library.artifact;
    }
  }
  return driver_of_machine(inventory, requester_of(inventory.dynamic_linker, inspection.binary));
}

void check_driver_of_binary(Inventory& inventory, Inspection& inspection, const Artifact* driver,
                            const std::optional<Driver>& stated) {
  Version cuda;
  bool loads_driver_at_start = false;
  for (const Inspection::Library& library : inspection.libraries) {
    if (library.artifact != nullptr && library.artifact->component->name == "cuda") {
      loads_driver_at_start = true;
    } else if (library.artifact != nullptr) {
      cuda = std::max(cuda, library.artifact->cuda);
    }
  }
  if (stated) {
    if (cuda.known() && !stated->may_be_newer && stated->cuda < cuda.first(1)) {
      inspection.failures.push_back(
          {"driver_too_old",
           {"It loads CUDA " + cuda.first(1).text() + ", which " + stated->name() + " does not run."},
           {"install NVIDIA's " + describe_driver_for({cuda.major_number(), 0}) + "."}});
    }
    return;
  }
  // A stub that the binary loads at its start is a failure already.
  if (driver != nullptr && !inspection.libraries.empty() && !(loads_driver_at_start && driver->is_stub)) {
    note_if_driver_is_shadowed(inventory, *driver);
  }
  if (const std::optional<Failure> failure = check_driver_version(driver, cuda)) {
    inspection.failures.push_back(*failure);
  }
}

} // namespace cuda_pathfinder::core
