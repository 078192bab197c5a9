// What the build check finds in a command that has run. Each failure sets `culprit`, and one about another
// install's file sets `unsuitable` to it. Under the drop-in the project knows nothing of us, so a fix must not name our
// own targets.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core::failure {

/// Gives a failure about a header the fix for a target that links nothing of CUDA.
Failure for_bare_target(Failure failure);
/// The compiler has read `file`, which is part of the set whose main header is `read`.
Failure read_other_header(const std::string& file, const Artifact& read, const Artifact& selected,
                          bool compiler_is_nvcc, bool has_drop_in);
/// `other` is a header or library of another CUDA major, or a library of another release than the rest of its package.
Failure used_with_other_release(const Artifact& other, const Artifact& selected, bool has_drop_in);
Failure compiled_for_other_library(const std::string& compiled_target, const Artifact& header, const Artifact& library,
                                   bool header_is_selected, bool has_drop_in);
/// With --locked, a link has taken one of the toolkit's libraries from the machine.
Failure linked_beside_lock_file(const Artifact& library, const std::string& lock_file);
Failure stub_in_run_path(const std::string& stub);

/// For a failure whose culprit the link has used, though its command does not name it.
void blame_script_or_wrapper(Failure& failure);

} // namespace cuda_pathfinder::core::failure
