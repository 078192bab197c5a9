#include "pin/generated_files.hpp"

#include "base/files.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

namespace {

void throw_unless_written(bool is_written, const std::string& path) {
  if (!is_written) {
    throw std::runtime_error("Cannot write " + path + ". Check that its directory is writable and the disk not full.");
  }
}

} // namespace

void write_or_throw(const std::string& path, const std::string& content) {
  throw_unless_written(write_file(path, content), path);
}

void write_script_or_throw(const std::string& path, const std::string& content) {
  throw_unless_written(write_script(path, content), path);
}

void write_generated_files(const GeneratedFiles& generated) {
  for (const auto& [path, content] : generated.content_by_path) {
    if (generated.work_directory.empty()) {
      throw std::runtime_error(
          "There is no cache directory for the files that a link needs. Name one with --work-dir.");
    }
    write_or_throw(path, content);
  }
  for (const LinkDirectory* links : {&generated.driver_names, &generated.run_path}) {
    if (!links->path.empty() && !replace_directory_of_links(links->path, links->target_by_name)) {
      throw std::runtime_error("Cannot make symbolic links in " + links->path + ".");
    }
  }
}

} // namespace cuda_pathfinder::core
