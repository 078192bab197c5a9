#include "diagnose/doctor_output.hpp"

#include "diagnose/find_output.hpp"
#include "diagnose/json_fields.hpp"
#include "fetch/cache_listing.hpp"
#include "messages/failure_message.hpp"
#include "messages/layout.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

// The terminal's codes for bold text.
constexpr const char* neutral_tone = "\033[1m";
constexpr const char* good_tone = "\033[1;32m";
constexpr const char* bad_tone = "\033[1;31m";

std::string heading(const std::string& text, const char* tone, bool use_colour) {
  return "\n" + (use_colour ? tone + text + "\033[0m" : text) + "\n";
}

/// The number by which the rest of the screen refers to an install, as in "[1]". Empty if it is not listed.
std::string install_reference(const Diagnosis& diagnosis, const Install* install) {
  for (std::size_t index = 0; index < diagnosis.installs.size(); ++index) {
    if (diagnosis.installs[index].install == install) {
      return "[" + std::to_string(index + 1) + "]";
    }
  }
  return {};
}

std::string installs_section(const Diagnosis& diagnosis) {
  std::string text;
  for (const InstallSummary& summary : diagnosis.installs) {
    std::string line = install_reference(diagnosis, summary.install) + " " + std::string(summary.install->kind().name);
    if (!summary.releases.empty()) {
      line += ", CUDA " + join(summary.releases, " and ");
    }
    text += wrapped(line + " (" + join(labels_of(summary.sources), ", ") + ")", "  ", "      ");
    text += as_lines({summary.install->root()}, "      ");
  }
  return text.empty() ? "  none\n" : text;
}

/// A component's path, with its install's root shortened to that install's number.
std::string short_path(const Diagnosis& diagnosis, const ResolvedComponent& resolved) {
  const Install* install = resolved.main_file().install;
  const std::string reference = install_reference(diagnosis, install);
  std::string path = resolved.path();
  if (!reference.empty() && is_within(path, install->root())) {
    path.replace(0, install->root().size(), reference);
  }
  return path;
}

std::string count_of_components(std::size_t count) {
  return std::to_string(count) + (count == 1 ? " other component" : " other components");
}

/// The sentences about the components that were not asked for.
Strings other_components_summary(const Diagnosis& diagnosis, std::size_t usable_count) {
  constexpr std::size_t most_names = 4;
  Strings sentences;
  if (usable_count > 0) {
    sentences.push_back(count_of_components(usable_count) + " can be used; `doctor --format json` lists them all.");
  }
  const std::vector<NamedFailure> unusable = diagnosis.resolution.unusable_optional_components();
  Strings names;
  for (const NamedFailure& named : unusable) {
    if (names.size() < most_names) {
      names.push_back(named.name);
    }
  }
  if (!unusable.empty()) {
    // The reason is given here, since it may lie in a conflict that `doctor <name>` alone would not meet.
    sentences.push_back(count_of_components(unusable.size()) + " cannot be used, though installed: " +
                        join(names, ", ") + (unusable.size() > most_names ? " and more" : "") + ". For " +
                        names.front() + ": " + unusable.front().failure->summary());
  }
  return sentences;
}

std::string selection_section(const Diagnosis& diagnosis) {
  std::vector<Strings> rows;
  std::size_t other_usable_count = 0;
  for (const ResolvedComponent& resolved : diagnosis.resolution.components) {
    if (!resolved.found()) {
      if (resolved.requested.required) {
        rows.push_back({resolved.name(), "", "not usable"});
      }
    } else if (resolved.requested.required || resolved.component().kind == ComponentKind::driver) {
      const char* remark = resolved.main_file().is_stub ? " (a stub)" : "";
      rows.push_back({resolved.name(), resolved.version(), short_path(diagnosis, resolved) + remark});
    } else {
      ++other_usable_count;
    }
  }
  std::string text = wrapped(describe_cuda_choice(diagnosis.resolution.cuda_choice), "  ", "  ") + as_table(rows, "  ");
  for (const std::string& sentence : other_components_summary(diagnosis, other_usable_count)) {
    text += wrapped(sentence, "  ", "  ");
  }
  return text;
}

std::string notes_section(const Notes& notes) {
  std::string text;
  for (const std::string& warning : notes.warnings) {
    text += wrapped("Warning: " + warning, "  - ", "    ");
  }
  for (const std::string& notice : notes.notices) {
    text += wrapped(notice, "  - ", "    ");
  }
  return text;
}

} // namespace

std::string diagnosis_as_text(const Inventory& inventory, const Diagnosis& diagnosis, bool use_colour) {
  const Resolution& resolution = diagnosis.resolution;
  std::string text = heading("Installs, in search order", neutral_tone, use_colour) + installs_section(diagnosis);
  const std::string release = resolution.cuda.known() ? ": CUDA " + resolution.cuda.text() : "";
  text += heading("Selected" + release, neutral_tone, use_colour) + selection_section(diagnosis);
  if (diagnosis.kernel) {
    text += wrapped(diagnosis.kernel->summary, "  ", "  ");
  }

  if (diagnosis.conflicts().empty()) {
    text += heading("No conflicts", good_tone, use_colour);
  } else {
    text += heading("Conflicts", bad_tone, use_colour);
    text += as_lines(failure_message(diagnosis.conflicts(), inventory.machine.target, PathWidth::counted), "  ");
  }
  const WheelCache cache(inventory.request.fetch.cache);
  if (const std::vector<CachedWheel> wheels = cache.all(); !wheels.empty()) {
    text += heading("Fetched wheels", neutral_tone, use_colour) + as_lines({cache.root()}, "  ") +
            cached_wheels_as_text(wheels);
  }
  if (const std::string notes = notes_section(inventory.notes); !notes.empty()) {
    text += heading("Notes", neutral_tone, use_colour) + notes;
  }
  return text;
}

std::string diagnosis_as_json(const Inventory& inventory, const Diagnosis& diagnosis, const BuildPlan& plan) {
  const Platform& target = inventory.machine.target;
  const Resolution& resolution = diagnosis.resolution;
  Strings installs;
  for (const InstallSummary& summary : diagnosis.installs) {
    installs.push_back(json_object({{"root", json_string(summary.install->root())},
                                    {"kind", json_string(summary.install->kind().name)},
                                    {"cuda_versions", json_strings(summary.releases)},
                                    {"found_via", json_strings(labels_of(summary.sources))}}));
  }
  JsonFields fields = resolution_fields(resolution, plan, {}, target);
  append(fields, {{"platform", json_string(target.text())},
                  {"reason", json_string_or_null(describe_cuda_choice(resolution.cuda_choice))},
                  {"installs", json_array(installs)}});
  append(fields, failure_list_fields("conflicts", diagnosis.conflicts(), target));
  if (const std::optional<KernelTrial>& kernel = diagnosis.kernel) {
    fields.emplace_back("kernel", json_object({{"compiled", json_bool(kernel->has_compiled)},
                                               {"ran", json_bool(kernel->has_run)},
                                               {"summary", json_string(kernel->summary)}}));
  }
  fields.emplace_back("cache", json_object(cache_fields(WheelCache(inventory.request.fetch.cache))));
  append(fields, note_fields(inventory.notes));
  return json_document(fields);
}

} // namespace cuda_pathfinder::core
