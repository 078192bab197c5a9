// The libraries of a process that is never started.
#pragma once

#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {

class ProcessImage {
public:
  struct Object {
    std::string name; ///< as it was asked for
    LibraryMatch hit; ///< no file where the loader finds none
    std::size_t requester = 0;
  };

  /// Maps a program or library and all that it needs. The real loader's answer, where there is one, overrules ours.
  ProcessImage(DynamicLinkerModel& loader, const Machine& machine, const std::string& file, GlibcTrace trace);

  /// What `dlopen(name)` or `LoadLibrary(name)` by that object would give, as an index into objects().
  std::size_t open(std::size_t requester, const std::string& name);
  /// In load order; the first is the file itself.
  [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }
  /// The copy that the requester's own RUNPATH would have given.
  std::string runpath_copy(const Object& object);

private:
  Requester requester_for(std::size_t index);
  std::size_t map(std::size_t requester, const std::string& name);
  void map_needs_from(std::size_t index);

  DynamicLinkerModel& loader_;
  const Machine& machine_;
  GlibcTrace trace_;
  std::vector<Object> objects_;
  std::map<std::string, std::size_t> names_;
};

} // namespace cuda_pathfinder::core
