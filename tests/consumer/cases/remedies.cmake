# Each failure stops configure, and the command that it suggests mends it.

# The example must stop with each text, and work once the fix has been run.
function(expect_mended root)
  configure("${example}" FAILS)
  expect(${ARGN})
  run_the_fix()
  expect_example_from("${example}" "${root}")
endfunction()

function(test_no_crt_in_cuda_12_wheels)
  need(wheels12)
  clone_venv("${wheels12}")
  run(pip uninstall -y nvidia-cuda-nvcc-cu12)
  expect_mended("${venv}" "cupti: CUPTI 12.9 from site-packages needs the header crt/host_defines.h, which is not installed."
    [[Fix: pip install "nvidia-cuda-nvcc-cu12==12.9.*"]]
  )
endfunction()

function(test_no_profiler_header)
  need(wheels12)
  clone_venv("${wheels12}")
  run(pip uninstall -y nvidia-cuda-profiler-api-cu12)
  expect_mended("${venv}" "profiler: CUDA Runtime 12.9 from site-packages needs the header cuda_profiler_api.h")
endfunction()

function(test_no_builtins)
  need(wheels13)
  clone_venv("${wheels13}")
  file(REMOVE "${site}/nvidia/cu13/lib/libnvrtc-builtins.so.13.0")
  expect_mended("${venv}" "opens libnvrtc-builtins.so.13.0" "is missing from ${site}/" "--force-reinstall")
endfunction()

function(test_mixed_majors)
  need(wheels12)
  clone_venv("${wheels12}")
  run(pip uninstall -y nvidia-cuda-nvrtc-cu12)
  run(pip install nvidia-cuda-nvrtc==13.0.88)
  expect_mended("${venv}" "nvrtc: libnvrtc.so.12 for CUDA 12 was not found" "Not used: ${site}/nvidia/cu13/lib/libnvrtc.so.13 (CUDA 13.0).")
endfunction()

function(test_cupti_newer_than_the_runtime_headers)
  need(wheels13)
  clone_venv("${wheels13}")
  run(pip install nvidia-cuda-cupti==13.2.86)
  expect_mended("${venv}" "CUPTI 13.2 from site-packages needs the runtime headers of CUDA 13.2 or later")
endfunction()

function(test_an_empty_venv)
  make_venv()
  configure("${example}" FAILS -DCudaPathfinder_REQUIRE_CUDA=12.9)
  run_the_fix()
  expect_example_from("${example}" "${venv}")
endfunction()

function(test_no_crt_in_conda)
  need(conda12)
  need_program(micromamba)
  clone("${conda12}" "${work}/conda")
  file(REMOVE "${work}/conda/conda-meta/history") # the one file that conda writes in place
  file(TOUCH "${work}/conda/conda-meta/history")
  activate("${work}/conda")
  set(ENV{MAMBA_EXE} micromamba)
  set(ENV{MAMBA_ALWAYS_YES} true)
  run(micromamba remove --force -p "${work}/conda" cuda-crt-dev_linux-64)
  expect_mended("${work}/conda" "Fix: micromamba install -c conda-forge cuda-crt-dev_linux-64=12.8 cuda-version=12.8")
endfunction()

function(test_an_unknown_component)
  write_project(NONE "find_package(CudaPathfinder COMPONENTS cupty)")
  configure("${project}" FAILS)
  expect([[Unknown component "cupty". Did you mean cupti?]])
  run("${helper}" list)
  expect("cupti_headers: cupti.h")
endfunction()

function(test_a_directory_made_by_pip_target)
  make_venv()
  run(pip install --target "${work}/target" nvidia-cuda-cupti-cu12 nvidia-cuda-runtime-cu12)
  run(FAILS "${helper}" find cupti --toolkit-root "${work}/target")
  run_the_fix()
  run("${helper}" find cupti --toolkit-root "${work}/target")
  expect("${work}/target/nvidia/cuda_nvcc/include")
endfunction()

# The script's full run takes every component, and imitates each fix. This runs the fixes of some small packages.
function(test_the_printed_fixes_mend_real_environments)
  need(tools)
  need_program(micromamba)
  run("${tools}/bin/python" -B "${checkout}/scripts/check_fixes.py" "${helper}" --apply --wheels 12.4 13.5 --conda 12.8
    --components nvtx profiler nvfatbin
  )
  expect("wheels 12.4: 0 needs no fix; 3 true fixes" "wheels 13.5: 0 needs no fix; 3 true fixes" "conda 12.8: 0 needs no fix; 3 true fixes")
endfunction()

function(test_a_fix_under_build_isolation_names_the_build_requirements)
  need(tools)
  make_venv()
  file(
    WRITE "${work}/package/pyproject.toml"
    "[build-system]\nrequires = ['nvidia-cuda-runtime==13.0.96']\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
  )
  file(
    WRITE "${work}/package/backend.py"
    "import subprocess, sys\n"
    "def build_wheel(*arguments, **options):\n"
    "    subprocess.run(['${helper}', 'find', 'cudart', '--python', sys.executable, '--sources', 'site-packages'], check=True)\n"
  )
  run(FAILS pip wheel ./package)
  expect([[Fix: put "nvidia-cuda-crt==13.0.*" into build-system.requires in pyproject.toml]])
endfunction()

# The profiler's header is found in the toolkit at first, but not once the venv has a runtime of its own.
function(test_a_fix_adds_the_headers_that_follow_its_runtime)
  need(toolkit)
  make_venv(nvidia-cuda-cupti==13.2.86)
  write_project(C "find_package(CudaPathfinder REQUIRED COMPONENTS cupti profiler)")
  configure("${project}" FAILS)
  run_the_fix()
  configure("${project}")
  expect("profiler 13.2.86: ${site}/")
endfunction()
