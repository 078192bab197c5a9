# What the cases are written with. Every command sets `output` to all that it printed.
include("${CMAKE_CURRENT_LIST_DIR}/../packages/cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/installs.cmake")
get_filename_component(checkout "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(projects "${CMAKE_CURRENT_LIST_DIR}/projects")
set(example "${checkout}/examples/profiler")
set(helper "${PREFIX}/bin/cuda-pathfinder")
set(package_dir "${PREFIX}/lib/cmake/CudaPathfinder")
set(cmake "${CMAKE_COMMAND}")
set(generator Ninja)
# For `find --load`. A real library can take seconds to load or to crash, so on a busy machine the default is too short.
set(generous_timeout --timeout 300)

# Outside the checkout, and on the cache's file system, so that installs can be copied as hard links.
string(MD5 work "${PREFIX}${CASES}")
string(SUBSTRING ${work} 0 6 work)
file(MAKE_DIRECTORY "${package_cache}")
file(REAL_PATH "${package_cache}" package_cache)
set(work "${package_cache}/work/${CASE}-${work}")
set(build "${work}/build")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")

deactivate()
foreach(
  name
  IN
  ITEMS
    CONDA_EXE
    MAMBA_EXE
    CUDA_PATH
    CUDA_HOME
    CUDACXX
    CUDAARCHS
    CUDAFLAGS
    CUDAHOSTCXX
    TORCH_CUDA_ARCH_LIST
    CUDA_PATHFINDER_CONDA_CHANNEL
    CUDAToolkit_ROOT
    CMAKE_PREFIX_PATH
    LD_LIBRARY_PATH
    LIBRARY_PATH
    CPATH
    PYTHONPATH
    CFLAGS
    CXXFLAGS
    LDFLAGS
    CUDA_PATHFINDER_LOG_LEVEL
    CUDA_PATHFINDER_CACHE_DIR
    CUDA_PATHFINDER_CHECK
    CudaPathfinder_FETCH
    CudaPathfinder_LOCK_FILE
)
  unset(ENV{${name}})
endforeach()
set(ENV{CudaPathfinder_DIR} "${package_dir}")
set(ENV{XDG_CACHE_HOME} "${work}/cache")
set(ENV{PIP_DISABLE_PIP_VERSION_CHECK} 1)

function(fail text)
  message(NOTICE "${output}")
  message(FATAL_ERROR "${text}\n  Kept: ${work}")
endfunction()

function(skip reason)
  if(DEFINED ENV{CI})
    fail("CI may skip nothing, but ${reason}.")
  endif()
  file(REMOVE_RECURSE "${work}")
  message(FATAL_ERROR "SKIPPED: ${reason}.")
endfunction()

# run([FAILS | MAY_FAIL] <command>...). Also sets `failed`.
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FAILS;MAY_FAIL" "" "")
  execute_process(
    COMMAND ${command_prefix} ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${work}"
    RESULT_VARIABLE failed
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  if(NOT arg_MAY_FAIL AND ((failed AND NOT arg_FAILS) OR (arg_FAILS AND NOT failed)))
    list(JOIN arg_UNPARSED_ARGUMENTS " " command)
    fail("Status ${failed} from: ${command}")
  endif()
  set(output "${output}" PARENT_SCOPE)
  set(failed "${failed}" PARENT_SCOPE)
endfunction()

# configure(<source directory> [FAILS] <argument>...) into `build`, with `cmake` and `generator`.
function(configure source)
  run("${cmake}" -S "${source}" -B "${build}" -G "${generator}" -Werror=dev --no-warn-unused-cli ${ARGN})
  set(output "${output}" PARENT_SCOPE)
  set(failed "${failed}" PARENT_SCOPE)
endfunction()

# As configure, for a project with commands that the newest CMake warns of. A warning from our package still fails.
function(configure_old_style source)
  configure("${source}" -Wno-error=dev ${ARGN})
  expect_no(" at ${package_dir}/")
  set(output "${output}" PARENT_SCOPE)
endfunction()

macro(compile)
  run("${cmake}" --build "${build}" ${ARGN})
endmacro()

# Writes a project with this body beside the example's main.c, and sets `project` to its directory.
function(write_project languages body)
  set(project "${work}/project" PARENT_SCOPE)
  file(COPY "${example}/main.c" DESTINATION "${work}/project")
  file(WRITE "${work}/project/empty.c" "int main(void) { return 0; }\n")
  file(
    WRITE "${work}/project/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.24)\nproject(consumer LANGUAGES ${languages})\n${body}"
  )
endfunction()

# Each argument is text that `output` must hold.
function(expect)
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    string(FIND "${output}" "${ARGV${index}}" at)
    if(at EQUAL -1)
      fail("Expected: ${ARGV${index}}")
    endif()
  endforeach()
endfunction()

function(expect_no text)
  string(FIND "${output}" "${text}" at)
  if(NOT at EQUAL -1)
    fail("Did not expect: ${text}")
  endif()
endfunction()

# Sets `inside` and `outside` to the NVIDIA files in `text` that are and are not below `root`.
# Headers are those that a compiler's -H lists; libraries those after "loaded: ".
function(sort_files text root)
  string(REGEX MATCHALL "\n(\\.+|loaded:) /[^\n]+" lines "\n${text}")
  set(inside "")
  set(outside "")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^\n[^ ]+ " "" file "${line}")
    file(REAL_PATH "${file}" file)
    cmake_path(IS_PREFIX root "${file}" is_inside)
    cmake_path(IS_PREFIX work "${file}" is_of_test)
    cmake_path(GET file FILENAME name)
    # Any file counts that is not the system's or the test's own, whatever its name. NVIDIA's count wherever they are.
    set(has_nvidias_name FALSE)
    if(file MATCHES "/crt/[^/]*$" OR name MATCHES "^(lib)?(cu[dbpfrst]|nv|nccl|npp|driver_|builtin_types|vector_types)")
      set(has_nvidias_name TRUE)
    endif()
    # A conda environment brings a C++ runtime, a Python may lie anywhere, and nvcc writes temporary sources.
    if(
      name MATCHES "^(nvrtc_options\\.h$|libstdc\\+\\+|libgcc_s|libgomp|libpython|tmpxft_)"
      OR file MATCHES "/lib-dynload/"
    )
      continue()
    elseif(
      has_nvidias_name
      OR
        NOT (is_of_test OR file MATCHES "^(/usr/(lib|include|bin|[^/]*-linux-gnu)|/lib|${checkout}/)|-conda-linux-gnu/")
    )
      if(is_inside)
        list(APPEND inside "${file}")
      else()
        list(APPEND outside "${file}")
      endif()
    endif()
  endforeach()
  set(inside "${inside}" PARENT_SCOPE)
  set(outside "${outside}" PARENT_SCOPE)
endfunction()

# Every NVIDIA file in `output` is below `root`, and files of these names are among them.
function(expect_only_from root)
  sort_files("${output}" "${root}")
  if(outside)
    fail("Not from ${root}: ${outside}")
  endif()
  foreach(name IN LISTS ARGN)
    if(NOT inside MATCHES "/${name}")
      fail("No ${name} from ${root}")
    endif()
  endforeach()
endfunction()

# Runs a build of the example, which must compile its kernel with the libraries below `root` alone.
function(expect_example_runs program root)
  run("${program}")
  expect("bytes of PTX")
  expect_only_from("${root}" libcudart libcupti libnvrtc.so libnvrtc-builtins)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Configures the example in `source`, builds it with the headers below `root` alone, and runs it.
function(expect_example_from source root)
  configure("${source}" -DCMAKE_C_FLAGS=-H ${ARGN})
  set(configured "${output}" PARENT_SCOPE)
  compile()
  expect_only_from("${root}" cupti.h nvrtc.h cuda_profiler_api.h cuda.h crt/host_defines.h)
  expect_example_runs("${build}/profiler" "${root}")
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Runs the command after "Fix:" in `output`, as a user would paste it.
function(run_the_fix)
  if(NOT output MATCHES "Fix: ([^\n]+)")
    fail("No fix was suggested.")
  endif()
  file(WRITE "${work}/fix.sh" "${CMAKE_MATCH_1}\n")
  run(sh -e "${work}/fix.sh")
endfunction()

# Sets `repository` to a git repository of the product as it is now, and of the checkout's other files that are named.
function(make_repository)
  set(repository "${work}/repository")
  foreach(
    name
    IN
    ITEMS CMakeLists.txt CudaPathfinderConfig.cmake.in LICENSE README.md pyproject.toml cmake helper packaging ${ARGN}
  )
    file(COPY "${checkout}/${name}" DESTINATION "${repository}")
  endforeach()
  run(git init -q -b main "${repository}")
  run(git -C "${repository}" add .)
  run(git -C "${repository}" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q -m test)
  set(repository "${repository}" PARENT_SCOPE)
endfunction()

# Sets `snippet` to the code block of `language` with this index in a page.
function(read_snippet page language index)
  file(READ "${checkout}/${page}" text)
  foreach(each RANGE ${index})
    if(NOT text MATCHES "```${language}\n([^`]*)```(.*)")
      fail("${page} has no such snippet.")
    endif()
    set(text "${CMAKE_MATCH_2}")
  endforeach()
  set(snippet "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
