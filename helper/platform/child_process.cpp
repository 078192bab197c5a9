#include "platform/child_process.hpp"

#include "platform/signal_relay.hpp"

#ifdef _WIN32
#include "platform/windows_text.hpp"

#include <boost/winapi/handle_info.hpp> // the extend.hpp of Boost 1.74 needs it, and does not include it
#if defined(__MINGW32__) && !defined(__kernel_entry)
#define __kernel_entry // Boost 1.74 uses it, and MinGW lacks it
#endif
#endif

// No single header gives version 1 of Boost.Process in every release of Boost. We set the child's output and
// environment with a handler of our own, because Boost's need Boost.Filesystem in older releases and take twice as long
// to compile.
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#define BOOST_PROCESS_USE_STD_FS
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/cmd.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/cmd.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include <cstdio>
#include <memory>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#endif

namespace cuda_pathfinder::core {
namespace {

constexpr long most_child_output = 16L << 20L;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
/// The output goes to a file and not a pipe, so that a grandchild that keeps it open cannot make us wait.
using OutputFile = std::unique_ptr<std::FILE, FileCloser>;

/// Whether a child that has an environment of its own can be stopped apart from us, or shares our fate.
enum class ProcessGroup { its_own, ours };

#ifdef _WIN32

OutputFile temporary_file() {
  std::wstring directory(MAX_PATH + 1, L'\0');
  std::wstring name(MAX_PATH + 1, L'\0');
  const bool named =
      GetTempPathW(MAX_PATH, directory.data()) != 0 && GetTempFileNameW(directory.c_str(), L"cpf", 0, name.data()) != 0;
  return OutputFile(named ? _wfopen(name.c_str(), L"w+bD") : nullptr);
}

// Boost's own quoting joins arguments that end in a backslash.
std::string quoted_argument(const std::string& argument) {
  // Some programs, such as cmd.exe, do not recognise an option that is in quotes.
  if (!argument.empty() && argument.find_first_of(" \t\n\v\"") == std::string::npos) {
    return argument;
  }
  std::string result = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    // Backslashes before a quote are doubled, and the quote gets one more.
    if (letter == '"') {
      result.append(backslashes + 1, '\\');
    }
    result += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return result.append(backslashes, '\\') + '"';
}

struct ChildSetup : bp::extend::handler {
  HANDLE output = nullptr;
  wchar_t* environment = nullptr; ///< null for a build tool

  template <class Executor> void on_setup(Executor& executor) const {
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    executor.startup_info.hStdOutput = executor.startup_info.hStdError = output;
    executor.startup_info.dwFlags |= STARTF_USESTDHANDLES;
    executor.inherit_handles = true;
    if (environment == nullptr) {
      executor.startup_info.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
      executor.startup_info.hStdError = GetStdHandle(STD_ERROR_HANDLE);
      return;
    }
    executor.creation_flags |= CREATE_UNICODE_ENVIRONMENT;
    executor.env = environment;
  }
};

/// `environment` is null for a build tool, and `output` may be null then.
bp::child start_child(Strings command, Strings* environment, std::FILE* output, std::error_code& error,
                      ProcessGroup /*group*/ = ProcessGroup::its_own, KeptOutput /*kept*/ = KeptOutput::none) {
  command[0] = replace_all(command[0], "/", "\\");
  std::transform(command.begin(), command.end(), command.begin(), quoted_argument);
  ChildSetup setup;
  setup.output = GetStdHandle(STD_OUTPUT_HANDLE);
  if (output != nullptr) {
    setup.output = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(output)));
  }
  std::wstring block;
  if (environment != nullptr) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); // inherited: a crash opens no dialog
    block = widen(join(*environment, std::string(1, '\0'))) + std::wstring(2, L'\0');
    setup.environment = block.data();
  }
  return bp::child(bp::cmd = widen(join(command, " ")), setup, error);
}

void stop_descendants(const bp::child& /*child*/) {}

// Reading would move the position at which the child writes.
std::string content_so_far(std::FILE* /*file*/) { return {}; }

long size_of(std::FILE* file) {
  return static_cast<long>(GetFileSize(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))), nullptr));
}

std::optional<ChildFailure> crash_of(const bp::child& child) {
  const auto code = static_cast<unsigned>(child.native_exit_code());
  if (code < 0xC0000000U) {
    return std::nullopt;
  }
  return ChildFailure{"crashed with exception " + std::to_string(code), child.exit_code()};
}

#else

// tmpfile() would fail where /tmp cannot be written, whatever TMPDIR says.
OutputFile temporary_file() {
  return OutputFile(fdopen(static_cast<int>(syscall(SYS_memfd_create, "output", 0)), "w+"));
}

struct ChildSetup : bp::extend::handler {
  int output = -1;
  int stream = STDOUT_FILENO; ///< the one of a build tool that goes to `output`
  char** arguments = nullptr;
  char** environment = nullptr; ///< null for a build tool
  ProcessGroup group = ProcessGroup::its_own;

  // Boost's own `args` reads past the end of an empty argument.
  template <class Executor> void on_setup(Executor& executor) const {
    executor.exe = arguments[0];
    executor.cmd_line = arguments;
    if (environment != nullptr) {
      executor.env = environment;
    }
  }

  template <class Executor> void on_exec_setup(Executor& /*executor*/) const {
    if (environment == nullptr) {
      dup2(output, stream);
      // Unlike Boost's execve, this searches PATH and runs a script that has no `#!`, as a shell does.
      execvp(arguments[0], arguments);
      return;
    }
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    if (group == ProcessGroup::its_own) {
      setpgid(0, 0); // so that a shim's own children can be stopped with it
    } else {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
  }
};

std::vector<char*> c_strings(Strings& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// `environment` is null for a build tool, and `output` may be null then.
bp::child start_child(Strings command, Strings* environment, std::FILE* output, std::error_code& error,
                      ProcessGroup group = ProcessGroup::its_own, KeptOutput kept = KeptOutput::none) {
  std::vector<char*> arguments = c_strings(command);
  std::vector<char*> entries;
  ChildSetup setup;
  setup.arguments = arguments.data();
  setup.group = group;
  setup.stream = kept == KeptOutput::standard_error ? STDERR_FILENO : STDOUT_FILENO;
  setup.output = output != nullptr ? fileno(output) : STDOUT_FILENO;
  if (environment != nullptr) {
    entries = c_strings(*environment);
    setup.environment = entries.data();
  }
  return bp::child(setup, error);
}

void stop_descendants(const bp::child& child) { kill(-child.id(), SIGKILL); }

// This must not seek, because the child shares the file's position.
long size_of(std::FILE* file) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 ? status.st_size : 0;
}

std::string content_so_far(std::FILE* file) {
  std::string content(static_cast<std::size_t>(std::min(size_of(file), most_child_output)), '\0');
  content.resize(static_cast<std::size_t>(std::max<long>(pread(fileno(file), content.data(), content.size(), 0), 0)));
  return content;
}

std::optional<ChildFailure> crash_of(const bp::child& child) {
  const int status = child.native_exit_code();
  if (!WIFSIGNALED(status)) {
    return std::nullopt;
  }
  return ChildFailure{"crashed with signal " + std::to_string(WTERMSIG(status))};
}

#endif

std::optional<ChildFailure> failure_of_ended(const bp::child& child) {
  if (std::optional<ChildFailure> crash = crash_of(child)) {
    return crash;
  }
  if (child.exit_code() != 0) {
    return ChildFailure{"exited with status " + std::to_string(child.exit_code()), child.exit_code()};
  }
  return std::nullopt;
}

// This polls, because Boost's wait_for sometimes sleeps for its whole limit though the child has exited.
std::optional<ChildFailure> wait_for_child(bp::child& child, std::FILE* output, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  std::error_code error;
  while (child.running(error)) {
    std::optional<ChildFailure> failure;
    if (std::chrono::steady_clock::now() > deadline) {
      failure = ChildFailure{"gave no answer within " + std::to_string(limit.count()) + " ms"};
    } else if (size_of(output) > most_child_output) {
      failure = ChildFailure{"printed more than " + std::to_string(most_child_output >> 20L) + " MiB"};
    }
    if (failure) {
      stop_descendants(child);
      child.terminate(error);
      return failure;
    }
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return failure_of_ended(child);
}

std::string content_of(std::FILE* file) {
  std::string content(static_cast<std::size_t>(std::clamp(size_of(file), 0L, most_child_output)), '\0');
  std::rewind(file);
  content.resize(std::fread(content.data(), 1, content.size(), file));
  return content;
}

ChildResult not_started(const std::string& reason) { return {"", ChildFailure{"could not be started: " + reason}}; }

constexpr const char* no_temporary_file = "no temporary file can be made for its output";

using ChildWaiter = std::function<std::optional<ChildFailure>(bp::child& child, std::FILE* output)>;

/// Starts a child with exactly these variables, and has `wait` see it to its end.
ChildResult run_child(const Strings& command, const Variables& variables, ProcessGroup group, const ChildWaiter& wait) {
  const OutputFile output = temporary_file();
  if (!output) {
    return not_started(no_temporary_file);
  }
  Strings environment;
  for (const auto& [name, value] : variables) {
    environment.push_back(std::string(name).append("=").append(value));
  }
  std::error_code error;
  bp::child child = start_child(command, &environment, output.get(), error, group);
  if (error) {
    return not_started(error.message());
  }
  const std::optional<ChildFailure> failure = wait(child, output.get());
  return {content_of(output.get()), failure};
}

} // namespace

ChildRunner child_runner(std::chrono::milliseconds limit) {
  return [limit](const Strings& command, const Variables& variables) {
    return run_child(command, variables, ProcessGroup::its_own,
                     [&](bp::child& child, std::FILE* output) { return wait_for_child(child, output, limit); });
  };
}

ChildResult run_installer(const Strings& command, const Variables& variables,
                          const std::function<void(const std::string& output)>& watch) {
  return run_child(command, variables, ProcessGroup::ours, [&](bp::child& child, std::FILE* output) {
    std::error_code error;
    while (child.running(error)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      watch(content_so_far(output));
    }
    return failure_of_ended(child);
  });
}

ChildResult run_build_tool(const Strings& command, KeptOutput kept) {
#ifdef _WIN32
  const bool keep_output = kept == KeptOutput::standard_output;
#else
  const bool keep_output = kept != KeptOutput::none;
#endif
  const OutputFile output = keep_output ? temporary_file() : nullptr;
  if (keep_output && !output) {
    return not_started(no_temporary_file);
  }
  std::error_code error;
  bp::child child = start_child(command, nullptr, output.get(), error, ProcessGroup::ours, kept);
  if (!error) {
    SignalRelay::wait_for(static_cast<int>(child.id()), [&] { child.wait(error); });
  }
  if (error) {
    return not_started(error.message());
  }
  return {keep_output ? content_of(output.get()) : "", failure_of_ended(child)};
}

#ifdef _WIN32

void set_environment_variable(const std::string& name, const std::string& value) {
  SetEnvironmentVariableW(widen(name).c_str(), value.empty() ? nullptr : widen(value).c_str());
}

// Windows cannot replace a process.
ChildFailure become_command(const Strings& command) {
  const std::optional<ChildFailure> failure = run_build_tool(command, KeptOutput::none).failure;
  if (failure && failure->status == 0) {
    return *failure;
  }
  std::exit(failure ? failure->status : 0);
}

#else

void set_environment_variable(const std::string& name, const std::string& value) {
  static_cast<void>(value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), /*overwrite=*/1));
}

ChildFailure become_command(const Strings& command) {
  Strings words = command;
  const std::vector<char*> arguments = c_strings(words);
  execvp(arguments.front(), arguments.data());
  return *not_started(std::error_code(errno, std::generic_category()).message()).failure;
}

#endif

} // namespace cuda_pathfinder::core
