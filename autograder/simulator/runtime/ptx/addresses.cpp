#include "ptx/addresses.hpp"

#include <fmt/core.h>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/ptx.hpp"
#include "hooks/device_access.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

// Each shared variable lies in the middle of a window of its own, so that an overrun is still put
// down to it. Window 0 is never used.
constexpr int window_bits = 22;
constexpr std::uint32_t window_bytes = 1U << window_bits;
constexpr std::size_t most_windows = (1U << (32 - window_bits)) - 1;

// A matrix descriptor keeps only 18 bits of an address, so in those the variables lie side by side
// as on a GPU. The next bit is always set, to show up an address that was not cut to 18 bits.
constexpr std::uint32_t descriptor_range = 1U << 18;
constexpr std::uint32_t window_middle = window_bytes / 2 + descriptor_range;

SharedWindow next_window(const std::vector<SharedWindow>& windows, const Allocation& allocation) {
  const std::uint32_t end = windows.empty() ? 0 : windows.back().position + windows.back().bytes;
  const std::size_t bytes = allocation.origin == Origin::DynamicShared
                                ? device.launch.shape.shared_bytes
                                : allocation.capacity;
  return {allocation.base, (end / shared_alignment + 1) * shared_alignment,
          static_cast<std::uint32_t>(bytes)};
}

Allocation* shared_allocation(Address pointer) {
  Allocation* allocation = device.arena.find(pointer);
  return allocation != nullptr && allocation->space == Space::Shared ? allocation : nullptr;
}

[[noreturn]] void fail_space(std::string message, const char* advice) {
  fail_thread({Kind::OutOfBounds,
               std::move(message),
               advice,
               {{site_here(), device.launch.describe(*current) + " uses it"}}},
              cudaErrorIllegalAddress);
}

}  // namespace

AddressSpace take_space(Instruction& instruction) {
  if (instruction.take_one({"shared", "shared::cta", "shared::cluster"}))
    return AddressSpace::Shared;
  if (instruction.take("global")) return AddressSpace::Global;
  return instruction.take_one({"const", "local"}) ? AddressSpace::Other : AddressSpace::Generic;
}

Address resolve(AddressSpace space, std::uint64_t address) {
  // On a GPU, a whole pointer to shared memory has the shared address as its lower half.
  const bool is_shared_pointer = shared_allocation(address) != nullptr;
  if (space == AddressSpace::Global && is_shared_pointer) {
    fail_space("a .global instruction is given a pointer to shared memory",
               "Use .shared, with the address from __cvta_generic_to_shared(pointer).");
  }
  if (space != AddressSpace::Shared || is_shared_pointer) return address;
  const void* pointer =
      device.arena.contains(address) ? nullptr : gpulab_sim::abi::from_shared_address(address);
  if (pointer != nullptr) return address_of(pointer);
  fail_space(
      fmt::format("{:#x} is not an address in shared memory", address),
      "A .shared instruction takes what __cvta_generic_to_shared(pointer) gives for a pointer "
      "to shared memory, plus an offset in bytes.");
}

Address resolve_in_descriptor(std::uint32_t address) {
  if (address >= descriptor_range)
    gpulab_sim::abi::unsupported("a matrix descriptor whose address is not masked with 0x3FFFF");
  for (const auto& [base, position, bytes] : current->worker->shared_windows) {
    if (position + bytes > descriptor_range)
      gpulab_sim::abi::unsupported("wgmma in a kernel with so many shared variables");
    if (Range{position, bytes}.contains(address)) return base + address - position;
  }
  fail_space(
      fmt::format("a matrix descriptor starts at {:#x}, which is in no shared array", address),
      "Its lowest 14 bits are (__cvta_generic_to_shared(tile) & 0x3FFFF) >> 4. To move it "
      "on by some bytes, add a sixteenth of that number.");
}

RawAccess checked_access(AddressSpace space, std::uint64_t address, std::size_t size,
                         Access access) {
  const RawAccess raw{resolve(space, address), size, access};
  check_address(raw);
  if ((raw.address & (size - 1)) != 0)
    fail_thread(explain_misaligned(raw, size), cudaErrorMisalignedAddress);
  return raw;
}

}  // namespace sim::ptx

namespace gpulab_sim::abi {

std::uint32_t to_shared_address(const volatile void* pointer) noexcept {
  using namespace sim;
  using namespace sim::ptx;
  std::vector<SharedWindow>& windows =
      device_thread("__cvta_generic_to_shared()").worker->shared_windows;
  const Allocation* allocation = shared_allocation(address_of(pointer));
  if (allocation == nullptr) return 0;
  const std::size_t index =
      std::ranges::find(windows, allocation->base, &SharedWindow::base) - windows.begin();
  if (index == most_windows) unsupported("PTX addresses of so many shared variables");
  if (index == windows.size()) windows.push_back(next_window(windows, *allocation));
  return (index + 1) * window_bytes + window_middle + windows[index].position +
         allocation->offset_of(address_of(pointer));
}

void* from_shared_address(std::uint32_t address) noexcept {
  using namespace sim;
  using namespace sim::ptx;
  const std::vector<SharedWindow>& windows =
      device_thread("__cvta_shared_to_generic()").worker->shared_windows;
  const std::uint32_t index = address / window_bytes - 1;
  if (index >= windows.size()) return nullptr;
  return pointer_to(windows[index].base + address % window_bytes - window_middle -
                    windows[index].position);
}

}  // namespace gpulab_sim::abi
