#include "report/terminal.hpp"

#include "report/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t screen_width = 110;

std::string notes_as_text(const Notes& notes) {
  return as_lines(note_messages(notes).warnings, "warning: ") + as_lines(note_messages(notes).notices, "note: ");
}

std::string wrapped(std::string line, const Strings& names) {
  std::string result;
  for (const std::string& name : names) {
    if (line.size() + name.size() >= screen_width) {
      result += line + "\n";
      line = "   ";
    }
    line += " " + name;
  }
  return result + line + "\n";
}

std::string components_as_text(const Diagnosis& diagnosis) {
  std::vector<Strings> rows;
  std::map<std::string, Strings> others;
  for (const ResolvedComponent& result : diagnosis.resolution.components) {
    if (result.requested.required || (result.found() && result.requested.component->kind == ComponentKind::driver)) {
      rows.push_back(result.found() ? Strings{result.requested.name(), result.version(),
                                              result.main_file().source.label(), result.path()}
                                    : Strings{result.requested.name(), "", "not usable", ""});
    } else if (result.found()) {
      others[result.main_file().install->root()].push_back(result.requested.name());
    }
  }
  std::string text = as_table(rows, "  ");
  for (const auto& [root, names] : others) {
    text += wrapped("  Also from " + printable(root) + ":", names);
  }
  return text;
}

} // namespace

std::string result_line(const ResolvedComponent& result) {
  if (!result.found()) {
    return result.requested.name() + ": not found";
  }
  const std::string version = result.version();
  return printable(result.requested.name() + (version.empty() ? "" : " " + version) + ": " +
                   (result.requested.headers_only ? result.include_directory() : result.path()) + " (" +
                   (result.main_file().is_stub ? "a stub, " : "") + "found via " + result.main_file().source.label() +
                   ")");
}

std::string answer_as_text(const Resolution& answer, const Inventory& inventory) {
  Strings texts;
  for (const ResolvedComponent& result : answer.components) {
    texts.push_back(result_line(result) + (result.is_dependency ? ", as a dependency" : ""));
    if (result.found() && !result.is_dependency && !result.headers.directories().empty()) {
      texts.push_back("  headers: " + join(result.headers.directories(), ", "));
    }
    if (!result.loaded_version.empty() || !result.load_failure.empty()) {
      texts.push_back(result.load_failure.empty() ? "  loaded: " + result.loaded_version
                                                  : "  not loaded: " + result.load_failure);
    }
  }
  return as_lines(texts) + notes_as_text(inventory.notes);
}

std::string diagnosis_as_text(const Diagnosis& diagnosis, const Inventory& inventory, bool colour) {
  const auto heading = [&](const std::string& text, const char* code = "1") {
    return "\n" + (colour ? std::string("\033[") + code + "m" + text + "\033[0m" : text) + "\n";
  };
  std::vector<Strings> installs;
  for (const InstallSummary& seen : diagnosis.installs) {
    installs.push_back({std::string(seen.install->kind().name),
                        seen.releases.empty() ? "" : "CUDA " + join(seen.releases, ", "),
                        seen.install->root() + " (" + join(labels_of(seen.sources), ", ") + ")"});
  }
  const Resolution& answer = diagnosis.resolution;
  std::string text = heading("Installs, in search order") + (installs.empty() ? "  none\n" : as_table(installs, "  "));
  text += heading(answer.cuda.known() ? "Chosen: CUDA " + answer.cuda.text() + ", " +
                                            printable(describe_cuda_choice(answer.cuda_choice))
                                      : "Chosen");
  text += components_as_text(diagnosis);
  const std::vector<NamedFailure> conflicts = diagnosis.resolution.required_failures();
  text += conflicts.empty() ? heading("No conflicts", "1;32") : heading("Conflicts", "1;31");
  text += as_lines(failure_message(conflicts, inventory.machine.target), "  ");
  return text + as_lines(note_messages(inventory.notes).warnings, "  warning: ") +
         as_lines(note_messages(inventory.notes).notices, "  note: ");
}

std::string inspection_as_text(const Inspection& inspection, const Inventory& inventory) {
  std::vector<Strings> rows;
  for (const Inspection::Library& library : inspection.libraries) {
    const bool versioned = library.artifact != nullptr && library.artifact->cuda.known();
    rows.push_back(
        {name_of(library.name), versioned ? "CUDA " + library.artifact->cuda.text() : "",
         (library.match.file.empty() ? "not found"
                                     : library.match.file + " (" + lookup_rule_name(library.match.rule) + ")") +
             (library.opened_later ? ", opened later by " + library.requester : "")});
  }
  return printable(inspection.binary) + (rows.empty() ? " loads none of NVIDIA's libraries.\n" : " loads:\n") +
         as_table(rows, "  ") + notes_as_text(inventory.notes);
}

} // namespace cuda_pathfinder::core
