#include "guard/table.hpp"

#include "binary/elf.hpp"

namespace cuda_pathfinder::core {

FilePart GuardTable::place_in(const std::string& file) {
  Bytes bytes = Bytes::of_file(file);
  return find_elf_section(bytes, ".cuda_pathfinder");
}

GuardTable GuardTable::read(const std::string& file) {
  constexpr std::uint64_t size_limit = 1U << 20U;
  const auto [offset, size] = place_in(file);
  return size == 0 ? GuardTable() : parse(Bytes::of_file(file).read(offset, std::min(size, size_limit)));
}

GuardTable GuardTable::parse(std::string_view bytes) {
  const auto next = [&] {
    std::string field(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(bytes.size(), field.size() + 1));
    return field;
  };
  GuardTable table;
  table.only_warns = next() == "WARN";
  table.is_in_wheel = next() == "wheel";
  table.cuda = Version::parse(next());
  table.at_start = words(next());
  for (std::string name = next(); !name.empty(); name = next()) {
    const std::string flags = next();
    if (!contains(flags, "c")) {
      table.libraries.push_back({name, contains(flags, "n"), contains(flags, "m"), contains(flags, "w"),
                                 contains(flags, "a"), next(), Version::parse(next()), Version::parse(next()), next(),
                                 next(), words(next()), words(next()), words(next()), words(next()), next()});
    } else if (!table.libraries.empty()) {
      table.libraries.back().companions.push_back({name, contains(flags, "r"), next()});
    }
  }
  return table;
}

std::string GuardTable::bytes() const {
  Strings fields{only_warns ? "WARN" : "ERROR", is_in_wheel ? "wheel" : "", cuda.text(), join(at_start, " ")};
  for (const GuardedLibrary& library : libraries) {
    std::string flags = library.is_numbered_like_cuda ? "n" : "";
    flags += library.has_soname_of_any_major ? "m" : "";
    flags += library.is_expected_in_wheel ? "w" : "";
    flags += library.allows_other_majors ? "a" : "";
    append(fields, {library.soname, flags, library.fingerprint, library.version.text(), library.oldest.text(),
                    library.package, library.path, join(library.needs, " "), join(library.rivals, " "),
                    join(library.wheels, " "), join(library.header, " "), library.requirement});
    for (const GuardedCompanion& companion : library.companions) {
      const std::string own_flags = (companion.is_named_after_release ? "cr" : "c") + flags;
      append(fields, {companion.name, own_flags, companion.fingerprint});
    }
  }
  append(fields, {"", ""});
  return join(fields, std::string(1, '\0'));
}

const GuardedLibrary* GuardTable::library_named(const std::string& soname) const {
  return first_where(libraries, [&](const GuardedLibrary& library) { return library.soname == soname; });
}

} // namespace cuda_pathfinder::core
