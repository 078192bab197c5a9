#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

const Piece& Result::main() const {
  const bool by_header = leader == nullptr || wanted.component->kind == Kind::headers;
  return by_header ? *headers.needed.front() : *leader;
}

std::string Result::library() const {
  return leader != nullptr && leader->component->is_linked() ? leader->file : std::string();
}

std::string Result::include_dir() const { return headers.needed.empty() ? "" : headers.needed.front()->directory(); }

Strings Result::loaded_files() const {
  Strings files;
  for (const Piece* piece : linkage.files) {
    if (piece->component->kind == Kind::library) {
      add_unique(files, piece->file);
    }
  }
  for (const Companion& companion : linkage.companions) {
    add_unique(files, companion.file);
  }
  return files;
}

Strings Result::system_libraries(const Platform& target) const {
  std::vector<const Component*> components{wanted.component};
  for (const Piece* piece : linkage.files) {
    components.push_back(piece->component);
  }
  Strings names;
  for (const Component* component : wanted.headers_only ? std::vector<const Component*>() : components) {
    add_all_unique(names, words(target.windows() ? component->windows_system_libraries : component->system_libraries));
  }
  return names;
}

bool Answer::complete() const { return problems(true).empty(); }

std::vector<NamedProblem> Answer::problems(bool required) const {
  std::vector<NamedProblem> found;
  for (const Result& result : results) {
    if (result.problem && result.wanted.required == required && !result.implied) {
      found.push_back({result.wanted.name(), &*result.problem});
    }
  }
  return found;
}

Choice Answer::choice(const Request& request) const {
  Choice choice;
  choice.earlier_run_path = request.earlier_run_path;
  choice.pinned = request.pin;
  choice.allows_mismatch = request.allow_mismatch;
  for (const Result& result : results) {
    if (!result.found()) {
      continue;
    }
    choice.cuda = cuda;
    if (!result.implied) {
      choice.requested.push_back(result.wanted.name());
    }
    Pieces pieces = result.linkage.files;
    pieces.push_back(result.leader != nullptr ? result.leader : &result.main());
    for (const Piece* piece : pieces) {
      const bool own_file = piece->content == content_of(*piece->component) && piece->component->kind != Kind::driver;
      if (own_file && choice.file_of(piece->component->name) == nullptr) {
        choice.files.push_back({piece->component->label(), piece->label, piece->file, piece->install->roots()});
      }
    }
    for (const Pieces* headers : {&result.headers.needed, &result.headers.extra}) {
      for (const Piece* header : *headers) {
        const auto listed = [&](const Choice::File& file) { return file.path == header->file; };
        if ((result.leader == nullptr || header->install != result.leader->install) &&
            std::none_of(choice.headers.begin(), choice.headers.end(), listed)) {
          choice.headers.push_back({header->component->label(), header->label, header->file, header->install->roots()});
        }
      }
    }
    for (const Companion& companion : result.linkage.companions) {
      add_unique(choice.companions, companion.file);
    }
  }
  return choice;
}

} // namespace cuda_pathfinder::core
