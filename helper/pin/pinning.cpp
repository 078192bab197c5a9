#include "pin/pinning.hpp"

#include "find/driver_files.hpp"
#include "messages/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether the library that loads `file` may ignore the program's DT_RPATH, because it has a DT_RUNPATH.
bool is_loaded_through_runpath(const DependencyClosure& closure, const std::string& file) {
  const auto has_runpath = [](const Artifact* library) {
    return library->binary != nullptr && library->binary->runpath;
  };
  for (const Companion& companion : closure.companions) {
    if (companion.file == file) {
      return has_runpath(companion.owner);
    }
  }
  // A dependency is on the program's link line too, but the linker drops it if the program does not call it.
  // Any of the libraries before it in the list may then be the one that loads it.
  const auto position = std::find_if(closure.files.begin(), closure.files.end(),
                                     [&](const Artifact* library) { return library->file == file; });
  return std::any_of(closure.files.begin(), position, has_runpath);
}

/// Whether `file` is the component's own library, or is named in the DT_NEEDED of one of its libraries.
bool is_loaded_at_start(const DependencyClosure& closure, const std::string& file, const std::string& soname) {
  return closure.files.front()->file == file || has_any(closure.files, [&](const Artifact* library) {
           return library->binary != nullptr && has(library->binary->needed, soname);
         });
}

bool may_have_driver_stub(const std::string& directory) {
  const auto has_stub_of = [&](const Component& component) {
    return component.kind == ComponentKind::driver && !possible_stub_in(directory, component).empty();
  };
  return has_any(catalog(), has_stub_of);
}

class RunPathPlanner {
public:
  /// Works out one order of directories for all of `files`.
  RunPathPlanner(Inventory& inventory, const Strings& files)
      : inventory_(inventory), dynamic_linker_(inventory.dynamic_linker) {
    Strings directories;
    for (const std::string& file : files) {
      add_unique(directories, parent_of(file));
      // CMake adds the directory of a library's real file to the run path by itself.
      add_unique(directories, parent_of(real_path(file)));
    }
    for (const std::string& directory : directories) {
      if (!dynamic_linker_.is_system_directory(directory) && may_have_driver_stub(directory)) {
        stub_directories_.push_back(directory);
      }
    }
    for (const std::string& file : files) {
      // A system directory in a run path would capture every other library of the program too.
      if (!dynamic_linker_.is_system_directory(parent_of(file)) && !is_beside_stub(file)) {
        order_.add(parent_of(file));
      }
    }
    for (const std::string& file : files) {
      for (const std::string& directory : order_.directories()) {
        if (directory != parent_of(file) && has_other_copy(directory, file)) {
          order_.put_before(parent_of(file), directory, DirectoryOrder::Strength::required);
        }
      }
    }
    order_.sort();
    whole_run_path_ = inventory.request.build.run_path;
    add_all_unique(whole_run_path_, order_.directories());
  }

  void pin(ComponentPlan& component) {
    const Strings files = component.resolved->loaded_files();
    Strings own_directories;
    for (const std::string& file : files) {
      add_unique(own_directories, parent_of(file));
      if (is_beside_stub(file)) {
        component.beside_stub.push_back(file);
      }
      const auto [name, is_new] = recorded_names_.try_emplace(file);
      if (is_new) {
        name->second = name_that_leads_to(file);
      }
      const DependencyClosure& closure = component.resolved->closure;
      if (!name->second.empty() || is_loaded_through_runpath(closure, file)) {
        component.needed_entries.push_back({file, name->second});
      } else if (!is_loaded_at_start(closure, file, dynamic_linker_.soname_of(file))) {
        component.opened_later.push_back({file, dynamic_linker_.soname_of(file)});
      }
    }
    for (const std::string& directory : order_.with_predecessors(own_directories)) {
      component.run_path.push_back(path_on_target(inventory_.machine, directory));
    }
  }

private:
  [[nodiscard]] bool is_beside_stub(const std::string& file) const {
    return !stub_directories_.empty() &&
           (has(stub_directories_, parent_of(file)) || has(stub_directories_, parent_of(real_path(file))));
  }

  bool has_other_copy(const std::string& directory, const std::string& file) {
    const std::string copy = dynamic_linker_.find_in(Strings{directory}, dynamic_linker_.soname_of(file));
    return !copy.empty() && !same_file(copy, file);
  }

  /// What DT_NEEDED must say for the dynamic linker to take this file; empty if the SONAME will do.
  std::string name_that_leads_to(const std::string& file) {
    if (!has(order_.directories(), parent_of(file))) {
      return path_on_target(inventory_.machine, file);
    }
    const std::string by_soname = dynamic_linker_.find_in(whole_run_path_, dynamic_linker_.soname_of(file));
    if (same_file(by_soname, file)) {
      return {};
    }
    // CUDA 12's wheel has libnvvm.so, though programs ask for libnvvm.so.4.
    if (same_file(dynamic_linker_.find_in(whole_run_path_, name_of(file)), file)) {
      return name_of(file);
    }
    if (inventory_.request.rpath == RpathMode::pin) {
      inventory_.notes.mention(note::linked_by_full_path(file, by_soname));
    }
    return path_on_target(inventory_.machine, file);
  }

  Inventory& inventory_;
  DynamicLinkerModel& dynamic_linker_;
  Strings stub_directories_;
  DirectoryOrder order_;
  Strings whole_run_path_; ///< the build's own directories, and then ours
  std::map<std::string, std::string> recorded_names_;
};

} // namespace

void pin_libraries(Inventory& inventory, BuildPlan& plan) {
  Strings files;
  for (const ComponentPlan& component : plan.components) {
    if (component.resolved->found()) {
      add_all_unique(files, component.resolved->loaded_files());
    }
  }
  RunPathPlanner planner(inventory, files);
  for (ComponentPlan& component : plan.components) {
    if (component.resolved->found()) {
      planner.pin(component);
    }
  }
}

void plan_without_pinning(Inventory& inventory, BuildPlan& plan) {
  Requester program;
  program.rpaths = {inventory.request.build.run_path};
  for (ComponentPlan& component : plan.components) {
    if (!component.resolved->found()) {
      continue;
    }
    for (const std::string& file : component.resolved->loaded_files()) {
      const std::string soname = inventory.dynamic_linker.soname_of(file);
      // Even the packager's own run path would not lead to a file that is not named after its SONAME.
      if (soname != name_of(file)) {
        component.needed_entries.push_back({file, name_of(file)});
      }
      const LibraryMatch match = inventory.dynamic_linker.find(soname, program);
      if (match && !same_file(match.file, file)) {
        inventory.notes.warn(note::unpinned_file_loses(file, match));
      }
    }
  }
}

} // namespace cuda_pathfinder::core
