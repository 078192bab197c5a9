#include "select/include_order.hpp"

#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

class IncludeOrderFinder {
public:
  IncludeOrderFinder(Inventory& inventory, std::vector<ResolvedComponent>& components)
      : inventory_(inventory), components_(components),
        before_ours_(texts_of(inventory.request.build.includes, real_path)),
        implicit_(texts_of(inventory.request.build.implicit_includes, real_path)) {}

  DirectoryOrder run() {
    // Rejecting a component takes its directories away, which may end other conflicts. So start again each time.
    do {
      order_directories();
    } while (reject_first_shadowed_component());
    return order_;
  }

private:
  /// The other copy of a selected header that a directory has, if any.
  const Artifact* other_copy_in(const std::string& directory, const Artifact& header) {
    const auto [entry, is_new] = other_copies_.try_emplace({header.file, directory});
    if (is_new) {
      const std::string file = under(directory, header.component->header);
      if (is_file(file) && !same_file(file, header.file)) {
        entry->second = &inventory_.examine(*header.component, FileKind::header, file);
      }
    }
    return entry->second;
  }

  void order_directories() {
    order_ = {};
    Artifacts headers;
    for (const ResolvedComponent& resolved : found_among(components_)) {
      add_all_unique(headers, resolved.headers.required);
      for (const std::string& directory : resolved.headers.directories()) {
        order_.add(directory);
      }
    }
    for (const Artifact* header : headers) {
      for (const std::string& directory : order_.directories()) {
        if (const Artifact* copy = other_copy_in(directory, *header)) {
          using Strength = DirectoryOrder::Strength;
          order_.put_before(header->directory(), directory,
                            same_release(*header, *copy) ? Strength::preferred : Strength::required);
        }
      }
    }
    order_.sort();

    // CMake leaves the compiler's implicit directories off the command line, so they keep their place at the end.
    compiler_search_order_ = before_ours_;
    for (const std::string& directory : order_.directories()) {
      if (!has(implicit_, directory)) {
        add_unique(compiler_search_order_, directory);
      }
    }
    add_all_unique(compiler_search_order_, implicit_);
  }

  /// The copy that the compiler would read instead of `header`, if any.
  const Artifact* shadow_of(const Artifact& header) {
    const std::string own_directory = header.directory();
    for (const std::string& directory : compiler_search_order_) {
      if (directory == own_directory) {
        break;
      }
      // One of the build's own directories may lead to the selected header through a link.
      if (has(before_ours_, directory) && same_file(under(directory, header.component->header), header.file)) {
        break;
      }
      if (const Artifact* copy = other_copy_in(directory, header)) {
        return is_projects_own_copy(*copy) ? nullptr : copy;
      }
    }
    return nullptr;
  }

  /// The index of the first component that puts a directory on the include path. Not set if the user's build does.
  std::optional<std::size_t> component_that_adds(const std::string& directory) {
    if (has(before_ours_, directory)) {
      return std::nullopt;
    }
    for (std::size_t index = 0; index < components_.size(); ++index) {
      if (components_[index].found() && has(components_[index].headers.directories(), directory)) {
        return index;
      }
    }
    return std::nullopt;
  }

  /// The variable whose root supplied a file. It may be that of another component, which depends on the file.
  std::string root_variable_behind(const Artifact& file) {
    SearchOrder& search_order = inventory_.search_order;
    if (const Route& own = search_order.route(*file.component); own.has_own_root) {
      return own.root_variable;
    }
    for (const Component* with_root : search_order.components_with_root()) {
      for (const Place& place : search_order.places(SourceKind::component_root, *with_root)) {
        if (place.install == file.install) {
          return search_order.route(*with_root).root_variable;
        }
      }
    }
    return {};
  }

  Failure conflict_between(const ResolvedComponent& header_user, const Artifact& header,
                           const ResolvedComponent& shadow_user, const Artifact& shadow) {
    const std::vector<Source>& sources = inventory_.search_order.sources();
    const auto rank = [&](const Artifact* file) { return std::find(sources.begin(), sources.end(), file->source); };
    const Artifact* found_first = &shadow_user.main_file();
    const Artifact* found_later = &header_user.main_file();
    if (rank(found_later) < rank(found_first)) {
      std::swap(found_first, found_later);
    }
    const Strings users{header_user.name(), shadow_user.name()};
    // If a root of its own separates one of the two from the other, no package can bring them together.
    for (const Artifact* file : {found_first, found_later}) {
      if (file->source == SourceKind::component_root) {
        return failure::headers_conflict(header, shadow, users, *file->install, root_variable_behind(*file));
      }
    }
    return failure::headers_conflict(header, shadow, users, *found_later->install, "")
        .mended_in(found_first->install, {found_later->component, found_later->file_kind, found_first->cuda});
  }

  /// Returns false if the mismatch is allowed, so that no component is rejected.
  bool reject_for_shadow(std::size_t index, const Artifact& header, const Artifact& shadow) {
    Failure failure = failure::header_shadowed(header, shadow);
    if (const std::optional<std::size_t> other = component_that_adds(shadow.directory())) {
      failure = conflict_between(components_[index], header, components_[*other], shadow);
      index = std::max(index, *other);
    }
    ResolvedComponent& loser = components_[index];
    // Nobody asked for the headers of a dependency, so it gives them up without a warning.
    if (loser.is_dependency) {
      loser.failure = failure;
    } else {
      loser.failure = unless_mismatch_is_allowed(inventory_, failure);
    }
    return !loser.found();
  }

  /// Returns whether it rejected one.
  bool reject_first_shadowed_component() {
    Strings harmless_shadows;
    for (std::size_t index = 0; index < components_.size(); ++index) {
      if (!components_[index].found()) {
        continue;
      }
      for (const Artifact* header : components_[index].headers.required) {
        const Artifact* shadow = shadow_of(*header);
        if (shadow == nullptr) {
          continue;
        }
        if (same_release(*header, *shadow)) {
          harmless_shadows.push_back(note::equivalent_header_wins(*header, *shadow));
        } else if (reject_for_shadow(index, *header, *shadow)) {
          return true;
        }
      }
    }
    add_all_unique(inventory_.notes.notices, harmless_shadows);
    return false;
  }

  Inventory& inventory_;
  std::vector<ResolvedComponent>& components_;
  const Strings before_ours_;
  const Strings implicit_;
  DirectoryOrder order_;
  Strings compiler_search_order_;
  /// By the selected header's file and the directory.
  std::map<std::pair<std::string, std::string>, const Artifact*> other_copies_;
};

} // namespace

DirectoryOrder order_include_directories(Inventory& inventory, std::vector<ResolvedComponent>& components) {
  return IncludeOrderFinder(inventory, components).run();
}

} // namespace cuda_pathfinder::core
