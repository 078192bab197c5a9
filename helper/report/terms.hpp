// The words for small values. Those called "name" also appear in JSON, and must not change.
#pragma once

#include "catalog/catalog.hpp"
#include "dynamic_linker/model.hpp"
#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

/// Says that a component's name is unknown, and which known names are near it.
std::string unknown_name_message(const std::string& name);
std::string describe(const Artifact& artifact);
std::string describe_version(const Artifact& artifact);
/// Completes a sentence that starts with the file's path, as in "is empty".
std::string describe_defect(Defect defect, const Binary& binary);
/// Says why the dynamic linker skips a file, as in "is for linux-aarch64".
std::string describe_skipped_file(const Binary& binary);
const char* kind_name(ComponentKind kind);
const char* lookup_rule_name(LookupRule rule);

} // namespace cuda_pathfinder::core
