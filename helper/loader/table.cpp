#include "loader/table.hpp"

namespace cuda_pathfinder::run_time {

const char* Text::c_str() const { return all_rows<char>() + offset; }

const PackageRow& ComponentRow::package() const { return all_rows<PackageRow>()[package_index]; }

const ComponentRow* find_row(std::string_view name) {
  return first_where(table.components,
                     [&](const ComponentRow& row) { return equal_ignoring_case(row.name.c_str(), name); });
}

NamePattern pattern_of(const FileName& name) {
  if (name.middle == FileName::Middle::none) {
    return {name.start.c_str()};
  }
  return {name.start.c_str(),
          name.middle == FileName::Middle::any_text ? Placeholder::any_text : Placeholder::any_version,
          name.end.c_str()};
}

} // namespace cuda_pathfinder::run_time
