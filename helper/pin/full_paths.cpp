#include "pin/full_paths.hpp"

#include "base/paths.hpp"
#include "binary/elf_editor.hpp"
#include "dynamic_linker/process_image.hpp"

#include <set>

namespace cuda_pathfinder::core {

Strings arrange_full_paths(const Strings& needed, const Variables& soname_by_path, const LibraryNeeds& libraries) {
  const Strings others = all_where(needed, [&](const std::string& name) { return soname_by_path.count(name) == 0; });
  std::set<std::string> wanted;
  for (Strings pending = others; !pending.empty();) {
    const std::string name = name_of(pending.back());
    pending.pop_back();
    if (wanted.insert(name).second && libraries.count(name) != 0) {
      append(pending, libraries.at(name));
    }
  }
  Strings arranged;
  const auto add_paths = [&](const auto& fits) {
    for (const auto& [path, soname] : soname_by_path) {
      if (fits(soname) && has(needed, path)) {
        add_unique(arranged, path);
      }
    }
  };
  for (const std::string& name : others) {
    add_paths([&](const std::string& soname) { return soname == name; });
    // A file that is not named after its SONAME may be named by its file name too, which a rival could answer.
    const auto is_file_name = [&](const auto& each) { return name_of(each.first) == name && each.second != name; };
    if (!has_any(soname_by_path, is_file_name)) {
      arranged.push_back(name);
    }
  }
  add_paths([&](const std::string& soname) { return wanted.count(soname) != 0; });
  return arranged;
}

void trim_full_paths(const Machine& machine, DynamicLinkerModel& dynamic_linker, const std::string& program,
                     const Strings& files) {
  Variables soname_by_path;
  LibraryNeeds libraries;
  for (const std::string& file : files) {
    soname_by_path[path_on_target(machine, file)] = dynamic_linker.soname_of(file);
    libraries.emplace(dynamic_linker.soname_of(file), dynamic_linker.binary(file).needed);
  }
  const ProcessImage image(dynamic_linker, machine, program, {});
  for (const ProcessImage::Object& object : image.objects()) {
    libraries.emplace(name_of(object.name), dynamic_linker.binary(object.match.file).needed);
  }
  edit_dynamic_section(program, {arrange_full_paths(dynamic_linker.binary(program).needed, soname_by_path, libraries)});
  dynamic_linker.forget(program);
}

} // namespace cuda_pathfinder::core
