// The records of a build that is not CMake's. That may move an object, put it into an archive or take it from a
// compiler cache unseen, so its content finds its record. All builds with one cache share them, each release under a
// name of its own.
#pragma once

#include "build_check/build_record.hpp"
#include "build_check/build_settings.hpp"
#include "build_check/object_symbols.hpp"

#include <functional>
#include <optional>

namespace cuda_pathfinder::core {

bool is_shared_library_name(const std::string& file);

/// With those of its members, if it is an archive. If only another release has a record, `stale_inputs` says so.
BuildRecord read_object_record(const std::string& file, const BuildSettings& settings);

/// Throws std::runtime_error.
void write_object_record(const std::string& file, const BuildRecord& record, const BuildSettings& settings);

/// A file with objects that use CUDA, and whose compile we have not seen, so that their headers are unknown.
struct UnseenInput {
  std::string file;         ///< an object, an archive or a shared library
  Strings sources;          ///< of those objects, as ObjectSymbols names them
  bool has_bitcode = false; ///< one of them is bitcode, which does not tell its source
};

std::optional<UnseenInput> unseen_in(const std::string& input, const BuildSettings& settings);

/// Those among a link's objects and archives.
std::vector<UnseenInput> unseen_inputs(const Strings& inputs, const BuildSettings& settings);

/// Whether one of a link's objects passes the test. Those in archives count, but not NVIDIA's or the system's.
bool has_object(const Strings& inputs, const Platform& target, const std::function<bool(const ObjectSymbols&)>& test);

} // namespace cuda_pathfinder::core
