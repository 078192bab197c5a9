// Answers as JSON, schema 1: fields may be added, and never changed.
#pragma once

#include "inspect/check.hpp"
#include "inspect/doctor.hpp"
#include "report/failure_message.hpp"
#include "report/json_syntax.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {

std::string answer_as_json(const Resolution& answer, const Inventory& inventory);
std::string diagnosis_as_json(const Diagnosis& diagnosis, const Inventory& inventory);
std::string inspection_as_json(const Inspection& inspection, const Inventory& inventory);

} // namespace cuda_pathfinder::core
