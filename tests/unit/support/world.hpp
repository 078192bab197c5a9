// A made-up machine in a temporary directory: install trees from short descriptions, and searches in them.
// `@` stands for that directory in what a test gives and in what it gets back.
#pragma once

#include "binary/elf_writer.hpp"
#include "catalog/file_names.hpp"
#include "cli/options.hpp"
#include "messages/failure_message.hpp"
#include "messages/terms.hpp"
#include "pin/build_plan.hpp"
#include "select/find_run.hpp"
#include "select/resolve.hpp"

namespace test {

using namespace cuda_pathfinder::core;

/// The packages of the profiler example, and nvvm.
constexpr const char* usual = "cudart crt cccl cupti nvrtc profiler nvvm";

std::string made_up_dll(Arch arch, const Strings& exports = {}, const Strings& imports = {});
std::string made_up_ld_cache(const Strings& files);

class World {
public:
  World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] std::string path(const std::string& relative) const;
  void file(const std::string& relative, const std::string& content = "") const;
  void program(const std::string& relative, const std::string& content) const;
  void link(const std::string& relative, const std::string& target) const;
  void remove(const std::string& relative) const;
  /// A library for the target. Its SONAME is its name unless `details` has one.
  void library(const std::string& relative, EmptyLibrary details = {}) const;
  void set(const std::string& variable, const std::string& value);

  /// Puts the libraries and headers of packages into two directories.
  void put(const std::string& packages, const std::string& release, const std::string& lib,
           const std::string& include) const;
  void toolkit(const std::string& root, const std::string& release, const std::string& packages = usual) const;
  void wheels(const std::string& site, const std::string& release, const std::string& packages = usual) const;
  /// Wheels in `<root>/lib/python3.12/site-packages`, activated.
  void venv(const std::string& root, const std::string& release, const std::string& packages = usual);
  void conda(const std::string& prefix, const std::string& release, const std::string& packages = usual) const;

  /// Puts the CUDA 13 wheel of each package into a cache. Its hash is `ab`.
  void cache_wheels(const std::string& cache, const std::string& release, const std::string& packages = usual) const;

  /// Searches with the arguments of `cuda-pathfinder find`.
  void find(const std::string& text);
  /// Searches as the CMake package would with these CMake variables. The work directory is `@/work`.
  void find_from_cmake(const Variables& variables);
  /// Runs the program as the CMake package does, and returns what run() returns.
  [[nodiscard]] std::string answer_to_cmake(const Variables& variables) const;
  /// Runs the program, and returns its exit status, a space, and all that it printed.
  [[nodiscard]] std::string run(const std::string& text) const;

  /// The CUDA release that the last search reports.
  [[nodiscard]] const Version& cuda() const { return search_->resolution.cuda; }
  [[nodiscard]] const ResolvedComponent& result(const std::string& name) const;
  [[nodiscard]] const ComponentPlan& plan(const std::string& name) const;
  /// As in `conda @/env/lib/libcupti.so.13`, or the component's error.
  [[nodiscard]] std::string found(const std::string& name) const;
  [[nodiscard]] std::string includes(const std::string& name) const {
    return shorten(join(result(name).headers.directories(), " "));
  }
  /// The code of a component's failure.
  [[nodiscard]] std::string code(const std::string& name) const {
    return std::string(result(name).failure.value().code);
  }
  [[nodiscard]] std::string errors() const;
  [[nodiscard]] std::string said() const;
  [[nodiscard]] std::string shorten(const std::string& text) const { return replace_all(text, root_, "@"); }
  [[nodiscard]] Strings arguments(const std::string& text) const;

  Machine machine; ///< its system lies in `@/system`

private:
  [[nodiscard]] std::string cmake_request(Variables variables) const;

  std::string root_;
  std::optional<FindRun> search_;
  BuildPlan plan_;
};

} // namespace test
