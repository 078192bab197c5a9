// Hashing and unzipping, which Python's library does for us. Both installers need a Python anyway.
#pragma once

#include "base/machine.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// The Python whose wheels are searched, or else the one on PATH. Empty if there is none.
std::string python_for_fetching(const Machine& machine, const SearchHints& hints);

struct FileHash {
  std::string hexadecimal; ///< as in a lock file
  std::string recorded;    ///< as in a wheel's RECORD
};

class PythonTools {
public:
  PythonTools(std::string python, const Machine& machine) : python_(std::move(python)), variables_(machine.variables) {}

  /// The SHA-256 hash of each of these files in a directory. It is empty for one that cannot be read, and for all if
  /// there is no Python.
  [[nodiscard]] std::vector<FileHash> hashes_of(const std::string& directory, const Strings& files) const;
  /// Unpacks each wheel into the directory `<its path>.files`.
  [[nodiscard]] ChildResult unpack(const Strings& wheels) const;

private:
  [[nodiscard]] ChildResult run_script(const char* script, const Strings& arguments) const;

  std::string python_;
  Variables variables_;
};

} // namespace cuda_pathfinder::core
