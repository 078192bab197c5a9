// Chooses between pip and uv. uv is faster, but reads none of pip's settings.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

enum class InstallerKind { uv, pip_of_python, pip_on_path };

/// What the user has told the installers about where and how to download.
struct IndexSettings {
  Variables of_pip;              ///< by their names in pip.conf
  Variables of_pip_install;      ///< those of them that are only in its section [install], which `pip download` skips
  std::string of_uv;             ///< the text of its files, and its environment variables
  bool pip_has_platform = false; ///< pip would download another platform's wheels
  std::string uv_directory{};    ///< where uv is to look for a project's settings
};

/// What follows `<name> =` on a line of uv's files; empty if no line has that.
std::string value_in_uv_settings(const IndexSettings& settings, const std::string& name);

/// `pip_files` and `uv_files` are the texts of their configuration files, the one that wins last.
IndexSettings index_settings_in(const Strings& pip_files, const Strings& uv_files, const Variables& environment);
/// The same from the places that pip and uv document. `programs` are those whose prefix may have a pip.conf. The
/// settings of a CMake project come before those of the working directory, since a build runs CMake again from
/// elsewhere.
IndexSettings read_index_settings(const Machine& machine, const Strings& programs,
                                  const std::string& project_directory);

/// In the order in which to look for them. `named` is the value of CUDA_PATHFINDER_INSTALLER. Throws UsageError.
std::vector<InstallerKind> installers_to_try(const IndexSettings& settings, const std::string& named);

/// Such as PIP_INDEX_URL for `index-url`.
std::string pip_variable_for(const std::string& setting);

} // namespace cuda_pathfinder::core
