#include "diagnose/json_fields.hpp"

#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {

JsonFields failure_fields(const NamedFailure& named, const Platform& target) {
  Strings rejected;
  for (const Rejection& rejection : named.failure->rejected) {
    add_unique(rejected, json_object({{"path", json_string(rejection.path)},
                                      {"code", json_string(rejection.code)},
                                      {"reason", json_string(rejection.reason)}}));
  }
  return {{"code", json_string(named.failure->code)},
          {"error", json_string(join(failure_message({named}, target), "\n"))},
          {"rejected", json_array(rejected)}};
}

JsonFields failure_list_fields(const char* key, const std::vector<NamedFailure>& failures, const Platform& target) {
  Strings messages;
  Strings objects;
  for (const NamedFailure& named : failures) {
    messages.push_back(json_string(join(failure_message({named}, target), "\n")));
    JsonFields fields = {{"name", json_string(named.name)}};
    append(fields, failure_fields(named, target));
    objects.push_back(json_object(fields));
  }
  return {{key, json_array(messages)}, {"failures", json_array(objects)}};
}

JsonFields note_fields(const Notes& notes) {
  return {{"notes", json_strings(notes.notices)}, {"warnings", json_strings(notes.warnings)}};
}

} // namespace cuda_pathfinder::core
