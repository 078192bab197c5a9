// Keeps the build check's records, one small file for each object file or library that has any.
#pragma once

#include "build_check/build_record.hpp"

namespace cuda_pathfinder::core {

class RecordStore {
public:
  explicit RecordStore(const std::string& work_directory);

  /// Takes an absolute path. The record is empty if there is none.
  [[nodiscard]] BuildRecord read(const std::string& file) const;
  /// What the records of a command's inputs say together. If a launcher was killed before it could judge one of them,
  /// this removes that file and throws std::runtime_error.
  [[nodiscard]] BuildRecord merged(const Strings& inputs, const Strings& unchecked_targets) const;
  /// Throws std::runtime_error if it cannot be written.
  void write(const std::string& file, const BuildRecord& record) const;

private:
  [[nodiscard]] std::string path_for(const std::string& file) const;

  std::string directory_;
};

} // namespace cuda_pathfinder::core
