// All of the run-time loader but its table, as one file, which compiles several times faster than each on its own.
// Users compile this, so what is added here costs each of them time and size. scripts/benchmark.py measures both.

// NOLINTBEGIN(bugprone-suspicious-include)
#include "base/bytes.cpp"
#include "base/files.cpp"
#include "base/machine.cpp"
#include "base/name_pattern.cpp"
#include "base/native_path.cpp"
#include "base/paths.cpp"
#include "base/spelling.cpp"
#include "base/text.cpp"
#include "base/version.cpp"
#include "binary/binary.cpp"
#include "binary/elf.cpp"
#include "binary/pe.cpp"
#include "catalog/cupti_versions.cpp"
#include "dynamic_linker/ld_cache.cpp"
#include "find/python_sites.cpp"
#include "installs/bundle_record.cpp"
#include "installs/file_release.cpp"
#include "installs/header_version.cpp"
#include "installs/hpc_sdk.cpp"
#include "installs/layout.cpp"
#include "installs/toolkit_manifest.cpp"
#include "installs/tree_manifest.cpp"
#include "loader/c_interface.cpp"
#include "loader/errors.cpp"
#include "loader/found_file.cpp"
#include "loader/kept_errors.cpp"
#include "loader/loader.cpp"
#include "loader/locations.cpp"
#include "loader/messages.cpp"
#include "loader/places.cpp"
#include "loader/search.cpp"
#include "loader/table.cpp"
#include "messages/log.cpp"
#include "model/source_kind.cpp"
#ifdef _WIN32
#include "platform/windows.cpp"
#else
#include "platform/posix.cpp"
#endif
// NOLINTEND(bugprone-suspicious-include)
