// The JSON fields that several commands have in common.
#pragma once

#include "messages/json_syntax.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

/// `code`, `error` and `rejected`.
JsonFields failure_fields(const NamedFailure& named, const Platform& target);
/// An array with the message of each failure.
std::string json_failure_messages(const std::vector<NamedFailure>& failures, const Platform& target);
/// An array with the failure_fields() of each failure.
std::string json_failures(const std::vector<NamedFailure>& failures, const Platform& target);
/// `notes` and `warnings`.
JsonFields note_fields(const Notes& notes);

} // namespace cuda_pathfinder::core
