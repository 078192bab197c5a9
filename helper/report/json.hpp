// Answers as JSON, schema 1: fields may be added, and never changed.
#pragma once

#include "inspect/check.hpp"
#include "inspect/doctor.hpp"

namespace cuda_pathfinder::core {

std::string answer_as_json(const Resolution& answer, const Inventory& inventory);
std::string diagnosis_as_json(const Diagnosis& diagnosis, const Inventory& inventory);
std::string inspection_as_json(const Inspection& inspection, const Inventory& inventory);
std::string catalog_as_json();

/// A JSON string. A byte that is not UTF-8 becomes U+DC80 to U+DCFF, as in Python's file names.
std::string json_string(std::string_view text);

} // namespace cuda_pathfinder::core
