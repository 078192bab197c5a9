#include "drop_in/project_needs.hpp"

#include "base/files.hpp"
#include "drop_in/mentions.hpp"
#include "installs/tree_manifest.hpp"

#include <deque>
#include <set>

namespace cuda_pathfinder::core {
namespace {

bool is_source_name(const std::string& name) {
  const std::string plain = ends_with(name, ".in") ? name.substr(0, name.size() - 3) : name;
  return is_one_of(extension_of(plain),
                   {"c", "cc", "cpp", "cxx", "cu", "h", "hh", "hpp", "hxx", "cuh", "inl", "inc", "ipp", "tpp", "rs"});
}

bool is_makefile_name(const std::string& name) {
  const std::string start = lower(name.substr(0, name.find('.')));
  return is_one_of(start, {"makefile", "gnumakefile", "make", "rules"}) || is_one_of(extension_of(name), {"mk", "mak"});
}

bool is_script_name(const std::string& name) {
  return is_makefile_name(name) || is_one_of(extension_of(name), {"cmake", "m4", "ac", "pro"}) ||
         is_one_of(name, {"CMakeLists.txt", "meson.build", "setup.py", "build.rs", "configure.in", "configure",
                          "build.sh", "SConstruct", "SConscript", "build.ninja"});
}

/// These hold others' code or NVIDIA's own, which names everything.
bool is_not_of_the_project(const std::string& directory, const Strings& names) {
  const auto is_mark = [](const std::string& name) {
    return is_one_of(name, {"CMakeCache.txt", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", tree_manifest_name});
  };
  return is_one_of(name_of(directory), {"site-packages", "node_modules"}) ||
         (has_any(names, is_mark) && !has(names, "CMakeLists.txt")) ||
         is_file(under(directory, "include/cuda_runtime_api.h"));
}

class ProjectScanner {
public:
  ProjectNeeds run(const Strings& paths) {
    for (const std::string& path : paths) {
      if (is_directory(path)) {
        pending_.emplace_back(real_path(path), is_project_directory(path));
      } else {
        read_file(path, name_of(path));
      }
    }
    for (; !pending_.empty() && names_left_ > 0; pending_.pop_front()) {
      read_directory(pending_.front().first, pending_.front().second);
    }
    for (const std::string& include : includes_) {
      const std::string header = include.substr(1);
      const bool is_own = include.front() == '"' && own_sources_.count(name_of(header)) != 0;
      if (const Component* component = is_own ? nullptr : component_with_header(header)) {
        add_unique(needs_.names, std::string(component->name));
      }
    }
    std::sort(needs_.names.begin(), needs_.names.end());
    needs_.sources = {own_sources_.begin(), own_sources_.end()};
    return needs_;
  }

private:
  void read_directory(const std::string& directory, bool with_all_below) {
    Strings names = visited_.insert(directory).second ? list_directory(directory) : Strings();
    if (is_not_of_the_project(directory, names)) {
      return;
    }
    std::sort(names.begin(), names.end());
    names.resize(std::min(names.size(), names_left_));
    names_left_ -= names.size();
    for (const std::string& name : names) {
      const std::string path = under(directory, name);
      if (name.front() != '.' && !read_file(path, name) && with_all_below && is_directory(path) && !is_link(path)) {
        pending_.emplace_back(path, true);
      }
    }
  }

  /// Returns whether it is a file of a kind that counts.
  bool read_file(const std::string& path, const std::string& name) {
    const bool is_script = is_script_name(name);
    if ((!is_script && !is_source_name(name)) || !is_file(path)) {
      return false;
    }
    if (is_script) {
      add_all_unique(needs_.names, components_in_script(read_start(path, 1U << 20U)));
      append(needs_.makefiles, is_makefile_name(name) ? Strings{path} : Strings());
      return true;
    }
    own_sources_.insert(name);
    needs_.has_cuda_sources = needs_.has_cuda_sources || contains(name + ".", ".cu.");
    const std::string text = read_start(path, 64U << 10U);
    for (const std::string& library : libraries_in_strings(text)) {
      needs_.opens_libraries = true;
      add_all_unique(needs_.names, components_in_script(library));
    }
    const Strings includes = includes_in_source(text);
    includes_.insert(includes.begin(), includes.end());
    return true;
  }

  ProjectNeeds needs_;
  std::deque<std::pair<std::string, bool>> pending_; ///< directories, and whether those below each count
  std::set<std::string> visited_;
  std::set<std::string> includes_;
  std::set<std::string> own_sources_;
  std::size_t names_left_ = 100000;
};

} // namespace

bool is_project_directory(const std::string& directory) {
  return has_any(Names{"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile", "configure", "configure.ac",
                       "meson.build", "setup.py", "pyproject.toml", "Cargo.toml", "SConstruct", "build.sh"},
                 [&](std::string_view name) { return is_file(under(directory, name)); });
}

ProjectNeeds scan_project(const Strings& paths) { return ProjectScanner().run(paths); }

} // namespace cuda_pathfinder::core
