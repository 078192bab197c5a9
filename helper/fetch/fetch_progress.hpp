// Tells the user on standard error what is being fetched.
#pragma once

#include "fetch/wheel_cache.hpp"

namespace cuda_pathfinder::core {

class FetchProgress {
public:
  /// Each line starts with `prefix`.
  explicit FetchProgress(std::string prefix) : prefix_(std::move(prefix)) {}

  void waits_for_other_process(const std::string& cache);
  /// Comes before the first download.
  void starts_to_fetch(const std::string& installer, const std::string& cache);
  void starts_to_fetch_compiler(const std::string& package, const std::string& client);
  void has_found_damage(const CachedWheel& wheel, const std::string& file);
  /// `directory` is where the files arrive.
  void starts_download(const Strings& names, const std::string& directory);
  void download_goes_on(const std::string& output_so_far);
  /// Takes the line that is redrawn off the terminal.
  void clear_status();
  void has_fetched(const CachedWheel& wheel);
  /// Gives the sum, if anything was fetched.
  void finish();

private:
  using Clock = std::chrono::steady_clock;

  void say(const std::string& text);

  std::string prefix_;
  Strings names_;
  std::string directory_;
  std::size_t status_width_ = 0; ///< that of the line which is redrawn on a terminal; 0 if there is none
  std::size_t output_size_ = 0;
  Strings lines_passed_on_;
  Clock::time_point download_start_;
  Clock::time_point last_line_;
  std::size_t wheel_count_ = 0;
  std::uint64_t total_size_ = 0;
};

} // namespace cuda_pathfinder::core
