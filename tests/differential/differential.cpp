// differential <cases> [<first seed>]
//
// Makes random trees, environments and run paths from tiny real libraries, runs the program, and compares what it
// loaded with our prediction: that of the model alone, that of `check`, and that of `system-search`.
#include "dynamic_linker/process_image.hpp"
#include "pin/inspection.hpp"
#include "platform/child_process.hpp"
#include "platform/process.hpp"
#include "support/world.hpp"

#include <cstdio>
#include <filesystem>
#include <random>

using namespace test;

namespace {

const Strings names = words("libcupti.so.13 libnvperf_host.so libcusparse.so.12 libnvJitLink.so.13");
const Strings directories = {"a", "b", "c d", "bin", "cwd", "e/lib/x86_64-linux-gnu", "e/lib64"};
const Strings subdirectories =
    words("glibc-hwcaps/x86-64-v2 glibc-hwcaps/x86-64-v3 glibc-hwcaps/other tls x86_64 tls/x86_64 haswell");

using Loaded = std::map<std::string, std::string>; ///< SONAME to real path; empty where the program does not start

class Case {
public:
  explicit Case(unsigned seed) : random_(seed) {
    world_.machine = this_machine();
    world_.machine.variables.clear();
    world_.machine.run = child_runner(std::chrono::seconds(60));
    world_.machine.working_directory = world_.path("cwd");
    world_.file("cwd/README");
    std::filesystem::current_path(world_.path("cwd"));
    for (const std::string& directory : directories) {
      for (const std::string& name : names) {
        if (chance(55)) {
          place(under(chance(12) ? under(directory, any(subdirectories)) : directory, name));
        }
      }
    }
    plain_ = chance(15);
    write("bin/program", "program", !plain_);
    std::filesystem::permissions(world_.path("bin/program"), std::filesystem::perms::owner_all);
    world_.link("elsewhere/link", "@/bin/program");
    if (chance(65)) {
      world_.set("LD_LIBRARY_PATH", path_list(chance(20) ? ";" : ":", !plain_));
    }
    if (chance(12)) {
      write("preloaded/other-name.so", any(names), true);
      world_.set("LD_PRELOAD", chance(70) ? "@/preloaded/other-name.so" : any(names));
    }
  }

  /// What disagrees; empty where nothing does.
  std::string compare(int& started) {
    const Loaded real = run();
    started += real.empty() ? 0 : 1;
    std::string report;
    for (const bool with_trace : {false, true}) {
      if (const Loaded predicted = predict(with_trace); predicted != real) {
        report += describe("ran", real) + describe(with_trace ? "check" : "model", predicted);
      }
    }
    // With no run path, the program gets what `system-search` reports.
    DynamicLinkerModel loader(world_.machine);
    for (const std::string& name : plain_ && !real.empty() && world_.machine.variable("LD_PRELOAD").empty()
                                       ? Strings{names[0], names[2]}
                                       : Strings()) {
      if (real_path(loader.find(name).file) != real.at(name)) {
        report += "  system-search gives " + loader.find(name).file + "\n";
      }
    }
    return report;
  }

private:
  bool chance(unsigned percent) { return random_() % 100 < percent; }
  const std::string& any(const Strings& items) { return items[random_() % items.size()]; }

  std::string path_list(const std::string& separator, bool with_origin) {
    Strings entries(1 + random_() % 4);
    for (std::string& entry : entries) {
      entry = chance(65) ? world_.path(any(directories))
                         : any({"", ".", "../a", world_.path("e/$LIB"), world_.path("a/"), world_.path("missing"), "~",
                                world_.path("b/$PLATFORM/..")});
      entry = with_origin && chance(20) ? any({"$ORIGIN", "${ORIGIN}/../b", "$ORIGIN/../a", "$ORIGINAL"}) : entry;
    }
    return join(entries, separator);
  }

  /// Copies a template, whose run path is a long placeholder, with a random RPATH, a RUNPATH or neither.
  void write(const std::string& file, const std::string& name, bool may_have_path) {
    std::string bytes = read_start(under(TEMPLATES, name), 1U << 20U);
    const std::size_t text = bytes.find("/PLACEHOLDER");
    Bytes image = Bytes::of_memory(bytes);
    const std::uint64_t index = text - read_binary(image).names_offset;
    std::size_t entry = 0;
    while (image.number(entry, 8) != 15 || image.number(entry + 8, 8) != index) {
      entry += 8;
    }
    const std::string list = path_list(":", true);
    bytes.replace(text, list.size() + 1, list + '\0');
    const auto kind = may_have_path ? random_() % 3 : 0;
    bytes.replace(entry, 4,
                  kind == 0 ? std::string("\xF8\xFD\xFF\x6F")
                            : std::string({kind == 1 ? '\17' : '\35', '\0', '\0', '\0'}));
    if (!write_file(world_.path(file), bytes)) {
      throw std::runtime_error("cannot write " + file);
    }
  }

  void place(const std::string& file) {
    const std::string name = name_of(file);
    const auto roll = random_() % 100;
    if (roll < 6) {
      world_.library(file, {Arch::aarch64, ""});
    } else if (roll < 10) {
      world_.link(file, roll < 8 ? "gone" : name);
    } else if (roll < 12) {
      world_.file(roll < 11 ? file : file + "/file");
    } else if (roll < 20) {
      const std::string target = "store/" + std::to_string(random_()) + "/" + name;
      write(target, name, true);
      world_.link(file, "@/" + target);
    } else {
      write(file, name, true);
    }
  }

  Loaded run() {
    const ChildResult result =
        world_.machine.run({world_.path(chance(30) ? "elsewhere/link" : "bin/program")}, world_.machine.variables);
    Loaded loaded;
    for (const std::string& line : !result.failure ? lines(result.output) : Strings()) {
      const std::string file = starts_with(line, "loaded ") ? real_path(world_.machine.absolute(line.substr(7))) : "";
      if (const std::string soname = read_binary(file).soname; has(names, soname)) {
        loaded.emplace(soname, file);
      }
    }
    return loaded;
  }

  Loaded predict(bool with_trace) {
    DynamicLinkerModel loader(world_.machine);
    const std::string program = world_.path("bin/program");
    ProcessImage image(loader, world_.machine, program,
                       with_trace ? ask_glibc_trace(world_.machine, program) : GlibcTrace());
    const std::size_t at_start = image.objects().size();
    Loaded loaded;
    for (std::size_t index = 1; index < image.objects().size(); ++index) {
      const std::string file = image.objects()[index].match.file;
      const Binary& binary = loader.binary(file);
      if (binary.defect.has_value() && index < at_start) {
        return {};
      }
      // The machine's own CUPTI, which the cache may give, opens nothing when asked.
      if (has(names, binary.soname) && loaded.emplace(binary.soname, real_path(file)).second &&
          binary.soname == names[0] && is_within(real_path(file), world_.path("."))) {
        image.open(index, names[1]);
      }
    }
    return loaded;
  }

  [[nodiscard]] std::string describe(const std::string& title, const Loaded& loaded) const {
    std::string text = "  " + title + ":";
    for (const auto& entry : loaded) {
      text += " " + world_.shorten(entry.second);
    }
    return text + "\n";
  }

  std::mt19937 random_;
  World world_;
  bool plain_ = false;
};

} // namespace

int main(int count, char** values) try {
  const int cases = count > 1 ? std::stoi(values[1]) : 300;
  const int first = count > 2 ? std::stoi(values[2]) : 1;
  int disagreements = 0;
  int started = 0;
  for (int seed = first; seed < first + cases; ++seed) {
    if (const std::string report = Case(static_cast<unsigned>(seed)).compare(started); !report.empty()) {
      std::printf("seed %d\n%s", seed, report.c_str());
      ++disagreements;
    }
  }
  std::printf("%d cases, %d started, %d disagreements\n", cases, started, disagreements);
  return disagreements == 0 && started * 4 >= cases ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
