#include "loader/run_time_search.hpp"

#include "find/environments.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::core {

RunTimeSearch::RunTimeSearch(Machine machine, const Wanted& wanted, const Version& cuda, bool tracing)
    : machine_(std::move(machine)) {
  notes_.tracing = tracing;
  request_.wanted = {wanted};
  Hints& hints = request_.hints;
  follow_environments(machine_, hints, notes_);
  hints.python = running_python(machine_);
  // An extension module may lie outside the interpreter's own sites, as after `pip install --target`.
  for (std::string directory = hints.python.empty() ? "" : parent_of(own_module()); directory != parent_of(directory);
       directory = parent_of(directory)) {
    if (is_directory(under(directory, "nvidia")) && !glob_directory(directory, "nvidia*.dist-info").empty()) {
      hints.extra_sites.push_back(directory);
    }
  }
  search_.emplace(machine_, request_, notes_);
  const Choice built = Choice::parse(build_choice);
  settled_.cuda = built.cuda.known() ? built.cuda : cuda;
  std::vector<const Component*> seen;
  take_loaded(*wanted.component, seen);
  chooser_.emplace(*search_, settled_, preferred_places(built));
  linker_.emplace(*chooser_);
}

void RunTimeSearch::take_loaded(const Component& component, std::vector<const Component*>& seen) {
  if (has(seen, &component)) {
    return;
  }
  seen.push_back(&component);
  const bool shared = component.kind == Kind::library || component.kind == Kind::driver;
  for (const std::string& file : shared ? loaded_copies(component) : Strings()) {
    const Piece& piece = search_->piece_at(component, Content::library, file, already_loaded_label);
    if (piece.cuda.first(1).agrees_with(settled_.cuda)) {
      settled_.cuda = settled_.cuda.known() ? settled_.cuda : piece.cuda;
      settled_.files.push_back({component.label(), piece.label, file, piece.install->roots()});
      break;
    }
    notes_.warn(file + " is loaded, but is CUDA " + piece.cuda.text() + "; this program is built for CUDA " +
                settled_.cuda.first(1).text() + ".");
    if (!machine_.target.windows() && !major_in_file_name(component, piece.load_name()).known()) {
      blocker_ = &piece;
    }
  }
  for (const Need& need : needs_in(component.dependencies)) {
    take_loaded(component_named(need.name), seen);
  }
}

const Piece* RunTimeSearch::blocker(const Linkage& linkage) {
  for (const Companion& companion : linkage.companions) {
    const Component* component = library_with_file_name(name_of(companion.file), machine_.target);
    for (const std::string& file : component != nullptr ? loaded_copies(*component) : Strings()) {
      const Piece& piece = search_->piece_at(*component, Content::library, file, already_loaded_label);
      if (piece.load_name() == name_of(companion.file) && !piece.cuda.first(1).agrees_with(chooser_->cuda())) {
        return &piece;
      }
    }
  }
  return blocker_;
}

// The build's choice keeps its rank where the user named it. Otherwise it gives way to an environment that is active
// now, and comes before whatever the machine happens to have.
std::vector<Place> RunTimeSearch::preferred_places(const Choice& built) {
  const Hints& hints = request_.hints;
  std::vector<Place> places;
  const auto add_built = [&](bool named) {
    std::vector<Place> installs;
    for (const Choice::File& file : built.files) {
      const bool by_name = file.label == label::component_root || file.label == label::toolkit_root ||
                           file.label == label::cuda_compiler;
      if ((by_name && hints.python.empty()) == named && is_file(file.path)) {
        Install* install = &search_->installs.with_roots(file.roots);
        places.push_back({file.label, install, "", file.path});
        if (file.label != label::component_root) {
          installs.push_back({file.label, install});
        }
      }
    }
    places.insert(places.end(), installs.begin(), installs.end());
  };
  add_built(true);
  if (!hints.python.empty() || !hints.venv.empty() || !hints.conda.empty()) {
    for (const char* label : {label::site_packages, label::conda}) {
      const std::vector<Place>& active = search_->sources.places(label, catalog().front());
      places.insert(places.end(), active.begin(), active.end());
    }
  }
  add_built(false);
  return places;
}

} // namespace cuda_pathfinder::core
