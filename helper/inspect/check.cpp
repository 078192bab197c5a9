#include "inspect/check.hpp"

#include "dynamic_linker/process_image.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* relink_fix =
    "link the CudaPathfinder:: target, which pins its files, and remove any -rpath to another copy; if another "
    "library needs that copy, choose its install with CUDAToolkit_ROOT.";
constexpr const char* deploy_fix =
    "call cuda_pathfinder_deploy(<target>), which puts the chosen DLLs beside the program.";

class Checker {
public:
  Checker(Inventory& inventory, const std::string& binary, const Selection& expected)
      : inventory_(inventory), expected_(expected), target_(inventory.machine.target),
        image_(inventory.dynamic_linker, inventory.machine, binary, trace_of(inventory, binary)) {
    result_.binary = binary;
  }

  Inspection run() {
    const std::size_t at_start = image_.objects().size();
    for (std::size_t index = 0; index < image_.objects().size(); ++index) {
      visit(index, index >= at_start);
    }
    for (const Inspection::Library& library : result_.libraries) {
      compare_with_expected(library);
    }
    compare_majors();
    for (const auto& [user, dependency] : uses_) {
      if (artifacts_.count(dependency) != 0) {
        if (std::optional<Failure> problem = check_dependency_version(*user, *artifacts_[dependency])) {
          result_.problems.push_back(*problem);
        }
      }
    }
    return result_;
  }

private:
  /// The system's loader only answers for what it would load itself.
  static GlibcTrace trace_of(Inventory& inventory, const std::string& binary) {
    const std::string& interpreter = inventory.dynamic_linker.binary(binary).interpreter;
    const bool ours = interpreter.empty() || same_file(interpreter, dynamic_linker_path(inventory.machine.host));
    return ours ? ask_glibc_trace(inventory.machine, binary) : GlibcTrace();
  }

  void fail(const std::string& text, const std::string& fix = "") {
    result_.problems.emplace_back(failure::Text{text, fix.empty() ? target_.windows() ? deploy_fix : relink_fix : fix});
  }

  [[nodiscard]] bool same_copy(const std::string& left, const std::string& right) const {
    return same_file(left, right) || (target_.windows() && same_content(left, right));
  }

  void visit(std::size_t index, bool later) {
    const ProcessImage::Object object = image_.objects()[index];
    const std::string& file = object.match.file;
    const std::string soname = file.empty() ? "" : inventory_.dynamic_linker.binary(file).soname;
    const Component* component = library_with_file_name(soname.empty() ? name_of(object.name) : soname, target_);
    const bool is_part = parts_.count(index) != 0;
    // A module's host may supply it; and only this machine's own libraries are sure to be seen.
    if (component == nullptr && !is_part && file.empty() && !inventory_.machine.cross && !target_.windows()) {
      const std::string text = name_of(image_.objects()[object.requester].match.file) + " needs " + object.name +
                               ", which the loader does not find, so what that would load is unknown.";
      const bool must_start =
          !inventory_.dynamic_linker.binary(result_.binary).interpreter.empty() && !expected_.cuda.known();
      must_start ? fail(text, "add its directory to the run path or LD_LIBRARY_PATH.") : inventory_.notes.warn(text);
    }
    if ((component == nullptr && !is_part) || (file.empty() && has(optional_, index))) {
      return;
    }
    const std::string requester = name_of(image_.objects()[object.requester].match.file);
    Inspection::Library& library =
        result_.libraries.emplace_back(Inspection::Library{object.name, file.empty() ? "" : with_real_directory(file),
                                                           lookup_rule_name(object.match.rule), requester, later});
    if (file.empty() && component != nullptr && component->kind == ComponentKind::driver) {
      inventory_.notes.notice("This machine has no driver, so " + object.name + " is not found.");
    } else if (file.empty()) {
      fail(requester + (later ? " opens " : " needs ") + object.name + ", which the loader does not find.");
    } else if (const Binary& binary = inventory_.dynamic_linker.binary(file); binary.defect) {
      fail("The loader stops at " + file + " (" + lookup_rule_name(object.match.rule) + "), which " +
               describe_defect(*binary.defect, binary) + ".",
           "remove or reinstall that file.");
    } else {
      if (const std::string own = image_.runpath_copy(object);
          !own.empty() && !same_file(own, file) && object.match.rule == LookupRule::library_path) {
        fail("LD_LIBRARY_PATH gives " + file + ", though the RUNPATH of " + requester + " names " + own + ".");
      }
      if (component != nullptr) {
        library.artifact = artifacts_[index] =
            &inventory_.examine(*component, FileKind::library, library.file, SourceKind::not_searched);
        follow(index, *library.artifact);
      }
    }
  }

  /// Opens what the library would open later.
  void follow(std::size_t index, const Artifact& artifact) {
    if (artifact.is_stub) {
      fail(artifact.file + " is a stub, and cannot be run.",
           "take " + parent_of(artifact.file) + " out of the run path and LD_LIBRARY_PATH.");
      return;
    }
    for (const CompanionName& need : companion_names(*artifact.component, target_, artifact.cuda)) {
      const Strings beside = files_beside(artifact, need.pattern);
      for (const std::string& own :
           beside.empty() && need.pattern.is_exact() ? Strings{need.pattern.start()} : beside) {
        const std::size_t opened = open(index, name_of(own), need.optional && beside.empty());
        const std::string file = image_.objects()[opened].match.file;
        if (!parts_.emplace(opened, index).second || file.empty() || (!beside.empty() && same_copy(file, own))) {
          continue;
        }
        const std::string text = name_of(artifact.file) + " from " + parent_of(artifact.file) + " would open " + file +
                                 ", of another install.";
        need.optional&& beside.empty() ? inventory_.notes.warn(text) : fail(text);
      }
    }
    for (const std::string& name : artifact.binary->needed) {
      uses_.emplace_back(&artifact, image_.open(index, name));
    }
    for (const Dependency& need : artifact.component->dependencies) {
      const Component& needed = component_named(need.name);
      for (const NamePattern& pattern : file_names(needed, target_)) {
        const std::string name = pattern.text();
        if (artifact.cuda.known() && major_in_file_name(needed, name) == artifact.cuda.first(1)) {
          open(index, name, true);
          break;
        }
      }
    }
  }

  std::size_t open(std::size_t requester, const std::string& name, bool optional) {
    const std::size_t count = image_.objects().size();
    const std::size_t index = image_.open(requester, name);
    if (optional && index >= count) {
      optional_.push_back(index);
    }
    return index;
  }

  void compare_with_expected(const Inspection::Library& library) {
    Strings chosen;
    if (const SelectedFile* file =
            library.artifact != nullptr ? expected_.file_of(library.artifact->component->name) : nullptr) {
      chosen.push_back(file->path);
    }
    std::copy_if(expected_.companions.begin(), expected_.companions.end(), std::back_inserter(chosen),
                 [&](const std::string& file) { return name_of(file) == name_of(library.name); });
    if (!chosen.empty() && !library.file.empty() && !same_copy(library.file, chosen.front())) {
      fail("It would load " + library.file + " (" + library.rule + "), but the build chose " + chosen.front() + ".");
    }
  }

  void compare_majors() {
    const Artifact* first = nullptr;
    for (const auto& [index, artifact] : artifacts_) {
      const bool of_any = artifact->component->kind == ComponentKind::driver ||
                          artifact->component->package->versioning == Versioning::independent;
      if (!artifact->cuda.known() && !of_any && !expected_.cuda.known()) {
        inventory_.notes.notice("Nothing tells the release of " + artifact->file + ", so it was not compared.");
      }
      if (!artifact->cuda.known() || of_any) {
        continue;
      }
      first = first != nullptr ? first : artifact;
      const std::string both = first->file + " is CUDA " + first->cuda.text() + ", but " + artifact->file +
                               " is CUDA " + artifact->cuda.text() + ".";
      if (artifact->cuda.major_number() != first->cuda.major_number()) {
        fail(both);
      } else if (!artifact->cuda.first(1).agrees_with(expected_.cuda)) {
        fail(artifact->file + " is CUDA " + artifact->cuda.text() + ", but the build chose CUDA " +
             expected_.cuda.text() + ".");
      } else if (const ReleaseRange& range = inventory_.request.require_cuda; !range.admits(artifact->cuda)) {
        fail(artifact->file + " is CUDA " + artifact->cuda.text() + ", but CUDA " + range.text() + " was asked for.");
      } else if (artifact->install != first->install && !artifact->cuda.agrees_with(first->cuda)) {
        inventory_.notes.notice("Two installs are in use: " + both);
      }
    }
  }

  Inventory& inventory_;
  const Selection& expected_;
  const Platform& target_;
  ProcessImage image_;
  Inspection result_;
  std::map<std::size_t, const Artifact*> artifacts_;
  std::map<std::size_t, std::size_t> parts_; ///< companions, and their owners
  std::vector<std::size_t> optional_;
  std::vector<std::pair<const Artifact*, std::size_t>> uses_;
};

} // namespace

Inspection check_binary(Inventory& inventory, const std::string& binary, const Selection& expected) {
  return Checker(inventory, binary, expected).run();
}

} // namespace cuda_pathfinder::core
