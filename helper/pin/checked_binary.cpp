#include "pin/checked_binary.hpp"

#include "base/usage_error.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {

std::string prepare_to_check(const std::string& path, Machine& machine) {
  std::string file = machine.absolute(path);
  const Binary binary = read_binary(file);
  if (binary.defect) {
    throw UsageError(file + " " + describe_defect(*binary.defect, binary) + ".");
  }
  if (binary.format == Binary::Format::archive || !binary.platform || binary.platform->arch == Arch::other) {
    throw UsageError(file + " is not a program or shared library for a platform that has CUDA.");
  }
  machine.target = *binary.platform;
  machine.cross = machine.cross || machine.target != machine.host;
  // For a program, `$ORIGIN` is the directory of its real file. For a library, it is that of the name that was opened.
  if (!binary.interpreter.empty()) {
    file = real_path(file);
  }
  return file;
}

} // namespace cuda_pathfinder::core
