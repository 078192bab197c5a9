// Look-ups in the catalog.
#include "catalog/catalog.hpp"

#include <numeric>
#include <stdexcept>

namespace cuda_pathfinder::core {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

/// Less the hash that auditwheel adds, as in `libcudart-1a2b3c4d.so.12`.
std::string without_hash(std::string_view name) {
  const std::size_t so = name.find(".so");
  const bool hashed = so != std::string_view::npos && so > 9 && name[so - 9] == '-' &&
                      name.find_first_not_of("0123456789abcdef", so - 8) == so;
  return hashed ? std::string(name.substr(0, so - 9)).append(name.substr(so)) : std::string(name);
}

std::string soname_for(const Component& component, std::string_view entry) {
  const std::string suffix(entry.substr(0, entry.find('=')));
  return "lib" + std::string(component.stem) + (suffix == "-" ? ".so" : ".so." + suffix);
}

/// The number in `cublas64_13.dll` or `nvrtc64_130_0.dll`, as the SONAME of that release spells it.
int number_in_dll_name(std::string_view name) {
  const int number = Version::parse(name.substr(name.find('_') + 1)).major_number();
  return number >= 100 && number < 1000 ? number / 10 : number;
}

} // namespace

std::vector<Dependency> needs_in(std::string_view list) {
  std::vector<Dependency> needs;
  for (const std::string& word : words(list)) {
    const bool optional = word[0] == '?';
    needs.push_back({word.substr(optional ? 1 : 0), optional});
  }
  return needs;
}

NamePattern from_wildcards(const std::string& text) {
  const Strings parts = split_keeping_empty(text, "*#");
  if (parts.size() == 3) {
    return {parts[0], Placeholder::any_text, parts[1], Placeholder::any_version, parts[2]};
  }
  if (parts.size() == 2) {
    return {parts[0], contains(text, "*") ? Placeholder::any_text : Placeholder::any_version, parts[1]};
  }
  return {text};
}

const Component* find_component(std::string_view name) {
  for (const Component& component : catalog()) {
    if (component.name.size() == name.size() && equal_ignoring_case(component.name, name)) {
      return &component;
    }
  }
  return nullptr;
}

const Component& component_named(std::string_view name) {
  const Component* component = find_component(name);
  if (component == nullptr) {
    throw std::logic_error("the catalog has no component " + std::string(name));
  }
  return *component;
}

Strings similar_names(std::string_view name) {
  std::string wanted = lower(name.substr(0, 64));
  wanted = starts_with(wanted, "lib") ? wanted.substr(3) : wanted;
  Strings nearest;
  std::size_t best = 1 + wanted.size() / 3;
  for (const Component& component : catalog()) {
    const std::size_t distance = edit_distance(wanted, lower(component.name));
    if (distance < best) {
      best = distance;
      nearest.clear();
    }
    if (distance == best && nearest.size() < 4) {
      nearest.push_back(component.label());
    }
  }
  return nearest;
}

const char* kind_name(ComponentKind kind) {
  switch (kind) {
  case ComponentKind::library:
    return "library";
  case ComponentKind::driver:
    return "driver";
  case ComponentKind::static_library:
    return "static";
  case ComponentKind::headers:
    return "headers";
  case ComponentKind::bitcode:
    return "bitcode";
  default:
    return "tool";
  }
}

Strings file_names(const Component& component, const Platform& platform) {
  const std::string stem(component.stem);
  switch (component.kind) {
  case ComponentKind::static_library:
    return {platform.windows() ? stem + ".lib" : "lib" + stem + ".a"};
  case ComponentKind::headers:
    return {std::string(component.header)};
  case ComponentKind::bitcode:
    return {stem};
  case ComponentKind::tool:
    return platform.windows() ? Strings{stem + ".bat", stem + ".exe"} : Strings{stem};
  default:
    break;
  }
  Strings names = words(platform.windows() ? component.dlls : component.sonames);
  if (!platform.windows()) {
    for (std::string& name : names) {
      name = soname_for(component, name);
    }
  }
  return names;
}

const Component* library_with_file_name(std::string_view file_name, const Platform& platform) {
  const std::string plain = without_hash(file_name);
  const std::string_view name = plain;
  for (const Component& component : catalog()) {
    if ((component.kind != ComponentKind::library && component.kind != ComponentKind::driver) ||
        component.shared_name) {
      continue;
    }
    if (platform.windows()) {
      for (const std::string& pattern : words(component.dlls)) {
        if (matches(pattern, name)) {
          return &component;
        }
      }
    } else if (starts_with(name, "lib") && starts_with(name.substr(3), component.stem)) {
      const std::string_view rest = name.substr(3 + component.stem.size());
      if (rest == ".so" || matches(".so.#", rest)) {
        return &component;
      }
    }
  }
  return nullptr;
}

Version major_in_file_name(const Component& component, std::string_view name) {
  const bool dll = ends_with(lower(name), ".dll");
  const int number = dll ? number_in_dll_name(name) : Version::unknown;
  for (const std::string& entry : words(component.sonames)) {
    const std::size_t equals = entry.find('=');
    if (equals != std::string::npos &&
        (dll ? Version::parse(entry).major_number() == number
             : starts_with(without_hash(name) + ".", soname_for(component, entry) + "."))) {
      return Version::parse(entry.substr(equals + 1));
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
