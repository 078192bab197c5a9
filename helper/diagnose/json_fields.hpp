// The JSON fields that several commands have in common.
#pragma once

#include "messages/json_syntax.hpp"
#include "model/failure.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

/// `code`, `error` and `rejected`.
JsonFields failure_fields(const NamedFailure& named, const Platform& target);
/// The message of each failure under `key`, and its failure_fields() under `failures`.
JsonFields failure_list_fields(const char* key, const std::vector<NamedFailure>& failures, const Platform& target);
/// `notes` and `warnings`.
JsonFields note_fields(const Notes& notes);

} // namespace cuda_pathfinder::core
