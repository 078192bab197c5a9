#include "build_check/opening_libraries.hpp"

#include "build_check/object_symbols.hpp"
#include "build_check/unseen_compiles.hpp"
#include "catalog/file_names.hpp"
#include "dynamic_linker/process_image.hpp"
#include "guard/table.hpp"
#include "messages/terms.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings cuda_names_in_file(const std::string& file) {
  Bytes bytes = Bytes::of_file(file);
  return cuda_names_in_strings(bytes);
}

std::optional<Failure> check_opened_name(Inventory& inventory, ProcessImage image, std::size_t opener,
                                         const std::string& name, const BuildRecord& record) {
  const Component* library = library_with_file_name(name, inventory.machine.target);
  const HeaderRead* read = first_where(record.headers, [&](const HeaderRead& each) {
    const Component* set = find_component(each.component);
    return library != nullptr && set != nullptr && set->package == library->package;
  });
  if (read == nullptr) {
    return std::nullopt;
  }
  const std::size_t index = image.open(opener, name);
  const LibraryMatch& match = image.objects()[index].match;
  if (!match) {
    return std::nullopt;
  }
  const Artifact& header = inventory.examine(component_named(read->component), FileKind::header, read->main_header);
  const Artifact& opened = inventory.examine(*library, FileKind::library, match.file);
  if (!releases_differ(header, opened)) {
    return std::nullopt;
  }
  const std::string& file = image.objects()[opener].match.file;
  const Failure failure{"opened_by_other_library",
                        {"It is compiled with " + header.file + " (" + describe_release(header) + "), and links " +
                             file + ", which calls dlopen.",
                         "For " + name + ", that would get " + opened.file + " (" + describe_release(opened) + ")."},
                        {"compile a source of " + name_of(file) + " with `-include " + name_of(header.file) +
                         "`, so that it gets the pin too."}};
  return opened.cuda.has_same_major_as(header.cuda) ? unless_mismatch_is_allowed(inventory, failure) : failure;
}

} // namespace

std::vector<Failure> check_opening_libraries(Inventory& inventory, const std::string& output,
                                             const BuildRecord& record) {
  const ProcessImage image(inventory.dynamic_linker, inventory.machine, output, {});
  for (std::size_t index = 1; index < image.objects().size(); ++index) {
    const std::string& file = image.objects()[index].match.file;
    if (file.empty() || project_of(file, inventory.machine.working_directory).empty() ||
        !has_symbol(file, inventory.dynamic_linker.binary(file), "dlopen") || GuardTable::place_in(file).size != 0) {
      continue;
    }
    Strings names = cuda_names_in_file(output);
    add_all_unique(names, cuda_names_in_file(file));
    for (const std::string& name : names) {
      if (const std::optional<Failure> failure = check_opened_name(inventory, image, index, name, record)) {
        return {*failure};
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
