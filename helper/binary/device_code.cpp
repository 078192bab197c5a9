#include "binary/device_code.hpp"

#include "binary/elf.hpp"
#include "binary/pe.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::uint64_t most_device_records = 1U << 20U;

/// Where the fields of a container's header are.
namespace fatbin_container {
constexpr std::uint64_t magic_number = 0xBA55ED50;
constexpr std::uint64_t header_size = 6;
constexpr std::uint64_t content_size = 8;
constexpr std::uint64_t smallest_header = 16;
constexpr std::size_t longest_padding = 4096;
} // namespace fatbin_container

/// Where the fields of an entry's header are, and what they hold.
namespace fatbin_entry {
constexpr std::uint64_t header_size = 4;
constexpr std::uint64_t content_size = 8;
constexpr std::uint64_t minor_version = 24;
constexpr std::uint64_t major_version = 26;
constexpr std::uint64_t architecture = 28;
constexpr std::uint64_t flags = 40;
constexpr std::uint64_t unpacked_size = 56;
constexpr std::uint64_t smallest_header = 48;

constexpr std::uint64_t kind_ptx = 1;
constexpr std::uint64_t kind_machine_code = 2;
constexpr std::uint64_t kind_lto = 8;
constexpr std::uint64_t is_compressed = 0x2000U | 0x8000U;
constexpr std::uint64_t is_for_this_gpu = 0x100000;
constexpr std::uint64_t is_for_family = 0x200000;
} // namespace fatbin_entry

/// A source without kernels has a container too, and nvcc adds an empty one when it links.
bool machine_code_may_have_kernels(Bytes& bytes, std::uint64_t entry, bool has_newer_format) {
  // Empty code has up to 1,112 bytes and the smallest kernel 1,896. In the newer format, these are 2,248 and 2,856.
  const std::uint64_t smallest_with_kernel = has_newer_format ? 2304 : 1536;
  constexpr std::uint64_t largest_to_search = 4096;
  if ((bytes.number(entry + fatbin_entry::flags, 8) & fatbin_entry::is_compressed) != 0) {
    return bytes.number(entry + fatbin_entry::unpacked_size, 8) >= smallest_with_kernel;
  }
  const std::uint64_t content = entry + bytes.number(entry + fatbin_entry::header_size, 4);
  const std::uint64_t size = bytes.number(entry + fatbin_entry::content_size, 8);
  return size > largest_to_search || contains(bytes.read(content, size), ".text.");
}

/// Not set for a kind that holds no code of its own.
std::optional<DeviceCodeEntry> read_device_entry(Bytes& bytes, std::uint64_t at) {
  const auto field = [&](std::uint64_t offset) { return static_cast<int>(bytes.number(at + offset, 2)); };
  DeviceCodeEntry entry;
  entry.version = {field(fatbin_entry::major_version), field(fatbin_entry::minor_version)};
  switch (bytes.number(at, 2)) {
  case fatbin_entry::kind_machine_code:
    entry.may_have_kernels = machine_code_may_have_kernels(bytes, at, entry.has_newer_format());
    break;
  case fatbin_entry::kind_ptx:
    entry.kind = DeviceCodeEntry::Kind::ptx;
    break;
  case fatbin_entry::kind_lto:
    entry.kind = DeviceCodeEntry::Kind::lto;
    break;
  default:
    return std::nullopt;
  }
  entry.architecture.number = field(fatbin_entry::architecture);
  const std::uint64_t flags = bytes.number(at + fatbin_entry::flags, 8);
  if ((flags & fatbin_entry::is_for_this_gpu) != 0) {
    entry.architecture.reach = Architecture::Reach::this_gpu;
  } else if ((flags & fatbin_entry::is_for_family) != 0) {
    entry.architecture.reach = Architecture::Reach::family;
  }
  return entry;
}

/// Whether a header and its content fit into `room` bytes.
bool record_fits(std::uint64_t header, std::uint64_t content, std::uint64_t room) {
  return header <= room && content <= room - header;
}

} // namespace

DeviceCode read_device_code(Bytes& bytes, const FilePart& section) {
  constexpr const char* damaged = "has GPU code that is damaged, or in a format that is not known";
  constexpr const char* too_large = "has more than 1,048,576 pieces of GPU code";
  DeviceCode code;
  const auto with_defect = [&](const char* defect) { return DeviceCode{std::move(code.containers), defect}; };
  if (!bytes.holds(section.offset, section.size)) {
    return with_defect(damaged);
  }
  const std::uint64_t end = section.offset + section.size;
  std::uint64_t count = 0;
  for (std::uint64_t at = section.offset; at < end;) {
    if (++count > most_device_records) {
      return with_defect(too_large);
    }
    if (bytes.number(at, 1) == 0) {
      const std::string_view padding = bytes.read(at, fatbin_container::longest_padding);
      at += std::min(padding.find_first_not_of('\0'), padding.size());
      continue;
    }
    const std::uint64_t header = bytes.number(at + fatbin_container::header_size, 2);
    const std::uint64_t content = bytes.number(at + fatbin_container::content_size, 8);
    if (bytes.number(at, 4) != fatbin_container::magic_number || header < fatbin_container::smallest_header ||
        !record_fits(header, content, end - at)) {
      return with_defect(damaged);
    }
    const std::uint64_t container_end = at + header + content;
    DeviceCodeContainer& container = code.containers.emplace_back();
    for (at += header; at < container_end;) {
      const std::uint64_t entry_header = bytes.number(at + fatbin_entry::header_size, 4);
      const std::uint64_t entry_content = bytes.number(at + fatbin_entry::content_size, 8);
      if (entry_header < fatbin_entry::smallest_header ||
          !record_fits(entry_header, entry_content, container_end - at)) {
        return with_defect(damaged);
      }
      if (++count > most_device_records) {
        return with_defect(too_large);
      }
      if (const std::optional<DeviceCodeEntry> entry = read_device_entry(bytes, at)) {
        container.push_back(*entry);
      }
      at += entry_header + entry_content;
    }
  }
  return code;
}

DeviceCode read_device_code(Bytes& bytes) {
  // Relocatable code counts only until the device link has put its result into .nv_fatbin.
  for (const FilePart& section : {find_elf_section(bytes, ".nv_fatbin"), find_elf_section(bytes, "__nv_relfatbin"),
                                  find_pe_section(bytes, ".nv_fatb")}) {
    if (section.size != 0) {
      return read_device_code(bytes, section);
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
