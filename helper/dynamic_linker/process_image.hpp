// The libraries that a process would have loaded, worked out without starting it.
#pragma once

#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {

/// What the process that opens a module adds to the search for the module's libraries.
struct HostProcess {
  std::vector<SearchPath> rpaths; ///< the DT_RPATH of its program
  /// If set, it gives the file that is loaded already under a name, or an empty text.
  std::function<std::string(const std::string& name)> preloaded;
  bool may_open_libraries = false; ///< those that the module opens itself count too
};

class ProcessImage {
public:
  /// A program or library in the process.
  struct Object {
    std::string name;          ///< the name by which it was asked for
    LibraryMatch match;        ///< has no file if the dynamic linker finds none
    std::size_t requester = 0; ///< the index of the object that asked for it
  };

  /// Loads `file` and all that it needs. Where `trace` has glibc's own answer for a name, that answer is used.
  ProcessImage(DynamicLinkerModel& dynamic_linker, const Machine& machine, const std::string& file, GlibcTrace trace,
               HostProcess host = {});

  /// Does what `dlopen(name)` or `LoadLibrary(name)` would do if the object `requester` called it.
  /// Returns the library's index in objects().
  std::size_t open(std::size_t requester, const std::string& name);
  /// The same for a path that our guard opens. The object is named as the library's users would ask for it.
  void open_as_guard(std::size_t requester, const std::string& file);
  [[nodiscard]] bool has_loaded(const std::string& soname) const { return index_by_name_.count(soname) != 0; }

  /// In the order of loading. The first is the file itself.
  [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }
  /// The copy of `object` that its requester's own RUNPATH leads to, if any.
  std::string runpath_copy(const Object& object);

private:
  Requester requester_for(std::size_t index);
  std::size_t load(std::size_t requester, const std::string& name);
  void load_dependencies_from(std::size_t first_index);

  DynamicLinkerModel& dynamic_linker_;
  const Machine& machine_;
  GlibcTrace trace_;
  HostProcess host_;
  std::vector<Object> objects_;
  std::map<std::string, std::size_t> index_by_file_;
  std::map<std::string, std::size_t> index_by_name_; ///< by SONAME, and by each name that was asked for
};

} // namespace cuda_pathfinder::core
