// Why a file that has a library's name cannot be used as one.
#pragma once

namespace cuda_pathfinder::core {

enum class Defect {
  missing,
  dangling_link,
  link_loop,
  directory,
  special_file, ///< a FIFO, a socket or a device
  unreadable,
  empty,
  truncated,
  not_a_binary,
  bad_elf_header,
  bad_dynamic_section,
  not_a_shared_library,
  not_a_static_library,
  soname_of_another_major, ///< such as a link named libcupti.so.13 that leads to libcupti.so.12
};

} // namespace cuda_pathfinder::core
