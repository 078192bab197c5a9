// Keeps the build check's records, one small file for each object file or library that has any. Under CMake the
// launcher sees each command, so a file's path finds its record. For other builds this hands over to
// object_records.hpp.
#pragma once

#include "build_check/build_record.hpp"
#include "build_check/build_settings.hpp"

namespace cuda_pathfinder::core {

class RecordStore {
public:
  explicit RecordStore(const BuildSettings& settings) : settings_(settings) {}

  /// Takes an absolute path. The record is empty if there is none.
  [[nodiscard]] BuildRecord read(const std::string& file) const;
  /// What the records of a command's inputs say together. If a launcher was killed before it could judge one of them,
  /// this removes that file and throws std::runtime_error.
  [[nodiscard]] BuildRecord merged(const Strings& inputs) const;
  /// Throws std::runtime_error if it cannot be written.
  void write(const std::string& file, const BuildRecord& record) const;

private:
  [[nodiscard]] std::string path_for(const std::string& file) const;

  const BuildSettings& settings_;
};

} // namespace cuda_pathfinder::core
