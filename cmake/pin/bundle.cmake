# What cuda_pathfinder_deploy(... BUNDLE) does. On Windows, only the licences and the headers come from here.
include_guard(GLOBAL)

# Installs the selected libraries into `destination`, and makes the installed target find them there.
#
# Where the target itself is installed is known only at install time. So its run path gets a placeholder, which
# bundle_install.cmake replaces in the installed file.
function(_cuda_pathfinder_bundle target destination component headers)
  if(CMAKE_SKIP_RPATH OR CMAKE_SKIP_INSTALL_RPATH)
    message(
      FATAL_ERROR
      "cuda_pathfinder_deploy: ${target} needs a run path to reach its bundle, but CMAKE_SKIP_RPATH or "
      "CMAKE_SKIP_INSTALL_RPATH removes it.\n"
      "  Fix: configure with -DCMAKE_SKIP_RPATH=OFF -DCMAKE_SKIP_INSTALL_RPATH=OFF"
    )
  endif()
  string(GENEX_STRIP "${destination}" plain_text)
  if(destination MATCHES "(;)" OR plain_text MATCHES "([:\"\\]|\\$(ENV)?{|\\$(ORIGIN|LIB|PLATFORM))")
    message(
      FATAL_ERROR
      "cuda_pathfinder_deploy: The DESTINATION ${destination} contains \"${CMAKE_MATCH_1}\", which cannot be used in a "
      "run path or an install script.\n  Fix: name another directory."
    )
  endif()
  if(NOT component STREQUAL "")
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME "${component}")
  endif()
  get_property(files GLOBAL PROPERTY _cuda_pathfinder_loaded_files)
  _cuda_pathfinder_add_bundle_user(${target})
  _cuda_pathfinder_helper(helper)
  _cuda_pathfinder_bundle_placeholder(${target} "${destination}" placeholder)
  _cuda_pathfinder_call_text(include include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle_install.cmake")
  _cuda_pathfinder_call_text(prepare _cuda_pathfinder_prepare_bundle "${placeholder}" "${destination}" "${helper}" "${user}" "${users_file}" "${files}")
  install(CODE "${include}${prepare}")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(REAL_PATH "${file}" real_file)
    install(PROGRAMS "${real_file}" DESTINATION "${destination}" RENAME "${name}")
  endforeach()
  _cuda_pathfinder_bundle_more(${target} "${destination}" "${headers}")

  _cuda_pathfinder_set_link_style(${target} movable)
  # In the build tree, this leads the loader to the selected files.
  get_property(run_path GLOBAL PROPERTY _cuda_pathfinder_run_path)
  set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH ${run_path})
  target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--disable-new-dtags>")
  _cuda_pathfinder_lead_to_bundle(${target} "${destination}")
  # A later directory may still replace the target's run path, or have its install rule.
  if(NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    _cuda_pathfinder_call_text(call cmake_language DEFER DIRECTORY "${CMAKE_BINARY_DIR}" CALL _cuda_pathfinder_lead_to_bundle ${target} "${destination}")
    cmake_language(EVAL CODE "${call}")
  endif()
endfunction()

# Sets `user` to the target's name in the records of bundles, and `users_file` to a file that lists all of this build.
function(_cuda_pathfinder_add_bundle_user target)
  set(user "${CMAKE_PROJECT_NAME}/${target}")
  set_property(GLOBAL APPEND PROPERTY _cuda_pathfinder_bundle_users "${user}")
  get_property(users GLOBAL PROPERTY _cuda_pathfinder_bundle_users)
  set(users_file "${CMAKE_BINARY_DIR}/_cuda_pathfinder/bundles.txt")
  file(WRITE "${users_file}" "${users}")
  set(user "${user}" PARENT_SCOPE)
  set(users_file "${users_file}" PARENT_SCOPE)
endfunction()

# Installs NVIDIA's licences into `destination`, and the headers for NVRTC into `headers`, unless that is empty.
function(_cuda_pathfinder_bundle_more target destination headers)
  get_property(files GLOBAL PROPERTY _cuda_pathfinder_loaded_files)
  get_property(directories GLOBAL PROPERTY _cuda_pathfinder_jit_directories)
  if(NOT headers STREQUAL "" AND NOT directories)
    message(
      FATAL_ERROR
      "cuda_pathfinder_deploy: HEADERS installs the headers that NVRTC needs, but none are selected.\n"
      "  Fix: add nvrtc and cudart_headers to the COMPONENTS of find_package(CudaPathfinder)."
    )
  endif()
  _cuda_pathfinder_add_bundle_user(${target})
  _cuda_pathfinder_helper(helper)
  _cuda_pathfinder_bundle_placeholder(${target} "${destination}" placeholder)
  _cuda_pathfinder_call_text(code include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle_install.cmake")
  if(NOT headers STREQUAL "")
    list(APPEND files ${directories})
  endif()
  if(files)
    _cuda_pathfinder_call_text(call _cuda_pathfinder_install_in_bundle licences "${placeholder}" "${destination}" "${helper}" "${user}" "${users_file}" "${files}")
    string(APPEND code "${call}")
  endif()
  if(NOT headers STREQUAL "")
    _cuda_pathfinder_call_text(call _cuda_pathfinder_install_in_bundle headers "${placeholder}" "${headers}" "${helper}" "${user}" "${users_file}" "${directories}")
    string(APPEND code "${call}")
    if(TARGET _cuda_pathfinder_loader)
      cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
      cmake_path(ABSOLUTE_PATH headers BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
      cmake_path(RELATIVE_PATH headers BASE_DIRECTORY "${destination}")
      set_property(
        TARGET _cuda_pathfinder_loader
        APPEND
        PROPERTY _CUDA_PATHFINDER_BUNDLE_HEADERS "--headers=${headers}"
      )
    endif()
  endif()
  install(CODE "${code}")
endfunction()

# Adds the placeholder to the target's run path, and an install rule that replaces it in the files installed before.
function(_cuda_pathfinder_lead_to_bundle target destination)
  _cuda_pathfinder_bundle_placeholder(${target} "${destination}" placeholder)
  get_property(run_path TARGET ${target} PROPERTY INSTALL_RPATH)
  list(REMOVE_ITEM run_path "${placeholder}")
  list(APPEND run_path "${placeholder}")
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${run_path}" INSTALL_RPATH_USE_LINK_PATH OFF)

  _cuda_pathfinder_call_text(include include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle_install.cmake")
  _cuda_pathfinder_call_text(point _cuda_pathfinder_point_to_bundle "${placeholder}" "${destination}")
  install(CODE "${include}${point}" ALL_COMPONENTS)
endfunction()

# A run path cannot grow once it is linked, so the placeholder is long.
function(_cuda_pathfinder_bundle_placeholder target destination out_placeholder)
  string(MD5 hash "${target} ${destination}")
  string(REPEAT "_" 200 padding)
  set(${out_placeholder} "$ORIGIN/placeholder-for-cuda-pathfinder-bundle-${hash}${padding}" PARENT_SCOPE)
endfunction()
