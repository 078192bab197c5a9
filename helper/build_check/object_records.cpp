#include "build_check/object_records.hpp"

#include "binary/archive.hpp"
#include "build_check/link_check.hpp"
#include "build_check/object_symbols.hpp"
#include "pin/generated_files.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A file, or a member of an archive.
struct ObjectPlace {
  std::string file;
  FilePart part;

  [[nodiscard]] Bytes bytes() const { return Bytes::of_file(file, part.offset, part.size); }
  /// So only an object that has the size of a known one is read.
  [[nodiscard]] std::string directory(const BuildSettings& settings) const {
    return under(settings.object_records, std::to_string(part.size));
  }
  [[nodiscard]] std::string start_of_name() const { return digest(bytes().read(0, 4U << 20U)) + "-"; }
  [[nodiscard]] std::string record_file(const BuildSettings& settings) const {
    return under(directory(settings), start_of_name() + settings.request.earlier.cuda.release().text());
  }
  /// Exists if an object with this code has been compiled for the selected release.
  [[nodiscard]] std::string mark_of_code(const ObjectSymbols& symbols, const BuildSettings& settings) const {
    return under(settings.object_records,
                 "code/" + digest_of_code(bytes(), symbols) + "-" + settings.request.earlier.cuda.release().text());
  }
};

/// Rust reads no headers. Its archives may hold objects of C too.
bool is_of_rust(const std::string& name) { return ends_with(name, ".rcgu.o") || ends_with(name, ".rmeta"); }

std::vector<ObjectPlace> objects_in(const std::string& file, const Platform& target) {
  if (linked_component_of(file, target) != nullptr || starts_with(file, "/usr/lib/") || is_of_rust(file) ||
      !is_file(file)) {
    return {};
  }
  Bytes bytes = Bytes::of_file(file);
  const std::vector<ArchiveMember> members = archive_members(bytes);
  std::vector<ObjectPlace> objects;
  for (const ArchiveMember& member : members) {
    const std::string named = is_absolute(member.name) ? member.name : under(parent_of(file), member.name);
    if (!is_of_rust(member.name)) {
      objects.push_back({member.is_thin ? named : file, member.part});
    }
  }
  return members.empty() ? std::vector<ObjectPlace>{{file, {0, bytes.size()}}} : objects;
}

/// The release for which an object has a record, and has read the headers; empty if there is none.
std::string other_release_of(const ObjectPlace& object, const BuildSettings& settings) {
  const std::string start = object.start_of_name();
  for (const std::string& other : list_matching(object.directory(settings), {start, Placeholder::any_version})) {
    for (const HeaderRead& header : BuildRecord::parse(read_start(other, BuildRecord::size_limit)).headers) {
      if (const Component* set = find_component(header.component); set != nullptr && depends_on_release(*set)) {
        return name_of(other).substr(start.size());
      }
    }
  }
  return {};
}

Strings without_shared_libraries(const Strings& inputs) {
  return all_where(inputs, [](const std::string& input) { return !is_shared_library_name(input); });
}

} // namespace

bool is_shared_library_name(const std::string& file) { return contains(name_of(file) + ".", ".so."); }

BuildRecord read_object_record(const std::string& file, const BuildSettings& settings) {
  BuildRecord record;
  for (const ObjectPlace& object : objects_in(file, settings.machine.target)) {
    if (!is_directory(object.directory(settings))) {
      continue;
    }
    if (const std::string own = object.record_file(settings); is_file(own)) {
      record.merge(BuildRecord::parse(read_start(own, BuildRecord::size_limit)), {});
      continue;
    }
    // A shared library has its own pin, and is judged by what it loads.
    if (const std::string release = is_shared_library_name(file) ? "" : other_release_of(object, settings);
        !release.empty()) {
      add_unique(record.stale_inputs, join({release, file}, " "));
    }
  }
  return record;
}

void write_object_record(const std::string& file, const BuildRecord& record, const BuildSettings& settings) {
  const ObjectPlace object{file, {0, Bytes::of_file(file).size()}};
  const std::string text = record.text();
  // An empty record outweighs that of another release for the same bytes.
  const auto needs_empty_record = [&] {
    return is_directory(object.directory(settings)) && !other_release_of(object, settings).empty() &&
           !is_file(object.record_file(settings));
  };
  if (is_file(file) && (!text.empty() || needs_empty_record())) {
    write_or_throw(object.record_file(settings), text);
  }
  if (const ObjectSymbols symbols(object.bytes()); symbols.may_use_cuda()) {
    write_or_throw(object.mark_of_code(symbols, settings), "");
  }
}

std::optional<UnseenInput> unseen_in(const std::string& input, const BuildSettings& settings) {
  std::optional<UnseenInput> unseen;
  for (const ObjectPlace& object : objects_in(input, settings.machine.target)) {
    if (is_directory(object.directory(settings)) && is_file(object.record_file(settings))) {
      continue;
    }
    if (const ObjectSymbols symbols(object.bytes());
        symbols.may_use_cuda(settings.opens_libraries) && !is_file(object.mark_of_code(symbols, settings))) {
      if (!unseen) {
        unseen = UnseenInput{input, {}, false};
      }
      append(unseen->sources, symbols.sources);
      unseen->has_bitcode = unseen->has_bitcode || symbols.is_bitcode;
    }
  }
  return unseen;
}

std::vector<UnseenInput> unseen_inputs(const Strings& inputs, const BuildSettings& settings) {
  std::vector<UnseenInput> unseen;
  for (const std::string& input : without_shared_libraries(inputs)) {
    if (const std::optional<UnseenInput> found = unseen_in(input, settings)) {
      unseen.push_back(*found);
    }
  }
  return unseen;
}

bool has_object(const Strings& inputs, const Platform& target, const std::function<bool(const ObjectSymbols&)>& test) {
  return has_any(without_shared_libraries(inputs), [&](const std::string& input) {
    return has_any(objects_in(input, target),
                   [&](const ObjectPlace& each) { return test(ObjectSymbols(each.bytes())); });
  });
}

} // namespace cuda_pathfinder::core
