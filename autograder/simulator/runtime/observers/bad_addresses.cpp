#include "observers/bad_addresses.hpp"

#include <fmt/core.h>

#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim {
namespace {

std::string describe_access(const RawAccess& raw) {
  const char* verb = is_read(raw.access)            ? "reads"
                     : raw.access == Access::Atomic ? "updates"
                                                    : "writes";
  return fmt::format("{} {} it", describe_actor(), verb);
}

// A long copy or a struct is not one element.
std::size_t element_size(const RawAccess& raw) { return raw.size <= 16 ? raw.size : 4; }

Finding about(const Allocation& allocation, Finding finding) {
  finding.allocation = allocation.serial;
  if (allocation.origin == Origin::DynamicShared && current != nullptr) {
    finding.places.push_back(
        {device.launch.site, fmt::format("the launch gives it {} bytes", allocation.end)});
  } else if (allocation.label.site != no_site) {
    finding.places.push_back({allocation.label.site, allocation.origin == Origin::Variable
                                                         ? "declared here"
                                                         : "allocated here"});
  }
  return finding;
}

/// A question to put before other advice, if the launch's sizes would fit better the other way
/// round. `extent` is the length of the shared array at fault, or 0.
std::string ask_if_swapped(std::uint64_t extent) {
  const Launch& launch = device.launch;
  const std::uint64_t blocks = launch.blocks();
  const unsigned threads = launch.block_threads();
  if (blocks < 2 || blocks > max_block_threads || device.findings.reword != nullptr) return {};
  const bool grid_is_round = could_be_block_size(static_cast<double>(blocks));
  const auto suits = [&](std::uint64_t size, unsigned width) {
    const std::uint64_t halo = grid_is_round ? size / 4 : 0;
    return (extent >= size && extent <= size + halo) || extent == width;
  };
  const bool array_suits_grid =
      suits(blocks, launch.shape.grid.x) && !suits(threads, launch.shape.block.x);
  const bool block_is_odd = threads % warp_size != 0 && (threads > 1 || extent != 0);
  if (!array_suits_grid && !(grid_is_round && block_is_odd)) return {};
  return fmt::format(
      "Are the grid and block sizes swapped? `{}` is launched with {} blocks of {} thread{}. "
      "Between <<< and >>> the number of blocks comes first. If they are not swapped: ",
      launch.name(), blocks, threads, threads == 1 ? "" : "s");
}

std::string ask_if_swapped(const Allocation& allocation, std::size_t size) {
  const std::size_t element =
      allocation.layout.element_bytes != 0 ? allocation.layout.element_bytes : size;
  return ask_if_swapped(allocation.space == Space::Shared ? allocation.end / element : 0);
}

std::string pitch_advice(const Allocation& allocation) {
  return fmt::format(
      "cudaMallocPitch has padded the rows, so they start {} bytes apart. Find a row with the "
      "pitch, "
      "not the width: (T*)((char*)base + row * pitch). Copy with cudaMemcpy2D.",
      allocation.pitch);
}

bool has_data_in_rows(const Allocation& allocation) {
  return allocation.pitch != 0 && allocation.written.count_in(0, allocation.capacity) != 0;
}

std::string unset_advice(const Allocation& allocation, std::size_t size) {
  if (allocation.space == Space::Shared) {
    return ask_if_swapped(allocation, size) +
           "Shared memory starts with leftover values. Threads with no data of their own must "
           "still store a neutral one.";
  }
  if (has_data_in_rows(allocation)) return pitch_advice(allocation);
  return "New memory is not cleared. Copy into it or cudaMemset it first, and check that the size "
         "is in bytes.";
}

std::string null_pointer_advice() {
  if (device.heap_ran_out) {
    return fmt::format(
        "malloc or new in a kernel has returned null, as its heap of {} bytes was too small. Raise "
        "cudaLimitMallocHeapSize with cudaDeviceSetLimit before the first launch.",
        device.heap_limit);
  }
  if (device.arena.refused_bytes() != 0) {
    return fmt::format(
        "An earlier allocation of {} bytes failed, as the simulated device has {} MiB.",
        device.arena.refused_bytes(), device.card.global_capacity / mib);
  }
  return "The pointer was never set. Did cudaMalloc get the address of this very pointer?";
}

std::string overrun_advice(const Allocation& allocation, Offset offset) {
  if (offset < allocation.first) return "The index is negative. What should the first threads do?";
  if (allocation.pitch != 0) return pitch_advice(allocation);
  if (allocation.origin == Origin::DynamicShared) {
    return "An extern __shared__ array gets its size, in bytes, from the third value between <<< "
           "and >>>.";
  }
  if (allocation.space == Space::Shared) {
    return "Each block has its own copy, so index it by threadIdx, and make it as large as the "
           "block needs.";
  }
  if (current == nullptr)
    return "Compare the index with the size of the allocation, which is given in bytes.";
  return "A grid usually has more threads than elements: guard the access with the array's length. "
         "Check too that the allocation's size was given in bytes.";
}

Finding explain_overrun(const Allocation& allocation, const RawAccess& raw) {
  const Offset start = allocation.offset_of(raw.address);
  const bool straddles = start >= allocation.first && start < allocation.end;
  const std::size_t size = element_size(raw);
  return about(
      allocation,
      {Kind::OutOfBounds,
       fmt::format("{} is outside {}, which has {}",
                   allocation.describe_element(straddles ? allocation.end : start, size),
                   allocation.describe(), allocation.describe_size(size)),
       (current != nullptr && start >= allocation.first ? ask_if_swapped(allocation, size) : "") +
           overrun_advice(allocation, start),
       {{site_here(),
         describe_access(raw) +
             (straddles ? fmt::format(", as part of a {}-byte access", raw.size) : "")}}});
}

Finding explain_stray(const RawAccess& raw) {
  const std::vector<Place> places = {{site_here(), describe_access(raw)}};
  if (raw.address < std::uint64_t{1} << 30) {
    return {Kind::OutOfBounds,
            fmt::format("access through a null pointer, at address {:#x}", raw.address),
            null_pointer_advice(), places};
  }
  if (device.arena.contains(raw.address) || !is_mapped(raw.address)) {
    return {
        Kind::OutOfBounds, "access far outside every allocation",
        "Look for an index that overflows or wraps below zero, or a pointer that was never set.",
        places};
  }
  if (std::ranges::any_of(device.workers,
                          [&](const Worker& each) { return each.stacks.contains(raw.address); })) {
    return {Kind::OutOfBounds, "access to another thread's local variable",
            "A local variable belongs to one thread. To share it, declare it __shared__.", places};
  }
  Finding finding{Kind::HostPointer, fmt::format("`{}` touches host memory", device.launch.name()),
                  "A kernel can reach only device memory. Allocate with cudaMalloc, copy the data "
                  "over, and pass that pointer. Pointers inside structs and lambdas count too.",
                  places};
  finding.places.push_back({device.launch.site, "launched here"});
  return finding;
}

}  // namespace

std::string describe_actor() {
  if (current != nullptr) return device.launch.describe(*current);
  return library_name() != nullptr ? library_name() : "the host";
}

Finding explain_use_after_free(const Allocation& allocation, std::string note) {
  return about(allocation,
               {Kind::UseAfterFree,
                fmt::format("{} is used after it was freed", allocation.describe()),
                allocation.owned_by_graph
                    ? "A graph's memory exists only after a launch has reached the node "
                      "that allocates it, and until it is freed. Is an edge missing?"
                    : "Free memory once, after its last use.",
                {{site_here(), std::move(note)}, {allocation.freed_at, "freed here"}}});
}

Finding explain_bad_access(const RawAccess& raw) {
  const Allocation* allocation = device.arena.find(raw.address);
  if (allocation == nullptr) return explain_stray(raw);
  if (allocation->freed) return explain_use_after_free(*allocation, describe_access(raw));
  const Offset offset = allocation->offset_of(raw.address);
  if (!allocation->holds(offset, raw.size)) return explain_overrun(*allocation, raw);
  return about(*allocation,
               {Kind::OutOfBounds,
                fmt::format("a kernel writes to {}, {}", allocation->describe(),
                            allocation->describe_element(offset, element_size(raw))),
                "Kernels can only read constant memory. The host sets it with cudaMemcpyToSymbol.",
                {{site_here(), describe_access(raw)}}});
}

Finding explain_named_variable(const Allocation& variable, const RawAccess& raw) {
  return {Kind::HostPointer,
          fmt::format("the host passes {} to `{}` by its name", variable.describe(),
                      device.launch.name()),
          "On the host, that name is not a device address. Use the variable in the kernel "
          "directly, or pass what cudaGetSymbolAddress gives.",
          {{site_here(), describe_access(raw)}, {device.launch.site, "launched here"}}};
}

Finding explain_misaligned(const RawAccess& raw, std::size_t alignment) {
  const Allocation* allocation = device.arena.find(raw.address);
  const std::string where = allocation == nullptr
                                ? "an address"
                                : fmt::format("byte {} of {}", allocation->offset_of(raw.address),
                                              allocation->describe());
  const std::size_t excess = raw.address % alignment;
  return {
      Kind::Misaligned,
      fmt::format("an access that needs {}-byte alignment is at {}, {} {} past a multiple of {}",
                  alignment, where, excess, excess == 1 ? "byte" : "bytes", alignment),
      "Allocations are aligned, but an offset into one may not be. Deal with the elements "
      "before the first aligned address one by one, or use single elements throughout.",
      {{site_here(), describe_access(raw)}}};
}

Finding explain_host_touching_device(const RawAccess& raw) {
  const Allocation& allocation = *device.arena.find(raw.address);
  return about(
      allocation,
      {Kind::DevicePointer,
       fmt::format(
           "host code touches {}, {}", allocation.describe(),
           allocation.describe_element(allocation.offset_of(raw.address), element_size(raw))),
       allocation.origin == Origin::Variable
           ? "The variable lives on the device. Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol."
           : "The host cannot follow a device pointer. Move the data with cudaMemcpy.",
       {{site_here(), describe_access(raw)}}});
}

Finding explain_unset_read(const Allocation& allocation, Offset offset, std::size_t size,
                           SiteId site) {
  return about(allocation,
               {Kind::UninitializedRead,
                fmt::format("{} of {} is read before anything has written it",
                            allocation.describe_element(offset, size), allocation.describe()),
                unset_advice(allocation, size),
                {{site, describe_actor() + " reads it"}}});
}

const char* advice_on_size(std::size_t bytes, std::size_t room) {
  if (bytes == sizeof(void*) || room == sizeof(void*)) {
    return "Sizes are in bytes: count * sizeof(element). A pointer has 8 bytes, so look for "
           "sizeof(pointer) in place of sizeof(*pointer), or &pointer in place of pointer.";
  }
  return "Sizes are in bytes, both here and in the allocation: count * sizeof(element).";
}

Finding explain_long_copy(const char* call, std::size_t bytes, const char* role,
                          const HostRoom& room) {
  Finding finding{Kind::InvalidCopy,
                  fmt::format("{} covers {} bytes, but its {} is host memory of {} bytes", call,
                              bytes, role, room.bytes),
                  room.is_reserved_beyond
                      ? "A std::vector has only size() elements, whatever it has reserved. Call "
                        "resize() first, or copy size() * sizeof(element) bytes."
                      : advice_on_size(bytes, room.bytes),
                  {{site_here(), "CUDA does not check this, and would run past the end"}}};
  if (room.allocated_by == 0) return finding;
  const SiteId site = site_at(room.allocated_by);
  if (source_line(site).file.find("/c++/") == std::string::npos)
    finding.places.push_back({site, "allocated here"});
  return finding;
}

std::string advice_on_unwritten_result(const Allocation& allocation) {
  if (has_data_in_rows(allocation)) return pitch_advice(allocation);
  return ask_if_swapped(0) +
         "Check that the kernel ran, that it wrote to this array, and that its grid covers every "
         "element.";
}

Finding explain_bad_index(const std::string& name, long index, long extent) {
  std::string question;
  std::string array = name.empty() ? "an array" : fmt::format("array `{}`", name);
  for (const Allocation* allocation : device.arena.live()) {
    if (allocation->origin == Origin::Variable && allocation->label.name == name) {
      array = allocation->describe();
      question = allocation->space == Space::Shared && index > 0 ? ask_if_swapped(extent) : "";
    }
  }
  return {Kind::OutOfBounds,
          fmt::format("index {} is outside {}, where it must be from 0 to {}", index, array,
                      extent - 1),
          question +
              "On a GPU this lands in a neighbouring row or array, unnoticed. Compare the declared "
              "size with the block's size and with the loop's limits.",
          {{site_here(), describe_actor() + " uses it"}}};
}

}  // namespace sim
