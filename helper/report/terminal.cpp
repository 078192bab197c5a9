#include "report/terminal.hpp"

#include "report/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t screen_width = 110;

std::string notes_as_text(const Notes& notes) {
  return as_lines(notes.warnings, "warning: ") + as_lines(notes.notices, "note: ");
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
  for (const ResolvedComponent& result : diagnosis.answer.results) {
    if (result.wanted.required || (result.found() && result.wanted.component->kind == ComponentKind::driver)) {
      rows.push_back(result.found()
                         ? Strings{result.wanted.name(), result.version(), result.main().source.label(), result.path()}
                         : Strings{result.wanted.name(), "", "not usable", ""});
    } else if (result.found()) {
      others[result.main().install->root()].push_back(result.wanted.name());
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
    return result.wanted.name() + ": not found";
  }
  const std::string version = result.version();
  return printable(result.wanted.name() + (version.empty() ? "" : " " + version) + ": " +
                   (result.wanted.headers_only ? result.include_dir() : result.path()) + " (" +
                   (result.main().is_stub ? "a stub, " : "") + "found via " + result.main().source.label() + ")");
}

std::string answer_as_text(const Resolution& answer, const Inventory& inventory) {
  Strings texts;
  for (const ResolvedComponent& result : answer.results) {
    texts.push_back(result_line(result) + (result.implied ? ", as a dependency" : ""));
    if (result.found() && !result.implied && !result.include_dirs.empty()) {
      texts.push_back("  headers: " + join(result.include_dirs, ", "));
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
  for (const Diagnosis::Seen& seen : diagnosis.installs) {
    installs.push_back({std::string(seen.install->kind().name),
                        seen.releases.empty() ? "" : "CUDA " + join(seen.releases, ", "),
                        seen.install->root() + " (" + join(seen.labels, ", ") + ")"});
  }
  const Resolution& answer = diagnosis.answer;
  std::string text = heading("Installs, in search order") + (installs.empty() ? "  none\n" : as_table(installs, "  "));
  text +=
      heading(answer.cuda.known() ? "Chosen: CUDA " + answer.cuda.text() + ", " + printable(answer.reason) : "Chosen");
  text += components_as_text(diagnosis);
  const std::vector<NamedFailure> conflicts = diagnosis.answer.problems(true);
  text += conflicts.empty() ? heading("No conflicts", "1;32") : heading("Conflicts", "1;31");
  text += as_lines(explain(conflicts, inventory.machine.target), "  ");
  return text + as_lines(inventory.notes.warnings, "  warning: ") + as_lines(inventory.notes.notices, "  note: ");
}

std::string inspection_as_text(const Inspection& inspection, const Inventory& inventory) {
  std::vector<Strings> rows;
  for (const Inspection::Library& library : inspection.libraries) {
    const bool versioned = library.artifact != nullptr && library.artifact->cuda.known();
    rows.push_back({name_of(library.name), versioned ? "CUDA " + library.artifact->cuda.text() : "",
                    (library.file.empty() ? "not found" : library.file + " (" + library.rule + ")") +
                        (library.opened_later ? ", opened later by " + library.requester : "")});
  }
  return printable(inspection.binary) + (rows.empty() ? " loads none of NVIDIA's libraries.\n" : " loads:\n") +
         as_table(rows, "  ") + notes_as_text(inventory.notes);
}

} // namespace cuda_pathfinder::core
