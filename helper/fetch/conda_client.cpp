#include "fetch/conda_client.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "fetch/installer_errors.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* rattler_script = R"(
import asyncio, os, sys

library, scratch, prefix, channel, *specifications = sys.argv[1:]
sys.path.insert(0, library)
import rattler


async def main() -> None:
    records = await rattler.solve(
        [channel],
        specifications,
        gateway=rattler.Gateway(cache_dir=scratch + "/index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    names = {specification.partition("[")[0] for specification in specifications}
    wanted = [record for record in records if record.name.normalized in names]
    await rattler.install(wanted, prefix, cache_dir=scratch + "/packages", show_progress=False)


# The library's threads can crash Python while it shuts down, so this ends at once.
try:
    asyncio.run(main())
except Exception as error:
    print(error, flush=True)
    os._exit(1)
os._exit(0)
)";

/// No lock file names it, so its files for x86-64 and for Arm are pinned here.
PinnedWheel rattler_wheel() {
  return {"py-rattler",
          "0.30.0",
          {"01f325df4a174af9f7ebdc286f2c8dcda71f9719d2c3a96c8d6768aa76714a6d",
           "30b3a85d4b722cf4337834ccc6d614484de10ae95cb84e00582531f09147ed0a"}};
}

std::string installed_conda_client(const Machine& machine) {
  for (const std::string& program :
       {machine.path_variable("MAMBA_EXE"), machine.program_on_path({"micromamba"}), machine.program_on_path({"mamba"}),
        machine.path_variable("CONDA_EXE"), machine.program_on_path({"conda"})}) {
    if (is_executable(program)) {
      return program;
    }
  }
  return {};
}

} // namespace

CondaClient::CondaClient(const Machine& machine, const SearchHints& hints)
    : machine_(machine), hints_(hints), program_(installed_conda_client(machine)),
      channel_(trim(machine.variable("CUDA_PATHFINDER_CONDA_CHANNEL"))) {
  channel_ = channel_.empty() ? "conda-forge" : channel_;
}

std::string CondaClient::name() const { return program_.empty() ? "py-rattler" : name_of(program_); }

Strings CondaClient::prepare_rattler(const CondaDownload& download) const {
  const Download library{
      {rattler_wheel().requirement()}, machine_.host, under(download.scratch, "rattler"), download.watch};
  try {
    make_directory(library.scratch);
    const Installer installer = Installer::find(machine_, hints_);
    const std::string files = installer.get(library).front().files;
    return {installer.python, "-I", "-B", "-c", rattler_script, files, download.scratch, download.files(), channel_};
  } catch (const FetchError& error) {
    throw fetch_error::no_conda_client(download.requirement, error.failure.sentences);
  }
}

void CondaClient::install(const Strings& specifications, const CondaDownload& download) const {
  Strings command =
      program_.empty()
          ? prepare_rattler(download)
          : Strings{program_,   "install",       "--yes", "--no-deps", "--override-channels", "--channel=" + channel_,
                    "--prefix", download.files()};
  // `create` would add the prefix to the user's list of environments.
  static_cast<void>(write_file(under(download.files(), "conda-meta/history"), ""));
  append(command, specifications);
  // The user's own package cache and list of environments stay as they are.
  Variables variables = machine_.variables;
  variables.erase("PYTHONPATH");
  variables.erase("CONDA_SUBDIR");
  variables["CONDA_PKGS_DIRS"] = under(download.scratch, "packages");
  variables["CONDA_ALWAYS_SOFTLINK"] = "false";
  variables["CONDA_REGISTER_ENVS"] = "false";
  variables["TMPDIR"] = download.scratch;
  variables["NO_COLOR"] = "1";
  if (const ChildResult result = run_installer(command, variables, download.watch); result.failure) {
    throw fetch_error::conda_client_failed(name(), download.requirement, result, download.is_locked);
  }
}

} // namespace cuda_pathfinder::core
