#include "python_module/unpacked_wheel.hpp"

#include "base/files.hpp"
#include "base/usage_error.hpp"
#include "platform/child_process.hpp"
#include "python_module/plain_install.hpp"

namespace cuda_pathfinder::core {
namespace {

void link_the_rest(const std::string& from, const std::string& to) {
  for (const std::string& name : list_directory(from)) {
    const std::string own = under(to, name);
    if (file_type(own) == FileType::missing) {
      // Where there are no links, as on Windows, there are no run paths either.
      static_cast<void>(make_link(own, under(from, name)));
    } else if (is_directory(own) && !is_file(under(own, "__init__.py"))) {
      link_the_rest(under(from, name), own); // wheels share such a directory, as they do `nvidia`
    }
  }
}

} // namespace

UnpackedWheel::UnpackedWheel(const Machine& machine, const std::string& wheel, const std::string& python) {
  if (!is_file(wheel)) {
    throw UsageError(wheel + " is not a file.");
  }
  if (python.empty()) {
    throw UsageError("A wheel is checked for a Python, and none was found. Name one with --python.");
  }
  const ChildResult result = run_installer({python, "-I", "-m", "zipfile", "-e", wheel, directory_}, machine.variables,
                                           [](const std::string& /*output*/) {});
  if (result.failure) {
    const Strings said = lines(result.output);
    throw UsageError(python + " could not unpack " + wheel + (said.empty() ? "." : ": " + said.back()));
  }
}

void UnpackedWheel::place_in(const std::string& site) const {
  // An installer puts these into the environment's bin and into its top directory, from where they reach site-packages.
  for (const std::string& data : list_matching(directory_, {Placeholder::any_text, ".data"})) {
    for (const std::string& prefix : {data, under(data, "data")}) {
      static_cast<void>(make_link(under(prefix, site_below_prefix(site)), directory_));
    }
  }
  link_the_rest(site, directory_);
}

} // namespace cuda_pathfinder::core
