#include "dynamic_linker/process_image.hpp"

namespace cuda_pathfinder::core {

ProcessImage::ProcessImage(DynamicLinkerModel& loader, const Machine& machine, const std::string& file,
                           GlibcTrace trace)
    : loader_(loader), machine_(machine), trace_(std::move(trace)), objects_{{name_of(file), {file, "given"}}} {
  names_.emplace(loader_.binary(file).soname, 0);
  for (const std::string& preload : loader_.preloads(requester_for(0))) {
    if (const std::size_t count = objects_.size(); map(0, preload) == count) {
      objects_.back().hit.rule = "LD_PRELOAD";
    }
  }
  map_needs_from(0);
  trace_.clear(); // it knows nothing of what is opened later
}

Requester ProcessImage::requester_for(std::size_t index) {
  Requester requester;
  requester.program_directory = parent_of(objects_[0].hit.file);
  const Binary& asking = loader_.binary(objects_[index].hit.file);
  requester.ignores_default_directories = asking.ignores_default_directories;
  if (asking.runpath) {
    requester.runpath = loader_.expand(*asking.runpath, parent_of(objects_[index].hit.file));
    return requester;
  }
  for (bool more = true; more; index = objects_[index].requester) {
    const std::string& file = objects_[index].hit.file;
    if (const Binary& binary = loader_.binary(file); binary.rpath && !binary.runpath) {
      requester.rpaths.push_back(loader_.expand(*binary.rpath, parent_of(file)));
    }
    more = index != 0;
  }
  return requester;
}

std::size_t ProcessImage::map(std::size_t requester, const std::string& name) {
  const std::string key = machine_.target.windows() ? lower(name) : name;
  if (const auto loaded = names_.find(key); loaded != names_.end()) {
    return loaded->second;
  }
  LibraryMatch hit = loader_.find(name, requester_for(requester));
  if (const auto traced = trace_.find(name); traced != trace_.end()) {
    const std::string file = machine_.absolute(traced->second);
    hit = same_file(file, hit.file) ? hit : LibraryMatch{file, "the system loader"};
  }
  for (std::size_t index = 0; hit && index < objects_.size(); ++index) {
    if (objects_[index].hit && same_file(objects_[index].hit.file, hit.file)) {
      return names_[key] = index;
    }
  }
  objects_.push_back({name, hit, requester});
  if (hit) {
    names_.emplace(loader_.binary(hit.file).soname, objects_.size() - 1);
  }
  return names_[key] = objects_.size() - 1;
}

void ProcessImage::map_needs_from(std::size_t index) {
  for (; index < objects_.size(); ++index) {
    // Windows' own DLLs need nothing of NVIDIA's, and a great deal else.
    if (objects_[index].hit && objects_[index].hit.rule != "the system directory") {
      for (const std::string& name : loader_.binary(objects_[index].hit.file).needed) {
        map(index, name);
      }
    }
  }
}

std::size_t ProcessImage::open(std::size_t requester, const std::string& name) {
  const std::size_t first_new = objects_.size();
  const std::size_t index = map(requester, name);
  map_needs_from(first_new);
  return index;
}

std::string ProcessImage::runpath_copy(const Object& object) {
  return loader_.find_in(requester_for(object.requester).runpath, object.name);
}

} // namespace cuda_pathfinder::core
