#include "guard/verdict.hpp"

#include "binary/elf.hpp"
#include "guard/plan.hpp"
#include "installs/bundle_record.hpp"
#include "installs/file_release.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {

std::optional<Failure> judge_as_guard(const GuardTable& table, const GuardedLibrary& row, const Artifact& loaded,
                                      Notes& notes) {
  const Version version = loaded.reported_version().release();
  Failure failure;
  if (guard_fingerprint(loaded.file) == row.fingerprint) {
    return std::nullopt;
  }
  if (!version.has_minor()) {
    notes.warn("The version of " + loaded.file + " cannot be told.");
  }
  if (row.has_soname_of_any_major && !loaded.cuda.has_same_major_as(table.cuda)) {
    failure = {"loads_unselected_major",
               {state_cuda_release(loaded) + ", but the file was built for CUDA " + table.cuda.text() + "."}};
  } else if (is_older_than_headers(version, row.oldest)) {
    failure = {"older_than_headers",
               {"It would load " + loaded.file + ", which is version " + version.text() + ", older than the " +
                row.oldest.text() + " of its headers."}};
  } else {
    return std::nullopt;
  }
  failure.advice = {"build it again with the CUDA that it gets."};
  if (!row.path.empty() && !is_file(row.path)) {
    failure.advice.insert(failure.advice.begin(), "put back " + row.path + ", which it was linked with.");
    return failure;
  }
  if (has_changed_in_bundle(loaded.file)) {
    failure.advice.insert(failure.advice.begin(), "remove " + loaded.file + ", and install the bundle again.");
    return failure;
  }
  return failure.mended_in(loaded.install, {loaded.component, FileKind::library, table.cuda});
}

bool names_library(const std::string& file, const GuardedLibrary& row) {
  const std::string name = row.soname.substr(0, row.soname.find(".so"));
  Bytes bytes = Bytes::of_file(file);
  const auto [start, size] = find_elf_section(bytes, ".rodata");
  return bytes.has_piece(start, size, name.size(), [&](std::string_view piece) { return contains(piece, name); });
}

} // namespace cuda_pathfinder::core
