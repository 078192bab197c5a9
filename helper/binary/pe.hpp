// Reads Windows programs and DLLs.
#pragma once

#include "binary/binary.hpp"

namespace cuda_pathfinder::core {

Binary read_pe(Bytes& bytes);
/// The platform that a header's machine number stands for.
Platform pe_platform(std::uint64_t machine);
/// It is empty if the file has no section of this name, of which a PE file keeps eight characters.
FilePart find_pe_section(Bytes& bytes, std::string_view name);
/// The names that a DLL exports.
Strings read_pe_exports(Bytes& bytes);

} // namespace cuda_pathfinder::core
