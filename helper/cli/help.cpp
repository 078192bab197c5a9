#include "cli/options.hpp"

#include "messages/layout.hpp"
#include <array>

namespace cuda_pathfinder::core {
namespace {

constexpr const char* program_help =
    R"(Finds NVIDIA's libraries and their matching headers in pip wheels, conda environments and toolkits.

Usage:
  cuda-pathfinder find [<component>...]    Find components, and print where they are.
  cuda-pathfinder doctor [<component>...]  Show every install, what is selected, and what is wrong.
  cuda-pathfinder check <file>...          Show what a program, library or wheel would load.
  cuda-pathfinder list                     List the components.
  cuda-pathfinder toolkit <directory>      Write a tree of links that looks like NVIDIA's toolkit.
  cuda-pathfinder run -- <command>         Build any project with that toolkit.
  cuda-pathfinder cache [remove <wheel>]   List or remove the wheels that --fetch has fetched.
  cuda-pathfinder lock [<component>...]    Write a lock file, add to it or update it.
  cuda-pathfinder <command> --help         Explain one command, with an example.
  cuda-pathfinder --cmake-dir              Print the value for CudaPathfinder_DIR.
  cuda-pathfinder --version

Example:
  cuda-pathfinder find cupti nvrtc
)";

constexpr const char* find_help = R"(Usage: cuda-pathfinder find [<component>...] [<option>...]

Finds the components as find_package(CudaPathfinder) does, and prints their files. If none is named,
it looks for cupti, nvrtc and profiler, and any of them may be absent.

Examples:
  cuda-pathfinder find cupti nvrtc --require-cuda 12
  cuda-pathfinder find cublas --format pkg-config > nvidia.pc
)";

constexpr const char* doctor_help = R"(Usage: cuda-pathfinder doctor [<component>...] [<option>...]

Shows every CUDA install on this machine, which files are selected from them, and how to mend each
conflict. If no component is named, it examines cudart, cupti, nvrtc and profiler, and counts the
others. If there is an nvcc, it compiles a kernel, and runs it if there is a GPU. Paste its output
into a bug report.

Examples:
  cuda-pathfinder doctor
  cuda-pathfinder doctor cudnn --python .venv/bin/python
)";

constexpr const char* check_help = R"(Usage: cuda-pathfinder check <file or directory>... [<option>...]

Shows which of NVIDIA's libraries each program, shared library or Python module would load in the
current environment, and whether they belong together. The file is not run. A Python module, and all
that is in a .whl file, is judged as its Python would load it. It also shows the file's own GPU
code, and whether that runs on the GPUs and the driver of this machine, or on those that you name.

Examples:
  cuda-pathfinder check build/profiler
  cuda-pathfinder check build/kernel --gpu 90 --driver 580.65.06
  cuda-pathfinder check dist/*.whl --python .venv/bin/python
)";

constexpr const char* list_help = R"(Usage: cuda-pathfinder list [--format FORMAT]

Lists every component that can be asked for, with its kind and its main header.

Example:
  cuda-pathfinder list --format json
)";

constexpr const char* toolkit_help = R"(Usage: cuda-pathfinder toolkit <directory> [<option>...]

Selects one whole install, as the drop-in for FindCUDAToolkit does, and writes a tree of links to it
in the shape of NVIDIA's toolkit. The directory must be new, empty, or an earlier such tree. Files
that you have added to it or changed are kept; if one is in the way, it is named and nothing changes.

Example:
  cuda-pathfinder toolkit cuda && cuda/bin/nvcc kernel.cu
)";

constexpr const char* run_help = R"(Usage: cuda-pathfinder run [<option>...] -- <command>...

Runs a project's own build command with one whole CUDA. A CMake below it gets the drop-in. In any
other build, each compile and link is checked and pinned, so the result starts without `run`. With
--fetch, what the project's files name is fetched. CUDA_PATHFINDER_CHECK=WARN or OFF turns the
check down. It exits as the command does, or with 127 if that cannot be started.

Examples:
  cuda-pathfinder run --fetch -- cmake -B build
  cuda-pathfinder run --fetch -- make
  cuda-pathfinder run --fetch -- pip install .
)";

constexpr const char* cache_help = R"(Usage: cuda-pathfinder cache [--format FORMAT]
       cuda-pathfinder cache remove <project>[==<version>]...
       cuda-pathfinder cache remove all

Lists the fetched wheels with their sizes, or removes some. A program that was built with one of
them must be built again. CUDA_PATHFINDER_CACHE_DIR names the cache.

Example:
  cuda-pathfinder cache remove nvidia-cublas
)";

constexpr const char* lock_help = R"(Usage: cuda-pathfinder lock [<component>...] --lock-file FILE [<option>...]

Writes a lock file or adds to it, with no build. A new file has the runtime and the compiler, and the
components. If none is named, it has what the project in this directory mentions. With --target, the
file also gets the hashes of that platform. Comments and the hashes of other platforms stay.

Examples:
  cuda-pathfinder lock nvrtc --require-cuda 13 --lock-file cuda.lock
  cuda-pathfinder lock --update --lock-file cuda.lock
)";

constexpr const char* closing_help = R"(
The exit status is 0 if all is well, 1 if something is not found or does not belong together, 2 for
wrong usage, and 3 if the program itself fails, as when it cannot write a file.
)";

constexpr const char* logging_help =
    "Set CUDA_PATHFINDER_LOG_LEVEL=DEBUG to see every candidate, and why it was not selected.\n";

/// In the order of Command.
constexpr std::array introductions{find_help,    doctor_help, check_help, list_help,
                                   toolkit_help, run_help,    cache_help, lock_help};

bool is_search(Command command) {
  return command != Command::check && command != Command::list && command != Command::cache;
}

bool is_listed_for(const Option& option, Command command) {
  switch (option.group) {
  case OptionGroup::formats:
    return format_names(command).size() > 1;
  case OptionGroup::cache:
    return command == Command::find || command == Command::run;
  case OptionGroup::find_only:
    return command == Command::find;
  case OptionGroup::check_only:
    return command == Command::check;
  case OptionGroup::lock_only:
    return command == Command::lock;
  case OptionGroup::search:
    return is_search(command);
  case OptionGroup::installs:
    return is_search(command) && command != Command::lock;
  case OptionGroup::machine:
    return is_search(command) || command == Command::check;
  case OptionGroup::hidden:
    break;
  }
  return false;
}

std::string options_help(Command command) {
  constexpr std::size_t help_column = 24;
  std::string text;
  for (const Option& option : all_options()) {
    if (!is_listed_for(option, command)) {
      continue;
    }
    std::string usage = std::string("  --") + option.name;
    if (option.value_name != nullptr) {
      usage += std::string(" ") + option.value_name;
    }
    usage.resize(help_column, ' ');
    text += wrapped(option.help, usage, std::string(help_column, ' '));
  }
  if (is_search(command)) {
    text += "\nNAMES, LABELS and DIRS are lists, separated by \";\".";
  }
  return text;
}

} // namespace

std::string help_text(std::optional<Command> command) {
  if (!command) {
    // `find` takes every option.
    return program_help + ("\nOptions:\n" + options_help(Command::find)) + closing_help + logging_help;
  }
  std::string text = introductions.at(static_cast<std::size_t>(*command)) + ("\nOptions:\n" + options_help(*command));
  if (const Strings formats = format_names(*command); formats.size() > 1) {
    text += "\nFormats: " + join(formats, ", ") + ".";
  }
  text += std::string("\n") + closing_help;
  if (is_search(*command)) {
    text += logging_help;
  }
  return text;
}

} // namespace cuda_pathfinder::core
