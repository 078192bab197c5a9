# The helper's sources, relative to this directory. The core needs no Boost and is also part of the run-time loader.
set(
  _cuda_pathfinder_core_sources
  base/files.cpp
  base/machine.cpp
  base/paths.cpp
  base/text.cpp
  base/version.cpp
  binary/binary.cpp
  binary/elf.cpp
  binary/pe.cpp
  catalog/catalog.cpp
  catalog/components.cpp
  catalog/cupti_versions.cpp
  catalog/packages.cpp
  system/ld_cache.cpp
  system/loader_facts.cpp
  system/system_loader.cpp
  installs/conda.cpp
  installs/hpc_sdk.cpp
  installs/install.cpp
  installs/installs.cpp
  installs/toolkit.cpp
  installs/wheels.cpp
  sources/environments.cpp
  sources/python_query.cpp
  sources/python_sites.cpp
  sources/sources.cpp
  resolve/answer.cpp
  resolve/choice.cpp
  resolve/chooser.cpp
  resolve/directory_order.cpp
  resolve/headers.cpp
  resolve/include_path.cpp
  resolve/linkage.cpp
  resolve/overlooked.cpp
  resolve/piece.cpp
  resolve/pinning.cpp
  resolve/problem.cpp
  resolve/request.cpp
  resolve/resolve.cpp
  resolve/search.cpp
  report/log.cpp
)
set(
  _cuda_pathfinder_program_sources
  system/process_image.cpp
  inspect/check.cpp
  inspect/doctor.cpp
  report/cmake_link.cpp
  report/cmake_script.cpp
  report/json.cpp
  report/link_files.cpp
  report/pkg_config.cpp
  report/terminal.cpp
  cli/build_flags.cpp
  cli/commands.cpp
  cli/load_probe.cpp
  cli/options.cpp
)
set(_cuda_pathfinder_loader_sources loader/errors.cpp loader/loader.cpp loader/run_time_search.cpp)
if(WIN32)
  list(APPEND _cuda_pathfinder_core_sources platform/windows.cpp)
  list(APPEND _cuda_pathfinder_program_sources platform/console_windows.cpp)
else()
  list(APPEND _cuda_pathfinder_core_sources platform/posix.cpp)
  list(APPEND _cuda_pathfinder_program_sources platform/console_posix.cpp)
endif()
