// The records of a build that is not CMake's. That may move an object, put it into an archive or take it from a
// compiler cache unseen, so its content finds its record. All builds with one cache share them, each release under a
// name of its own.
#pragma once

#include "build_check/build_record.hpp"
#include "build_check/build_settings.hpp"

namespace cuda_pathfinder::core {

/// With those of its members, if it is an archive. If only another release has a record, `stale_inputs` says so.
BuildRecord read_object_record(const std::string& file, const BuildSettings& settings);

/// Throws std::runtime_error.
void write_object_record(const std::string& file, const BuildRecord& record, const BuildSettings& settings);

/// An object that calls CUDA and has no record, so that its headers are unknown.
struct UnseenInput {
  std::string file; ///< the object, or its archive
  bool is_of_c_family;
};

std::vector<UnseenInput> unseen_inputs(const Strings& inputs, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
