#include "build_check/opening_libraries.hpp"

#include "build_check/object_records.hpp"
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

/// Only such a file has a version to ask for. Its guard calls dlopen, so the call says nothing about its own code.
bool is_built_against_cuda(const std::string& file) {
  return has_any(GuardTable::read(file).libraries, [](const GuardedLibrary& each) { return each.oldest.known(); });
}

bool guard_leads_to(const GuardTable& table, const std::string& name) {
  const std::string stem = unversioned_name(name);
  return has_any(table.libraries, [&](const GuardedLibrary& each) { return starts_with(each.soname, stem); });
}

/// The inputs of a command that compiles and links include sources.
bool calls_dlopen_itself(const Strings& inputs, const Platform& target) {
  const auto source_calls_it = [](const std::string& input) {
    return starts_with(extension_of(input), "c") && contains(read_start(input, 1U << 20U), "dlopen");
  };
  return has_any(inputs, source_calls_it) ||
         has_object(inputs, target, [](const ObjectSymbols& each) { return each.calls_dlopen; });
}

std::optional<Failure> check_opened_name(Inventory& inventory, ProcessImage image, std::size_t opener,
                                         const std::string& name, const BuildRecord& record) {
  // A path is opened as it is.
  const Component* library = starts_with(name, "/") ? nullptr : library_with_file_name(name, inventory.machine.target);
  const HeaderRead* read = first_where(record.headers, [&](const HeaderRead& each) {
    const Component* set = find_component(each.component);
    return library != nullptr && set != nullptr && set->package == library->package;
  });
  if (read == nullptr) {
    return std::nullopt;
  }
  // A sanitizer makes the call, so that only the program's run path counts.
  const std::string output = image.objects().front().match.file;
  const bool is_sanitized = has_any(Strings{"__asan_init", "__tsan_init"}, [&](const std::string& symbol) {
    return has_symbol(output, inventory.dynamic_linker.binary(output), symbol);
  });
  const std::size_t index = image.open(is_sanitized ? 0 : opener, name);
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
                        {"add `#include <" + name_of(header.file) + ">` to a source of " + name_of(file) +
                         ", so that it gets the pin too." +
                         (inventory.request.is_wrapped ? "" : " Link that target to CUDA::toolkit.")}};
  return opened.cuda.has_same_major_as(header.cuda) ? unless_mismatch_is_allowed(inventory, failure) : failure;
}

} // namespace

bool is_of_project(const std::string& file, const BuildSettings& settings) {
  return !project_of(file, settings.machine.working_directory).empty() ||
         (!settings.request.is_wrapped && is_within(real_path(file), real_path(parent_of(settings.work_directory))));
}

std::vector<Failure> check_opening_libraries(Inventory& inventory, const std::string& output, const Strings& inputs,
                                             const BuildRecord& record, const BuildSettings& settings) {
  ProcessImage image(inventory.dynamic_linker, inventory.machine, output, {});
  // The output may lack a run path to them.
  for (const std::string& library : all_where(inputs, is_shared_library_name)) {
    if (is_of_project(library, settings)) {
      image.open(0, library);
    }
  }
  std::vector<std::size_t> openers;
  for (std::size_t index = 1; index < image.objects().size(); ++index) {
    const std::string& file = image.objects()[index].match.file;
    if (!file.empty() && is_of_project(file, settings) &&
        has_symbol(file, inventory.dynamic_linker.binary(file), "dlopen") && !is_built_against_cuda(file)) {
      openers.push_back(index);
    }
  }
  const Strings names_from_output =
      openers.empty() || calls_dlopen_itself(inputs, inventory.machine.target) ? Strings() : cuda_names_in_file(output);
  for (const std::size_t index : openers) {
    const std::string& opener = image.objects()[index].match.file;
    const GuardTable table = GuardTable::read(opener);
    Strings names = cuda_names_in_file(opener);
    add_all_unique(names, names_from_output);
    for (const std::string& name : names) {
      if (guard_leads_to(table, name)) {
        continue;
      }
      if (const std::optional<Failure> failure = check_opened_name(inventory, image, index, name, record)) {
        return {*failure};
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
