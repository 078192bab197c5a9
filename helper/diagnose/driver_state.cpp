#include "diagnose/driver_state.hpp"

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

void check_driver_of_binary(Inventory& inventory, Inspection& inspection) {
  if (inspection.libraries.empty() || inventory.machine.cross) {
    return;
  }
  const Artifact* driver = nullptr;
  Version cuda;
  for (const Inspection::Library& library : inspection.libraries) {
    if (library.artifact != nullptr && library.artifact->component->name == "cuda") {
      driver = library.artifact;
    } else if (library.artifact != nullptr) {
      cuda = std::max(cuda, library.artifact->cuda);
    }
  }
  // A stub that the binary loads at its start is a failure already.
  const bool is_reported = driver != nullptr && driver->is_stub;
  if (driver == nullptr) {
    driver = driver_of_machine(inventory, requester_of(inventory.dynamic_linker, inspection.binary));
  }
  if (driver != nullptr && !is_reported) {
    note_if_driver_is_shadowed(inventory, *driver);
  }
  if (const std::optional<Failure> failure = check_driver_version(driver, cuda)) {
    inspection.failures.push_back(*failure);
  }
}

} // namespace cuda_pathfinder::core
