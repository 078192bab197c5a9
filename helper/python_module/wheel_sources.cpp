#include "python_module/wheel_sources.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/conda.hpp"
#include "installs/wheel_names.hpp"
#include "messages/c_syntax.hpp"
#include "python_module/module_check.hpp"
#include "python_module/wheel_plan.hpp"

namespace cuda_pathfinder::core {
namespace {

// The names here are ASCII, so a literal of C is also one of Python.
template <class Texts> std::string python_list(const Texts& texts) {
  Strings items;
  for (const std::string_view text : texts) {
    items.push_back(c_string(text));
  }
  return "[" + join(items, ", ") + "]";
}

std::string python_package(const Package& package, int major, std::string_view conda, const std::string& requirement) {
  return "_Package(" +
         join({c_string(wheel_name(package, major)), c_string(conda), python_list(wheel_directories(package, major)),
               c_string(requirement), package.versioning == Versioning::cuda_release ? "True" : "False"},
              ", ") +
         ")";
}

/// Where the wheels of other majors have a library, if a process must not have both.
Strings rivals_of(const ModuleLibrary& library, const Platform& target) {
  const Component& component = *library.file->component;
  Strings rivals;
  for (const NamePattern& name : file_names(component, target)) {
    if (component.is_one_per_process && name.is_exact() && name.start() != library.name) {
      const int major = major_in_file_name(component, name.start()).major_number();
      rivals.push_back(under(wheel_library_directory(*component.package, major), name.start()));
    }
  }
  return rivals;
}

std::string python_library(const ModuleLibrary& library, int major, const Platform& target) {
  const Component& component = *library.file->component;
  Strings companions;
  for (const CompanionName& name : companion_names(component, target, {major})) {
    companions.push_back(name.pattern.text());
  }
  const Version oldest = library.file->reported_version().release();
  const std::string package = python_package(*component.package, major, component.package->conda.runtime,
                                             requirement_for_library(*library.file, major, /*is_linked=*/true));
  return "    _Library(" +
         join({c_string(library.name), package,
               oldest.known() ? "(" + replace_all(oldest.text(), ".", ", ") + ",)" : "()", python_list(companions),
               python_list(rivals_of(library, target)), library.is_optional ? "True" : "False"},
              ", ") +
         "),\n";
}

std::string python_header(const Component& header_set, int major, const Platform& target) {
  const Package& package = *header_set.package;
  Names subdirectories = package.include_directories;
  subdirectories.emplace_back("include");
  const std::string conda = conda_package_for({&header_set, FileKind::header, {major}}, target);
  return "    _Header(" +
         join({c_string(header_set.header), python_package(package, major, conda, wheel_name(package, major)),
               python_list(subdirectories)},
              ", ") +
         "),\n";
}

} // namespace

std::string guard_source(const std::vector<ModuleLibrary>& libraries, const Version& cuda) {
  const int major = cuda.major_number();
  std::string source = "/* Written by CudaPathfinder. */\n#define GUARDED_LIBRARIES";
  for (const ModuleLibrary& library : libraries) {
    const Package& package = *library.file->component->package;
    const Version oldest = library.file->reported_version();
    if (const std::string wheel = wheel_name(package, major); !wheel.empty()) {
      source += " \\\n  " +
                c_braces({c_string(library.name), c_string(wheel_library_directory(package, major)),
                          c_string(replace_all(wheel, "-", "_") + "-"),
                          c_string(std::string(package.conda.runtime) + "-"), std::to_string(oldest.part(0)),
                          std::to_string(oldest.part(1)), package.versioning == Versioning::cuda_release ? "1" : "0",
                          c_string(requirement_for_library(*library.file, major, /*is_linked=*/true))}) +
                ",";
    }
  }
  return source + "\n#define COMPILED_WITH " + c_string(std::string(compiled_with_banner) + cuda.text()) +
         "\n#include \"guard.h\"\n";
}

std::string preload_values(const std::vector<ModuleLibrary>& libraries, const Version& cuda, const Platform& target) {
  const int major = cuda.known() ? cuda.major_number() : newest_known_major();
  std::string values = "\n\n_CUDA_MAJOR = " + std::to_string(major) + "\n_LIBRARIES = [\n";
  for (const ModuleLibrary& library : libraries) {
    // The rest can come only from the system, which the dynamic linker searches by itself.
    if (!wheel_name(*library.file->component->package, major).empty()) {
      values += python_library(library, major, target);
    }
  }
  values += "]\n_JIT_HEADERS = [\n";
  for (const Component* header_set : header_sets_for_jit()) {
    values += python_header(*header_set, major, target);
  }
  return values + "]\n_load_all()\n";
}

} // namespace cuda_pathfinder::core
