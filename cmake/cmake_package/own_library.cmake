# For the libraries that we add to a project: the loader, and the guard of a Python module.
include_guard(GLOBAL)

# Keeps the project's tools, warnings and directory-wide libraries away from `library`, and lets a shared library link it.
function(_cuda_pathfinder_set_up_own_library library)
  set_target_properties(
    ${library}
    PROPERTIES
      LINK_LIBRARIES ""
      POSITION_INDEPENDENT_CODE ON
      COMPILE_WARNING_AS_ERROR OFF
      C_CLANG_TIDY ""
      CXX_CLANG_TIDY ""
      CXX_SCAN_FOR_MODULES OFF
      EXPORT_COMPILE_COMMANDS OFF
      AUTOMOC OFF
      AUTOUIC OFF
      UNITY_BUILD OFF
  )
endfunction()
