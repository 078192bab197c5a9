#include "loader/messages.hpp"

#include "base/spelling.hpp"
#include "installs/bundle_record.hpp"

namespace cuda_pathfinder::run_time {
namespace {

/// The name of a component's main file, as far as the major tells it.
std::string expected_name(const ComponentRow& component, const Version& cuda) {
  for (const FileName& name : component.file_names) {
    for (const NameOfMajor& of_major : component.names_of_majors) {
      if (of_major.cuda_major == cuda.major_number() && starts_with(name.start.c_str(), of_major.start.c_str())) {
        return name.start.c_str();
      }
    }
  }
  return component.file_names.count == 0 ? component.name.c_str() : pattern_of(*component.file_names.begin()).text();
}

/// The command that adds a component's wheel; empty if no wheel has it.
std::string pip_command_for(const ComponentRow& component, const Version& cuda) {
  const PackageRow& package = component.package();
  const std::string pin = "==" + cuda.text() + ".*";
  for (const WheelRow& wheel : package.wheels) {
    if (wheel.cuda_major != cuda.major_number() || !has(component.majors_with_wheel, wheel.cuda_major)) {
      continue;
    }
    std::string requirement = wheel.project.c_str();
    if (package.versioning == Versioning::cuda_release) {
      requirement += pin;
    } else if (package.versioning == Versioning::own_in_toolkit && cuda.major_number() >= 12) {
      // Only the cuda-toolkit wheel knows which of such a library's own versions belongs to a release.
      requirement = std::string("cuda-toolkit[") + package.name.c_str() + "]" + pin;
    }
    return "pip install " + shell_quote(requirement);
  }
  return {};
}

std::string fix_for(const Absence& absence) {
  const ComponentRow& missing = *absence.missing;
  if (!absence.root_variable.empty()) {
    return "add it there, or unset " + absence.root_variable + ".";
  }
  const Version cuda = absence.cuda.known() ? absence.cuda : Version::parse(table.built_release.c_str()).first(1);
  if (absence.is_for_conda && !missing.package().conda_runtime.empty()) {
    return std::string("conda install -c conda-forge ") + missing.package().conda_runtime.c_str() +
           " cuda-version=" + cuda.text();
  }
  if (std::string command = pip_command_for(missing, cuda); !command.empty()) {
    return command;
  }
  return std::string("get it from NVIDIA, and set CudaPathfinder_") + missing.name.c_str() + "_ROOT to its directory.";
}

} // namespace

std::string why_not_usable(const FoundFile& file, FileKind file_kind, const Platform& platform, int cuda_major) {
  if (file_kind == FileKind::library && file.binary.is_foreign_to(platform)) {
    return "for another platform";
  }
  if (file_kind == FileKind::library && (file.binary.defect || !file.binary.is_library)) {
    return "damaged";
  }
  if (file_kind == FileKind::library && file.is_stub()) {
    return "a stub, which is only for linking";
  }
  return file.cuda.agrees_with({cuda_major}) ? "" : "CUDA " + file.cuda.text();
}

std::string why_too_old(const FoundFile& library) {
  return "version " + library.version.release().text() + ", older than the " +
         library.component->package().version_of_headers.c_str() + " of this program's headers";
}

Strings warnings_about_version(const FoundFile& library, const Strings& companions) {
  if (library.is_too_old()) {
    return {library.path + " is " + why_too_old(library) + "."};
  }
  Strings untold = companions;
  append(untold, library.version.has_minor() ? Strings() : Strings{library.path});
  return texts_of(all_where(untold, has_changed_in_bundle), [](const std::string& file) {
    return file + " is not the file that was bundled, and its version cannot be told.";
  });
}

std::string loaded_too_old_message(const FoundFile& library) {
  return library.component->name.c_str() + (": " + library.path) + " is loaded already, and is " +
         why_too_old(library) + ".\n  Fix: upgrade it, or build this program again with that version.";
}

std::string unknown_component_message(std::string_view name) {
  std::vector<std::string_view> known;
  for (const ComponentRow& component : table.components) {
    known.emplace_back(component.name.c_str());
  }
  const Strings similar = nearest_names(name, known);
  return "Unknown component \"" + printable(name) + "\"." +
         (similar.empty() ? "" : " Did you mean " + join(similar, " or ") + "?");
}

std::string not_found_message(const Absence& absence) {
  constexpr std::size_t most_files_shown = 3;
  const ComponentRow& missing = *absence.missing;
  std::string message = std::string(missing.name.c_str()) + ": ";
  if (absence.user != nullptr) {
    message = absence.user->component->name.c_str() + (": " + absence.user->path) + " needs " + missing.name.c_str() +
              ".\n  ";
  }
  if (missing.kind == ComponentKind::driver) {
    return message + "This machine has no NVIDIA driver.\n  Fix: install NVIDIA's driver.";
  }
  message += expected_name(missing, absence.cuda);
  message += absence.cuda.known() ? " for CUDA " + absence.cuda.first(1).text() : "";
  message += absence.root_variable.empty() ? " was not found."
                                           : " is not in " + absence.root_variable + " (" + absence.root + ").";
  for (std::size_t index = 0; index < std::min(absence.unused.size(), most_files_shown); ++index) {
    message += "\n  Not used: " + absence.unused[index] + ".";
  }
  return message + "\n  Fix: " + fix_for(absence);
}

std::string missing_companion_message(const FoundFile& library, const NamePattern& companion) {
  return library.component->name.c_str() + (": " + library.path) + " opens " + companion.text() +
         " while it runs, which is not beside it.\n  Fix: reinstall the package that has that library.";
}

std::string wrong_major_message(const ComponentRow& wanted, const FoundFile& loaded, int cuda_major) {
  const std::string major = loaded.cuda.first(1).text();
  return wanted.name.c_str() + (": " + loaded.path) + " is loaded already and is CUDA " + loaded.cuda.text() +
         ", but this program uses CUDA " + std::to_string(cuda_major) +
         ". A process can have only one.\n  Fix: use a build of this program for CUDA " + major + ".";
}

std::string warning_for_module(const FoundFile& library, const Version& other_release) {
  const SourceKind source = library.source;
  const bool may_meet_other_major = library.component->is_one_per_process || source != SourceKind::site_packages;
  if (other_release.known() && library.cuda.known() && !library.is_already_loaded() && may_meet_other_major) {
    return library.path + " (found via " + library.label() + ") is CUDA " + library.cuda.text() +
           ", but this Python has wheels of CUDA " + other_release.text() + ". If PyTorch uses those, import it first.";
  }
  const bool is_expected = source == SourceKind::site_packages || source == SourceKind::conda ||
                           source == SourceKind::already_loaded || source == SourceKind::component_root ||
                           source == SourceKind::toolkit_root || library.component->kind == ComponentKind::driver;
  if (is_expected) {
    return {};
  }
  return std::string("This Python has no ") + library.component->name.c_str() + " for CUDA " +
         library.cuda.first(1).text() + ", so " + library.path + " is used. Other modules may bring another copy.";
}

} // namespace cuda_pathfinder::run_time
