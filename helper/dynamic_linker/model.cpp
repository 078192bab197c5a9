#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_identifier_character(char character) {
  const bool is_letter = (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
  return is_letter || is_digit(character) || character == '_';
}

/// The length of the token `$NAME` or `${NAME}` at the start of `text`, or 0 if it is not there.
std::size_t token_length(std::string_view text, const std::string& name) {
  if (starts_with(text, "${" + name + "}")) {
    return name.size() + 3;
  }
  const std::size_t length = name.size() + 1;
  if (!starts_with(text, "$" + name) || (text.size() > length && is_identifier_character(text[length]))) {
    return 0;
  }
  return length;
}

/// Replaces `$NAME` and `${NAME}` as glibc does. `get_value` is called only if the token occurs.
template <class GetValue>
std::string expand_token(std::string text, const std::string& name, const GetValue& get_value) {
  std::size_t at = text.find('$');
  while (at != std::string::npos) {
    const std::size_t length = token_length(std::string_view(text).substr(at), name);
    if (length == 0) {
      at = text.find('$', at + 1);
      continue;
    }
    const std::string value = get_value();
    text.replace(at, length, value);
    at = text.find('$', at + std::max<std::size_t>(value.size(), 1));
  }
  return text;
}

Strings possible_subdirectories() {
  return {"glibc-hwcaps", "tls", "x86_64", "haswell", "xeon_phi", "avx512_1", "aarch64", "atomics"};
}

bool has_origin_token(const std::string& text) {
  return expand_token(text, "ORIGIN", [] { return std::string("/"); }) != text;
}

} // namespace

// A cross build without a sysroot may use the build machine's directories only if their libraries cannot be mistaken
// for the target's. That is so when the two platforms differ, as with Debian's multiarch.
bool DynamicLinkerModel::may_use_system_directories() const {
  if (!machine_.cross || !machine_.sysroot.empty()) {
    return true;
  }
  return machine_.target != machine_.host && !machine_.only_roots;
}

const Binary& DynamicLinkerModel::binary(const std::string& file) {
  const auto [entry, is_new] = binaries_.try_emplace(file);
  if (is_new) {
    entry->second = read_binary(file);
  }
  return entry->second;
}

const GlibcFacts& DynamicLinkerModel::facts() {
  if (!facts_) {
    facts_ = ask_glibc_facts(machine_);
  }
  return *facts_;
}

const LdCache& DynamicLinkerModel::cache() {
  if (!cache_) {
    std::string content;
    if (may_use_system_directories()) {
      content = read_start(machine_.sysroot + "/etc/ld.so.cache", LdCache::size_limit);
    }
    cache_.emplace(std::move(content));
  }
  return *cache_;
}

const Strings& DynamicLinkerModel::default_directories() {
  if (default_directories_) {
    return *default_directories_;
  }
  default_directories_.emplace();
  if (!may_use_system_directories()) {
    return *default_directories_;
  }
  const std::string multiarch = machine_.target.multiarch();
  Strings directories{"/lib64", "/usr/lib64"};
  if (is_directory(machine_.sysroot + "/usr/lib/" + multiarch)) { // Debian and its derivatives
    directories = {"/lib/" + multiarch, "/usr/lib/" + multiarch, "/lib", "/usr/lib"};
  }
  for (const std::string& directory : directories) {
    default_directories_->push_back(machine_.sysroot + directory);
    // Where /lib is a link to /usr/lib, two of the names lead to one directory.
    add_unique(real_default_directories_, real_path(machine_.sysroot + directory));
  }
  return *default_directories_;
}

bool DynamicLinkerModel::is_system_directory(const std::string& directory) {
  std::string path = directory;
  if (is_within(path, machine_.sysroot)) {
    path.erase(0, machine_.sysroot.size());
  }
  if (const std::string parent = without_tail(path, machine_.target.multiarch()); !parent.empty()) {
    path = parent;
  }
  return is_one_of(path, {"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64"});
}

Strings DynamicLinkerModel::expand(std::string_view list, const std::string& origin, std::string_view separators) {
  Strings directories;
  for (std::string entry : split_keeping_empty(list, separators)) {
    const bool uses_origin = contains(entry, "ORIGIN");
    entry = expand_token(entry, "LIB", [&] { return facts().lib; });
    entry = expand_token(entry, "PLATFORM", [&] { return facts().platform; });
    entry = expand_token(entry, "ORIGIN", [&] { return origin; });
    if (entry.empty()) {
      if (!uses_origin) {
        directories.push_back(machine_.working_directory);
      }
      continue;
    }
    // In a cross build, a run path names either a directory of the target or an install outside the sysroot.
    if (machine_.cross && is_directory(machine_.sysroot + entry)) {
      entry.insert(0, machine_.sysroot);
    }
    directories.push_back(machine_.absolute(entry));
  }
  return directories;
}

const SearchPath& DynamicLinkerModel::run_path_of(const std::string& file) {
  const auto [entry, is_new] = run_paths_.try_emplace(file);
  if (const Binary& content = binary(file); is_new) {
    entry->second = expand(content.runpath.value_or(content.rpath.value_or("")), parent_of(file));
  }
  return entry->second;
}

const Strings& DynamicLinkerModel::library_path(const std::string& origin) {
  const auto [entry, is_new] = library_path_by_origin_.try_emplace(origin);
  Strings& directories = entry->second;
  if (!is_new || machine_.cross) {
    return directories;
  }
  for (const std::string& part : split_keeping_empty(machine_.variable("LD_LIBRARY_PATH"), ":;")) {
    // `$ORIGIN` stands for the program's directory, which is unknown when the search is not for a given program.
    if (!origin.empty() || !has_origin_token(part)) {
      append(directories, expand(part.empty() ? "." : part, origin));
    }
  }
  return directories;
}

// glibc searches some subdirectories for this processor before a directory itself. Asking glibc for their names
// costs a child process, so that is done only for a directory that has one of the possible names.
const Strings& DynamicLinkerModel::with_subdirectories(const std::string& directory) {
  const auto [entry, is_new] = subdirectories_.try_emplace(directory);
  Strings& searched = entry->second;
  if (!is_new || !is_directory(directory)) {
    return searched;
  }
  const auto exists = [&](const std::string& name) { return is_directory(under(directory, name)); };
  if (has_any(possible_subdirectories(), exists)) {
    for (const std::string& name : facts().subdirectories) {
      if (exists(name)) {
        searched.push_back(under(directory, name));
      }
    }
  }
  searched.push_back(directory);
  return searched;
}

DynamicLinkerModel::FileVerdict DynamicLinkerModel::try_file(const std::string& file) {
  if (file_type(file) == FileType::missing) {
    return FileVerdict::try_next;
  }
  const Binary& content = binary(file);
  if (content.defect == loop_of_links) {
    skipped_files_.insert(file);
    return FileVerdict::abandon_list;
  }
  // glibc skips an ELF file for another processor. A Windows DLL is simply a damaged file to it.
  const bool other_processor = content.is_foreign_to(machine_.target) && content.platform->os == machine_.target.os;
  if (other_processor || content.defect == unreadable_file) {
    skipped_files_.insert(file);
    return FileVerdict::try_next;
  }
  return FileVerdict::take;
}

std::string DynamicLinkerModel::find_in(const SearchPath& directories, const std::string& name) {
  Strings names = possible_subdirectories();
  names.push_back(name);
  for (const std::string& directory : directories.directories_for(names)) {
    // Only the verdict on the directory itself, which comes last, can end the list.
    FileVerdict verdict = FileVerdict::try_next;
    for (const std::string& searched : with_subdirectories(directory)) {
      verdict = try_file(under(searched, name));
      if (verdict == FileVerdict::take) {
        return under(searched, name);
      }
    }
    if (verdict == FileVerdict::abandon_list) {
      break;
    }
  }
  return {};
}

std::string DynamicLinkerModel::find_in_cache(const std::string& name) {
  const std::vector<LdCache::Entry> entries = cache().find(name, machine_.target.arch);
  if (has_any(entries, [](const auto& entry) { return entry.needs_capability; })) {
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

// The last two steps of glibc's search: its cache, then its default directories.
LibraryMatch DynamicLinkerModel::find_in_system(const std::string& name, const Requester& requester) {
  const Strings& defaults = default_directories();
  if (const std::string cached = find_in_cache(name); !cached.empty()) {
    const bool in_defaults =
        has_any(defaults, [&](const std::string& directory) { return is_within(cached, directory); });
    const bool forbidden = requester.ignores_default_directories && in_defaults;
    if (!forbidden && try_file(cached) == FileVerdict::take) {
      return {cached, LookupRule::cache};
    }
  }
  if (requester.ignores_default_directories) {
    return {};
  }
  return {find_in(real_default_directories_, name), LookupRule::default_directory};
}

LibraryMatch DynamicLinkerModel::find_by_path(const std::string& path, const Requester& requester) {
  std::string file = path;
  if (const Strings expanded = expand(parent_of(path), requester.program_directory, ""); !expanded.empty()) {
    file = under(expanded.front(), name_of(path));
  }
  if (try_file(file) != FileVerdict::take) {
    return {};
  }
  return {file, LookupRule::path_in_name};
}

LibraryMatch DynamicLinkerModel::find_dll(const NamePattern& pattern, const Requester& requester) {
  std::vector<std::pair<std::string, LookupRule>> search_order;
  if (!requester.program_directory.empty()) {
    search_order.emplace_back(requester.program_directory, LookupRule::windows_program_directory);
  }
  if (machine_.host.windows() && !machine_.cross) {
    if (const std::string windows = machine_.path_variable("SystemRoot"); !windows.empty()) {
      search_order.emplace_back(under(windows, "System32"), LookupRule::windows_system_directory);
      search_order.emplace_back(windows, LookupRule::windows_system_directory);
    }
    if (!requester.program_directory.empty()) {
      search_order.emplace_back(machine_.working_directory, LookupRule::windows_working_directory);
    }
    for (const std::string& directory : machine_.path_list("PATH")) {
      search_order.emplace_back(directory, LookupRule::windows_path);
    }
  }
  for (const auto& [directory, rule] : search_order) {
    const auto [dlls, is_new] = dlls_by_directory_.try_emplace(directory);
    if (is_new) {
      dlls->second = list_matching(directory, {Placeholder::any_text, ".dll"});
    }
    for (const std::string& file : dlls->second) {
      if (pattern.matches(name_of(file)) && try_file(file) == FileVerdict::take) {
        return {file, rule};
      }
    }
  }
  return {};
}

LibraryMatch DynamicLinkerModel::find(const std::string& name, const Requester& requester) {
  if (machine_.target.windows()) {
    return find_dll({name}, requester);
  }
  if (contains(name, "/")) {
    return find_by_path(name, requester);
  }
  for (const SearchPath& rpath : requester.rpaths) {
    if (LibraryMatch match{find_in(rpath, name), LookupRule::rpath}) {
      return match;
    }
  }
  if (LibraryMatch match{find_in(library_path(requester.program_directory), name), LookupRule::library_path}) {
    return match;
  }
  if (LibraryMatch match{find_in(requester.runpath, name), LookupRule::runpath}) {
    return match;
  }
  return find_in_system(name, requester);
}

LibraryMatch DynamicLinkerModel::find_matching(const NamePattern& pattern, const Requester& requester) {
  if (machine_.target.windows()) {
    return find_dll(pattern, requester);
  }
  if (!pattern.is_exact()) {
    return {};
  }
  return find(pattern.start(), requester);
}

Strings DynamicLinkerModel::preloads(const Requester& program) {
  if (machine_.cross || machine_.target.windows()) {
    return {};
  }
  const std::string system_wide = read_start(machine_.sysroot + "/etc/ld.so.preload", 1U << 16U);
  Strings files;
  for (const std::string& name : split(machine_.variable("LD_PRELOAD") + " " + system_wide, " :\t\n")) {
    // glibc only warns about a preload that it cannot use, and goes on without it.
    const LibraryMatch match = find(name, program);
    if (match && !binary(match.file).defect && binary(match.file).is_library) {
      files.push_back(match.file);
    }
  }
  return files;
}

const Strings& DynamicLinkerModel::common_preloads() {
  if (!preloads_) {
    preloads_ = preloads({});
  }
  return *preloads_;
}

Strings DynamicLinkerModel::names_starting_with(const std::string& prefix) {
  Strings names = cache().names_starting_with(prefix);
  Strings directories = library_path("");
  // The default directories are large, and the cache covers them wherever there is one.
  if (cache().empty()) {
    append(directories, default_directories());
  }
  for (const std::string& directory : directories) {
    add_all_unique(names, listings_.names_starting_with(directory, prefix));
  }
  for (const std::string& file : common_preloads()) {
    if (starts_with(binary(file).soname, prefix)) {
      add_unique(names, binary(file).soname);
    }
  }
  return names;
}

std::string DynamicLinkerModel::file_in_use(const NamePattern& name, const Requester& requester) {
  const auto has_name = [&](const std::string& file) { return binary(file).soname == name.text(); };
  const std::string* preloaded = first_where(common_preloads(), has_name);
  return preloaded != nullptr ? *preloaded : find_matching(name, requester).file;
}

} // namespace cuda_pathfinder::core
