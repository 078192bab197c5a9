#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Replaces `$NAME` and `${NAME}` as glibc does. `value` is only called where the token occurs.
template <class Value> std::string expand_token(std::string text, const std::string& name, const Value& value) {
  for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at + 1)) {
    const std::string_view rest = std::string_view(text).substr(at + 1);
    const bool braced = starts_with(rest, "{" + name + "}");
    const char next = rest.size() > name.size() ? lower(rest.substr(name.size(), 1))[0] : '/';
    if (braced || (starts_with(rest, name) && !is_digit(next) && next != '_' && (next < 'a' || next > 'z'))) {
      const std::string replacement = value();
      text.replace(at, name.size() + (braced ? 3 : 1), replacement);
      at += std::max<std::size_t>(replacement.size(), 1) - 1;
    }
  }
  return text;
}

} // namespace

// A cross build without a sysroot may use this machine's directories only where they cannot hold its own
// libraries for the target, as with Debian's multiarch.
bool DynamicLinkerModel::sees_the_system() const {
  return !machine_.cross || !machine_.sysroot.empty() || (!(machine_.target == machine_.host) && !machine_.only_roots);
}

const Binary& DynamicLinkerModel::binary(const std::string& file) {
  const auto known = binaries_.find(file);
  return known != binaries_.end() ? known->second : binaries_.emplace(file, read_binary(file)).first->second;
}

const GlibcFacts& DynamicLinkerModel::facts() { return facts_ ? *facts_ : facts_.emplace(ask_glibc_facts(machine_)); }

const LdCache& DynamicLinkerModel::cache() {
  if (!cache_) {
    cache_.emplace(sees_the_system() ? read_start(machine_.sysroot + "/etc/ld.so.cache", LdCache::size_limit) : "");
  }
  return *cache_;
}

const Strings& DynamicLinkerModel::default_directories() {
  if (!defaults_) {
    const std::string multiarch = machine_.target.multiarch();
    const bool debian = is_directory(machine_.sysroot + "/usr/lib/" + multiarch);
    defaults_ = debian ? Strings{"/lib/" + multiarch, "/usr/lib/" + multiarch, "/lib", "/usr/lib"}
                       : Strings{"/lib64", "/usr/lib64"};
    defaults_->resize(sees_the_system() ? defaults_->size() : 0);
    for (std::string& directory : *defaults_) {
      directory.insert(0, machine_.sysroot);
    }
    // With a merged /usr, each is there twice.
    for (const std::string& directory : *defaults_) {
      add_unique(distinct_defaults_, real_path(directory));
    }
  }
  return *defaults_;
}

bool DynamicLinkerModel::is_system_directory(const std::string& directory) {
  const std::string path = directory.substr(is_within(directory, machine_.sysroot) ? machine_.sysroot.size() : 0);
  const std::string multiarch_parent = without_tail(path, machine_.target.multiarch());
  return has(words("/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/local/lib64"),
             multiarch_parent.empty() ? path : multiarch_parent);
}

Strings DynamicLinkerModel::expand(std::string_view list, const std::string& origin, std::string_view separators) {
  Strings directories;
  for (std::string entry : split(list, separators, true)) {
    const bool from_origin = contains(entry, "ORIGIN");
    entry = expand_token(entry, "LIB", [&] { return facts().lib; });
    entry = expand_token(entry, "PLATFORM", [&] { return facts().platform; });
    entry = expand_token(entry, "ORIGIN", [&] { return origin; });
    if (entry.empty() && !from_origin) {
      directories.push_back(machine_.working_directory);
    } else if (!entry.empty()) {
      // A cross build's run path names directories of the target, or of an install outside the sysroot.
      const bool in_sysroot = machine_.cross && is_directory(machine_.sysroot + entry);
      directories.push_back(machine_.absolute(in_sysroot ? machine_.sysroot + entry : entry));
    }
  }
  return directories;
}

const Strings& DynamicLinkerModel::library_path(const std::string& origin) {
  const auto [entry, added] = library_paths_.try_emplace(origin);
  if (added && !machine_.cross) {
    for (const std::string& part : split(machine_.variable("LD_LIBRARY_PATH"), ":;", true)) {
      // `$ORIGIN` is the program's directory, which a search for no program cannot know.
      if (!origin.empty() || expand_token(part, "ORIGIN", [] { return std::string("/"); }) == part) {
        const Strings expanded = expand(part.empty() ? "." : part, origin);
        entry->second.insert(entry->second.end(), expanded.begin(), expanded.end());
      }
    }
  }
  return entry->second;
}

const Strings& DynamicLinkerModel::with_subdirectories(const std::string& directory) {
  static const Strings first_parts = words("glibc-hwcaps tls x86_64 haswell xeon_phi avx512_1 aarch64 atomics");
  const auto [entry, added] = searched_.try_emplace(directory);
  if (added && is_directory(directory)) {
    const auto exists = [&](const std::string& name) { return is_directory(under(directory, name)); };
    if (std::any_of(first_parts.begin(), first_parts.end(), exists)) {
      for (const std::string& name : facts().subdirectories) {
        if (exists(name)) {
          entry->second.push_back(under(directory, name));
        }
      }
    }
    entry->second.push_back(directory);
  }
  return entry->second;
}

DynamicLinkerModel::Outcome DynamicLinkerModel::try_file(const std::string& file) {
  const FileType type = file_type(file);
  if (type == FileType::missing) {
    return Outcome::absent;
  }
  const Binary& content = binary(file);
  // glibc takes a Windows DLL for a damaged file, not for one of another platform.
  if (content.is_foreign_to(machine_.target) && content.platform->os == machine_.target.os) {
    skipped_[file] = "is for " + content.platform->text();
    return Outcome::absent;
  }
  if (type == FileType::loop || content.defect == "cannot be read") {
    skipped_[file] = content.defect;
    return type == FileType::loop ? Outcome::gives_up : Outcome::absent;
  }
  return Outcome::found;
}

std::string DynamicLinkerModel::find_in(const Strings& directories, const std::string& name) {
  for (const std::string& directory : directories) {
    Outcome outcome = Outcome::absent;
    for (const std::string& place : with_subdirectories(directory)) {
      outcome = try_file(under(place, name));
      if (outcome == Outcome::found) {
        return under(place, name);
      }
    }
    if (outcome == Outcome::gives_up) {
      break;
    }
  }
  return {};
}

std::string DynamicLinkerModel::find_in_cache(const std::string& name) {
  const std::vector<LdCache::Entry> entries = cache().find(name, machine_.target.arch);
  if (std::any_of(entries.begin(), entries.end(), [](const auto& entry) { return entry.needs_capability; })) {
    for (const std::string& subdirectory : facts().subdirectories) {
      for (const LdCache::Entry& entry : entries) {
        if (entry.needs_capability && ends_with(parent_of(entry.path), "/" + subdirectory)) {
          return machine_.sysroot + entry.path;
        }
      }
    }
  }
  for (const LdCache::Entry& entry : entries) {
    if (!entry.needs_capability) {
      return machine_.sysroot + entry.path;
    }
  }
  return {};
}

LibraryMatch DynamicLinkerModel::find_dll(const std::string& pattern, const Requester& requester) {
  std::vector<std::pair<std::string, const char*>> places;
  if (!requester.program_directory.empty()) {
    places.emplace_back(requester.program_directory, "the program's directory");
  }
  if (machine_.host.windows() && !machine_.cross) {
    if (const std::string windows = machine_.path_variable("SystemRoot"); !windows.empty()) {
      places.emplace_back(under(windows, "System32"), "the system directory");
      places.emplace_back(windows, "the system directory");
    }
    if (!requester.program_directory.empty()) {
      places.emplace_back(machine_.working_directory, "the working directory");
    }
    for (const std::string& directory : machine_.path_list("PATH")) {
      places.emplace_back(directory, "PATH");
    }
  }
  for (const auto& [directory, rule] : places) {
    const auto [listing, added] = listings_.try_emplace(directory);
    if (added) {
      listing->second = list_matching(directory, {Placeholder::any_text, ".dll"});
    }
    for (const std::string& file : listing->second) {
      if (matches(pattern, name_of(file)) && try_file(file) == Outcome::found) {
        return {file, rule};
      }
    }
  }
  return {};
}

LibraryMatch DynamicLinkerModel::find(const std::string& name, const Requester& requester) {
  if (machine_.target.windows()) {
    return find_dll(name, requester);
  }
  if (contains(name, "/")) {
    const Strings paths = expand(parent_of(name), requester.program_directory, "");
    const std::string file = paths.empty() ? name : under(paths.front(), name_of(name));
    return try_file(file) == Outcome::found ? LibraryMatch{file, "its path"} : LibraryMatch{};
  }
  for (const Strings& rpath : requester.rpaths) {
    if (LibraryMatch hit{find_in(rpath, name), "RPATH"}) {
      return hit;
    }
  }
  if (LibraryMatch hit{find_in(library_path(requester.program_directory), name), "LD_LIBRARY_PATH"}) {
    return hit;
  }
  if (LibraryMatch hit{find_in(requester.runpath, name), "RUNPATH"}) {
    return hit;
  }
  const Strings& defaults = default_directories();
  if (LibraryMatch hit{find_in_cache(name), "the loader's cache"}) {
    const bool barred = requester.ignores_default_directories &&
                        std::any_of(defaults.begin(), defaults.end(),
                                    [&](const std::string& directory) { return is_within(hit.file, directory); });
    if (!barred && try_file(hit.file) == Outcome::found) {
      return hit;
    }
  }
  return requester.ignores_default_directories ? LibraryMatch{}
                                               : LibraryMatch{find_in(distinct_defaults_, name), "a default directory"};
}

Strings DynamicLinkerModel::preloads(const Requester& program) {
  Strings files;
  if (machine_.cross || machine_.target.windows()) {
    return files;
  }
  const std::string listed = read_start(machine_.sysroot + "/etc/ld.so.preload", 1U << 16U);
  for (const std::string& name : split(machine_.variable("LD_PRELOAD") + " " + listed, " :\t\n")) {
    // The loader only warns of a preload that it cannot use.
    if (const LibraryMatch hit = find(name, program);
        hit && binary(hit.file).defect.empty() && binary(hit.file).is_library) {
      files.push_back(hit.file);
    }
  }
  return files;
}

std::string DynamicLinkerModel::preloaded(const std::string& soname) {
  if (!preloads_) {
    preloads_ = preloads({});
  }
  for (const std::string& file : *preloads_) {
    if (binary(file).soname == soname) {
      return file;
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
