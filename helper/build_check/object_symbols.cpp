#include "build_check/object_symbols.hpp"

#include "binary/elf.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t most_bytes = 32U << 20U;

/// As in cudaFree, cublasCreate or __cudaRegisterFatBinary. `separator` stands before each name.
bool names_cuda_function(std::string_view names, const std::string& separator) {
  const auto has_name_with = [&](std::string_view prefix) {
    const std::string start = separator + std::string(prefix);
    for (std::size_t at = names.find(start); at != std::string_view::npos; at = names.find(start, at + 1)) {
      if (const std::string_view next = names.substr(at + start.size(), 1); lower(next) != next) {
        return true;
      }
    }
    return false;
  };
  return has_name_with("cuda") || has_name_with("__cuda") || has_any(catalog(), [&](const Component& component) {
           return component.kind == ComponentKind::library && depends_on_release(component) &&
                  has_name_with(component.name);
         });
}

} // namespace

bool depends_on_release(const Component& component) {
  return component.kind != ComponentKind::driver && component.package->in_toolkit() &&
         !component.package->is_often_vendored;
}

ObjectSymbols::ObjectSymbols(Bytes object) {
  const std::string magic(object.read(0, elf::magic.size()));
  const FilePart part = magic == elf::magic ? find_elf_section(object, ".strtab") : FilePart();
  const std::string names(
      object.read(part.offset, static_cast<std::size_t>(std::min<std::uint64_t>(part.size, most_bytes))));
  const auto has_source = [&](const Strings& extensions) {
    return has_any(extensions, [&](const std::string& end) {
      return contains(names, end + '\0') || contains(names, upper(end) + '\0');
    });
  };
  // Fortran reads no C headers.
  if (has_source({".f", ".f90", ".f95", ".f03", ".f08"})) {
    return;
  }
  // With -flto, Clang writes bitcode and GCC sections of its own. Both have the names as plain text.
  const bool is_bitcode = magic == "BC\xC0\xDE";
  const bool is_for_lto = is_bitcode || contains(names, "__gnu_lto_slim");
  const std::uint64_t last_bytes = object.size() - std::min<std::uint64_t>(object.size(), most_bytes);
  calls_cuda = is_for_lto ? names_cuda_function(object.read(last_bytes, most_bytes), "")
                          : names_cuda_function(names, std::string(1, '\0'));
  is_of_c_family = is_bitcode || has_source({".c", ".cc", ".cpp", ".cxx", ".c++", ".cu"});
}

} // namespace cuda_pathfinder::core
