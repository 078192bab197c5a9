#include "select/foreign_companions.hpp"

#include "catalog/file_names.hpp"
#include "installs/wheel_records.hpp"
#include "messages/failure_message.hpp"
#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"

namespace cuda_pathfinder::core {
namespace {

bool file_has_text(const std::string& file, const std::string& text) {
  Bytes bytes = Bytes::of_file(file);
  return bytes.has_piece(0, bytes.size(), text.size(), [&](std::string_view piece) { return contains(piece, text); });
}

/// Each version of cuDNN has its own set of parts. The main library names some, and its required part names the
/// engines.
bool may_open(const Artifact& library, const std::string& name, const Platform& target) {
  Strings files{library.file};
  for (const CompanionName& companion : companion_names(*library.component, target, library.cuda)) {
    if (!companion.optional) {
      append(files, files_beside(library.file, companion.pattern));
    }
  }
  return has_any(files, [&](const std::string& file) { return file_has_text(file, name.substr(0, name.find(".so"))); });
}

/// The names that fit the pattern, and that the library may ask for.
Strings companion_names_in_use(Inventory& inventory, const Artifact& library, const NamePattern& pattern) {
  if (pattern.is_exact()) {
    return {pattern.start()};
  }
  Strings names;
  for (const std::string& name : inventory.dynamic_linker.names_starting_with(pattern.start())) {
    if (pattern.matches(name) && files_beside(library.file, {name}).empty() &&
        may_open(library, name, inventory.machine.target)) {
      names.push_back(name);
    }
  }
  return names;
}

/// The parts of a product must agree down to the patch number.
bool is_of_other_version(const Artifact& library, const Artifact& companion) {
  const bool is_product = library.component->package->versioning == Versioning::per_cuda_major;
  return !library.cuda.agrees_with(companion.cuda) ||
         (is_product && !library.version.first(3).agrees_with(companion.version));
}

} // namespace

std::optional<Failure> check_foreign_companions(Inventory& inventory, const Artifact& library,
                                                const CompanionName& companion_name, const Requester& requester) {
  for (const std::string& name : companion_names_in_use(inventory, library, companion_name.pattern)) {
    if (!files_beside(library.file, {name}).empty()) {
      continue;
    }
    const LibraryMatch match = inventory.dynamic_linker.find_matching({name}, requester);
    if (!match) {
      continue;
    }
    const Component* own_component = library_with_file_name(name, inventory.machine.target);
    const Artifact& companion = inventory.examine(own_component != nullptr ? *own_component : *library.component,
                                                  FileKind::library, match.file);
    if (is_of_other_version(library, companion)) {
      Failure failure = failure::companion_of_other_version(library, companion, match.rule);
      // Installing the package again helps only if that brings the file.
      if (own_component != nullptr || contains(read_start(library.record_file, record_size_limit), name)) {
        failure = failure.mended_in(library.install, {library.component, library.file_kind, library.cuda});
      }
      if (!companion_name.is_for_some_calls) {
        return failure;
      }
      inventory.notes.warn(failure_summary_with_fix(failure, inventory.machine.target));
    } else if (!companion.reported_version().has_minor() || !library.reported_version().has_minor()) {
      inventory.notes.warn(note::companion_only_elsewhere(library, match.file));
    }
  }
  return std::nullopt;
}

} // namespace cuda_pathfinder::core
