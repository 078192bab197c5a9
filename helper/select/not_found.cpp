// What the selector says of a component that it did not find.
#include "select/selector.hpp"

namespace cuda_pathfinder::core {

/// The install that a missing component should be added to.
Install* Selector::home_for(const Component& component) {
  const Route& route = inventory_.search_order.route(component);
  const bool bound = route.ends_at_root();
  if (!bound && decider_ != nullptr &&
      (!decider_->install->kind().is_plain_prefix || component.package->in_toolkit())) {
    return decider_->install;
  }
  const SearchHints& hints = inventory_.request.hints;
  const bool python_first =
      !hints.environments.venv.empty() || (hints.environments.conda.empty() && !hints.python.empty());
  for (const Source& each : route.sources) {
    if (bound || each == (python_first ? SourceKind::site_packages : SourceKind::conda)) {
      if (const std::vector<Place>& places = inventory_.search_order.places(each, component); !places.empty()) {
        return places.front().install;
      }
    }
  }
  return nullptr;
}

bool Selector::holds(Install* install, const MissingPackage& want) {
  const Artifacts present =
      install != nullptr ? inventory_.candidates(*want.component, want.file_kind, {SourceKind::not_searched, install})
                         : Artifacts();
  return std::any_of(present.begin(), present.end(), [&](const Artifact* artifact) {
    return artifact->cuda.first(1).agrees_with(want.cuda) && inventory_.request.require_cuda.admits(artifact->cuda);
  });
}

std::vector<MissingPackage> Selector::wants_for(const Component& component, FileKind content, const Version& cuda,
                                                Install* install) {
  std::vector<MissingPackage> wants{{&component, content, cuda}};
  const auto add = [&](const std::vector<Dependency>& list, bool header) {
    for (const Dependency& need : list) {
      const Component& needed = component_named(need.name);
      const FileKind kind = header ? FileKind::header : needed.file_kind();
      const auto listed = [&](const MissingPackage& want) {
        return want.component == &needed && want.file_kind == kind;
      };

      if (!need.optional && std::none_of(wants.begin(), wants.end(), listed) &&
          !holds(install, {&needed, kind, cuda})) {
        wants.push_back({&needed, kind, cuda});
      }
    }
  };
  for (std::size_t index = 0; index < wants.size(); ++index) { // NOLINT(modernize-loop-convert): the list grows
    const Component& each = *wants[index].component;
    add(each.included_headers, true);
    // A math wheel that is present, and was refused, is held to the release of the runtime beside it.
    add(each.package->versioning == Versioning::own_in_toolkit && cuda.has_minor() &&
                holds(install, {&component, content, cuda})
            ? std::vector<Dependency>{{"cudart"}}
            : std::vector<Dependency>(),
        true);
    add(each.dependencies, false);
  }
  return wants;
}

Failure Selector::absence(const Component& component, FileKind content, Strings refused) {
  const Platform& platform = content == FileKind::tool ? inventory_.machine.host : inventory_.machine.target;
  Failure problem{{}, std::move(refused)};
  problem.cause = Failure::Cause::absent;
  const ReleaseRange& range = inventory_.request.require_cuda;
  const Version cuda = cuda_.known() ? cuda_ : range.lowest();
  const std::optional<NamePattern> name =
      content == FileKind::header ? NamePattern{component.header} : expected_file_name(component, platform, cuda);
  if (!name) {
    problem.text = "NVIDIA does not ship it for " + platform.text() + ".";
    return problem;
  }
  std::string what = name->text();
  if (cuda.known() && component.package->versioning != Versioning::independent) {
    what += " for CUDA " + (range.text().empty() ? cuda.first(1).text() : range.text()) + ", " + reason_ + ",";
  }
  if (const auto& [route_labels, variable, roots, own_root] = inventory_.search_order.route(component);
      !variable.empty()) {
    const bool exists = std::any_of(roots.begin(), roots.end(), is_directory);
    problem.text =
        "no " + what + " is in " + variable + " (" + join(roots, ";") + (exists ? ")." : "), which is no directory.");
    problem.fix = "point " + variable + " at an install that has it, or unset it.";
    if (!exists) {
      return problem;
    }
  } else {
    const Strings labels = labels_of(inventory_.request.hints.sources);
    problem.text = "no " + what + " is in " +
                   (labels.empty() ? "any wheel, conda environment or toolkit that was searched."
                                   : join(labels, ", ") + " (CudaPathfinder_SOURCES).");
    if (!problem.refused.empty() && decider_ != nullptr && range.text().empty() &&
        contains(problem.refused[0], " is CUDA ")) {
      const Version other = Version::parse(problem.refused[0].substr(problem.refused[0].rfind(' ') + 1));
      if (other.major_number() != cuda.major_number()) {
        problem.fix = "build for the other major with -DCudaPathfinder_REQUIRE_CUDA=" + other.first(1).text();
      } else {
        problem.text = replace_all(problem.text, "CUDA " + cuda.first(1).text() + ", the major",
                                   "CUDA " + cuda.text() + ", the release");
      }
    }
  }
  problem.install = home_for(component);
  if (problem.install == nullptr && !has(inventory_.search_order.sources(), SourceKind::site_packages)) {
    problem.fix = "provide it in one of those places, or change CudaPathfinder_SOURCES.";
  } else {
    problem.wants = wants_for(component, content, cuda, problem.install);
  }
  return problem;
}

} // namespace cuda_pathfinder::core
