// Writes JSON. Each function returns JSON text, and those for objects and arrays take their values as JSON text.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The keys and values of an object, in order.
using JsonFields = std::vector<std::pair<std::string, std::string>>;

/// A byte that is not part of valid UTF-8 becomes one of U+DC80 to U+DCFF, as in Python's file names.
std::string json_string(std::string_view text);
/// `null` for an empty text.
std::string json_string_or_null(std::string_view text);
std::string json_bool(bool value);
/// An array of strings on one line.
std::string json_strings(const Strings& texts);
std::string json_array(const Strings& values);
std::string json_object(const JsonFields& fields);
/// A whole answer: an object that starts with the schema's number. Within a schema, fields are added and never changed.
std::string json_document(JsonFields fields);

} // namespace cuda_pathfinder::core
