#include "fetch/fetch_progress.hpp"

#include "base/directory_trees.hpp"
#include "installs/wheel_records.hpp"
#include "messages/layout.hpp"
#include "platform/console.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

void print_progress(const std::string& text) {
  static_cast<void>(std::fputs(text.c_str(), stderr));
  static_cast<void>(std::fflush(stderr));
}

} // namespace

void FetchProgress::say(const std::string& text) {
  clear_status();
  print_progress(as_lines(wrap(text, prefix_, prefix_ + "  ", screen_width, PathWidth::ignored)));
  last_line_ = Clock::now();
}

void FetchProgress::waits_for_other_process(const std::string& cache) {
  say("Waiting for another process that is changing " + cache);
}

void FetchProgress::starts_to_fetch(const std::string& installer, const std::string& cache) {
  say("Fetching with " + installer + " into " + cache);
  say("NVIDIA's licence applies to these wheels. Each has it in its .dist-info directory.");
}

void FetchProgress::starts_to_fetch_compiler(const std::string& package, const std::string& client) {
  say("Fetching " + package + " with " + client + ", under its own licence");
}

void FetchProgress::has_found_damage(const CachedWheel& wheel, const std::string& file) {
  say("Fetching " + wheel.pin.text() + " again, since " + printable(file) + " is missing or has changed");
}

void FetchProgress::starts_download(const Strings& names, const std::string& directory) {
  names_ = names;
  directory_ = directory;
  download_start_ = last_line_ = Clock::now();
}

void FetchProgress::download_goes_on(const std::string& output_so_far) {
  // pip and uv both state a wheel's size when they begin to download it.
  for (const std::string& line : output_so_far.size() == output_size_ ? Strings() : lines(output_so_far)) {
    const std::string text(trim(line));
    const std::string* name = first_where(names_, [&](const std::string& each) {
      return contains(normal_project_name(text), each + "-") || contains(text, each + " ");
    });
    const std::size_t size_start = text.rfind('(');
    if (starts_with(text, "Downloading ") && ends_with(text, "B)") && !contains(text, ".metadata") &&
        size_start != std::string::npos && name != nullptr && !has(lines_passed_on_, text)) {
      lines_passed_on_.push_back(text);
      say("Downloading " + *name + " " + text.substr(size_start));
    }
  }
  output_size_ = output_so_far.size();

  const bool is_on_terminal = errors_go_to_terminal();
  const Clock::time_point now = Clock::now();
  if (now - last_line_ < std::chrono::seconds(is_on_terminal ? 1 : 5)) {
    return;
  }
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - download_start_).count();
  const std::string status = "Still fetching: " + describe_size(size_of_directory(directory_)) + " on disk after " +
                             std::to_string(seconds) + " s";
  if (!is_on_terminal) {
    say(status);
    return;
  }
  clear_status();
  print_progress(prefix_ + status);
  status_width_ = prefix_.size() + status.size();
  last_line_ = now;
}

void FetchProgress::clear_status() {
  if (status_width_ > 0) {
    print_progress("\r" + std::string(status_width_, ' ') + "\r");
    status_width_ = 0;
  }
}

void FetchProgress::has_fetched(const CachedWheel& wheel) {
  constexpr int decimal = 10;
  std::uint64_t size = 0;
  for (const RecordedFile& file : wheel.recorded_files()) {
    size += std::strtoull(file.size.c_str(), nullptr, decimal);
  }
  ++wheel_count_;
  total_size_ += size;
  say("Fetched " + wheel.pin.name + " " + wheel.pin.version + ", " + describe_size(size) + " on disk");
}

void FetchProgress::finish() {
  if (wheel_count_ > 1) {
    say("Fetched " + std::to_string(wheel_count_) + " packages, " + describe_size(total_size_) + " in all");
  }
}

} // namespace cuda_pathfinder::core
