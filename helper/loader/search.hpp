// One search from inside a running program. It reads files and asks what is loaded, and changes nothing.
#pragma once

#include "loader/found_file.hpp"
#include "loader/places.hpp"
#include "messages/log.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::run_time {

using FoundFiles = std::vector<FoundFile>;

/// A library to open, after its companions.
struct LoadStep {
  FoundFile library;
  Strings companions;
};

struct FoundHeaders {
  Strings directories;     ///< the main header's first; empty if that header is not found
  bool is_complete = true; ///< everything that the main header must include was found too
};

class Search {
public:
  /// `process_major` is the CUDA major that the loader has settled on, or 0. If it is 0, `component` helps to choose.
  Search(const ComponentRow& component, int process_major, Machine machine = this_machine());
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  /// 0 if several are allowed, and nothing tells which.
  [[nodiscard]] int cuda_major() const { return cuda_major_; }
  [[nodiscard]] const Log& log() const { return log_; }

  /// The copy of a component's main file that is loaded already, or else the first in the order of places.
  /// `user` is the library that needs it, if any.
  std::optional<FoundFile> find(const ComponentRow& component, const FoundFile* user = nullptr);
  /// A shared library, after all that it needs. Throws NotFoundError or WrongMajorError.
  std::vector<LoadStep> plan_loading(const ComponentRow& component);
  FoundHeaders find_headers(const ComponentRow& component);
  /// The release of the running Python's runtime wheel of another major; unknown if it has none.
  [[nodiscard]] Version other_release_of_python() const;

private:
  int choose_major(const ComponentRow& component);
  FoundFiles loaded_copies(const ComponentRow& component);
  std::optional<FoundFile> find_in(const Location& location, const ComponentRow& component, FileKind file_kind,
                                   int cuda_major);
  void refuse_loaded_rival(const ComponentRow& component, const ComponentRow& wanted_by);
  Strings companions_of(const FoundFile& library);
  void add_steps(std::vector<LoadStep>& steps, const FoundFile& library, std::vector<const ComponentRow*>& visited);
  void add_headers(FoundHeaders& found, const ComponentRow& header_set, const FoundFile* user, bool optional);
  [[noreturn]] void throw_not_found(const ComponentRow& missing, const FoundFile* user);

  const Machine machine_;
  const Log log_;
  const Places places_;
  const bool refuses_older_;
  int cuda_major_;
  Strings unused_; ///< for messages: the files that were passed over, each with the reason
};

} // namespace cuda_pathfinder::run_time
