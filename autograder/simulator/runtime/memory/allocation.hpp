// One piece of memory that kernels may use: a cudaMalloc, a __shared__ array, a __device__
// variable.
#pragma once

#include <cstdint>
#include <string>

#include "gpulab_sim/abi.hpp"
#include "memory/byte_set.hpp"
#include "memory/history.hpp"

struct CUmemPoolHandle_st;

namespace sim {

using gpulab_sim::abi::Layout;
using gpulab_sim::abi::Space;
using Offset = std::int64_t;

struct Block;

/// Of every shared variable. It is the length of the longest swizzle pattern.
inline constexpr std::uint32_t shared_alignment = 1024;

enum class Origin : std::uint8_t { RuntimeCall, Variable, DynamicShared, DeviceHeap, OpenCL };

/// What messages call an allocation.
struct Label {
  std::string name;  // if empty, it is read from the line that allocated it
  SiteId site = no_site;
  [[nodiscard]] std::string resolve() const;
};

/// The bytes of an allocation that the latest library call has moved.
struct LibraryTraffic {
  std::uint64_t call = 0;
  std::size_t read = 0;
  std::size_t written = 0;
};

struct Allocation {
  // Kernels may touch the offsets from `first` up to `end`.
  Address base = 0;
  Offset first = 0;
  Offset end = 0;
  Tick prepared_at = 0;     // the first tick of the launch that it is ready for
  Block* holder = nullptr;  // for shared memory instead, the resident block whose data it holds
  Space space = Space::Global;
  Origin origin = Origin::RuntimeCall;
  bool freed = false;
  bool open = false;  // its pages are accessible

  ByteSet written;
  History history;
  ByteSet read_in_section;
  ByteSet written_in_section;
  LibraryTraffic library_traffic;

  std::uint64_t serial = 0;
  std::size_t capacity = 0;
  Layout layout{};
  std::size_t declared_alignment = 0;  // of a shared variable
  Offset element_zero = 0;
  Label label;
  bool address_given = false;           // by cudaGetSymbolAddress
  bool stream_ordered = false;          // from cudaMallocAsync
  bool owned_by_graph = false;          // so it comes back at the same address in each launch
  CUmemPoolHandle_st* pool = nullptr;   // that counts its bytes
  std::size_t pitch = 0;                // from cudaMallocPitch, if that padded the rows
  const void* initial_value = nullptr;  // of a __device__, __constant__ or __managed__ variable
  SiteId freed_at = no_site;

  [[nodiscard]] Offset offset_of(Address address) const {
    return static_cast<Offset>(address - base);
  }
  [[nodiscard]] bool holds(Offset offset, std::size_t size) const {
    return offset >= first && offset <= end && size <= static_cast<std::size_t>(end - offset);
  }
  [[nodiscard]] bool host_may_touch() const {
    return space == Space::Managed || space == Space::Pinned;
  }
  [[nodiscard]] bool is_unset(Offset offset, std::size_t size) const {
    return !written.contains(offset) && (!host_may_touch() || holds_filler(offset, size));
  }

  /// Whether it is a device variable that the calling host line names. With nvcc, such a name
  /// gives the address of a placeholder in host memory.
  [[nodiscard]] bool is_named_here() const;

  /// "shared array `tile`"
  [[nodiscard]] std::string describe() const;
  /// "element 128" or "element [3][16]". `size` stands in for an unknown element size.
  [[nodiscard]] std::string describe_element(Offset offset, std::size_t size) const;
  /// "256 elements"
  [[nodiscard]] std::string describe_size(std::size_t size) const;

  /// Memory that the host shares starts as this byte, since the C library can write it unseen.
  static constexpr char filler = '\xa5';

 private:
  [[nodiscard]] bool holds_filler(Offset offset, std::size_t size) const;
};

}  // namespace sim
