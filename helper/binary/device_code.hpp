// The GPU code in a program or library. The compiler puts one container into the file for each CUDA source, with an
// entry for each architecture and kind of code. NVIDIA does not document the layout; the tests compare this reading
// with cuobjdump's.
//
// At most 1,048,576 containers and entries are read, and of their content only the first 4 KiB.
#pragma once

#include "binary/binary.hpp"
#include "catalog/architecture.hpp"

namespace cuda_pathfinder::core {

struct DeviceCodeEntry {
  enum class Kind { machine_code, ptx, lto };

  Kind kind = Kind::machine_code;
  Architecture architecture;
  Version version{}; ///< that of the PTX language, or of the machine code's file format
  bool may_have_kernels = true;

  /// For machine code. CUDA 13 writes all of it in this format, and CUDA 12 only that for Blackwell.
  [[nodiscard]] bool has_newer_format() const { return !(version < Version{1, 8}); }
};

using DeviceCodeContainer = std::vector<DeviceCodeEntry>;

struct DeviceCode {
  std::vector<DeviceCodeContainer> containers;
  std::optional<Defect> defect; ///< set if it could not be read to its end
};

/// From an ELF or PE file. Any other has none.
DeviceCode read_device_code(Bytes& bytes);
/// From the containers in one section.
DeviceCode read_device_code(Bytes& bytes, const FilePart& section);

} // namespace cuda_pathfinder::core
