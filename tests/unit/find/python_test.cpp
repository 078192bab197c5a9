#include "platform/child_process.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct PythonWorld : World {
  PythonWorld() {
    program("python/bin/python3.12", "\177ELF");
    link("python/bin/python3", "python3.12");
    file("python/lib/python3.12/os.py");
    set("HOME", "@/home");
  }

  std::string site_of_nvrtc(const std::string& flags = "") {
    find("nvrtc " + flags);
    return result("nvrtc").found() ? shorten(result("nvrtc").main_file().install->root()) : "none";
  }

  /// A shim that counts its runs, and answers with the site that `.python-version` or PYENV_VERSION names.
  void shim() {
    program(
        "shims/python3",
        "#!/bin/sh\necho x >>@/runs\nread -r name <@/.python-version\n"
        "printf 'noise\\ncuda-pathfinder\\tsite\\t%s\\ncuda-pathfinder\\tend\\t.\\n' \"@/${PYENV_VERSION:-$name}\"\n");
    set("PATH", "@/shims");
    machine.run = child_runner(std::chrono::seconds(20));
  }
};

} // namespace

TEST_CASE_METHOD(PythonWorld, "a venv sees the user's and the system's sites only where it says so") {
  wheels("python/lib/python3.12/site-packages", "13.0");
  venv("venv", "13.0", "");
  CHECK(site_of_nvrtc() == "none");
  file("venv/pyvenv.cfg",
       "\xEF\xBB\xBFhome = @/python/bin\r\nInclude-System-Site-Packages=True\r\nversion_info = 3.12.1.final.0\r\n");
  CHECK(site_of_nvrtc() == "@/python/lib/python3.12/site-packages");
  wheels("home/.local/lib/python3.12/site-packages", "13.0");
  CHECK(site_of_nvrtc() == "@/home/.local/lib/python3.12/site-packages");
  set("PYTHONNOUSERSITE", "1");
  CHECK(site_of_nvrtc() == "@/python/lib/python3.12/site-packages");
  wheels("venv/lib64/python3.12/site-packages", "13.0");
  CHECK(site_of_nvrtc() == "@/venv/lib64/python3.12/site-packages");
}

TEST_CASE_METHOD(PythonWorld, "the Python that was named wins over the venv, conda's and the one on PATH") {
  wheels("python/lib/python3.12/site-packages", "13.0");
  set("PATH", "@/python/bin");
  CHECK(site_of_nvrtc() == "@/python/lib/python3.12/site-packages");
  program("env/bin/python3.13t", "\177ELF");
  link("env/bin/python", "python3.13t");
  file("env/lib/python3.13t/os.py");
  wheels("env/lib/python3.13t/site-packages", "13.0");
  set("CONDA_PREFIX", "@/env");
  CHECK(site_of_nvrtc() == "@/env/lib/python3.13t/site-packages");
  venv("venv", "13.0");
  CHECK(site_of_nvrtc() == "@/venv/lib/python3.12/site-packages");
  CHECK(site_of_nvrtc("--python @/python/bin/python3") == "@/python/lib/python3.12/site-packages");
}

TEST_CASE_METHOD(PythonWorld, "Debian's Python has dist-packages") {
  file("python/lib/python3/dist-packages/README");
  wheels("python/local/lib/python3.12/dist-packages", "13.0");
  CHECK(site_of_nvrtc("--python @/python/bin/python3") == "@/python/local/lib/python3.12/dist-packages");
}

TEST_CASE_METHOD(PythonWorld, "a uv venv gets uv's command, and an inactive venv its own Python") {
  venv("venv", "13.0", "cudart crt");
  link("venv/bin/python", "@/python/bin/python3");
  set("VIRTUAL_ENV", "");
  find("cudart nvrtc --python @/venv/bin/python");
  CHECK_THAT(errors(), has_text("Fix: @/venv/bin/python -m pip install \"nvidia-cuda-nvrtc==13.0.*\""));
  file("venv/pyvenv.cfg", "home = @/python/bin\nuv = 0.9.0\nversion_info = 3.12\n");
  set("VIRTUAL_ENV", "@/venv");
  find("cudart nvrtc");
  CHECK_THAT(errors(), has_text("Fix: uv pip install \"nvidia-cuda-nvrtc==13.0.*\""));
}

TEST_CASE_METHOD(PythonWorld, "a shim is asked once, and again whenever its answer may differ") {
  shim();
  for (const char* site : {"a", "b", "c"}) {
    wheels(site, "13.0");
  }
  const auto runs = [&] { return lines(read_start(path("runs"), 100)).size(); };
  file(".python-version", "a\n");
  CHECK(site_of_nvrtc("--work-dir @/work") == "@/a");
  CHECK(site_of_nvrtc("--work-dir @/work") == "@/a");
  CHECK(runs() == 1);
  file(".python-version", "b\n");
  CHECK(site_of_nvrtc("--work-dir @/work") == "@/b");
  set("PYENV_VERSION", "c");
  CHECK(site_of_nvrtc("--work-dir @/work") == "@/c");
  CHECK(runs() == 3);

  toolkit("cuda", "13.0");
  CHECK(site_of_nvrtc("--toolkit-root @/cuda") == "@/cuda");
  CHECK(site_of_nvrtc("--cross") == "none");
  CHECK(runs() == 3);
}

TEST_CASE_METHOD(PythonWorld, "a Python that hangs, crashes or only babbles is reported, and the search goes on") {
  const auto [script, complaint] = GENERATE(table<std::string, std::string>({
      {"/bin/sleep 600", "gave no answer within 500 ms"},
      {"kill -9 $$", "crashed with signal 9"},
      {"echo /etc", "did not name its site directories"},
  }));
  program("shims/python3", "#!/bin/sh\n" + script + "\n");
  set("PATH", "@/shims");
  machine.run = child_runner(std::chrono::milliseconds(contains(script, "sleep") ? 500 : 60000));
  toolkit("system/opt/cuda", "13.0");
  CHECK(site_of_nvrtc() == "@/system/opt/cuda");
  CHECK_THAT(said(), has_text("The wheels of @/shims/python3 were not searched, because it " + complaint));
}
