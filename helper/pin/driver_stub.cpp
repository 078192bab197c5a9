#include "pin/driver_stub.hpp"

#include "binary/elf_writer.hpp"
#include "catalog/file_names.hpp"

#include <set>

namespace cuda_pathfinder::core {
namespace {

bool is_capital_letter(char character) { return character >= 'A' && character <= 'Z'; }

constexpr std::string_view identifier_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// Adds the functions that one line of code names.
void add_functions_of_line(std::string_view line, std::string_view prefix, std::set<std::string>& functions) {
  const bool is_macro = starts_with(line, "#") && starts_with(trim(line.substr(1)), "define");
  for (std::size_t at = line.find(prefix); at != std::string_view::npos; at = line.find(prefix, at + 1)) {
    const std::size_t end = std::min(line.find_first_not_of(identifier_characters, at), line.size());
    const std::string name(line.substr(at, end - at));
    const std::string_view before = line.substr(0, at);
    const bool starts_word = at == 0 || identifier_characters.find(before.back()) == std::string_view::npos;
    if (!starts_word || name.size() == prefix.size() || !is_capital_letter(name[prefix.size()])) {
      continue;
    }
    // A macro may rename a function, as in `#define cuMemAlloc cuMemAlloc_v2`.
    if (is_macro ? !ends_with(trim(before), "define") : starts_with(trim(line.substr(end)), "(")) {
      functions.insert(name);
    }
    // These two macros add a suffix in a program that has a default stream for each thread.
    if (ends_with(before, "__CUDA_API_PTDS(")) {
      functions.insert(name + "_ptds");
    } else if (ends_with(before, "__CUDA_API_PTSZ(")) {
      functions.insert(name + "_ptsz");
    }
  }
}

} // namespace

Strings functions_in_header(std::string_view text, std::string_view prefix) {
  std::set<std::string> functions;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    const std::string_view line = trim(text.substr(start, end - start));
    // Most lines are comments.
    if (!line.empty() && line.front() != '*' && line.front() != '/') {
      add_functions_of_line(line, prefix, functions);
    }
    start = end + 1;
  }
  return {functions.begin(), functions.end()};
}

std::string make_driver_stub(const Artifact& header, const Platform& target) {
  constexpr std::size_t size_limit = 16U << 20U;
  const Component& driver = *header.component;
  const StubRecipe& recipe = driver.stub_recipe;
  std::string text = read_start(header.file, size_limit);
  for (const std::string_view name : recipe.more_headers) {
    text += "\n" + read_start(under(header.directory(), name), size_limit);
  }
  EmptyLibrary stub{target.arch, soname_prefix(driver) + std::string(driver.soname_versions.front())};
  stub.functions = functions_in_header(text, recipe.function_prefix);
  add_all_unique(stub.functions, Strings(recipe.more_functions.begin(), recipe.more_functions.end()));
  return write_elf(stub);
}

std::string driver_names_directory(const std::string& work_directory) { return under(work_directory, "stubs"); }

void add_driver_names(const Resolution& resolution, GeneratedFiles& generated) {
  generated.driver_names.path = driver_names_directory(generated.work_directory);
  for (const ResolvedComponent& resolved : resolution.components) {
    const Artifact* driver = resolved.leading_file;
    if (resolved.found() && driver != nullptr && driver->component->kind == ComponentKind::driver &&
        driver->binary->format == Binary::Format::elf) {
      generated.driver_names.target_by_name[unversioned_name(*driver->component)] = driver->file;
      generated.driver_names.target_by_name[driver->soname()] = driver->file;
    }
  }
}

void add_made_stubs(const Resolution& resolution, const Platform& target, GeneratedFiles& generated) {
  for (const ResolvedComponent& resolved : resolution.components) {
    const Artifact* stub = resolved.leading_file;
    if (resolved.found() && stub != nullptr && stub->made_from_header != nullptr && !is_file(stub->file)) {
      generated.content_by_path[stub->file] = make_driver_stub(*stub->made_from_header, target);
    }
  }
}

} // namespace cuda_pathfinder::core
