# What the cases about other people's projects share.
include("${CMAKE_CURRENT_LIST_DIR}/fetching.cmake")
set(under_run "${helper}" run --)
# Meson uses a compiler cache unasked. Each case has its own, and its own server.
set(ENV{CCACHE_DIR} "${work}/ccache")
set(ENV{SCCACHE_DIR} "${work}/sccache")
set(ENV{SCCACHE_IDLE_TIMEOUT} 60)
string(MD5 port "${work}")
string(SUBSTRING ${port} 0 3 port)
math(EXPR port "20000 + 0x${port}")
set(ENV{SCCACHE_SERVER_PORT} ${port})

# Copies the project into the working directory, and activates CUDA 13.5. `rival` has the libraries of 13.0.
macro(start_any_build)
  need(compiler13_5 compiler13_0)
  activate("${compiler13_5}")
  site_of("${compiler13_0}" rival)
  string(APPEND rival /nvidia/cu13/lib)
  file(COPY "${projects}/any_build/" "${kernel}/main.cu" DESTINATION "${work}")
endmacro()

# The command must run on CUDA 13.5 without `run`, whatever LD_LIBRARY_PATH says.
function(expect_runs_on_13_5)
  foreach(path IN ITEMS "" "${rival}")
    run(env "LD_LIBRARY_PATH=${path}" ${ARGN})
    if(NOT output MATCHES "^(headers 13050, runtime 13050|NVRTC 13.5)\n$|nvcc 13.5, headers 13.5, runtime 13.5")
      fail("${ARGN} is not of CUDA 13.5, with LD_LIBRARY_PATH=${path}")
    endif()
  endforeach()
endfunction()

# Writes a CMakeLists.txt that builds `program`, with these lines before project().
function(write_unaware_project directory first_lines)
  file(
    WRITE "${directory}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.24)\n${first_lines}\nproject(unaware C)\nfind_package(CUDAToolkit REQUIRED)\n"
    "add_executable(program \"${work}/main.c\" \"${work}/report.c\")\ntarget_link_libraries(program CUDA::cudart)\n"
    ${ARGN}
  )
endfunction()
