#include "build_check/record_store.hpp"

#include "base/files.hpp"
#include "build_check/object_records.hpp"
#include "pin/generated_files.hpp"
#include <stdexcept>

namespace cuda_pathfinder::core {

// Commands name one file in many ways, since Makefiles run each in the directory of its target.
std::string RecordStore::path_for(const std::string& file) const {
  return under(settings_.work_directory, "records/" + digest(real_path(file)));
}

BuildRecord RecordStore::read(const std::string& file) const {
  return settings_.request.is_wrapped ? read_object_record(file, settings_)
                                      : BuildRecord::parse(read_start(path_for(file), BuildRecord::size_limit));
}

void RecordStore::write(const std::string& file, const BuildRecord& record) const {
  if (settings_.request.is_wrapped) {
    write_object_record(file, record, settings_);
  } else if (const std::string text = record.text(); text.empty()) {
    remove_file(path_for(file));
  } else {
    write_or_throw(path_for(file), text);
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
