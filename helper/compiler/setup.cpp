#include "compiler/setup.hpp"

#include "installs/tree_manifest.hpp"

namespace cuda_pathfinder::core {

std::string CompilerSetup::name() const {
  const std::string number = release().known() ? " " + release().text() : "";
  return is_clang ? "Clang with CUDA" + number : "nvcc" + number;
}

bool is_clang_program(const std::string& program) { return contains(name_of(program), "clang"); }

CompilerSetup examine_compiler(Inventory& inventory, const std::string& program, const std::string& nvcc_for_clang) {
  CompilerSetup setup{program, is_clang_program(program), ""};
  const std::string nvcc = setup.is_clang ? nvcc_for_clang : program;
  if (!is_file(nvcc) || name_of(real_path(nvcc)) != "nvcc") {
    return setup;
  }
  setup.nvcc = &inventory.examine(component_named("nvcc"), FileKind::tool, real_path(nvcc));
  setup.toolkit = parent_of(parent_of(nvcc));
  Strings directories{under(setup.toolkit, "include")};
  if (!TreeManifest::read(setup.toolkit)) {
    setup.toolkit = parent_of(parent_of(real_path(nvcc)));
    directories = setup.nvcc->install->directories(package_named("cudart"), FileKind::header);
  }
  const Component& cudart = component_named("cudart");
  for (const std::string& directory : directories) {
    if (const std::string header = under(directory, cudart.header); setup.runtime == nullptr && is_file(header)) {
      setup.runtime = &inventory.examine(cudart, FileKind::header, real_path(header));
      setup.include_directory = directory;
    }
  }
  return setup;
}

} // namespace cuda_pathfinder::core
