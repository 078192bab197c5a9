// The flags of compilers and linkers that we understand. One table in the source file has them all.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

struct Flag {
  enum class Meaning {
    other,
    input,
    output,
    language,
    stops_before_link,
    definition,
    include_directory,
    forced_include,
    precompiled_header,
    dependency_file,    ///< the compiler lists the headers that it reads in this file
    user_headers_only,  ///< it leaves those in system directories out; the value may name the file
    lists_headers,      ///< it lists them all, beside its output unless a file is named
    only_lists_headers, ///< it does so in place of compiling
    dependency_detail,  ///< any other option about that list
    prints_headers,
    no_system_headers,
    library,
    library_directory,
    compiler_directory, ///< the compiler takes it for one of its own
    run_path,
    shared_output,
    no_c_library,
    /// It says which platform the code is for, or where that platform's headers are.
    platform,

    static_only,
    shared_too,
    push_state,
    pop_state,
    device_link,
    linker_trace, ///< the linker names its inputs as it reads them
  };
  /// Whom it is meant for. A compiler passes on what follows `-Wl,`, `-Xlinker`, `-Wp,` and the like.
  enum class Tool { compiler, preprocessor, linker, microsoft };

  Meaning meaning;
  Tool tool;
  std::string_view spelling;
  std::string value;
  std::size_t word; ///< the index of the argument that it starts in
};

/// A flag that is not in the table is left out. `for_windows` also admits those of Microsoft's tools, which look like
/// paths.
std::vector<Flag> parse_flags(const Strings& arguments, bool for_windows = false);

Strings values_of(const std::vector<Flag>& flags, Flag::Meaning meaning);

} // namespace cuda_pathfinder::core
