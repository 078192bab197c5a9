#include "support/world.hpp"

#include "base/directory_trees.hpp"
#include "cli/commands.hpp"
#include "cmake_package/answer.hpp"
#include "fetch/wheel_cache.hpp"
#include "installs/wheel_names.hpp"

#include <filesystem>
#include <random>

namespace test {
namespace {

namespace fs = std::filesystem;

void poke(std::string& bytes, std::size_t at, std::size_t value, std::size_t width = 4) {
  for (std::size_t i = 0; i < width; ++i) {
    bytes.at(at + i) = static_cast<char>(value >> (8 * i) & 0xFFU);
  }
}

/// Written from real packages, and not from the catalog, which these tests check.
struct Known {
  std::string wheel12, directory12, wheel13, conda, conda_headers;
};

const Known& known(const std::string& package) {
  static const std::map<std::string, Known> packages = {
      {"cudart", {"nvidia_cuda_runtime", "cuda_runtime", "nvidia_cuda_runtime", "cuda-cudart", "cuda-cudart-dev"}},
      {"crt", {"nvidia_cuda_nvcc", "cuda_nvcc", "nvidia_cuda_crt", "cuda-crt", "cuda-crt-dev_linux-64"}},
      {"cccl", {"nvidia_cuda_cccl", "cuda_cccl", "nvidia_cuda_cccl", "cuda-cccl", "cuda-cccl_linux-64"}},
      {"cupti", {"nvidia_cuda_cupti", "cuda_cupti", "nvidia_cuda_cupti", "cuda-cupti", "cuda-cupti-dev"}},
      {"nvrtc", {"nvidia_cuda_nvrtc", "cuda_nvrtc", "nvidia_cuda_nvrtc", "cuda-nvrtc", "cuda-nvrtc-dev"}},
      {"profiler",
       {"nvidia_cuda_profiler_api", "cuda_profiler_api", "nvidia_cuda_profiler_api", "cuda-profiler-api",
        "cuda-profiler-api"}},
      {"nvvm", {"nvidia_cuda_nvcc", "cuda_nvcc/nvvm", "nvidia_nvvm", "cuda-nvvm-impl", "cuda-nvvm-impl"}},
      {"nvjitlink", {"nvidia_nvjitlink", "nvjitlink", "nvidia_nvjitlink", "libnvjitlink", "libnvjitlink-dev"}},
  };
  return packages.at(package);
}

std::string cupti_api(const Version& release) {
  const std::map<std::string, int> older = {{"11.8", 18}, {"12.1", 18}, {"12.4", 22}, {"12.8", 26}, {"12.9", 28}};
  return std::to_string(release.major_number() < 13 ? older.at(release.text())
                                                    : release.part(0) * 10000 + release.part(1) * 100 + 1);
}

} // namespace

std::string made_up_dll(Arch arch, const Strings& exports, const Strings& imports) {
  constexpr std::size_t section = 0x200; // at the same address as its offset
  std::string bytes(section + 0x200, '\0');
  const auto add_name = [&](const std::string& name) {
    bytes += name + '\0';
    return bytes.size() - name.size() - 1;
  };
  bytes.replace(0, 2, "MZ");
  poke(bytes, 0x3C, 0x40);
  poke(bytes, 0x40, 0x4550);
  poke(bytes, 0x44, arch == Arch::x86_64 ? 0x8664 : 0xAA64, 2);
  poke(bytes, 0x46, 1, 2);
  poke(bytes, 0x54, 240, 2);
  poke(bytes, 0x56, 0x2000, 2);
  poke(bytes, 0x40 + 132, 16);
  poke(bytes, 0x40 + 136, section);
  poke(bytes, 0x40 + 144, section + 0x100);
  poke(bytes, section + 24, exports.size());
  poke(bytes, section + 32, section + 0x40);
  for (std::size_t i = 0; i < exports.size(); ++i) {
    poke(bytes, section + 0x40 + 4 * i, add_name(exports[i]));
  }
  for (std::size_t i = 0; i < imports.size(); ++i) {
    poke(bytes, section + 0x100 + 20 * i + 12, add_name(imports[i]));
  }
  poke(bytes, 0x148 + 12, section);
  poke(bytes, 0x148 + 16, bytes.size() - section);
  poke(bytes, 0x148 + 20, section);
  return bytes;
}

std::string made_up_ld_cache(const Strings& files) {
  std::string bytes = "glibc-ld.so.cache1.1" + std::string(28 + 24 * files.size(), '\0');
  poke(bytes, 20, files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    poke(bytes, 48 + 24 * i, 0x303);
    poke(bytes, 48 + 24 * i + 4, bytes.size() + files[i].rfind('/') + 1);
    poke(bytes, 48 + 24 * i + 8, bytes.size());
    bytes += files[i] + '\0';
  }
  return bytes;
}

World::World() {
  const fs::path root = fs::temp_directory_path() / ("cuda-pathfinder-" + std::to_string(std::random_device()()));
  fs::create_directories(root / "system");
  root_ = real_path(root.generic_u8string());
  machine.working_directory = root_;
  machine.sysroot = path("system");
}

World::~World() {
  std::error_code error;
  fs::remove_all(fs::u8path(root_), error);
}

std::string World::path(const std::string& relative) const { return under(root_, relative); }

void World::file(const std::string& relative, const std::string& content) const {
  if (!write_file(path(relative), replace_all(content, "@/", root_ + "/"))) {
    throw std::runtime_error("cannot write " + relative);
  }
}

void World::program(const std::string& relative, const std::string& content) const {
  file(relative, content);
  fs::permissions(fs::u8path(path(relative)), fs::perms::owner_all);
}

void World::link(const std::string& relative, const std::string& target) const {
  fs::create_directories(parent_of(path(relative)));
  fs::create_symlink(replace_all(target, "@", root_), path(relative));
}

void World::remove(const std::string& relative) const {
  if (fs::remove_all(fs::u8path(path(relative))) == 0) {
    throw std::runtime_error("there is no " + relative);
  }
}

void World::library(const std::string& relative, EmptyLibrary details) const {
  details.arch = details.arch == Arch::x86_64 ? machine.target.arch : details.arch;
  details.soname = details.soname.empty() ? name_of(relative) : details.soname;
  if (!write_file(path(relative), machine.target.windows() ? made_up_dll(details.arch, {"exported"}, details.needed)
                                                           : write_elf(details))) {
    throw std::runtime_error("cannot write " + relative);
  }
}

void World::set(const std::string& variable, const std::string& value) {
  machine.variables[variable] = replace_all(value, "@", root_);
}

void World::put(const std::string& packages, const std::string& release, const std::string& lib,
                const std::string& include) const {
  const Version version = Version::parse(release);
  const std::string major = std::to_string(version.major_number());
  const std::string minor = std::to_string(version.part(1));
  const bool eleven = major == "11";
  const auto shared = [&](const std::string& on_linux, const std::string& on_windows) {
    if (!lib.empty() && !(machine.target.windows() && on_windows.empty())) {
      library(under(lib, machine.target.windows() ? on_windows : on_linux));
    }
  };
  const auto header = [&](const std::string& name, const std::string& content = "") {
    if (!include.empty()) {
      file(under(include, name), content);
    }
  };
  for (const std::string& package : words(packages)) {
    if (package == "cudart") {
      shared("libcudart.so." + (eleven ? "11.0" : major), "cudart64_" + major + ".dll");
      header("cuda_runtime.h");
      header("cuda.h");
      header("cuda_runtime_api.h",
             "#define CUDART_VERSION  " + std::to_string(version.part(0) * 1000 + version.part(1) * 10) + "\n");
    } else if (package == "cupti") {
      shared("libcupti.so." + (eleven ? release : major), ""); // its DLL's name is the test's to give
      shared("libnvperf_host.so", "nvperf_host.dll");
      header("cupti.h");
      header("nvperf_host.h");
      header("cupti_version.h",
             "/* 99 = CUPTI_API_VERSION 5 */\n#define CUPTI_API_VERSION " + cupti_api(version) + "\n");
    } else if (package == "nvrtc") {
      shared("libnvrtc.so." + (eleven ? "11.2" : major), "nvrtc64_" + major + "0_0.dll");
      shared("libnvrtc-builtins.so." + release,
             std::string("nvrtc-builtins64_").append(major).append(minor).append(".dll"));
      header("nvrtc.h");
    } else if (package == "nvvm") {
      shared("libnvvm.so.4", "nvvm64_40_0.dll");
      header("nvvm.h");
    } else if (package == "nvjitlink") {
      shared("libnvJitLink.so." + major, "nvJitLink_" + major + "0_0.dll");
      header("nvJitLink.h");
    } else if (package == "cccl") {
      header(version.major_number() < 13 ? "cuda/std/version" : "cccl/cuda/std/version");
    } else {
      header(package == "crt" ? "crt/host_defines.h" : "cuda_profiler_api.h");
    }
  }
}

void World::toolkit(const std::string& root, const std::string& release, const std::string& packages) const {
  for (const std::string& package : words(packages)) {
    const std::string base = under(root, package == "nvvm" ? "nvvm" : package == "cupti" ? "extras/CUPTI" : ".");
    put(package, release, base + "/lib64", base + "/include");
  }
}

void World::wheels(const std::string& site, const std::string& release, const std::string& packages) const {
  const bool shared = Version::parse(release).major_number() >= 13;
  const std::string lib = !machine.target.windows() ? "/lib" : shared ? "/bin/x86_64" : "/bin";
  for (const std::string& package : words(packages)) {
    const std::string base = site + "/nvidia/" + (shared ? "cu" + release.substr(0, 2) : known(package).directory12);
    put(package, release, base + lib, base + "/include");
    const std::string name = shared ? known(package).wheel13 : known(package).wheel12 + "_cu" + release.substr(0, 2);
    file(under(site, name).append("-").append(release).append(".85.dist-info/RECORD"));
  }
}

void World::venv(const std::string& root, const std::string& release, const std::string& packages) {
  file(root + "/pyvenv.cfg", "home = @/python/bin\ninclude-system-site-packages = false\nversion = 3.12.1\n");
  file(root + "/lib/python3.12/site-packages/README");
  file(root + "/bin/pip");
  wheels(root + "/lib/python3.12/site-packages", release, packages);
  set("VIRTUAL_ENV", "@/" + root);
}

void World::conda(const std::string& prefix, const std::string& release, const std::string& packages) const {
  const std::string meta = prefix + "/conda-meta/";
  file(meta + "cuda-version-" + release + "-h0_3.json");
  const std::string targets = machine.target.arch == Arch::x86_64 ? "/targets/x86_64-linux" : "/targets/sbsa-linux";
  for (const std::string& package : words(packages)) {
    const std::string base = prefix + (package == "nvvm" ? "/nvvm" : targets);
    put(package, release, base + (package == "nvvm" ? "/lib64" : "/lib"), base + "/include");
    for (const std::string& name : {known(package).conda, known(package).conda_headers}) {
      file(std::string(meta).append(name).append("-").append(release).append(".80-h0_0.json"));
    }
  }
}

Strings World::arguments(const std::string& text) const {
  Strings result = shell_words(text);
  for (std::string& word : result) {
    word = replace_all(word, "@", root_);
  }
  return result;
}

void World::cache_wheels(const std::string& cache, const std::string& release, const std::string& packages) const {
  WheelCache wheel_cache(path(cache));
  const std::string info = "cuda_toolkit-" + release + ".0.dist-info/";
  file("download/" + info + "METADATA", "Requires-Dist: nvidia-cuda-cccl==" + release + ".85.*; extra == 'cccl'\n");
  file("download/" + info + "RECORD", info + "METADATA,,\n" + info + "RECORD,,\n");
  wheel_cache.add({{"cuda-toolkit", release + ".0", {"ab"}}, {"ab"}, path("download")}, machine.target);
  for (const std::string& package : words(packages)) {
    wheels("download", release, package);
    const std::string record = list_matching(path("download"), {Placeholder::any_text, ".dist-info"}).at(0);
    file("download/" + name_of(record) + "/RECORD", join(files_below(path("download")), ",,\n") + ",,\n");
    wheel_cache.add({{wheel_name(package_named(package), 13), release + ".85", {"ab"}}, {"ab"}, path("download")},
                    machine.target);
  }
}

void World::find(const std::string& text) {
  CommandLine line = parse_command_line(arguments("find " + text));
  line.inputs.required = line.operands;
  const Machine configured = machine_for(line.inputs, machine);
  search_.emplace(configured, request_for(line.inputs, configured));
  plan_ = plan_build(search_->inventory, search_->resolution);
}

std::string World::cmake_request(Variables variables) const {
  // These are added only where the test gives no value of its own.
  variables.insert({{"CALL_PROTOCOL", std::to_string(cmake_protocol_version)},
                    {"CALL_FROM", "package"},
                    {"CALL_PACKAGE", "CudaPathfinder"},
                    {"CALL_CMAKE_ROLE", "PROJECT"},
                    {"CALL_WORK_DIRECTORY", "@/work"}});
  for (const std::string& component : split(variables["CudaPathfinder_FIND_COMPONENTS"], ";")) {
    variables.emplace("CudaPathfinder_FIND_REQUIRED_" + component, "1");
  }
  std::string text;
  for (const auto& [name, value] : variables) {
    text += name + "=" + replace_all(replace_all(value, "@", root_), "\n", "\n\t") + "\n";
  }
  return text;
}

void World::find_from_cmake(const Variables& variables) {
  const CMakeVariables request(cmake_request(variables));
  const CMakeProject project = request.text("CALL_FROM") == "package" ? CMakeProject(PackageQuestion(request, machine))
                                                                      : ModuleQuestion(request, machine);
  search_.emplace(project.machine, request_of(project));
  plan_ = plan_build(search_->inventory, search_->resolution);
}

std::string World::answer_to_cmake(const Variables& variables) const {
  file("request.txt", cmake_request(variables));
  return run("answer-cmake @/request.txt");
}

std::string World::run(const std::string& text) const {
  const Outcome outcome = run_command_line(arguments(text), machine, false);
  return std::to_string(static_cast<int>(outcome.status)) + " " + shorten(outcome.output + outcome.errors);
}

const ResolvedComponent& World::result(const std::string& name) const { return *plan(name).resolved; }

const ComponentPlan& World::plan(const std::string& name) const {
  for (const ComponentPlan& each : plan_.components) {
    if (each.resolved->name() == name) {
      return each;
    }
  }
  throw std::runtime_error("no result for " + name);
}

std::string World::found(const std::string& name) const {
  const ResolvedComponent& each = result(name);
  return shorten(each.failure ? join(failure_message({{name, &*each.failure}}, search_->machine.target), "\n")
                              : each.main_file().source.label() + " " + each.path());
}

std::string World::errors() const {
  return shorten(join(failure_message(search_->resolution.required_failures(), search_->machine.target), "\n"));
}

std::string World::said() const {
  return shorten(join(search_->notes.warnings, "\n") + join(search_->notes.notices, "\n"));
}

} // namespace test
