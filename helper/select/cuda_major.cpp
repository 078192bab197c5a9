#include "select/cuda_major.hpp"

#include "installs/wheel_names.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

struct SoughtFile {
  const Component* component;
  FileKind file_kind;
};

/// The files whose presence shows that a place has a requested component.
std::vector<SoughtFile> files_that_count_for(const RequestedComponent& requested) {
  const Component& component = *requested.component;
  const SoughtFile main_file{&component, component.file_kind()};
  const SoughtFile header{&component, FileKind::header};
  // One driver serves every major, so only its header says anything.
  if (component.kind == ComponentKind::driver) {
    return component.header.empty() ? std::vector<SoughtFile>() : std::vector{header};
  }
  // Headers follow their library, so the library counts as well.
  if (component.kind == ComponentKind::headers && !component.dependencies.empty()) {
    return {{&component.dependencies.front().component(), FileKind::library}, header};
  }
  if (requested.headers_only && component.kind != ComponentKind::headers) {
    return {main_file, header};
  }
  return {main_file};
}

/// The usable files of a known major in the first place of `source` that has any.
Artifacts files_in_first_place(Inventory& inventory, const Source& source, const std::vector<SoughtFile>& sought) {
  std::map<int, Artifacts> by_place_index;
  for (const auto& [component, file_kind] : sought) {
    if (!has(inventory.search_order.route(*component).sources, source)) {
      continue;
    }
    const std::vector<Place>& places = inventory.search_order.places(source, *component);
    for (std::size_t index = 0; index < places.size(); ++index) {
      for (const Artifact* candidate : inventory.candidates(*component, file_kind, places[index])) {
        if (candidate->cuda.known() && !check_candidate(inventory, *candidate, {}, nullptr)) {
          by_place_index[static_cast<int>(index)].push_back(candidate);
        }
      }
    }
  }
  return by_place_index.empty() ? Artifacts() : by_place_index.begin()->second;
}

/// If the files are of several majors, the major with more of them wins, and of two with equally many, the newer.
/// Returns that major's first file in the catalog's order.
const Artifact* deciding_file_among(const Artifacts& files) {
  std::map<int, Artifacts> by_major;
  for (const Artifact* file : files) {
    by_major[file->cuda.major_number()].push_back(file);
  }
  Artifacts winners;
  for (const auto& [major, of_this_major] : by_major) {
    if (of_this_major.size() >= winners.size()) {
      winners = of_this_major;
    }
  }
  return *std::min_element(winners.begin(), winners.end(), [](const Artifact* left, const Artifact* right) {
    return left->component->position < right->component->position;
  });
}

/// A conda environment that the user has made for its compiler also has a runtime. If the wheels are of that release,
/// they stay the install, and it only completes them.
bool wheels_have_release_of(Inventory& inventory, const Artifact& of_compiler) {
  const Artifacts runtimes = has(inventory.search_order.sources(), SourceKind::site_packages)
                                 ? files_in_first_place(inventory, SourceKind::site_packages,
                                                        {{&component_named("cudart"), FileKind::library}})
                                 : Artifacts();
  const InstallKind& kind = of_compiler.install->kind();
  return !kind.is_plain_prefix && !kind.is_site_packages && runtimes.size() == 1 &&
         same_release(*runtimes.front(), of_compiler) && !wheels_have_nvcc(of_compiler.cuda);
}

const Artifact* find_deciding_file(Inventory& inventory) {
  std::vector<SoughtFile> toolkit_files;
  std::vector<SoughtFile> product_files;
  for (const RequestedComponent& requested : inventory.request.components) {
    const Package& package = *requested.component->package;
    // A whole install may get its compiler from another, which must not then be taken for the install.
    if (inventory.request.one_install && requested.component->kind == ComponentKind::tool) {
      continue;
    }
    if (package.in_toolkit()) {
      append(toolkit_files, files_that_count_for(requested));
    } else if (package.versioning == Versioning::per_cuda_major) {
      append(product_files, files_that_count_for(requested));
    }
  }
  // A product such as cuDNN decides only if no source has any of the requested toolkit components.
  for (const std::vector<SoughtFile>& sought : {toolkit_files, product_files}) {
    for (const Source& source : inventory.search_order.sources()) {
      const Artifacts files = files_in_first_place(inventory, source, sought);
      const auto is_runtime = [](const Artifact* file) { return file->component->name == "cudart"; };
      // Without the runtime, fetched wheels only complete another install, and are no whole one themselves.
      const bool only_completes =
          !files.empty() && inventory.request.one_install &&
          ((source == SourceKind::fetched && !has_any(files, is_runtime)) ||
           (source == SourceKind::cuda_compiler && wheels_have_release_of(inventory, *deciding_file_among(files))));
      if (!files.empty() && !only_completes) {
        return deciding_file_among(files);
      }
    }
  }
  return nullptr;
}

} // namespace

CudaChoice choose_cuda_major(Inventory& inventory, const Version& earlier) {
  if (earlier.known()) {
    return {earlier, CudaChoice::Reason::earlier_call};
  }
  CudaChoice choice;
  choice.deciding_file = find_deciding_file(inventory);
  if (choice.deciding_file != nullptr) {
    choice.cuda = choice.deciding_file->cuda;
    choice.reason = CudaChoice::Reason::first_file;
  }
  // A message should then blame the range, since it decided which files could come first.
  if (!inventory.request.require_cuda.is_unlimited()) {
    choice.reason = CudaChoice::Reason::required_range;
  }
  return choice;
}

} // namespace cuda_pathfinder::core
