#include "cmake_package/language_answers.hpp"

#include "cmake_package/answer.hpp"
#include "compiler/explanations.hpp"
#include "compiler/gpu_fit.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/fetched_host.hpp"
#include "fetch/fetch_error.hpp"
#include "find/environments.hpp"
#include "messages/failure_message.hpp"
#include "pin/generated_files.hpp"
#include "select/driver_rule.hpp"
#include "select/probes.hpp"

namespace cuda_pathfinder::core {
namespace {

Request language_request(const LanguageQuestion& question) {
  Request request = request_of(question);
  Notes said_by_the_search;
  SearchHints& hints = request.hints;
  hints.environments =
      follow_active_environments(question.machine, hints.environments, hints.python, said_by_the_search);
  return request;
}

class LanguageAnswer {
public:
  explicit LanguageAnswer(const LanguageQuestion& question)
      : question_(question), machine_(question.machine), request_(language_request(question)),
        inventory_(machine_, request_),
        setup_(
            examine_compiler(inventory_, compiler(),
                             question.offered_nvcc.empty() ? nvcc_in_environment(machine_) : question.offered_nvcc)) {}

  std::string before() {
    if (refusal_applies()) {
      return set("refusal", question_.refusal);
    }
    std::optional<Failure> failure = check_cmake_knows(question_.architectures, question_.cmake_version);
    if (!failure) {
      failure = check_standard();
    }
    if (!failure) {
      failure = check_files_of_compiler(inventory_, setup_);
    }
    if (!failure) {
      failure = give_host_compiler();
    }
    return script_ + (failure ? set("refusal", message_of(*failure)) : "");
  }

  /// If the cause is not known, CMake's own message says more than we could. check_language prints none.
  std::string after_failure() {
    const std::string& output = question_.output;
    std::optional<Failure> failure = explain_failed_compile(inventory_, setup_, output);
    if (std::optional<Failure> of_clang =
            setup_.is_clang ? check_clang_reads_headers(inventory_, setup_) : std::nullopt) {
      failure = of_clang;
    } else if (const std::optional<Architecture> refused = refused_architecture_in(output);
               setup_.is_clang && refused && !has(request_.compile.architectures, *refused)) {
      // CMake tries Clang on architectures of its own. An older one has only those that CUDA 13 has dropped.
      failure = contains(output, "sm_75")
                    ? compiler_does_not_work(setup_, output)
                    : cmake_is_too_old(question_.cmake_version, "cannot examine " + setup_.name());
    }
    if (!failure && is_file(setup_.program) && (setup_.is_clang || question_.is_only_checked)) {
      failure = compiler_does_not_work(setup_, output);
    }
    return failure ? set("refusal", message_of(*failure)) : "";
  }

  /// The driver never refuses a build, since the program may run elsewhere.
  std::string at_end() {
    for (const std::optional<Failure>& failure : {check_standard(), check_kernels_run_here()}) {
      script_ += failure ? cmake_print_command("WARNING", message_of(*failure)) : "";
    }
    return script_;
  }

private:
  /// check_language has not looked for it yet.
  [[nodiscard]] std::string compiler() const {
    if (!question_.compiler.empty() || !question_.is_only_checked) {
      return question_.compiler;
    }
    if (const std::string& offered = question_.cache.ledger.offered_cudacxx; !offered.empty()) {
      return offered;
    }
    return request_.hints.named_compiler.empty() ? nvcc_in_environment(machine_) : request_.hints.named_compiler;
  }

  /// The project may have named a compiler of its own since the search, or CMake may have found one that will do.
  [[nodiscard]] bool refusal_applies() const {
    if (question_.refusal.empty() || request_.hints.named_compiler != question_.compiler_named_at_refusal) {
      return false;
    }
    const std::optional<ReleaseRange> allowed = ReleaseRange::parse(question_.releases_without_refusal);
    const bool has_toolkit = setup_.is_clang ? setup_.nvcc != nullptr : is_file(setup_.program);
    // A compiler that tells no release is trusted only if any would do.
    return !has_toolkit || !allowed || allowed->is_unlimited() ||
           !allowed->admits(setup_.release().known() ? setup_.release() : Version{1});
  }

  static std::string set(const char* name, const std::string& value) { return cmake_result_commands({{name, value}}); }

  [[nodiscard]] std::string message_of(const Failure& failure) const {
    return "  " + join(failure_message({{"CudaPathfinder", &failure}}, machine_.target), "\n  ");
  }

  [[nodiscard]] std::optional<Failure> check_standard() const {
    if (question_.who_requires_cxx20.empty() || setup_.is_clang || !(question_.cmake_version < Version{3, 25, 2})) {
      return std::nullopt;
    }
    return cmake_is_too_old(question_.cmake_version,
                            "cannot ask nvcc for C++20, which " + question_.who_requires_cxx20 + " requires");
  }

  std::optional<Failure> check_kernels_run_here() {
    const Artifact* driver = driver_of_machine(inventory_);
    // Words such as `native` and `all` stand for machine code that suits.
    const auto is_word = [](const std::string& item) { return !is_digit(item.front()); };
    const DeviceCodeContainer code =
        predict_device_code(parse_cmake_architectures(question_.architectures), setup_.release());
    if (driver == nullptr || code.empty() || setup_.nvcc == nullptr ||
        has_any(split(question_.architectures, ";"), is_word)) {
      return std::nullopt;
    }
    GpuMachine here{architecture_numbers(architectures_in(parse_cmake_architectures(question_.native_architectures))),
                    examine_driver(inventory_, driver)};
    if (here.gpus.empty()) {
      here.gpus = gpus_of_driver(inventory_, driver);
    }
    std::optional<Failure> failure = judge_device_code({code}, here).failure;
    if (const std::string note = note_about_ptx(*setup_.nvcc, here.driver);
        !failure && here.gpus.empty() && !note.empty()) {
      script_ += cmake_print_command("STATUS", "CudaPathfinder: " + note);
    }
    // The search has warned of a driver that is too old for the major.
    if (!failure || failure->is({"driver_too_old"})) {
      return std::nullopt;
    }
    failure->sentences.insert(failure->sentences.begin(), "What this project builds is not for this machine.");
    return failure;
  }

  std::optional<Failure> give_host_compiler() {
    const std::string directory = fetched_host_directory(request_.work_directory);
    for (const char* name : {"g++", "lock.txt", "real-compiler"}) {
      remove_file(under(directory, name));
    }
    const std::optional<HostChoice> choice = host_for(inventory_, setup_);
    if (!choice) {
      return std::nullopt;
    }
    const HostCandidate& host = choice->host;
    if (choice->is_changed) {
      script_ +=
          set("host_compiler", host.compiler.path) + cmake_print_command("STATUS", "CudaPathfinder: " + choice->note);
    }
    script_ += cmake_state_commands({{"host_has_older_library", cmake_bool(choice->has_older_library)}});
    // A compiler that we cannot read may still be one that nvcc knows.
    if (!host.refusal) {
      return std::nullopt;
    }
    if (!request_.fetch.is_on || !request_.compile.host_compiler.empty()) {
      return explain_host(inventory_, setup_, host);
    }
    try {
      fetch_host_compiler(host, directory);
      return std::nullopt;
    } catch (const FetchError& error) {
      Failure failure = explain_host(inventory_, setup_, host);
      failure.sentences.push_back(error.failure.sentences.front());
      failure.advice.push_back(error.failure.advice.front());
      return failure;
    }
  }

  void fetch_host_compiler(const HostCandidate& host, const std::string& directory) {
    const FetchedHost fetched = fetch_host_for(inventory_, setup_, host, "-- CudaPathfinder: ");
    const std::string script = under(directory, "g++");
    write_script_or_throw(script, fetched.script);
    write_or_throw(under(directory, "real-compiler"), fetched.compiler);
    write_or_throw(under(directory, "lock.txt"), fetched.lines_to_lock);
    script_ += set("host_compiler", script) + cmake_print_command("STATUS", "CudaPathfinder: " + fetched.note);
  }

  const LanguageQuestion& question_;
  const Machine& machine_;
  const Request request_;
  Inventory inventory_;
  const CompilerSetup setup_;
  std::string script_;
};

} // namespace

std::string answer_language(const LanguageQuestion& question) {
  LanguageAnswer answer(question);
  if (question.step == "before") {
    return answer.before();
  }
  return question.step == "failed" ? answer.after_failure() : answer.at_end();
}

std::string fetched_host_directory(const std::string& work_directory) { return under(work_directory, "host-compiler"); }

bool has_lost_fetched_host(const std::string& work_directory) {
  const std::string gcc = read_start(under(fetched_host_directory(work_directory), "real-compiler"), 1U << 16U);
  return !gcc.empty() && !is_file(gcc);
}

std::string lock_lines_of_fetched_host(const std::string& work_directory) {
  return read_start(under(fetched_host_directory(work_directory), "lock.txt"), 1U << 16U);
}

} // namespace cuda_pathfinder::core
