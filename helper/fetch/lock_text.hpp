// The text of a lock file: pip's requirements format, with an exact version and hashes for each wheel. A package from a
// conda channel has the same form, in a comment that starts with `# conda-package:`.
#pragma once

#include "fetch/requirements.hpp"

namespace cuda_pathfinder::core {

struct LockedPackages {
  std::vector<PinnedWheel> wheels;
  std::vector<PinnedWheel> conda; ///< each has one hash

  [[nodiscard]] bool empty() const { return wheels.empty() && conda.empty(); }
  /// The first wheel of that name; null if there is none.
  [[nodiscard]] const PinnedWheel* wheel(const std::string& name) const;
};

/// Reads what we write, and what `uv export`, `uv pip compile` and pip-compile write. Extras, conditions and the
/// options about indexes are ignored. A wheel may have no hash, and may be there in two versions. Throws FetchError,
/// which names `file`.
LockedPackages parse_lock(std::string_view text, const std::string& file);

/// One requirement for each project, in the order of their names, with the hashes of all its files.
std::string requirements_text(const std::vector<PinnedWheel>& wheels);
std::string lines_of_lock(const LockedPackages& packages);
/// A whole lock file with these lines.
std::string new_lock_text(const std::string& lines);

/// `text`, which parse_lock() accepts, changed to have exactly these packages. Only the lines of a package that changes
/// are touched, and their comments, extras and conditions stay.
std::string changed_lock_text(std::string_view text, const LockedPackages& packages);

} // namespace cuda_pathfinder::core
