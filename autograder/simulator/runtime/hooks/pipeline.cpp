// Asynchronous copies into shared memory. A GPU may write the data at any time from the call to
// the wait, so the race detector sees a write at both.
#include <cstring>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "hooks/device_access.hpp"

#include "device.hpp"

namespace gpulab_sim::abi {

void pipeline_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros) noexcept {
  using namespace sim;
  ThreadExtras& extras = device_thread("__pipeline_memcpy_async()").extras();
  const RawAccess read{address_of(from), bytes - zeros, Access::Read};
  const RawAccess write{address_of(to), bytes, Access::Write};
  Allocation* target = check_address(write);
  if ((bytes != 4 && bytes != 8 && bytes != 16) || zeros > bytes || target == nullptr ||
      target->space != Space::Shared) {
    fail_thread({Kind::InvalidCopy,
                 "__pipeline_memcpy_async() is given a size or target that it cannot take",
                 "It copies 4, 8 or 16 bytes from global to shared memory.",
                 {{site_here(), device.launch.describe(*current) + " calls it"}}},
                cudaErrorIllegalInstruction);
  }
  for (const RawAccess& raw : {read, write}) {
    if (raw.address % bytes != 0)
      fail_thread(explain_misaligned(raw, bytes), cudaErrorMisalignedAddress);
  }
  zeros == 0 ? device_access(read, SIM_CALLER) : device_range_access(read, SIM_CALLER);
  device_access(write, SIM_CALLER);
  if (device.launch.observers.checks)
    target->written.erase(target->offset_of(write.address), bytes);
  AsyncCopy& copy =
      extras.copies.emplace_back(AsyncCopy{write.address, bytes, SIM_CALLER, extras.batches, {}});
  std::memcpy(copy.data.data(), from, read.size);
}

void pipeline_commit() noexcept { ++sim::device_thread("__pipeline_commit()").extras().batches; }

void pipeline_wait(std::size_t batches_left) noexcept {
  using namespace sim;
  ThreadExtras& extras = device_thread("__pipeline_wait_prior()").extras();
  std::erase_if(extras.copies, [&](const AsyncCopy& copy) {
    if (copy.batch + batches_left >= extras.batches) return false;
    settle_stores(*current);
    Allocation& target = *check_address({copy.to, copy.size, Access::Write});
    const CheckedAccess checked{target, target.offset_of(copy.to), copy.size, site_at(copy.caller)};
    if (device.launch.observers.checks) {
      observe_write(checked, Access::Write, false);
      note_written(checked);
    }
    std::memcpy(pointer_to(copy.to), copy.data.data(), copy.size);
    return true;
  });
}

}  // namespace gpulab_sim::abi
