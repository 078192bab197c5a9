#include "build_check/header_check.hpp"

#include "build_check/build_failures.hpp"
#include "select/not_found.hpp"
#include "select/version_rules.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

const std::vector<const Component*>& header_sets() {
  static const std::vector<const Component*> sets = [] {
    std::vector<const Component*> result;
    for (const Component& component : catalog()) {
      if (!component.header.empty()) {
        result.push_back(&component);
      }
    }
    return result;
  }();
  return sets;
}

/// The set that a file is part of, going by its name and by the main header that lies beside it.
std::optional<HeaderRead> header_set_of(const std::string& file) {
  for (const Component* set : header_sets()) {
    if (ends_with(file, set->header) && !without_tail(file, set->header).empty()) {
      return HeaderRead{std::string(set->name), file, file};
    }
  }
  const std::string name = name_of(file);
  std::optional<HeaderRead> best;
  std::size_t longest = 0;
  // cublas_v2.h is part of cublas.h's set, although the version header that cublasLt.h shares starts alike.
  for (const bool by_version_header : {false, true}) {
    for (const Component* set : header_sets()) {
      const std::string_view start = name_start_of(by_version_header ? set->package->version_header.file : set->header);
      if (start.size() > longest && starts_with(name, start) && is_file(under(parent_of(file), set->header))) {
        best = HeaderRead{std::string(set->name), under(parent_of(file), set->header), file};
        longest = start.size();
      }
    }
  }
  return best;
}

bool has_nvidia_notice(const std::string& file) {
  return contains(lower(read_start(file, 4096)), "nvidia corporation");
}

std::string directory_of(const UsedFile& header) {
  const Component* set = find_component(header.component);
  return set == nullptr ? "" : without_tail(header.path, set->header);
}

bool is_nvidias(Inventory& inventory, const HeaderRead& header) {
  const Selection& selection = inventory.request.earlier;
  const Component& set = component_named(header.component);
  if (is_selected_header(selection, set, header.main_header)) {
    return true;
  }
  // Another project's header may lie among NVIDIA's, as in /usr/include, and have a name that starts like theirs.
  const auto has_twin = [&](const UsedFile& selected) {
    return is_file(under(directory_of(selected), name_of(header.file)));
  };
  if (header.file != header.main_header && !has_nvidia_notice(header.file) &&
      !has_any(selection.used_headers, has_twin)) {
    return false;
  }
  const Artifact& main = inventory.examine(set, FileKind::header, header.main_header);
  if (is_projects_own_copy(main)) {
    return false;
  }
  if (main.version.has_minor() || main.cuda.has_minor()) {
    return true;
  }
  // A header such as nvrtc.h states no version, so only its notice tells a copy of it from a project's own.
  // One driver serves every release, so any copy of its headers will do.
  return set.package->version_header.file.empty() && set.kind != ComponentKind::driver && has_nvidia_notice(main.file);
}

/// The first selected header that the linked components require; of `package` if that is not null.
const UsedFile* required_header(const Selection& selection, const Strings& linked_components, const Package* package) {
  return first_where(selection.used_headers, [&](const UsedFile& selected) {
    const Component* set = find_component(selected.component);
    return set != nullptr && has(linked_components, lower(selected.user)) &&
           (package == nullptr || set->package == package);
  });
}

/// Whether a header has a line that includes a file of its own name.
bool includes_its_namesake(const std::string& header) {
  constexpr std::size_t size_limit = 256U << 10U;
  return has_any(lines(read_start(header, size_limit)), [&](const std::string& line) {
    const Strings parts = split(line, " \t#<>\"/");
    return starts_with(trim(line), "#") && !parts.empty() && starts_with(parts.front(), "include") &&
           has(parts, name_of(header));
  });
}

/// Whether a header of no known release only wraps the selected one of its name, which was read too.
bool is_wrapper(Inventory& inventory, const HeaderRead& header, const std::vector<HeaderRead>& all_read) {
  const Selection& selection = inventory.request.earlier;
  const Component& set = component_named(header.component);
  for (const HeaderRead& other : all_read) {
    if (other.component == header.component && other.main_header != header.main_header &&
        is_selected_header(selection, set, other.main_header)) {
      const Artifact& main = inventory.examine(set, FileKind::header, header.main_header);
      return !main.cuda.has_minor() && !main.version.has_minor() && includes_its_namesake(header.main_header);
    }
  }
  return false;
}

std::vector<HeaderRead> nvidia_headers_among(Inventory& inventory, const Strings& files) {
  std::vector<HeaderRead> headers;
  Strings main_headers;
  for (const std::string& file : files) {
    const std::optional<HeaderRead> header = header_set_of(inventory.machine.absolute(file));
    if (header && !has(main_headers, header->main_header) && is_nvidias(inventory, *header)) {
      main_headers.push_back(header->main_header);
      headers.push_back(*header);
    }
  }
  return all_where(headers, [&](const HeaderRead& header) { return !is_wrapper(inventory, header, headers); });
}

std::optional<Failure> check_header_read(Inventory& inventory, const HeaderRead& header,
                                         const Strings& linked_components, bool compiler_is_nvcc) {
  const Selection& selection = inventory.request.earlier;
  const Component& set = component_named(header.component);
  const UsedFile* counterpart = required_header(selection, linked_components, set.package);
  const UsedFile* reference =
      counterpart != nullptr ? counterpart : required_header(selection, linked_components, nullptr);
  if (reference == nullptr || same_file(under(directory_of(*reference), set.header), header.main_header)) {
    return std::nullopt;
  }
  const Artifact& read = inventory.examine(set, FileKind::header, header.main_header);
  const Artifact& selected =
      inventory.examine(component_named(reference->component), FileKind::header, reference->path);
  const bool has_other_major = !read.cuda.has_same_major_as(selection.cuda);
  if (counterpart == nullptr) {
    if (has_other_major && !set.package->is_often_vendored) {
      return failure::used_with_other_release(read, selected, inventory.request.has_drop_in);
    }
    return std::nullopt;
  }
  const bool is_plain_copy = !read.cuda.has_minor() && !read.version.has_minor() &&
                             same_content(read.file, under(selected.directory(), set.header));
  if (same_release(read, selected) || is_plain_copy) {
    return std::nullopt;
  }
  Failure failure =
      failure::read_other_header(header.file, read, selected, compiler_is_nvcc, inventory.request.has_drop_in);
  if (has_other_major) {
    return failure;
  }
  return unless_mismatch_is_allowed(inventory, failure);
}

/// A build that has no targets of ours means the whole selected toolkit, unless it reads only copies of its own.
Strings components_meant_by(Inventory& inventory, const std::vector<HeaderRead>& headers) {
  const Selection& selection = inventory.request.earlier;
  const auto is_of_an_install = [&](const HeaderRead& header) {
    const Component& set = component_named(header.component);
    if (set.other_vendors_use_file_name) {
      return false;
    }
    Install& install = *inventory.examine(set, FileKind::header, real_path(header.main_header)).install;
    return is_selected_header(selection, set, header.main_header) || !install.kind().is_plain_prefix ||
           release_in(inventory, &install).known();
  };
  Strings components;
  for (const UsedFile& header : has_any(headers, is_of_an_install) ? selection.used_headers : std::vector<UsedFile>()) {
    if (const Component* user = find_component(header.user);
        user != nullptr && user->package->in_toolkit() && !user->package->is_often_vendored) {
      add_unique(components, lower(header.user));
    }
  }
  return components;
}

} // namespace

std::string_view name_start_of(std::string_view header) {
  const std::string_view start = header.substr(0, header.find_first_of("._"));
  return contains(header, "/") || start.size() < 3 ? "" : start;
}

bool is_selected_header(const Selection& selection, const Component& header_set, const std::string& main_header) {
  Strings directories;
  for (const UsedFile& selected : selection.used_headers) {
    add_unique(directories, directory_of(selected));
  }
  return has_any(directories, [&](const std::string& directory) {
    return same_file(under(directory, header_set.header), main_header);
  });
}

bool may_be_nvidias_header(const std::string& file) {
  static const std::set<std::string> first_letters = [] {
    std::set<std::string> letters;
    for (const Component* set : header_sets()) {
      letters.insert(name_of(set->header).substr(0, 2));
    }
    return letters;
  }();
  return first_letters.count(name_of(file).substr(0, 2)) != 0;
}

HeaderFindings check_headers(Inventory& inventory, const BuildStep& step, const Strings& files,
                             Strings linked_components, bool compiler_is_nvcc) {
  std::vector<HeaderRead> headers = nvidia_headers_among(inventory, files);
  HeaderFindings findings{{!linked_components.empty(), false, {}, {}}, {}, {}};
  // Under `run`, a CMake target that links nothing of CUDA is judged as a build without CMake is.
  const bool is_bare_target = inventory.request.is_below_run && linked_components.empty();
  if (inventory.request.is_wrapped || is_bare_target) {
    linked_components = components_meant_by(inventory, headers);
  }
  for (HeaderRead& header : headers) {
    add_unique(findings.components, header.component);
    // A project may also get the headers from our variables, the CUDA language or its own searches.
    if (is_selected_header(inventory.request.earlier, component_named(header.component), header.main_header)) {
      findings.record.uses_our_targets = true;
    }
    const std::optional<Failure> failure = check_header_read(inventory, header, linked_components, compiler_is_nvcc);
    if (!failure) {
      header.target = step.target;
      header.only_warns = step.only_warns;
      findings.record.headers.push_back(header);
    } else if (findings.failures.empty()) {
      findings.failures.push_back(is_bare_target ? failure::for_bare_target(*failure) : *failure);
    }
  }
  return findings;
}

} // namespace cuda_pathfinder::core
