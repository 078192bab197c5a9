#include "drop_in/mentions.hpp"

#include <cctype>
#include <map>

namespace cuda_pathfinder::core {
namespace {

/// Projects bring their own CUTLASS, and take OpenCL from the system.
bool may_be_guessed(const Component& component) {
  return component.package->versioning != Versioning::independent && !component.other_vendors_use_file_name &&
         component.package->name != "cudart" && (!component.header.empty() || component.is_shared_library());
}

/// Names such as `sanitizer` and `profiler` are ordinary words.
bool looks_like_nvidias(std::string_view name) {
  return name.size() > 2 && is_one_of(name.substr(0, 2), {"cu", "nv", "nc", "np"});
}

/// NVTX has libraries in some releases only, and its headers in all.
const Component& in_every_release(const Component& component) {
  return component.package->name == "nvtx" ? component_named("nvtx") : component;
}

std::map<std::string, const Component*> make_components_by_word() {
  std::map<std::string, const Component*> components;
  for (const Component& component : catalog()) {
    for (const std::string_view name : {component.name, component.file_stem, component.cuda_toolkit_target}) {
      if (may_be_guessed(component) && component.kind != ComponentKind::static_library && looks_like_nvidias(name)) {
        components.emplace(lower(name), &in_every_release(component));
      }
    }
  }
  return components;
}

/// The runs of letters and digits.
Strings alphanumeric_words(std::string text) {
  const auto is_other = [](unsigned char character) { return std::isalnum(character) == 0; };
  std::replace_if(text.begin(), text.end(), is_other, ' ');
  return words(text);
}

} // namespace

const Component* component_with_header(std::string_view header) {
  if (is_one_of(header.substr(0, header.find('/') + 1), {"thrust/", "cub/"}) ||
      is_one_of(header, {"nv/target", "cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "cooperative_groups.h"}) ||
      (starts_with(header, "cuda/") && !contains(header, "."))) {
    return &component_named("cccl");
  }
  const Component* best = nullptr;
  std::size_t longest = 0;
  for (const Component& component : catalog()) {
    if (!may_be_guessed(component) || component.header.empty()) {
      continue;
    }
    if (component.header == header) {
      return &in_every_release(component);
    }
    const std::string_view header_start = component.header.substr(0, component.header.find_first_of("._/"));
    for (const std::string_view start : {component.name, header_start}) {
      if (start.size() > longest && looks_like_nvidias(start) && start != "cuda" && starts_with(header, start)) {
        best = &in_every_release(component);
        longest = start.size();
      }
    }
  }
  return best;
}

Strings includes_in_source(std::string_view text) {
  constexpr std::string_view keyword = "include";
  Strings headers;
  for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
    const std::size_t before = at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
    const std::size_t start = text.find_first_not_of(" \t(", at + keyword.size());
    if (before == std::string_view::npos || start == std::string_view::npos ||
        (text[before] != '#' && text[before] != '_') || (text[start] != '<' && text[start] != '"')) {
      continue;
    }
    headers.emplace_back(text.substr(start, text.find_first_of(">\"\r\n", start + 1) - start));
  }
  return headers;
}

Strings libraries_in_strings(std::string_view text) {
  constexpr std::string_view start = "\"lib";
  constexpr std::size_t longest_name = 40;
  Strings libraries;
  for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
    const std::string_view rest = text.substr(at + start.size(), longest_name);
    const std::string_view stem = rest.substr(0, rest.find(".so"));
    if (has_any(catalog(), [&](const Component& each) {
          return each.kind == ComponentKind::library && each.file_stem == stem && !each.other_vendors_use_file_name;
        })) {
      add_unique(libraries, "lib" + std::string(stem) + ".so");
    }
  }
  return libraries;
}

Strings components_in_script(std::string_view text) {
  static const std::map<std::string, const Component*> components = make_components_by_word();
  Strings names;
  for (const std::string& line : split(text, "\r\n")) {
    if (starts_with(trim(line), "#")) {
      continue;
    }
    const std::string without_options = replace_all(replace_all(line, "-lib", " lib"), "-l", " ");
    const Strings parts = alphanumeric_words(replace_all(lower(without_options), "nvidia-ml", "nvml"));
    for (std::size_t index = 0; index < parts.size(); ++index) {
      const std::string& word = parts[index];
      const auto found = components.find(starts_with(word, "lib") ? word.substr(3) : word);
      if (found == components.end()) {
        continue;
      }
      const std::string name(found->second->name);
      add_unique(names, name);
      if (index + 1 < parts.size() && parts[index + 1] == "static" && contains(line, "_static")) {
        add_unique(names, name + "_static");
      }
    }
  }
  return names;
}

} // namespace cuda_pathfinder::core
