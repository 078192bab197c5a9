#include "build_check/opened_by_name.hpp"

#include "binary/elf.hpp"
#include "build_check/opening_libraries.hpp"
#include "catalog/file_names.hpp"
#include "dynamic_linker/process_image.hpp"
#include "pin/link_plan.hpp"
#include "select/library_needs.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

/// A compiler may write a short string into the code, eight bytes at a time.
std::string start_of_file_name(const Component& library) { return unversioned_name(library).substr(0, 8); }

/// The bytes at each place of a file's code and data that starts with `lib`. A name need not be a string of its own: a
/// linker may merge it into a message that ends with it, and Rust's strings have no end mark.
std::set<std::string> possible_library_names(const std::string& file) {
  constexpr std::size_t longest_name = 40;
  Bytes bytes = Bytes::of_file(file);
  std::set<std::string> names;
  for (const auto& [start, size] : loaded_elf_sections(bytes, ElfContent::code_and_data)) {
    bytes.has_piece(start, size, longest_name, [&](std::string_view piece) {
      for (std::size_t at = piece.find("lib"); at != std::string_view::npos; at = piece.find("lib", at + 1)) {
        names.emplace(piece.substr(at, longest_name));
      }
      return false; // read on to the end
    });
  }
  return names;
}

bool has_name_that_starts_with(const std::set<std::string>& names, const std::string& start) {
  const auto first = names.lower_bound(start);
  return first != names.end() && starts_with(*first, start);
}

/// Whether the file would open a mock or a fork of the library that its own project has built.
bool finds_own_copy(Inventory& inventory, const std::string& file, const Artifact& library,
                    const BuildSettings& settings) {
  const std::string soname = library.soname();
  return has_any(Strings{soname, unversioned_name(soname)}, [&](const std::string& name) {
    ProcessImage image(inventory.dynamic_linker, inventory.machine, file, {});
    const std::size_t index = image.open(0, name);
    const LibraryMatch& match = image.objects()[index].match;
    return match && is_of_project(match.file, settings) && !same_file(match.file, library.file);
  });
}

} // namespace

bool follows_opened_names(const BuildStep& step, const BuildSettings& settings) {
  const Request& request = settings.request;
  return (request.is_wrapped || request.is_below_run) && request.earlier.pinned && step.style != LinkStyle::wheel;
}

std::vector<OpenedByName> libraries_opened_by_name(const BuildStep& step, const BuildCommand& command,
                                                   const BuildSettings& settings) {
  const std::string output = settings.machine.absolute(step.output);
  const Selection& selection = settings.request.earlier;
  const SelectedFile* runtime = selection.file_of("cudart");
  const bool can_pin = follows_opened_names(step, settings) && step.is_judged && runtime != nullptr &&
                       effective_style(step.style, selection) == LinkStyle::pinned && !command.reads_stream();
  if (!can_pin || !has_symbol(output, read_binary(output), "dlopen")) {
    return {};
  }
  const std::set<std::string> names = possible_library_names(output);
  Inventory inventory(settings.machine, settings.request);
  std::vector<OpenedByName> opened;
  for (const Component& component : catalog()) {
    if (component.other_vendors_use_file_name || !has_name_that_starts_with(names, start_of_file_name(component))) {
      continue;
    }
    const Artifact& neighbour = inventory.examine(component_named("cudart"), FileKind::library, runtime->path);
    const Artifact* library = library_for(inventory, component, neighbour);
    if (library != nullptr && !finds_own_copy(inventory, output, *library, settings)) {
      opened.push_back({&component, library->file, has_name_that_starts_with(names, library->soname())});
    }
  }
  return opened;
}

} // namespace cuda_pathfinder::core
