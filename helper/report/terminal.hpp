// Answers as text for people.
#pragma once

#include "inspect/check.hpp"
#include "inspect/doctor.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {

/// As in `cupti 13.0.85: /path/libcupti.so.13 (found via site-packages)`.
std::string result_line(const ResolvedComponent& result);
std::string answer_as_text(const Resolution& answer, const Inventory& inventory);
std::string diagnosis_as_text(const Diagnosis& diagnosis, const Inventory& inventory, bool colour);
std::string inspection_as_text(const Inspection& inspection, const Inventory& inventory);

} // namespace cuda_pathfinder::core
