#include "dynamic_linker/process_image.hpp"

#include "platform/process.hpp"

namespace cuda_pathfinder::core {

ProcessImage::ProcessImage(DynamicLinkerModel& dynamic_linker, const Machine& machine, const std::string& file,
                           GlibcTrace trace, HostProcess host)
    : dynamic_linker_(dynamic_linker), machine_(machine), trace_(std::move(trace)), host_(std::move(host)) {
  objects_.push_back({name_of(file), {file, LookupRule::given}});
  index_by_name_.emplace(dynamic_linker_.binary(file).soname, 0);
  index_by_file_.emplace(file_identity(file), 0);
  for (const std::string& preload : dynamic_linker_.preloads(requester_for(0))) {
    const std::size_t next_index = objects_.size();
    if (load(0, preload) == next_index) {
      objects_.back().match.rule = LookupRule::preload;
    }
  }
  load_dependencies_from(0);
  // The trace covers only the start of the process, not what is opened later.
  trace_.clear();
}

Requester ProcessImage::requester_for(std::size_t index) {
  Requester requester;
  requester.program_directory = parent_of(objects_[0].match.file);
  const Binary& asking = dynamic_linker_.binary(objects_[index].match.file);
  requester.ignores_default_directories = asking.ignores_default_directories;
  // An object with a RUNPATH ignores every RPATH.
  if (asking.runpath) {
    requester.runpath = dynamic_linker_.run_path_of(objects_[index].match.file);
    return requester;
  }
  // Otherwise the RPATHs count of the object itself, of the one that loaded it, and so on up to the program.
  while (true) {
    const std::string& file = objects_[index].match.file;
    const Binary& binary = dynamic_linker_.binary(file);
    if (binary.rpath && !binary.runpath) {
      requester.rpaths.push_back(dynamic_linker_.run_path_of(file));
    }
    if (index == 0) {
      append(requester.rpaths, host_.rpaths);
      return requester;
    }
    index = objects_[index].requester;
  }
}

std::size_t ProcessImage::load(std::size_t requester, const std::string& name) {
  const std::string key = machine_.target.windows() ? lower(name) : name;
  if (const auto loaded = index_by_name_.find(key); loaded != index_by_name_.end()) {
    return loaded->second;
  }
  LibraryMatch match = dynamic_linker_.find(name, requester_for(requester));
  if (const auto traced = trace_.find(name); traced != trace_.end()) {
    const std::string file = machine_.absolute(traced->second);
    if (!same_file(file, match.file)) {
      match = {file, LookupRule::glibc_trace};
    }
  }
  if (const std::string preloaded = host_.preloaded ? host_.preloaded(name) : ""; !preloaded.empty()) {
    match = {preloaded, LookupRule::python_preload};
  }
  // One file is loaded once, whatever names it is asked for by.
  const std::size_t index =
      match ? index_by_file_.emplace(file_identity(match.file), objects_.size()).first->second : objects_.size();
  if (index == objects_.size()) {
    objects_.push_back({name, match, requester});
    if (match) {
      index_by_name_.emplace(dynamic_linker_.binary(match.file).soname, index);
    }
  }
  index_by_name_[key] = index;
  return index;
}

void ProcessImage::load_dependencies_from(std::size_t first_index) {
  for (std::size_t index = first_index; index < objects_.size(); ++index) {
    const LibraryMatch match = objects_[index].match;
    // The DLLs of Windows itself need a great many others, and none of NVIDIA's.
    if (!match || match.rule == LookupRule::windows_system_directory) {
      continue;
    }
    for (const std::string& name : dynamic_linker_.binary(match.file).needed) {
      load(index, name);
    }
  }
}

std::size_t ProcessImage::open(std::size_t requester, const std::string& name) {
  const std::size_t first_new_index = objects_.size();
  const std::size_t index = load(requester, name);
  load_dependencies_from(first_new_index);
  return index;
}

void ProcessImage::open_as_guard(std::size_t requester, const std::string& file) {
  const std::size_t first_new_index = objects_.size();
  if (open(requester, file) == first_new_index) {
    objects_[first_new_index].name = dynamic_linker_.soname_of(file);
  }
}

std::string ProcessImage::runpath_copy(const Object& object) {
  return dynamic_linker_.find_in(requester_for(object.requester).runpath, object.name);
}

} // namespace cuda_pathfinder::core
