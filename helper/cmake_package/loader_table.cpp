#include "cmake_package/loader_table.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheels.hpp"
#include "messages/c_syntax.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* loader_preamble = R"(// Written by CudaPathfinder.

// This makes the two namespaces private to the file, so that the compiler drops what the loader does not use.
namespace cuda_pathfinder { inline namespace { namespace core {} namespace run_time {} } }

#include "loader/everything.cpp"

namespace cuda_pathfinder::run_time {
)";

std::string c_bool(bool value) { return value ? "true" : "false"; }

template <class Enumeration> std::string c_enumerator(const char* type, Enumeration value) {
  return std::string(type) + "(" + std::to_string(static_cast<int>(value)) + ")";
}

/// Collects the rows of each type, and gives the code that refers to them.
class RowStore {
public:
  std::string text(std::string_view value) {
    const auto [entry, is_new] = offset_by_text_.try_emplace(std::string(value), texts_size_);
    if (is_new) {
      texts_ += "\n    " + c_string(entry->first + '\0');
      texts_size_ += value.size() + 1;
    }
    return c_braces({std::to_string(entry->second)});
  }

  std::string list(const std::string& type, const Strings& rows) {
    Strings& all = rows_by_type_[type];
    // Many lists are the same.
    const auto first =
        static_cast<std::size_t>(std::search(all.begin(), all.end(), rows.begin(), rows.end()) - all.begin());
    if (first == all.size()) {
      append(all, rows);
    }
    return c_braces({std::to_string(first), std::to_string(rows.size())});
  }

  template <class Texts> std::string text_list(const Texts& values) {
    return list("Text", texts_of(values, [&](const std::string_view value) { return text(value); }));
  }

  [[nodiscard]] std::string definitions() const {
    std::string code = "template <> const char* all_rows<char>() {\n  return" + texts_ + ";\n}\n";
    for (const auto& [type, rows] : rows_by_type_) {
      code.append("template <> const ").append(type).append("* all_rows<").append(type).append(">() {\n");
      // An array must not be empty, so each ends in a row that no list has.
      code.append("  static constexpr ").append(type).append(" rows[] = {\n");
      for (const std::string& row : rows) {
        code.append("    ").append(row).append(",\n");
      }
      code += "    {}};\n  return rows;\n}\n";
    }
    return code;
  }

private:
  std::string texts_;
  std::size_t texts_size_ = 0;
  std::map<std::string, std::size_t> offset_by_text_;
  std::map<std::string, Strings> rows_by_type_;
};

using Versions = std::map<const Package*, Version>;

class LoaderTableWriter {
public:
  /// `selection` has no files if the program must name no path of the build machine. The newest major comes first.
  LoaderTableWriter(const Platform& target, const Selection& selection, std::vector<int> allowed_majors)
      : target_(target), selection_(selection), allowed_majors_(std::move(allowed_majors)),
        all_majors_{newest_known_major() + 1} {
    for (const CudaMajor& major : cuda_majors()) {
      all_majors_.push_back(major.number);
    }
    if (allowed_majors_.empty()) {
      const Version& built = selection.cuda;
      allowed_majors_ = built.known() ? std::vector{built.major_number()} : all_majors_;
    }
    add_all_unique(all_majors_, allowed_majors_);
  }

  std::string source(const std::string& style, Versions of_headers, const Strings& bundle_headers) {
    Strings packages;
    for (const Package& package : all_packages()) {
      index_by_package_[&package] = packages.size();
      packages.push_back(package_row(package, of_headers[&package]));
    }
    rows_.list("PackageRow", packages);
    const Strings components =
        texts_of(catalog(), [&](const Component& component) { return component_row(component); });
    const Strings majors = texts_of(allowed_majors_, [](const int major) { return std::to_string(major); });
    Strings built_files;
    for (const SelectedFile& file : selection_.files) {
      built_files.push_back(c_braces({rows_.text(file.component), c_enumerator("SourceKind", file.source.kind),
                                      rows_.text(file.path), rows_.text_list(file.install_roots)}));
    }
    const std::string table =
        c_braces({rows_.list("ComponentRow", components), rows_.text_list(top_level_directories()),
                  rows_.list("int", majors), rows_.text(selection_.cuda.text()), rows_.list("BuiltFile", built_files),
                  c_bool(style == "wheel"), c_bool(style == "movable"), rows_.text_list(bundle_headers)});
    return std::string(loader_preamble) + rows_.definitions() + "constexpr Table table = " + table + ";\n}\n";
  }

private:
  std::string file_name_row(const NamePattern& name) {
    if (name.is_exact()) {
      return c_braces({rows_.text(name.start()), "FileName::Middle::none", rows_.text("")});
    }
    const std::string text = name.text('*');
    const char* middle =
        name.has_placeholder(Placeholder::any_text) ? "FileName::Middle::any_text" : "FileName::Middle::any_version";
    return c_braces({rows_.text(name.start()), middle, rows_.text(text.substr(text.rfind('*') + 1))});
  }

  std::string dependency_rows(const std::vector<Dependency>& dependencies) {
    const Strings rows = texts_of(dependencies, [&](const Dependency& dependency) {
      return c_braces({rows_.text(dependency.name), c_bool(dependency.optional)});
    });
    return rows_.list("DependencyRow", rows);
  }

  std::string package_row(const Package& package, const Version& of_headers) {
    const VersionHeader& header = package.version_header;
    Strings wheels;
    for (const int major : all_majors_) {
      wheels.push_back(c_braces({std::to_string(major), rows_.text(wheel_name(package, major)),
                                 rows_.text_list(wheel_directories(package, major))}));
    }
    return c_braces({rows_.text(package.name), c_enumerator("Versioning", package.versioning),
                     rows_.list("WheelRow", wheels), rows_.text(package.conda.runtime),
                     rows_.text(package.conda.development), rows_.text(header.file), rows_.text_list(header.macros),
                     c_enumerator("VersionEncoding", header.encoding), rows_.text_list(package.subdirectories),
                     rows_.text_list(package.include_directories), rows_.text(package.per_major_parent),
                     rows_.text(package.root_variable), rows_.text(of_headers.release().text())});
  }

  /// The names of the main file, with those that a later major is expected to have.
  [[nodiscard]] std::vector<NamePattern> names_of(const Component& component, const Platform& platform) const {
    std::vector<NamePattern> names = file_names(component, platform);
    for (const int major : all_majors_) {
      const std::optional<NamePattern> name = expected_file_name(component, platform, {major});
      if (major > newest_known_major() && name && name->is_exact() && is_newer_soname(component, name->start())) {
        names.push_back(*name);
      }
    }
    return names;
  }

  std::string names_of_majors(const Component& component) {
    Strings rows;
    for (const NamePattern& soname : names_of(component, Platform{})) {
      const Version major = major_in_file_name(component, soname.start());
      if (!major.known()) {
        continue;
      }
      std::string start = soname.start();
      if (target_.windows() && !component.dll_names.empty()) {
        // A DLL has the first number of the SONAME, as in cudart64_12.dll.
        const Version number = Version::parse(start.substr(soname_prefix(component).size())).first(1);
        start = component.dll_names.front().start() + number.text();
      }
      add_unique(rows, c_braces({major.text(), rows_.text(start)}));
    }
    return rows_.list("NameOfMajor", rows);
  }

  std::string component_row(const Component& component) {
    const Strings names =
        texts_of(names_of(component, target_), [&](const NamePattern& name) { return file_name_row(name); });
    Strings majors_with_wheel;
    Strings companions;
    for (const int major : allowed_majors_) {
      if (major <= newest_known_major() && is_in_a_wheel({&component, component.file_kind(), {major}}, target_)) {
        majors_with_wheel.push_back(std::to_string(major));
      }
      for (const CompanionName& name : companion_names(component, target_, {major})) {
        companions.push_back(c_braces({std::to_string(major), file_name_row(name.pattern), c_bool(name.optional)}));
      }
    }
    return c_braces({rows_.text(component.name), c_enumerator("ComponentKind", component.kind),
                     c_enumerator("FileKind", component.file_kind()),
                     std::to_string(index_by_package_[component.package]), rows_.list("FileName", names),
                     names_of_majors(component), rows_.list("int", majors_with_wheel), rows_.text(component.header),
                     dependency_rows(component.included_headers), dependency_rows(component.dependencies),
                     rows_.list("CompanionRow", companions), rows_.text(component.release_banner),
                     rows_.text(component.version_function.name), c_bool(component.needs_deep_bind),
                     c_bool(component.is_one_per_process), c_bool(component.other_vendors_use_file_name)});
  }

  const Platform& target_;
  const Selection& selection_;
  RowStore rows_;
  std::map<const Package*, std::size_t> index_by_package_;
  std::vector<int> allowed_majors_;
  std::vector<int> all_majors_; ///< the loader must also recognise those that it may not load
};

} // namespace

std::string loader_source(Inventory& inventory, const std::string& style, const Strings& majors,
                          const Strings& bundle_headers) {
  const Machine& machine = inventory.machine;
  Selection selection = inventory.request.earlier;
  Versions of_headers;
  for (const UsedFile& header : selection.used_headers) {
    const Component& set = component_named(header.component);
    // A header may not state its version, and then has that of its library.
    const SelectedFile* library = set.kind == ComponentKind::library ? selection.file_of(set.name) : nullptr;
    if (of_headers.count(set.package) == 0 && set.kind != ComponentKind::driver) {
      of_headers[set.package] = library != nullptr
                                    ? inventory.examine(set, FileKind::library, library->path).reported_version()
                                    : inventory.examine(set, FileKind::header, header.path).reported_version();
    }
  }
  if (style != "pinned" || !selection.pinned || selection.pinned_in_build_tree_only || machine.cross) {
    selection.files.clear();
  }
  std::vector<int> numbers;
  for (const std::string& major : majors) {
    add_unique(numbers, Version::parse(major).major_number());
  }
  std::sort(numbers.rbegin(), numbers.rend());
  return LoaderTableWriter(machine.target, selection, numbers).source(style, of_headers, bundle_headers);
}

} // namespace cuda_pathfinder::core
