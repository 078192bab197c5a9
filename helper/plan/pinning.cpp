#include "plan/pinning.hpp"

#include "select/directory_order.hpp"

namespace cuda_pathfinder::core {
namespace {

class PinPlanner {
public:
  explicit PinPlanner(Inventory& inventory) : inventory_(inventory), loader_(inventory.dynamic_linker) {}

  void order(const Strings& files) {
    for (const std::string& file : files) {
      if (!loader_.is_system_directory(parent_of(file))) {
        order_.add(parent_of(file));
      }
    }
    for (const std::string& file : files) {
      for (const std::string& directory : order_.directories()) {
        const std::string copy = loader_.find_in({directory}, name_to_load(file));
        if (!copy.empty() && !same_file(copy, file) && directory != parent_of(file)) {
          order_.put_before(parent_of(file), directory, DirectoryOrder::Strength::required);
        }
      }
    }
    order_.sort();
    searched_ = inventory_.request.build.run_path;
    add_all_unique(searched_, order_.directories());
  }

  void pin(ResolvedComponent& result) {
    Strings own;
    const Strings files = result.loaded_files();
    for (const std::string& file : files) {
      add_unique(own, parent_of(file));
    }
    for (const std::string& directory : order_.with_predecessors(own)) {
      result.run_path.push_back(on_target(directory));
    }
    for (const std::string& file : files) {
      if (const std::string& anchor = anchor_for(file); !anchor.empty() || is_asked_for_past_our_path(result, file)) {
        result.needed_entries.push_back({file, anchor});
      }
    }
  }

  /// Without pinning, only says what the loader would take instead.
  void warn(ResolvedComponent& result) {
    for (const std::string& file : result.loaded_files()) {
      const std::string soname = name_to_load(file);
      if (soname != name_of(file)) {
        result.needed_entries.push_back({file, name_of(file)});
      }
      const LibraryMatch hit = loader_.find(soname, {{inventory_.request.build.run_path}, {}, false, {}});
      if (hit && !same_file(hit.file, file)) {
        inventory_.notes.add(note::UnpinnedFileLoses{file, hit});
      }
    }
  }

private:
  std::string name_to_load(const std::string& file) {
    const std::string& soname = loader_.binary(file).soname;
    return soname.empty() ? name_of(file) : soname;
  }

  [[nodiscard]] std::string on_target(const std::string& path) const {
    const Machine& machine = inventory_.machine;
    return machine.cross && is_within(path, machine.sysroot) ? path.substr(machine.sysroot.size()) : path;
  }

  /// The name that leads the loader to the file; empty where its SONAME does.
  const std::string& anchor_for(const std::string& file) {
    const auto [entry, added] = anchors_.try_emplace(file);
    if (!added) {
      return entry->second;
    }
    const bool on_path = has(order_.directories(), parent_of(file));
    const std::string first = loader_.find_in(searched_, name_to_load(file));
    if (on_path && same_file(first, file)) {
      return entry->second;
    }
    // One wheel calls its file libnvvm.so, though programs ask for libnvvm.so.4.
    if (on_path && same_file(loader_.find_in(searched_, name_of(file)), file)) {
      return entry->second = name_of(file);
    }
    if (on_path) {
      inventory_.notes.add(note::LinkedByFullPath{file, first});
    }
    return entry->second = on_target(file);
  }

  static bool is_asked_for_past_our_path(const ResolvedComponent& result, const std::string& file) {
    const auto has_runpath = [](const Artifact* artifact) {
      return artifact->binary != nullptr && artifact->binary->runpath;
    };
    for (const Companion& companion : result.closure.companions) {
      if (companion.file == file) {
        return has_runpath(companion.owner);
      }
    }
    // The linker may drop a dependency that the program does not call itself.
    const Artifacts& files = result.closure.files;
    const auto position =
        std::find_if(files.begin(), files.end(), [&](const Artifact* artifact) { return artifact->file == file; });
    return std::any_of(files.begin(), position, has_runpath);
  }

  Inventory& inventory_;
  DynamicLinkerModel& loader_;
  DirectoryOrder order_;
  Strings searched_;
  std::map<std::string, std::string> anchors_;
};

} // namespace

void arrange_pinning(Inventory& inventory, std::vector<ResolvedComponent>& results) {
  if (inventory.machine.target.windows()) {
    return;
  }
  Strings files;
  for (const ResolvedComponent& result : results) {
    add_all_unique(files, result.found() ? result.loaded_files() : Strings());
  }
  PinPlanner planner(inventory);
  planner.order(inventory.request.pin ? files : Strings());
  for (ResolvedComponent& result : results) {
    if (result.found() && inventory.request.pin) {
      planner.pin(result);
    } else if (result.found()) {
      planner.warn(result);
    }
  }
}

} // namespace cuda_pathfinder::core
