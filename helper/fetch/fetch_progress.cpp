#include "fetch/fetch_progress.hpp"

#include "base/directory_trees.hpp"
#include "messages/layout.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {

void FetchProgress::say(const std::string& text) {
  const std::string lines = as_lines(wrap(text, prefix_, prefix_ + "  ", screen_width, PathWidth::ignored));
  static_cast<void>(std::fputs(lines.c_str(), stderr));
  static_cast<void>(std::fflush(stderr));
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
  starts_download(package);
}

void FetchProgress::starts_download(const std::string& requirement) {
  requirement_ = requirement;
  download_start_ = last_line_ = Clock::now();
}

void FetchProgress::download_goes_on(const std::string& output_so_far) {
  // pip and uv both state a wheel's size when they begin to download it.
  for (const std::string& line : lines(output_so_far)) {
    const std::string text(trim(line));
    const std::size_t size_start = text.rfind('(');
    if (starts_with(text, "Downloading ") && ends_with(text, "B)") && !contains(text, ".metadata") &&
        size_start != std::string::npos && !has(lines_passed_on_, text)) {
      lines_passed_on_.push_back(text);
      say("Downloading " + requirement_ + " " + text.substr(size_start));
    }
  }
  constexpr std::chrono::seconds longest_silence{10};
  if (const Clock::time_point now = Clock::now(); now - last_line_ > longest_silence) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - download_start_).count();
    say("Still fetching " + requirement_ + ", after " + std::to_string(seconds) + " s");
  }
}

void FetchProgress::has_fetched(const CachedWheel& wheel) {
  const std::uint64_t size = size_of_directory(wheel.files());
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
