# Keeps the toolkit tree out of installed programs and exported packages. It lies in the build directory, which they must outlive.
#
# A project may pass on what find_library or find_path has found there. Once installed, its targets then name the real
# files instead.
function(_cuda_pathfinder_keep_tree_out_of_exports targets)
  string(REGEX REPLACE "([][+.*()^$?|\\\\])" "\\\\\\1" trees "${CMAKE_BINARY_DIR}/_cuda_pathfinder/toolkits/")
  foreach(target IN LISTS targets)
    get_property(run_path TARGET ${target} PROPERTY INSTALL_RPATH)
    if(run_path MATCHES "${trees}")
      get_property(real_directories GLOBAL PROPERTY _cuda_pathfinder_real_library_directories)
      # An item may have several directories, joined by colons. A generator expression has colons too.
      if(NOT run_path MATCHES "\\$<")
        string(REPLACE ":" ";" run_path "${run_path}")
      endif()
      list(FILTER run_path EXCLUDE REGEX "^${trees}")
      set_property(TARGET ${target} PROPERTY INSTALL_RPATH ${run_path} ${real_directories})
    endif()

    foreach(
      property
      IN
      ITEMS LINK_LIBRARIES LINK_DIRECTORIES LINK_OPTIONS INCLUDE_DIRECTORIES SYSTEM_INCLUDE_DIRECTORIES
    )
      get_property(items TARGET ${target} PROPERTY INTERFACE_${property})
      if(NOT items MATCHES "${trees}")
        continue()
      endif()
      set(new_items "")
      foreach(item IN LISTS items)
        if(item MATCHES "^(\\$<LINK_ONLY:|-L|-Wl,-rpath,)?(${trees}[^<>]*)(>?)$")
          set(before "${CMAKE_MATCH_1}")
          set(path "${CMAKE_MATCH_2}")
          set(after "${CMAKE_MATCH_3}")
          _cuda_pathfinder_paths_behind("${path}" real_paths)
          list(TRANSFORM real_paths PREPEND "$<INSTALL_INTERFACE:${before}")
          list(TRANSFORM real_paths APPEND "${after}>")
          set(item "$<BUILD_INTERFACE:${item}>" ${real_paths})
        endif()
        list(APPEND new_items ${item})
      endforeach()
      set_property(TARGET ${target} PROPERTY INTERFACE_${property} "${new_items}")
    endforeach()
  endforeach()
endfunction()

# Sets `out_paths` to what stands for a path in the tree outside of the build directory.
function(_cuda_pathfinder_paths_behind path out_paths)
  if(path MATCHES "/stubs/lib([^/]+)\\.so$")
    set(paths "${CMAKE_MATCH_1}")
  elseif(path MATCHES "/stubs/?$")
    set(paths "")
  elseif(path MATCHES "/include/?$")
    get_property(paths GLOBAL PROPERTY _cuda_pathfinder_real_include_directories)
  elseif(path MATCHES "/lib(64)?/?$")
    get_property(paths GLOBAL PROPERTY _cuda_pathfinder_real_library_directories)
  else()
    file(REAL_PATH "${path}" paths)
  endif()
  set(${out_paths} "${paths}" PARENT_SCOPE)
endfunction()
