#include "build_check/record_store.hpp"

#include "base/files.hpp"
#include "binary/archive.hpp"
#include "build_check/link_check.hpp"
#include "pin/generated_files.hpp"
#include <stdexcept>

namespace cuda_pathfinder::core {
namespace {

std::string digest_of_part(Bytes& bytes, const FilePart& part) {
  constexpr std::uint64_t most_bytes = 4U << 20U;
  return digest(bytes.read(part.offset, static_cast<std::size_t>(std::min(part.size, most_bytes))));
}

/// One driver serves every release, and a project may have its own NVTX or CCCL.
bool depends_on_release(const HeaderRead& header) {
  const Component* set = find_component(header.component);
  return set != nullptr && set->kind != ComponentKind::driver && set->package->in_toolkit() &&
         !set->package->is_often_vendored;
}

} // namespace

// Commands name one file in many ways, since Makefiles run each in the directory of its target.
std::string RecordStore::path_for(const std::string& file) const {
  if (!settings_.request.is_wrapped) {
    return under(under(settings_.work_directory, "records"), digest(real_path(file)));
  }
  Bytes bytes = Bytes::of_file(file);
  return under(directory_for_size(bytes.size()),
               digest_of_part(bytes, {0, bytes.size()}) + "-" + settings_.request.earlier.cuda.release().text());
}

// So only a file that has the size of a known one is read.
std::string RecordStore::directory_for_size(std::uint64_t size) const {
  return under(settings_.object_records, std::to_string(size));
}

BuildRecord RecordStore::read_by_content(const std::string& file, Bytes& bytes, const FilePart& part) const {
  const std::string directory = directory_for_size(part.size);
  if (!is_directory(directory)) {
    return {};
  }
  const std::string start = digest_of_part(bytes, part) + "-";
  const std::string own = under(directory, start + settings_.request.earlier.cuda.release().text());
  if (is_file(own)) {
    return BuildRecord::parse(read_start(own, BuildRecord::size_limit));
  }
  // A shared library has its own pin, and is judged by what it loads.
  BuildRecord stale;
  for (const std::string& other : list_matching(directory, {start, Placeholder::any_version})) {
    if (!contains(name_of(file), ".so") &&
        has_any(BuildRecord::parse(read_start(other, BuildRecord::size_limit)).headers, depends_on_release)) {
      stale.stale_inputs = {name_of(other).substr(start.size()) + " " + file};
    }
  }
  return stale;
}

BuildRecord RecordStore::read_with_members(const std::string& file) const {
  if (linked_component_of(file, settings_.machine.target) != nullptr || starts_with(file, "/usr/lib/")) {
    return {};
  }
  Bytes bytes = Bytes::of_file(file);
  BuildRecord record = read_by_content(file, bytes, {0, bytes.size()});
  for (const ArchiveMember& member : archive_members(bytes)) {
    if (member.path.empty()) {
      record.merge(read_by_content(file, bytes, member.part), {});
    } else {
      Bytes named = Bytes::of_file(is_absolute(member.path) ? member.path : under(parent_of(file), member.path));
      record.merge(read_by_content(file, named, member.part), {});
    }
  }
  return record;
}

BuildRecord RecordStore::read(const std::string& file) const {
  return settings_.request.is_wrapped ? read_with_members(file)
                                      : BuildRecord::parse(read_start(path_for(file), BuildRecord::size_limit));
}

void RecordStore::write(const std::string& file, const BuildRecord& record) const {
  if (const std::string text = record.text(); !text.empty()) {
    write_or_throw(path_for(file), text);
  } else if (!settings_.request.is_wrapped) {
    remove_file(path_for(file));
  }
}

BuildRecord RecordStore::merged(const Strings& inputs) const {
  const Strings& unchecked_targets = settings_.unchecked_targets;
  BuildRecord result;
  Strings unjudged;
  for (const std::string& input : inputs) {
    const BuildRecord record = read(input);
    if (!record.unfinished_target.empty() && !has(unchecked_targets, record.unfinished_target)) {
      write(input, {});
      remove_file(input);
      unjudged.push_back(input);
    }
    result.merge(record, unchecked_targets);
  }
  if (!unjudged.empty()) {
    throw std::runtime_error("A killed build has left " + join(unjudged, ", ") +
                             " unchecked, so that was removed.\nFix: build again.");
  }
  return result;
}

} // namespace cuda_pathfinder::core
