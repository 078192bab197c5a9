#include "pin/dll_copies.hpp"

#include "base/directory_trees.hpp"
#include "dynamic_linker/process_image.hpp"
#include "pin/generated_files.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings selected_dlls_of(Inventory& inventory, const std::string& output) {
  const std::vector<UsedFile>& selected = inventory.request.earlier.used_libraries;
  const ProcessImage image(inventory.dynamic_linker, inventory.machine, output, {});
  Strings dlls;
  for (const ProcessImage::Object& object : image.objects()) {
    const UsedFile* imported = first_where(selected, [&](const UsedFile& file) {
      return file.user == file.component && equal_ignoring_case(name_of(file.path), object.name);
    });
    for (const UsedFile& file : imported != nullptr ? selected : std::vector<UsedFile>()) {
      if (file.user == imported->user && ends_with(lower(file.path), ".dll")) {
        add_unique(dlls, file.path);
      }
    }
  }
  return dlls;
}

} // namespace

std::vector<Failure> copy_dlls_beside(Inventory& inventory, const std::string& output,
                                      const std::string& work_directory) {
  std::vector<Failure> failures;
  for (const std::string& dll : selected_dlls_of(inventory, output)) {
    const std::string copy = under(parent_of(output), name_of(dll));
    const std::string record = under(work_directory, "dlls/" + digest(copy));
    const std::string present = is_file(copy) ? file_fingerprint(real_path(copy)) : "";
    const std::string wanted = file_fingerprint(real_path(dll));
    if (!present.empty() && present != wanted && present != read_start(record, 1024)) {
      failures.push_back({"loads_unselected_file",
                          {"It would load " + copy + ", but the build selected " + dll + "."},
                          {"remove that file, and build again."}});
      continue;
    }
    // Another link into this directory may be doing the same.
    const std::string error = present == wanted ? "" : copy_file_to(dll, copy);
    if (!error.empty() && !same_content(dll, copy)) {
      throw std::runtime_error("Cannot copy " + dll + " to " + copy + ": " + error + ".");
    }
    write_or_throw(record, wanted);
  }
  return failures;
}

} // namespace cuda_pathfinder::core
