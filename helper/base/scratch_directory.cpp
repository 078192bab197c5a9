#include "base/scratch_directory.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"

#include <random>

namespace cuda_pathfinder::core {

ScratchDirectory::ScratchDirectory() {
  const std::string name = "cuda-pathfinder-" + std::to_string(std::random_device()());
  const std::filesystem::path scratch = std::filesystem::temp_directory_path() / name;
  if (!std::filesystem::create_directory(scratch)) {
    throw std::runtime_error("Cannot make " + path_text(scratch) + ".");
  }
  path_ = real_path(path_text(scratch));
}

ScratchDirectory::~ScratchDirectory() { remove_directory(path_); }

} // namespace cuda_pathfinder::core
