# cuda_pathfinder_wheel_install(<target> DESTINATION <dir> [COMPONENT <name>])
#
# Installs a module into a wheel. <dir> is relative to site-packages. The installed file reaches NVIDIA's wheels
# through $ORIGIN, and holds no path of the build machine. Call it after the last find_package(CudaPathfinder).
function(cuda_pathfinder_wheel_install target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;COMPONENT" "")
  _cuda_pathfinder_require_binary(cuda_pathfinder_wheel_install "${target}" "${arg_UNPARSED_ARGUMENTS}")
  cmake_path(SET destination NORMALIZE "${arg_DESTINATION}")
  if(destination STREQUAL "" OR IS_ABSOLUTE "${destination}" OR destination MATCHES "^\\.\\.(/|$)")
    message(FATAL_ERROR "cuda_pathfinder_wheel_install: give DESTINATION <dir>, a directory relative to site-packages.")
  endif()

  get_property(directories GLOBAL PROPERTY _cuda_pathfinder_wheel_directories)
  get_property(run_path GLOBAL PROPERTY _cuda_pathfinder_run_path)
  foreach(directory IN LISTS directories)
    file(RELATIVE_PATH relative "/site/${destination}" "/site/${directory}")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${relative}")
  endforeach()
  # The whole run path is now CMake's own, which is the part that it rewrites when it installs.
  _cuda_pathfinder_set_link_style(${target} wheel)
  set_property(TARGET ${target} PROPERTY INSTALL_RPATH_USE_LINK_PATH OFF)
  get_target_property(own ${target} BUILD_RPATH)
  if(own)
    list(APPEND run_path "${own}")
  endif()
  set_property(TARGET ${target} PROPERTY BUILD_RPATH "${run_path}")
  if(NOT WIN32)
    target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--disable-new-dtags>")
  endif()

  set(component "")
  if(DEFINED arg_COMPONENT)
    set(component COMPONENT "${arg_COMPONENT}")
  endif()
  install(
    TARGETS ${target}
    LIBRARY DESTINATION "${destination}"
    ${component}
    RUNTIME DESTINATION "${destination}"
    ${component}
  )
endfunction()
