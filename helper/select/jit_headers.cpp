#include "select/jit_headers.hpp"

#include "messages/failure_message.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {

Strings note_missing_jit_headers(const Resolution& resolution, const Platform& target) {
  for (const ResolvedComponent& resolved : resolution.found()) {
    // The drop-in asks for every component, so it cannot tell whether the project uses this one.
    if (resolved.component().name != "nvrtc" || !resolved.requested.is_named_in_this_call() ||
        !resolved.requested.required) {
      continue;
    }
    Failure failure{"jit_headers_missing", {}};
    failure.install = resolved.main_file().install;
    Strings names;
    for (const Component* set : header_sets_for_jit()) {
      if (!has_any(resolved.headers.optional, [&](const Artifact* header) { return header->component == set; })) {
        names.emplace_back(set->header);
        failure.missing.push_back({set, FileKind::header, resolved.main_file().cuda});
      }
    }
    failure.sentences = {"NVRTC lacks headers that kernels may include, such as " + join(names, " and ") + "."};
    return names.empty() ? Strings() : Strings{failure_summary_with_fix(failure, target)};
  }
  return {};
}

} // namespace cuda_pathfinder::core
