#include "select/dependencies.hpp"

namespace cuda_pathfinder::core {

std::vector<Need> companion_names(const Piece& piece, const Platform& target) {
  std::string names(target.windows() ? piece.component->windows_companions : piece.component->companions);
  const bool known = piece.cuda.has_minor();
  names = replace_all(names, "{major}", piece.cuda.known() ? std::to_string(piece.cuda.major_number()) : "#");
  return needs_in(replace_all(names, "{minor}", known ? std::to_string(piece.cuda.part(1)) : "#"));
}

std::optional<Problem> dependency_mismatch(const Piece& user, const Piece& dependency) {
  const Component& needed = *dependency.component;
  if (needed.package == user.component->package && user.version.has_minor() && dependency.version.has_minor() &&
      user.version.release() != dependency.version.release()) {
    return Problem{user.file + " is " + user.describe_version() + ", but " + dependency.file +
                       ", which belongs with it, is " + dependency.describe_version() + ".",
                   {},
                   {},
                   user.install,
                   {{&needed, dependency.content, user.cuda}}};
  }
  if (needed.release_symbol.empty() || user.content != Content::library || !dependency.cuda.has_minor()) {
    return std::nullopt;
  }
  const Version least = newest_symbol_release(user.file, *user.binary, needed.release_symbol);
  if (least.has_minor() && dependency.cuda < least) {
    return Problem{user.describe() + " needs " + needed.label() + " " + least.text() + " or later, but " +
                       dependency.file + " is CUDA " + dependency.cuda.text() + ".",
                   {},
                   {},
                   dependency.install,
                   {{&needed, Content::library, least}}};
  }
  return std::nullopt;
}

std::optional<Problem> unless_allowed(Search& search, std::optional<Problem> problem) {
  if (problem && search.request.allow_mismatch) {
    search.notes.warn(problem->text + " (CudaPathfinder_ALLOW_MISMATCH)");
    return std::nullopt;
  }
  return problem;
}

// What the file names itself, and what the catalog says that it opens.
std::vector<Need> Linker::needs_of(const Piece& piece) {
  const Platform& target = search_.machine.target;
  std::vector<Need> needs;
  for (const std::string& name : piece.binary != nullptr ? piece.binary->needed : Strings()) {
    if (const Component* needed = library_with_file_name(name, target);
        needed != nullptr && needed != piece.component) {
      needs.push_back({needed->label(), needed->kind == Kind::driver && target.windows()});
    }
  }
  for (const Need& need : needs_in(piece.component->dependencies)) {
    const Component& needed = component_named(need.name);
    const Strings names = file_names(needed, target);
    const bool exists = std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return major_in_file_name(needed, name).agrees_with(chooser_.cuda().first(1));
    });
    const bool listed =
        std::any_of(needs.begin(), needs.end(), [&](const Need& other) { return other.name == need.name; });
    if (exists && !listed) { // CUDA 11 has no nvJitLink
      needs.push_back(need);
    }
  }
  return needs;
}

void Linker::add_dependency(Linkage& linkage, const Piece& piece, const Need& need) {
  const Linkage& below = link(component_named(need.name));
  if (below.problem || below.files.empty()) {
    if (below.problem && !need.optional && !linkage.problem) {
      linkage.problem = below.problem;
      linkage.problem->text = piece.describe() + " needs " + need.name + ": " + below.problem->text;
      linkage.problem->cause = Problem::Cause::other;
    }
    return;
  }
  if (!linkage.problem) {
    linkage.problem = unless_allowed(search_, dependency_mismatch(piece, *below.files.front()));
  }
  for (const Piece* file : below.files) {
    if (file != &piece) {
      linkage.files.erase(std::remove(linkage.files.begin(), linkage.files.end(), file), linkage.files.end());
      linkage.files.push_back(file);
    }
  }
  for (const Companion& companion : below.companions) {
    const auto same = [&](const Companion& other) { return other.file == companion.file; };
    if (std::none_of(linkage.companions.begin(), linkage.companions.end(), same)) {
      linkage.companions.push_back(companion);
    }
  }
}

void Linker::add_companions(Linkage& linkage, const Piece& piece) {
  const std::vector<Want> reinstall{{piece.component, piece.content, piece.cuda}};
  Strings taken;
  for (const Need& need : companion_names(piece, search_.machine.target)) {
    const Strings files = companions_beside(piece, need.name);
    const std::string elsewhere = files.empty() ? search_.loader.find(need.name).file : "";
    if (files.empty() && !need.optional) {
      linkage.problem = {piece.describe() + " needs " + replace_all(need.name, "#", "*") + " beside it in " +
                             parent_of(piece.file) + ".",
                         elsewhere.empty() ? Strings() : Strings{elsewhere + " is of another install"},
                         {},
                         piece.install,
                         reinstall};
    } else if (!elsewhere.empty()) {
      search_.notes.warn(piece.describe() + " has no " + need.name +
                         " beside it. If it comes to open one, it will get " + elsewhere +
                         ", which is of another install.");
    }
    for (const std::string& file : files) {
      if (const std::string& defect = search_.loader.binary(file).defect; !defect.empty()) {
        linkage.problem = {
            piece.describe() + " needs " + file + ", which " + defect + ".", {}, {}, piece.install, reinstall};
      } else if (!has(taken, file)) {
        taken.push_back(file);
        linkage.companions.push_back({file, &piece});
      }
    }
  }
}

const Linkage& Linker::link(const Component& component) {
  // Entered before it is filled, so that files that name each other end the walk.
  const auto [entry, added] = linkages_.try_emplace(&component);
  if (!added) {
    return entry->second;
  }
  Linkage linkage;
  const Pick& pick = chooser_.pick(component, content_of(component));
  linkage.problem = pick.problem;
  if (pick.piece != nullptr) {
    linkage.files.push_back(pick.piece);
    if (component.kind != Kind::driver) {
      add_companions(linkage, *pick.piece);
      for (const Need& need : needs_of(*pick.piece)) {
        add_dependency(linkage, *pick.piece, need);
      }
    }
  }
  return entry->second = std::move(linkage);
}

} // namespace cuda_pathfinder::core
