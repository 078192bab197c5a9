// The words for small values. Those called "name" also appear in JSON, and must not change.
#pragma once

#include "catalog/component.hpp"
#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {

/// Completes a sentence that starts with the file's path, as in "is empty".
std::string describe_defect(Defect defect, const Binary& binary);
/// Says why the dynamic linker skips a file, as in "is for linux-aarch64".
std::string describe_skipped_file(const Binary& binary);
const char* kind_name(ComponentKind kind);
const char* lookup_rule_name(LookupRule rule);

} // namespace cuda_pathfinder::core
