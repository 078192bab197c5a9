#include "build_check/object_symbols.hpp"

#include "base/paths.hpp"
#include "binary/elf.hpp"
#include "catalog/file_names.hpp"
#include "pin/generated_files.hpp"

#include <cctype>

namespace cuda_pathfinder::core {
namespace {

std::string read_part(Bytes& bytes, const FilePart& part) {
  constexpr std::uint64_t most_bytes = 32U << 20U;
  return std::string(bytes.read(part.offset, static_cast<std::size_t>(std::min(part.size, most_bytes))));
}

/// As of cudaFree, cublasCreate and __cudaRegisterFatBinary. A capital follows each.
const Strings& starts_of_cuda_functions() {
  static const Strings starts = [] {
    Strings result{"cuda", "__cuda"};
    for (const Component& component : catalog()) {
      if (component.kind == ComponentKind::library && depends_on_release(component)) {
        result.emplace_back(component.name);
      }
    }
    return result;
  }();
  return starts;
}

bool has_capital_at(std::string_view text, std::size_t index) {
  return index < text.size() && text[index] >= 'A' && text[index] <= 'Z';
}

bool is_cuda_function(std::string_view name) {
  return has_any(starts_of_cuda_functions(), [&](const std::string& start) {
    return starts_with(name, start) && has_capital_at(name, start.size());
  });
}

/// With -flto, Clang writes bitcode and GCC sections of its own. Both have the names as plain text.
Strings cuda_functions_in_text(std::string_view text) {
  return all_where(starts_of_cuda_functions(), [&](const std::string& start) {
    std::size_t at = text.find(start);
    while (at != std::string_view::npos && !has_capital_at(text, at + start.size())) {
      at = text.find(start, at + 1);
    }
    return at != std::string_view::npos;
  });
}

bool is_cuda_library(std::string_view name) {
  const Component* library =
      starts_with(name, "lib") && contains(name, ".so") ? library_with_file_name(name, Platform{}) : nullptr;
  return library != nullptr && depends_on_release(*library);
}

/// nvcc gives the host compiler tmpxft_<process>_<number>_<name>.cudafe1.cpp.
std::string plain_name_of_source(const std::string& file) {
  const Strings parts = split_keeping_empty(name_of(file), "_");
  const bool is_of_nvcc = parts.size() > 3 && parts.front() == "tmpxft";
  const std::string name = is_of_nvcc ? join({parts.begin() + 3, parts.end()}, "_") : name_of(file);
  return name.substr(0, name.find('.'));
}

} // namespace

bool depends_on_release(const Component& component) {
  return component.kind != ComponentKind::driver && component.package->in_toolkit() &&
         !component.package->is_often_vendored;
}

ObjectSymbols::ObjectSymbols(Bytes object) : is_bitcode(object.read(0, 4) == "BC\xC0\xDE") {
  constexpr std::size_t symbol_size = 24;
  constexpr std::uint64_t type_of_source = 4;
  const ElfSymbolTable table = find_elf_symbols(object);
  const std::string names = read_part(object, table.names);
  Bytes symbols = Bytes::of_memory(read_part(object, table.symbols));
  bool is_fortran = false;
  for (std::size_t at = 0; symbols.holds(at, symbol_size); at += symbol_size) {
    const bool is_source = symbols.number(at + 4, 1) == type_of_source;
    const bool is_undefined = symbols.number(at + 6, 2) == 0;
    if (!is_source && !is_undefined) {
      continue;
    }
    const std::string name = names.c_str() + std::min<std::size_t>(symbols.number(at, 4), names.size());
    if (is_source) {
      is_fortran = is_fortran || starts_with(extension_of(name), "f");
      if (is_one_of(extension_of(name), {"c", "cc", "cpp", "cxx", "c++", "cu"})) {
        sources.push_back(plain_name_of_source(name));
      }
    } else if (is_cuda_function(name)) {
      cuda_calls.push_back(name);
    } else if (starts_with(name + "@", "dlopen@")) {
      calls_dlopen = true;
    }
  }
  is_for_lto = is_bitcode || contains(names, "__gnu_lto_slim");
  if (is_for_lto) {
    const std::string text = read_part(object, {0, object.size()});
    cuda_calls = cuda_functions_in_text(text);
    calls_dlopen = contains(text, "dlopen");
  } else if (is_fortran && sources.empty()) {
    cuda_calls.clear(); // Fortran reads no C headers
  } else if (cuda_calls.empty()) {
    names_cuda = !cuda_names_in_strings(object).empty();
  }
}

bool ObjectSymbols::may_use_cuda(bool project_opens_libraries) const {
  // -flto encodes the strings, so any may be such a name.
  return !cuda_calls.empty() || (names_cuda && (calls_dlopen || project_opens_libraries)) ||
         (is_for_lto && calls_dlopen && project_opens_libraries);
}

Strings cuda_names_in_strings(Bytes& object) {
  constexpr std::size_t shortest_name = 6;
  const auto is_of_name = [](char each) {
    return std::isalnum(static_cast<unsigned char>(each)) != 0 || contains("_.-", std::string_view(&each, 1));
  };
  Strings names;
  for (const FilePart& section : loaded_elf_sections(object, ElfContent::data)) {
    const std::string text = read_part(object, section);
    for (std::size_t end = text.find('\0'); end != std::string::npos; end = text.find('\0', end + 1)) {
      std::size_t start = end;
      while (start > 0 && is_of_name(text[start - 1])) {
        --start;
      }
      const std::string_view name = std::string_view(text).substr(start, end - start);
      const char before = start > 0 ? text[start - 1] : '\0';
      if (name.size() >= shortest_name && before != ' ' && (is_cuda_function(name) || is_cuda_library(name))) {
        add_unique(names, (before == '/' ? "/" : "") + std::string(name));
      }
    }
  }
  return names;
}

std::string digest_of_code(Bytes object, const ObjectSymbols& symbols) {
  Strings parts = symbols.cuda_calls;
  std::sort(parts.begin(), parts.end());
  for (const FilePart& section : loaded_elf_sections(object, ElfContent::code_and_data)) {
    parts.push_back(digest(read_part(object, section)));
  }
  return digest(symbols.is_for_lto ? read_part(object, {0, object.size()}) : join(parts, " "));
}

} // namespace cuda_pathfinder::core
