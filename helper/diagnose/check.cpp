#include "diagnose/check.hpp"

#include "base/directory_trees.hpp"
#include "catalog/file_names.hpp"
#include "diagnose/check_output.hpp"
#include "diagnose/driver_state.hpp"
#include "find/python_sites.hpp"
#include "installs/bundle_record.hpp"
#include "installs/wheels.hpp"
#include "pin/inspection.hpp"
#include "python_module/module_check.hpp"
#include "python_module/unpacked_wheel.hpp"

#include <functional>

namespace cuda_pathfinder::core {
namespace {

/// The programs and shared libraries below a directory, in the order of their paths. Links are not followed.
Strings binaries_below(const std::string& directory) {
  Strings binaries;
  for (const std::string& file : files_below(directory)) {
    const std::string path = under(directory, file);
    // A build directory has our stubs and anchors there, which are only linked.
    if (contains("/" + file, "/_cuda_pathfinder/")) {
      continue;
    }
    if (const Binary binary = read_binary(path);
        !is_link(path) && !binary.defect && binary.format != Binary::Format::archive && binary.platform &&
        binary.platform->arch != Arch::other && (binary.is_library || !binary.needed.empty())) {
      binaries.push_back(path);
    }
  }
  return binaries;
}

/// The interpreter of the venv or conda environment in whose site-packages a file lies; empty if there is none.
std::string python_around(const std::string& file) {
  bool is_in_site = false;
  for (const std::string& directory : directory_and_ancestors(parent_of(file))) {
    if (is_in_site && (is_file(under(directory, "pyvenv.cfg")) || is_directory(under(directory, "conda-meta")))) {
      return interpreter_in(directory);
    }
    is_in_site = is_in_site || name_of(directory) == "site-packages";
  }
  return {};
}

/// Whether a file is named like one of the catalog's libraries, or like a companion of one.
bool is_nvidias_library(const std::string& file) {
  const Binary binary = read_binary(file);
  const Platform target = binary.platform.value_or(Platform{});
  const std::string name = binary.soname_or(name_of(file));
  return library_with_file_name(name, target) != nullptr || has_any(catalog(), [&](const Component& component) {
           return has_any(target.windows() ? component.windows_companions : component.linux_companions,
                          [&](const CompanionName& companion) { return companion.pattern.matches(name); });
         });
}

class CheckCommand {
public:
  CheckCommand(const SearchInputs& inputs, const StatedMachine& stated, const Machine& machine)
      : inputs_(inputs), stated_(stated), kernel_check_(stated), machine_(machine),
        named_python_(request_for(inputs, machine).hints.python) {}

  Outcome run(const Strings& operands, bool as_json) {
    if (operands.empty()) {
      throw UsageError("`check` takes programs, libraries, directories or wheels.");
    }
    bool is_one_file = operands.size() == 1;
    for (const std::string& operand : operands) {
      const std::string path = machine_.absolute(operand);
      if (ends_with(lower(path), ".whl")) {
        is_one_file = false;
        check_wheel(path);
      } else if (is_directory(path)) {
        is_one_file = false;
        const Strings wheels = list_matching(path, {Placeholder::any_text, ".whl"});
        for (const std::string& wheel : wheels) {
          check_wheel(wheel);
        }
        if (const Strings binaries = binaries_below(path); wheels.empty() || !binaries.empty()) {
          check_all(binaries, path, nullptr);
        }
      } else {
        check_file(operand, nullptr, /*is_named=*/true);
      }
    }
    Outcome outcome{ExitStatus::success};
    for (const CheckReport& report : reports_) {
      outcome.status = report.errors.empty() ? outcome.status : ExitStatus::not_found;
      outcome.errors += report.errors;
      outcome.output += report.text;
    }
    if (as_json) {
      outcome.output = is_one_file ? json_document(reports_.front().json) : reports_as_json(reports_);
    } else {
      outcome.output += summaries_;
    }
    return outcome;
  }

private:
  /// The wheel that the files are in.
  struct InWheel {
    std::string file;
    std::string unpacked;
  };

  void check_wheel(const std::string& wheel) {
    const std::string python = named_python_.empty() ? active_python(machine_) : named_python_;
    const UnpackedWheel unpacked(machine_, wheel, python);
    const Strings binaries = binaries_below(unpacked.directory());
    if (const std::optional<Strings> sites = sites_of_interpreter(machine_, python, holds_nvidia_wheels);
        sites && !sites->empty()) {
      unpacked.place_in(sites->front());
    }
    const InWheel in_wheel{wheel, unpacked.directory()};
    check_all(binaries, wheel, &in_wheel);
  }

  void check_all(const Strings& binaries, const std::string& container, const InWheel* wheel) {
    const std::size_t count_before = reports_.size();
    // NVIDIA's own files come last. One that is there for another file has been judged as that file loads it.
    for (const std::string& binary : all_where(binaries, std::not_fn(is_nvidias_library))) {
      check_file(binary, wheel, /*is_named=*/false);
    }
    const Strings served = served_directories_;
    for (const std::string& binary : all_where(binaries, is_nvidias_library)) {
      if (!has(served, real_path(parent_of(binary))) && !is_in_bundle(binary)) {
        check_file(binary, wheel, /*is_named=*/false);
      }
    }
    if (reports_.size() == count_before) {
      summaries_ += printable(container) + " has no file that loads one of NVIDIA's libraries.\n";
    }
  }

  /// A file that the user did not name is reported only if it has to do with CUDA.
  void check_file(const std::string& path, const InWheel* wheel, bool is_named) {
    Machine machine = machine_;
    const std::string file = prepare_to_check(path, machine);
    Request request = request_for(inputs_, machine);
    // With a selection, this is the step that cuda_pathfinder_verify of CudaPathfinder 0.1 has put into a build.
    const bool is_module = inputs_.selection_file.empty() && (wheel != nullptr || is_python_module(file));
    ModuleContext context{named_python_.empty() ? python_around(file) : named_python_, wheel != nullptr, false};
    context.python_is_known = !context.python.empty() || wheel != nullptr;
    if (context.python.empty()) {
      context.python = active_python(machine);
    }
    if (is_module) {
      request.hints.python = context.python;
      // Python does not let Windows search PATH or the working directory for a module's DLLs.
      if (machine.target.windows()) {
        machine.variables.erase("PATH");
        machine.working_directory = parent_of(file);
      }
    }

    Inventory inventory(machine, request);
    Inspection inspection =
        is_module ? check_python_module(inventory, file, context) : check_binary(inventory, file, request.earlier);
    Bytes bytes = Bytes::of_file(file);
    const DeviceCode code = read_device_code(bytes);
    if (!is_named && inspection.libraries.empty() && containers_with_kernels(code).empty() && !code.defect &&
        !release_of_file_in_wheel(file).known()) {
      return;
    }
    for (const Inspection::Library& library : inspection.libraries) {
      add_unique(served_directories_, parent_of(library.match.file));
    }
    const Artifact* driver = driver_of_binary(inventory, inspection);
    check_driver_of_binary(inventory, inspection, driver, stated_.driver);
    // NVIDIA's libraries pick among their kernels while they run. A step of a build must not depend on its machine.
    if (!is_nvidias_library(file) && inputs_.selection_file.empty()) {
      kernel_check_.judge(code, driver, inventory, inspection);
    }
    if (wheel != nullptr) {
      inspection.binary = wheel->file + file.substr(wheel->unpacked.size());
    }
    reports_.push_back(report_inspection(inventory, inspection, code));
  }

  const SearchInputs& inputs_;
  const StatedMachine& stated_;
  KernelCheck kernel_check_;
  const Machine& machine_;
  const std::string named_python_;
  std::vector<CheckReport> reports_;
  std::string summaries_;
  Strings served_directories_; ///< those from which the checked files get NVIDIA's libraries
};

} // namespace

Outcome check_paths(const Strings& paths, const SearchInputs& inputs, const StatedMachine& stated,
                    const Machine& machine, bool as_json) {
  return CheckCommand(inputs, stated, machine).run(paths, as_json);
}

} // namespace cuda_pathfinder::core
