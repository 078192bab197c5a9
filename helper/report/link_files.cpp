#include "report/link_files.hpp"

#include "binary/elf.hpp"
#include "binary/pe.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

std::string write_work_file(const Search& search, const std::string& name, std::string_view content) {
  const std::string& directory = search.request.hints.work_directory;
  std::string file = under(directory, name);
  if (directory.empty() || !write_file(file, content)) {
    throw std::runtime_error("cannot write " + file + "; give a writable directory with --work-dir.");
  }
  return file;
}

Strings forced_inputs(const Search& search, const Result& result, bool relocatable) {
  Strings inputs;
  const Arch arch = search.machine.target.arch;
  for (const Forced& forced : result.forced) {
    if (forced.anchor.empty() || (relocatable && is_absolute(forced.anchor))) {
      inputs.push_back(forced.file);
    } else {
      inputs.push_back(write_work_file(search,
                                       "anchors/" + digest(forced.anchor + search.machine.target.text()) + ".so",
                                       write_elf({arch, forced.anchor})));
    }
  }
  // As a plain link item, the directory of a stub or a compat driver would enter CMake's run path.
  for (const Piece* piece : search.machine.target.windows() ? Pieces() : result.linkage.files) {
    if (piece != result.leader && piece->component->kind == Kind::driver) {
      inputs.push_back(piece->file);
    }
  }
  return inputs;
}

std::string import_library_source(const Search& search, const Piece& dll) {
  const std::string name = name_of(dll.file);
  for (const std::string& directory : dll.install->directories(*dll.component->package, Content::archive)) {
    // One of another release would import another DLL.
    std::string shipped = under(directory, dll.component->label() + ".lib");
    if (contains(read_start(shipped, 4U << 20U), name) && !read_binary(shipped).is_foreign_to(search.machine.target)) {
      return shipped;
    }
  }
  Bytes bytes = Bytes::of_file(dll.file);
  const std::string text = "LIBRARY \"" + name + "\"\nEXPORTS\n  " + join(read_pe_exports(bytes), "\n  ") + "\n";
  return write_work_file(search, "imports/" + dll.component->label() + "-" + digest(text) + ".def", text);
}

} // namespace cuda_pathfinder::core
