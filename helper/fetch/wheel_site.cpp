#include "fetch/wheel_site.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "installs/wheel_names.hpp"

#include <set>

namespace cuda_pathfinder::core {

WheelSite::WheelSite(WheelCache& cache, std::vector<CachedWheel> wheels) : cache_(cache) {
  std::sort(wheels.begin(), wheels.end(),
            [](const CachedWheel& left, const CachedWheel& right) { return left.key() < right.key(); });
  std::set<std::string> paths;
  for (const CachedWheel& wheel : wheels) {
    const std::vector<RecordedFile> files = wheel.recorded_files();
    has_all_records_ = has_all_records_ && !files.empty();
    parts_.push_back(
        {wheel, all_where(files, [&](const RecordedFile& file) { return paths.insert(file.path).second; })});
    manifest_ += wheel.key() + "\n";
  }
  directory_ = under(cache.root(), "sites/" + digest(manifest_));
}

Strings WheelSite::files() const {
  Strings paths;
  for (const Part& part : parts_) {
    append(paths, texts_of(part.files, [site = path()](const RecordedFile& file) { return under(site, file.path); }));
  }
  return paths;
}

bool WheelSite::is_sound(const PythonTools& tools) const {
  return has_all_records_ && is_fetched_site(path()) && !has_any(parts_, [&](const Part& part) {
           return !changed_files(path(), part.files, part.wheel.stamp(), tools).empty();
         });
}

void WheelSite::make(const PythonTools& tools) {
  const std::string scratch = cache_.make_scratch_directory();
  const bool is_new = !is_directory(directory_);
  const std::string site = is_new ? under(scratch, "site-packages") : path();
  for (const Part& part : parts_) {
    const FetchStamp stamp = part.wheel.stamp();
    const std::string source = part.wheel.files();
    for (const std::string& file : is_new ? texts_of(part.files, std::mem_fn(&RecordedFile::path))
                                          : changed_files(site, part.files, stamp, tools)) {
      cache_.throw_if_failed(link_file_to(under(source, file), under(site, file)));
    }
    // On another file system they are copies.
    if (!is_new || (!part.files.empty() &&
                    !same_file(under(source, part.files.front().path), under(site, part.files.front().path)))) {
      mark_as_unchanged(site, part.files, stamp);
    }
  }
  cache_.write_record(under(site, fetched_site_manifest), manifest_);
  if (is_new) {
    cache_.move_into_place(scratch, directory_);
  }
}

} // namespace cuda_pathfinder::core
