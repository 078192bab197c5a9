#include "pin/inspection.hpp"

#include "base/usage_error.hpp"
#include "catalog/file_names.hpp"
#include "guard/verdict.hpp"
#include "messages/note_message.hpp"
#include "pin/loading_failures.hpp"
#include "select/foreign_companions.hpp"
#include "select/library_needs.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

/// glibc's own answer, if the binary is one that this machine's dynamic linker would load.
GlibcTrace glibc_trace_of(Inventory& inventory, const std::string& binary) {
  const std::string& interpreter = inventory.dynamic_linker.binary(binary).interpreter;
  const std::string own(processor_of(inventory.machine.host.arch).dynamic_linker);
  return interpreter.empty() || same_file(interpreter, own) ? ask_glibc_trace(inventory.machine, binary) : GlibcTrace();
}

/// In this class, an index is that of an object in the process image.
class BinaryChecker {
public:
  BinaryChecker(Inventory& inventory, const std::string& binary, const Selection& selection, const GlibcTrace& trace,
                const HostProcess& host, bool follows_own_opening)
      : inventory_(inventory), selection_(selection), target_(inventory.machine.target),
        image_(inventory.dynamic_linker, inventory.machine, binary, trace, host),
        follows_own_opening_(follows_own_opening) {
    inspection_.binary = binary;
  }

  Inspection run() {
    // Examining a library opens what it would open, so the image grows during this loop.
    const std::size_t loaded_at_start = image_.objects().size();
    for (std::size_t index = 0; index < loaded_at_start; ++index) {
      start_guard_of(index);
    }
    for (std::size_t index = 0; index < image_.objects().size(); ++index) {
      examine_object(index, index >= loaded_at_start);
    }
    for (const Inspection::Library& library : inspection_.libraries) {
      compare_with_selection(library);
    }
    compare_with_guards();
    compare_releases();
    compare_dependency_versions();
    compare_producers_with_consumers();
    return inspection_;
  }

private:
  void fail(const Failure& failure) { inspection_.failures.push_back(failure); }

  /// On Windows, cuda_pathfinder_deploy copies the selected files, so a copy counts as the file itself.
  [[nodiscard]] bool is_same_copy(const std::string& left, const std::string& right) const {
    return same_file(left, right) || (target_.windows() && same_content(left, right));
  }

  void start_guard_of(std::size_t index) {
    const std::string file = image_.objects()[index].match.file;
    GuardTable table = GuardTable::read(file);
    // From here on, `at_start` also has what the file opens.
    for (const GuardedLibrary& row : table.libraries) {
      if (!follows_own_opening_ || has(table.at_start, row.soname) || !names_library(file, row)) {
        continue;
      }
      for (const std::string& name : row.needs) {
        const GuardedLibrary* needed = table.library_named(name);
        if (needed != nullptr && !image_.has_loaded(name) && is_file(needed->path)) {
          image_.open_as_guard(index, needed->path);
        }
        open(index, name, true);
        table.at_start.push_back(name);
      }
    }
    guards_.push_back(table);
  }

  [[nodiscard]] bool is_guarded(const Artifact& library) const {
    return has_any(guards_, [&](const GuardTable& table) { return has(table.at_start, library.soname()); });
  }

  void compare_with_guards() {
    for (const Artifact* library : artifact_by_index_) {
      for (const GuardTable& table : guards_) {
        const GuardedLibrary* row = library != nullptr ? table.library_named(library->soname()) : nullptr;
        if (const std::optional<Failure> failure = row != nullptr && has(table.at_start, row->soname)
                                                       ? judge_as_guard(table, *row, *library, inventory_.notes)
                                                       : std::nullopt) {
          fail(*failure);
          break;
        }
      }
    }
  }

  /// Null if the object is not one of NVIDIA's components.
  const Component* component_of(const ProcessImage::Object& object) {
    std::string name;
    if (object.match) {
      name = inventory_.dynamic_linker.binary(object.match.file).soname;
    }
    return library_with_file_name(name.empty() ? name_of(object.name) : name, target_);
  }

  void report_missing_other_library(const std::string& requester, const std::string& name) {
    // Only in a native Linux build are we sure to see all of the system's libraries.
    if (inventory_.machine.cross || target_.windows()) {
      return;
    }
    // A module's host program may supply the library, and a build tree need not be runnable yet.
    const bool is_program = !inventory_.dynamic_linker.binary(inspection_.binary).interpreter.empty();
    const Failure reason = failure::other_library_not_found(requester, name);
    if (is_program && !selection_.cuda.known()) {
      fail(reason);
    } else {
      inventory_.notes.warn(reason.summary());
    }
  }

  void examine_object(std::size_t index, bool opened_later) {
    const ProcessImage::Object object = image_.objects()[index];
    const std::string requester = name_of(image_.objects()[object.requester].match.file);
    const Component* component = component_of(object);
    if (component == nullptr && !has(companions_, index)) {
      if (!object.match) {
        report_missing_other_library(requester, object.name);
      }
      return;
    }

    if (!object.match) {
      if (has(may_be_absent_, index)) {
        return;
      }
      inspection_.libraries.push_back({object.name, object.match, requester, opened_later});
      if (component != nullptr && component->kind == ComponentKind::driver) {
        inventory_.notes.mention(note::no_driver_installed());
      } else {
        fail(failure::library_not_found(requester, object.name, opened_later, target_));
      }
      return;
    }

    const std::string file = with_real_directory(object.match.file);
    inspection_.libraries.push_back({object.name, {file, object.match.rule}, requester, opened_later});
    if (const Binary& binary = inventory_.dynamic_linker.binary(object.match.file); binary.defect) {
      fail(failure::loads_damaged_file(object.match, binary));
      return;
    }
    if (object.match.rule == LookupRule::library_path) {
      if (const std::string intended = image_.runpath_copy(object); !intended.empty() && !same_file(intended, file)) {
        fail(failure::runpath_overridden(requester, object.match.file, intended));
      }
    }
    if (component == nullptr) {
      return;
    }
    const Artifact& library = inventory_.examine(*component, FileKind::library, file);
    inspection_.libraries.back().artifact = &library;
    artifact_by_index_.resize(std::max(artifact_by_index_.size(), index + 1));
    artifact_by_index_[index] = &library;
    if (library.is_stub) {
      fail(failure::loads_stub(library));
      return;
    }
    open_companions(index, library);
    open_dependencies(index, library);
  }

  void open_companions(std::size_t index, const Artifact& library) {
    for (const std::string& file : is_guarded(library) ? companions_beside(inventory_, library) : Strings()) {
      if (!image_.has_loaded(name_of(file))) {
        image_.open_as_guard(index, file);
      }
    }
    for (const CompanionName& name : companion_names(*library.component, target_, library.cuda)) {
      const Strings own_files = files_beside(library.file, name.pattern);
      for (const std::string& own_file : own_files) {
        const std::string opened = open_companion(index, name_of(own_file), false);
        if (!opened.empty() && !is_same_copy(opened, own_file)) {
          fail(failure::opens_foreign_companion(library, opened, target_));
        }
      }
      if (name.optional) {
        const Requester program = requester_of(inventory_.dynamic_linker, inspection_.binary);
        if (const std::optional<Failure> failure = check_foreign_companions(inventory_, library, name, program)) {
          inspection_.failures.push_back(*failure);
        }
      }
      if (!own_files.empty() || !name.pattern.is_exact()) {
        continue;
      }
      // The library has no copy of its own, so any that it gets is from another install.
      if (const std::string opened = open_companion(index, name.pattern.start(), name.optional);
          !opened.empty() && !name.optional) {
        fail(failure::opens_foreign_companion(library, opened, target_));
      }
    }
  }

  /// Returns the file that the library gets. Empty if there is none, or if it has been judged as a companion already.
  std::string open_companion(std::size_t library_index, const std::string& name, bool may_be_absent) {
    const std::size_t index = open(library_index, name, may_be_absent);
    if (has(companions_, index)) {
      return {};
    }
    companions_.push_back(index);
    return image_.objects()[index].match.file;
  }

  void open_dependencies(std::size_t index, const Artifact& library) {
    for (const std::string& name : library.binary->needed) {
      dependency_edges_.emplace_back(&library, image_.open(index, name));
    }
    if (!library.cuda.known()) {
      return;
    }
    // The catalog also lists what the library opens with dlopen. Only a name that belongs to this major is tried.
    for (const Dependency& dependency : library.component->dependencies) {
      const std::optional<NamePattern> name = expected_file_name(dependency.component(), target_, library.cuda);
      if (name && name->is_exact() && major_in_file_name(dependency.component(), name->start()).known()) {
        open(index, name->start(), true);
      }
    }
  }

  std::size_t open(std::size_t requester, const std::string& name, bool may_be_absent) {
    const std::size_t first_new_index = image_.objects().size();
    const std::size_t index = image_.open(requester, name);
    if (may_be_absent && index >= first_new_index) {
      may_be_absent_.push_back(index);
    }
    return index;
  }

  /// The file that the build selected for a library; empty if it selected none.
  [[nodiscard]] std::string selected_file_for(const Inspection::Library& library) const {
    if (library.artifact != nullptr) {
      if (const SelectedFile* selected = selection_.file_of(library.artifact->component->name)) {
        return selected->path;
      }
    }
    for (const std::string& companion : selection_.companions) {
      if (name_of(companion) == name_of(library.name)) {
        return companion;
      }
    }
    return {};
  }

  void compare_with_selection(const Inspection::Library& library) {
    const std::string selected = selected_file_for(library);
    if (!selected.empty() && library.match && !is_same_copy(library.match.file, selected)) {
      fail(failure::loads_unselected_file(library.match, selected, target_));
    }
  }

  void compare_releases() {
    const ReleaseRange& range = inventory_.request.require_cuda;
    const Artifact* first = nullptr;
    for (const Artifact* library : artifact_by_index_) {
      if (library == nullptr) {
        continue;
      }
      const Component& component = *library->component;
      if (component.kind == ComponentKind::driver || component.package->versioning == Versioning::independent) {
        continue;
      }
      if (!library->cuda.known()) {
        if (!selection_.cuda.known()) {
          inventory_.notes.mention(note::release_not_compared(*library));
        }
        continue;
      }
      if (first == nullptr) {
        first = library;
      }
      if (!library->cuda.has_same_major_as(first->cuda)) {
        fail(failure::loads_two_majors(*first, *library, target_));
      } else if (!library->cuda.has_same_major_as(selection_.cuda)) {
        fail(failure::loads_unselected_major(*library, selection_.cuda, target_));
      } else if (!range.admits(library->cuda)) {
        fail(failure::loads_release_outside_range(*library, range));
      } else if (library->install != first->install && !library->cuda.agrees_with(first->cuda)) {
        inventory_.notes.mention(note::two_installs_in_use(*first, *library));
      }
    }
  }

  void compare_dependency_versions() {
    for (const auto& [user, index] : dependency_edges_) {
      if (index < artifact_by_index_.size() && artifact_by_index_[index] != nullptr) {
        if (const std::optional<Failure> failure = check_dependency_version(*user, *artifact_by_index_[index])) {
          inspection_.failures.push_back(blame_the_search_path(*failure, *user, *artifact_by_index_[index]));
        }
      }
    }
  }

  /// If a library's own install has a copy that suits it, no install needs a change.
  Failure blame_the_search_path(const Failure& failure, const Artifact& user, const Artifact& loaded) {
    const auto is_loaded = [&](const Inspection::Library& library) { return library.artifact == &loaded; };
    const auto entry = std::find_if(inspection_.libraries.begin(), inspection_.libraries.end(), is_loaded);
    if (user.install == loaded.install || failure.is({"library_of_other_version"})) {
      return failure;
    }
    for (const Artifact* own :
         inventory_.candidates(*loaded.component, FileKind::library, {user.source, user.install})) {
      if (own->cuda.has_same_major_as(user.cuda) && !check_dependency_version(user, *own) &&
          !check_producer_version(user, *own)) {
        return failure::loads_copy_from_elsewhere(user, *own, entry->match, target_);
      }
    }
    return failure;
  }

  /// Only a binary that calls both libraries itself is likely to pass one's output to the other.
  void compare_producers_with_consumers() {
    const Strings& needed = inventory_.dynamic_linker.binary(inspection_.binary).needed;
    Artifacts called;
    for (const Inspection::Library& library : inspection_.libraries) {
      if (library.artifact != nullptr && has(needed, library.name) && is_called(*library.artifact)) {
        called.push_back(library.artifact);
      }
    }
    for (const Artifact* producer : called) {
      for (const Artifact* consumer : called) {
        if (const std::optional<Failure> failure = check_producer_version(*producer, *consumer)) {
          inspection_.failures.push_back(blame_the_search_path(*failure, *producer, *consumer));
        }
      }
    }
  }

  /// A pinned program also names libraries that it never calls.
  bool is_called(const Artifact& library) {
    const Binary& binary = inventory_.dynamic_linker.binary(inspection_.binary);
    const std::string stem(library.component->file_stem);
    return target_.windows() || has_symbol_with_prefix(inspection_.binary, binary, stem) ||
           has_symbol_with_prefix(inspection_.binary, binary, "__" + stem);
  }

  Inventory& inventory_;
  const Selection& selection_;
  const Platform& target_;
  ProcessImage image_;
  const bool follows_own_opening_;
  std::vector<GuardTable> guards_;
  Inspection inspection_;
  Artifacts artifact_by_index_; ///< null for the libraries that are not NVIDIA's
  std::vector<std::size_t> companions_;
  std::vector<std::size_t> may_be_absent_;
  /// Each of NVIDIA's libraries, with the index of each library that it needs.
  std::vector<std::pair<const Artifact*, std::size_t>> dependency_edges_;
};

} // namespace

Requester requester_of(DynamicLinkerModel& dynamic_linker, const std::string& program) {
  Requester requester;
  if (const Binary& binary = dynamic_linker.binary(program); binary.rpath && !binary.runpath) {
    requester.rpaths = {dynamic_linker.run_path_of(real_path(program))};
  }
  return requester;
}

Inspection check_binary(Inventory& inventory, const std::string& binary, const Selection& selection) {
  return BinaryChecker(inventory, binary, selection, glibc_trace_of(inventory, binary), {},
                       /*follows_own_opening=*/true)
      .run();
}

Inspection predict_loading(Inventory& inventory, const std::string& binary, const HostProcess& host) {
  const Selection none;
  return BinaryChecker(inventory, binary, none, {}, host, host.may_open_libraries).run();
}

std::string prepare_to_check(const std::string& path, Machine& machine) {
  std::string file = machine.absolute(path);
  const Binary binary = read_binary(file);
  if (binary.defect) {
    throw UsageError(file + " " + *binary.defect + ".");
  }
  if (binary.format == Binary::Format::archive || !binary.platform || binary.platform->arch == Arch::other) {
    throw UsageError(file + " is not a program or shared library for a platform that has CUDA.");
  }
  machine.target = *binary.platform;
  machine.cross = machine.cross || machine.target != machine.host;
  // For a program, `$ORIGIN` is the directory of its real file. For a library, it is that of the name that was opened.
  if (!binary.interpreter.empty()) {
    file = real_path(file);
  }
  return file;
}

} // namespace cuda_pathfinder::core
