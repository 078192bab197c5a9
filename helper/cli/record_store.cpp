#include "cli/record_store.hpp"

#include "base/files.hpp"
#include "cli/write_files.hpp"

namespace cuda_pathfinder::core {

RecordStore::RecordStore(const std::string& work_directory) : directory_(under(work_directory, "records")) {}

// Commands name one file in many ways, since Makefiles run each in the directory of its target.
std::string RecordStore::path_for(const std::string& file) const { return under(directory_, digest(real_path(file))); }

BuildRecord RecordStore::read(const std::string& file) const {
  return BuildRecord::parse(read_start(path_for(file), BuildRecord::size_limit));
}

void RecordStore::write(const std::string& file, const BuildRecord& record) const {
  if (const std::string text = record.text(); text.empty()) {
    remove_file(path_for(file));
  } else {
    write_or_throw(path_for(file), text);
  }
}

} // namespace cuda_pathfinder::core
