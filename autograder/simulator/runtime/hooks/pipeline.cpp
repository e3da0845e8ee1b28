// A GPU may write the data at any time from the call to the wait. So the race detector sees a write
// at both, and between them the bytes count as unset.
#include "hooks/pipeline.hpp"

#include <fmt/core.h>

#include <cstring>

#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "hooks/device_access.hpp"
#include "observers/overlap.hpp"

#include "device.hpp"

namespace sim {
namespace {

const char* advice_on_waiting(const AsyncCopy& copy, const ThreadExtras& copier) {
  if (copy.barrier != 0) {
    return "The copy is done only when its barrier's phase has ended. Wait for that first, with "
           "arrive_and_wait(), or with consumer_wait() if the barrier is a pipeline's.";
  }
  if (copy.missed_wait || copy.batch == copier.batches) {
    return "A wait covers only the copies that were committed before it. Call __pipeline_commit(), "
           "then __pipeline_wait_prior(), then __syncthreads() if other threads read the data. In "
           "PTX these are cp.async.commit_group and cp.async.wait_group.";
  }
  return "A barrier does not wait for an asynchronous copy. The thread that began it must call "
         "__pipeline_wait_prior(0), or PTX's cp.async.wait_group 0, before the __syncthreads(), or "
         "the group must call cg::wait(). "
         "A cuda::pipeline needs consumer_wait(). A number above 0 leaves that many of the latest "
         "commits unfinished: in a ring of stages, count them, and commit in every round, even an "
         "empty group.";
}

}  // namespace

bool races_with_async_copy(const CheckedAccess& checked) {
  const Allocation& allocation = checked.allocation;
  const History& history = allocation.history;
  if (!checked.is_shared() || !history.writes.latest) return false;
  const Record write = history.writes.latest[checked.offset >> history.shift];
  if (write.tick() < history.settled) return false;
  Thread& copier = current->block->threads[write.thread()];
  const std::vector<AsyncCopy>& copies = copier.extras().copies;
  const auto copy = std::ranges::find_if(copies, [&](const AsyncCopy& each) {
    return Range{each.to, each.size}.contains(checked.address());
  });
  if (copy == copies.end()) return false;
  if (!first_time(Kind::Race, checked.site, write.site())) return true;
  Finding finding{Kind::Race,
                  fmt::format("race on {}, {}", allocation.describe(),
                              allocation.describe_element(checked.offset, checked.size)),
                  std::string(advice_on_waiting(*copy, copier.extras())) +
                      " If this copy is for a later round, it began too early: put a "
                      "__syncthreads() between the stage's last read and the copy.",
                  {{write.site(), device.launch.describe(copier) + " begins a copy into it"},
                   {checked.site, device.launch.describe(*current) +
                                      " reads it before that copy is waited for"}}};
  finding.allocation = allocation.serial;
  report(std::move(finding));
  return true;
}

// The barrier orders the write that began each copy, so none is needed here.
void finish_copies(Block& block, Address barrier, std::uint64_t phase) {
  for (const Thread& thread : block.threads) {
    if (!thread.optional_extras) continue;
    std::erase_if(thread.optional_extras->copies, [&](const AsyncCopy& copy) {
      if (copy.barrier != barrier || copy.phase == phase) return false;
      Allocation& target = *check_address({copy.to, copy.size, Access::Write});
      if (device.launch.observers.checks)
        target.written.insert(target.offset_of(copy.to), copy.size);
      std::memcpy(pointer_to(copy.to), copy.data.data(), copy.size);
      return true;
    });
  }
}

}  // namespace sim

namespace gpulab_sim::abi {

bool can_copy_async(const void* to, const void* from) noexcept {
  using namespace sim;
  const Allocation* target = device.arena.find(address_of(to));
  const Allocation* source = device.arena.find(address_of(from));
  return target != nullptr && target->space == Space::Shared && source != nullptr &&
         source->space != Space::Shared;
}

void pipeline_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros) noexcept {
  using namespace sim;
  ThreadExtras& extras = device_thread("__pipeline_memcpy_async()").extras();
  const RawAccess read{address_of(from), bytes - zeros, Access::Read};
  const RawAccess write{address_of(to), bytes, Access::Write};
  Allocation* target = check_address(write);
  if ((bytes != 4 && bytes != 8 && bytes != 16) || zeros > bytes || target == nullptr ||
      target->space != Space::Shared) {
    fail_thread({Kind::InvalidCopy,
                 "an asynchronous copy is given a size or target that it cannot take",
                 "It copies 4, 8 or 16 bytes from global to shared memory.",
                 {{site_here(), device.launch.describe(*current) + " calls it"}}},
                cudaErrorIllegalInstruction);
  }
  for (const RawAccess& raw : {read, write}) {
    if (raw.address % bytes != 0)
      fail_thread(explain_misaligned(raw, bytes), cudaErrorMisalignedAddress);
  }
  zeros == 0 ? device_access(read, SIM_DEVICE_CALLER)
             : device_range_access(read, SIM_DEVICE_CALLER);
  if (device.launch.observers.any && zeros == 0) (current->next_request - 1)->is_async = true;
  device_access(write, SIM_DEVICE_CALLER);
  if (device.launch.observers.checks)
    target->written.erase(target->offset_of(write.address), bytes);
  AsyncCopy& copy = extras.copies.emplace_back(
      AsyncCopy{write.address, bytes, SIM_DEVICE_CALLER, extras.batches, {}});
  std::memcpy(copy.data.data(), from, read.size);
  count_async_copy(copy.caller, read.size);
}

void pipeline_commit() noexcept { ++sim::device_thread("__pipeline_commit()").extras().batches; }

void pipeline_wait(std::size_t batches_left) noexcept {
  using namespace sim;
  ThreadExtras& extras = device_thread("__pipeline_wait_prior()").extras();
  count_wait_for_batches(batches_left);
  for (AsyncCopy& copy : extras.copies) copy.missed_wait |= copy.batch == extras.batches;
  std::erase_if(extras.copies, [&](const AsyncCopy& copy) {
    if (copy.batch + batches_left >= extras.batches) return false;
    settle_stores(*current);
    Allocation& target = *check_address({copy.to, copy.size, Access::Write});
    const CheckedAccess checked{target, target.offset_of(copy.to), copy.size, site_at(copy.caller)};
    if (device.launch.observers.checks) {
      observe_write(checked, Access::Write, false);
      checked.mark_written();
    }
    std::memcpy(pointer_to(copy.to), copy.data.data(), copy.size);
    return true;
  });
}

}  // namespace gpulab_sim::abi
