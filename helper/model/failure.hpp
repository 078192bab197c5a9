// Why a component cannot be used, or why a built program is not coherent.
//
// Each kind of failure is made by one function, which takes the facts and has the words. Those of the search are in
// messages/search_failures.hpp, and a feature keeps its own.
#pragma once

#include "model/rejection.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// One link of the chain from a component to the dependency that failed.
struct DependencyLink {
  const Artifact* user;
  const Component* dependency;
};

struct Failure {
  std::string_view code; ///< appears in JSON and in docs/troubleshooting.md, and must not change
  Strings sentences;     ///< what is wrong; each goes on a line of its own
  Strings advice{};      ///< what to do apart from installing packages; each is an alternative to the others

  std::vector<DependencyLink> chain{}; ///< set if it is about a dependency; the component itself comes first
  std::vector<Rejection> rejected{};   ///< what was found and not used
  Install* install = nullptr;          ///< where the `missing` packages should go; null if there is no install yet
  std::vector<MissingPackage> missing{};
  bool is_limited_by_root = false; ///< a root variable has limited the search, and `advice` is about that

  // A failure sets these only if its function says so.
  const Artifact* user = nullptr;       ///< the file that needs another
  const Artifact* unsuitable = nullptr; ///< the one that it would get
  std::string culprit{};                ///< the include directory or library that a line of the project has brought in
  std::string culprit_target{};         ///< the target of that line, if it is not the one that is being built

  [[nodiscard]] bool is(std::initializer_list<std::string_view> codes) const { return is_one_of(code, codes); }
  /// Whether the component is simply not installed, which is normal for an optional one.
  [[nodiscard]] bool is_absence() const {
    return chain.empty() && is({"not_shipped", "not_found", "root_not_a_directory", "no_driver"});
  }
  /// What is wrong, on one line and without the fix.
  [[nodiscard]] std::string summary() const { return join(sentences, " "); }
  /// This failure, with the fix of adding a package to an install.
  [[nodiscard]] Failure mended_in(Install* incomplete_install, const MissingPackage& package) const {
    Failure failure = *this;
    failure.install = incomplete_install;
    failure.missing = {package};
    return failure;
  }
};

/// A failure, and the name of the component or program that has it.
struct NamedFailure {
  std::string name;
  const Failure* failure;
};

inline std::vector<NamedFailure> under_one_name(const std::string& name, const std::vector<Failure>& failures) {
  std::vector<NamedFailure> named;
  for (const Failure& failure : failures) {
    named.push_back({name, &failure});
  }
  return named;
}

} // namespace cuda_pathfinder::core
