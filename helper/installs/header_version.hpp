// Reads a package's version from the macros in its headers.
#pragma once

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// The version that a header in `directory` states. At most 256 KiB are read.
Version header_version(const VersionHeader& header, const std::string& directory);
/// The same from the text of the header.
Version parse_header_version(const VersionHeader& header, std::string_view text);

} // namespace cuda_pathfinder::core
