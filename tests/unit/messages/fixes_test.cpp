// What a fix names, for each release and installer. scripts/check_fixes.py compares the catalog with real packages.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct FixesWorld : World {
  static constexpr const char* site = "venv/lib/python3.12/site-packages/";

  void wheel_record(const std::string& name_and_version, const std::string& listing,
                    const std::string& metadata = "") const {
    file(site + name_and_version + ".dist-info/RECORD", listing);
    file(site + name_and_version + ".dist-info/METADATA", metadata);
  }
};

} // namespace

TEST_CASE_METHOD(FixesWorld, "a fix names no wheel that lacks the file or does not exist") {
  struct Case {
    std::string release, component, conda_package;
  };
  const Case sample = GENERATE(Case{"12.4", "cudart_static", "cuda-cudart-static"},
                               Case{"12.4", "culibos", "cuda-cudart-static"}, Case{"12.9", "nvcc", "cuda-nvcc-tools"},
                               Case{"12.9", "bin2c", "cuda-nvcc-tools"}, Case{"12.1", "cccl", "cuda-cccl_linux-64"},
                               Case{"12.4", "nvptxcompiler_static", "cuda-nvcc-dev_linux-64"},
                               Case{"12.9", "nvptxcompiler_static", "libnvptxcompiler-dev_linux-64"},
                               Case{"12.4", "cufile", "libcufile-dev"}, Case{"13.0", "nvdisasm", "cuda-nvdisasm"});
  INFO(sample.release + " " + sample.component);
  venv("venv", sample.release, "cudart crt");
  find("cudart " + sample.component);
  CHECK_THAT(errors(), has_text("No wheel for CUDA " + sample.release + " has " + sample.component + "."));
  CHECK_THAT(errors(),
             has_text("Fix: in a conda environment, run: conda install -c conda-forge " + sample.conda_package));
  CHECK_FALSE(contains(errors(), "pip install"));
}

TEST_CASE_METHOD(FixesWorld, "what NVIDIA no longer ships has a successor, and no command") {
  venv("venv", "12.9", "cudart crt");
  find("cudart nvToolsExt cudla");
  CHECK(code("nvToolsExt") == "not_shipped");
  CHECK(code("cudla") == "not_shipped");
  CHECK_THAT(errors(), has_text("Fix: use the component nvtx (CudaPathfinder::nvtx), which has replaced it."));
  CHECK_FALSE(contains(errors(), "install"));
}

TEST_CASE_METHOD(FixesWorld, "one component that no wheel has does not cost the others their command") {
  venv("venv", "12.4", "cudart crt");
  find("cudart nvrtc cudart_static");
  CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-cuda-nvrtc-cu12==12.4.*\"\n"));
  CHECK_THAT(errors(), has_text("The wheels have it from CUDA 12.9 on."));
}

TEST_CASE_METHOD(FixesWorld, "the fix for nvcc pins all of its parts") {
  venv("venv", "13.2", "cudart crt");
  find("cudart nvcc");
  CHECK_THAT(errors(), has_text(R"(Fix: pip install "nvidia-cuda-nvcc==13.2.*" "nvidia-nvvm==13.2.*")"));
}

TEST_CASE_METHOD(FixesWorld, "a wheel that never held the file is upgraded, and one that lost it is reinstalled") {
  venv("venv", "12.9");
  wheel_record("nvidia_nccl_cu12-2.21.5", "nvidia/nccl/lib/libnccl.so.2,,1\n");
  find("cudart nccl_device");
  CHECK_THAT(errors(), has_text("Fix: pip install --upgrade \"nvidia-nccl-cu12>=2.30\""));
  find("cudart nccl");
  CHECK_THAT(errors(), has_text("Fix: pip install --force-reinstall --no-deps \"nvidia-nccl-cu12==2.21.5.*\""));
}

TEST_CASE_METHOD(FixesWorld, "a fix says whose pin it breaks") {
  venv("venv", "13.2", "cudart crt cupti");
  const std::string pin =
      GENERATE("cuda-toolkit[cudart,cupti]==13.2.2; platform_system == \"Linux\"", "nvidia_cuda_cupti (==13.2.85)");
  wheel_record("cuda_toolkit-13.2.2", "", "Requires-Dist: nvidia-cuda-cupti==13.2.85.*; extra == 'cupti'\n");
  wheel_record("torch-2.16.0", "", "Name: torch\nRequires-Dist: " + pin + "\n");
  wheel_record("relaxed-1.0", "", "Requires-Dist: nvidia-cuda-cupti>=13\n");
  find("cupti --require-cuda 13.5");
  CHECK_THAT(errors(), has_text("That breaks a pin: torch requires the "));
  CHECK_FALSE(contains(errors(), "relaxed"));
  find("cupti nvrtc");
  CHECK_FALSE(contains(errors(), "torch"));
}

TEST_CASE_METHOD(FixesWorld, "a fix says that it overwrites the wheel of another major") {
  venv("venv", "13.0");
  wheel_record("nvidia_nccl_cu12-2.28.9", "");
  wheel_record("torch-2.8.0", "", "Requires-Dist: nvidia-nccl-cu12==2.28.9\n");
  find("cudart nccl");
  CHECK_THAT(errors(), has_text("torch requires the nvidia-nccl-cu12"));
}

TEST_CASE_METHOD(FixesWorld, "a fix uses the installer and the Python that apply") {
  const auto fix_for = [&](const std::string& directory) {
    wheels(directory, "13.0", "cudart crt");
    find("cudart nvrtc --toolkit-root @/" + directory);
    return errors();
  };
  const std::string requirement = "\"nvidia-cuda-nvrtc==13.0.*\"";
  const std::string below = "/lib/python3.12/site-packages";
  SECTION("an isolated build") {
    const std::string prefix = GENERATE("pip-build-env-abcd1234/overlay", "uv/builds-v0/.tmpAbc", "build-env-abcd1234");
    CHECK_THAT(fix_for(prefix + below),
               has_text("Fix: put " + requirement + " into build-system.requires in pyproject.toml"));
  }
  SECTION("pixi") {
    CHECK_THAT(fix_for("app/.pixi/envs/default" + below),
               has_text("Fix: pixi add --manifest-path @/app --pypi " + requirement));
    conda("app/.pixi/envs/default", "13.1", "cudart crt");
    find("cudart nvrtc --toolkit-root @/app/.pixi/envs/default");
    CHECK_THAT(errors(), has_text("Fix: pixi add --manifest-path @/app cuda-nvrtc-dev=13.1 cuda-version=13.1"));
  }
  SECTION("a Python that is not active") {
    program("python/bin/python3.12", "");
    CHECK_THAT(fix_for("python" + below), has_text("Fix: @/python/bin/python3.12 -m pip install " + requirement));
    set("PATH", "@/python/bin");
    CHECK_THAT(fix_for("home/.local" + below),
               has_text("Fix: @/python/bin/python3.12 -m pip install --user " + requirement));
    file("python/lib/python3.12/EXTERNALLY-MANAGED");
    CHECK_THAT(fix_for("python" + below),
               has_text("-m venv --system-site-packages .venv && . .venv/bin/activate && pip install"));
  }
  SECTION("a venv without pip") {
    venv("venv", "13.0", "cudart crt");
    remove("venv/bin/pip");
    CHECK_THAT(fix_for("venv" + below),
               has_text("Fix: @/venv/bin/python -m ensurepip && @/venv/bin/python -m pip install"));
  }
  SECTION("a conda environment beside a file that is named like our cache's list") {
    conda("env", "13.1", "cudart crt");
    file("files.txt");
    find("cudart nvrtc --toolkit-root @/env");
    CHECK_THAT(errors(), has_text("Fix: conda install -c conda-forge -p @/env "));
  }
  SECTION("the only conda that the machine has") {
    conda("env", "13.1", "cudart crt");
    program("bin/mamba", "");
    set("PATH", "@/bin");
    find("cudart nvrtc --toolkit-root @/env");
    CHECK_THAT(errors(), has_text("Fix: mamba install -c conda-forge -p @/env "));
  }
}

TEST_CASE_METHOD(FixesWorld, "a fix has the headers that an installed header includes") {
  venv("venv", "13.0", "cudart");
  find("cudart_headers cupti");
  CHECK_THAT(found("cupti"), has_text(R"(pip install "nvidia-cuda-cupti==13.0.*" "nvidia-cuda-crt==13.0.*")"));
}

TEST_CASE_METHOD(FixesWorld, "the fix suits the way in which uv or the user has made the venv") {
  const auto fix_in = [&](const std::string& root, const std::string& settings) {
    venv(root, "13.0", "cudart");
    file(root + "/pyvenv.cfg", "version = 3.12.1\n" + settings);
    find("cudart");
    return errors().substr(errors().find("Fix: "));
  };
  CHECK(fix_in("build-env-cuda", "") == "Fix: pip install \"nvidia-cuda-crt==13.0.*\"");
  CHECK(fix_in("uv/builds-v0/.tmpAbc", "uv = 0.9\nextends-environment = /usr\n") ==
        "Fix: give uv run --with \"nvidia-cuda-crt==13.0.*\", in place of any other version.");
  file("project/uv.lock");
  CHECK(fix_in("project/.venv", "uv = 0.9\n") == "Fix: uv add --project @/project \"nvidia-cuda-crt==13.0.*\"");
}

TEST_CASE_METHOD(FixesWorld, "a fix keeps to the release of the environment, though none of it was asked for") {
  SECTION("in a venv") {
    venv("venv", "12.9", "cudart crt");
    find("nvjpeg");
    CHECK_THAT(errors(), has_text("Fix: pip install \"cuda-toolkit[nvjpeg]==12.9.*\""));
  }
  SECTION("for what a product needs") {
    venv("venv", "13.2", "cudart");
    find("cutensor");
    CHECK_THAT(errors(), has_text("\"nvidia-cuda-crt==13.2.*\""));
  }
  SECTION("in the conda environment of a Python that is not active") {
    conda("env", "12.9", "cudart crt");
    program("env/bin/python3.12", "");
    file("env/lib/python3.12/os.py");
    file("env/lib/python3.12/site-packages/README");
    find("nvjpeg --python @/env/bin/python3.12");
    CHECK_THAT(errors(), has_text("libnvjpeg-dev cuda-version=12.9"));
  }
}

TEST_CASE_METHOD(FixesWorld, "a fix does not install what is there, and was only not searched") {
  SECTION("beside the root of another component") {
    wheels("site-packages", "12.9");
    find("cupti nvrtc --root cupti=@/site-packages");
    CHECK_THAT(errors(), has_text("Fix: configure with -DCUDAToolkit_ROOT=@/site-packages"));
  }
  SECTION("in an ignored directory") {
    toolkit("system/usr/local/cuda", "13.0");
    find_from_cmake(
        {{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}, {"CMAKE_IGNORE_PATH", "@/system/usr/local/cuda/include"}});
    CHECK_THAT(errors(), has_text("Fix: remove the entry that leads to that file from CMAKE_IGNORE_PATH."));
  }
  SECTION("in an ignored root") {
    toolkit("cuda", "13.0");
    find_from_cmake({{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"},
                     {"CUDAToolkit_ROOT", "@/cuda"},
                     {"CMAKE_IGNORE_PREFIX_PATH", "@/cuda"}});
    CHECK_THAT(errors(), has_text("@/cuda/lib64/libnvrtc.so.13 is ignored, because of CMAKE_IGNORE_PREFIX_PATH"));
  }
}
