// Follows every instruction and access that Oclgrind runs in one OpenCL context.
//
// A launch stops at its first fault, so that no symptom is reported beside it. The exception is a
// read of unset memory, which is held back: if another work-item goes on to write that memory, or
// turns out to have left early, the cause is a missing or a divergent barrier.
#pragma once

#include <oclgrind/Plugin.h>

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "faults.hpp"
#include "shadow.hpp"
#include "site.hpp"
#include "tally.hpp"
#include "watcher.hpp"

namespace watch {

/// What the contexts of a program have in common.
struct Shared {
  Watcher::Listener listener = nullptr;
  Counts counts;
  std::deque<Shadow> buffers;  // by BufferId
};

class Observer final : public oclgrind::Plugin {
 public:
  using Memory = oclgrind::Memory;
  using WorkGroup = oclgrind::WorkGroup;
  using WorkItem = oclgrind::WorkItem;

  Observer(const oclgrind::Context* context, Shared& shared) : Plugin(context), shared_(shared) {}

  bool isThreadSafe() const override { return false; }  // which also makes each run the same

  void kernelBegin(const oclgrind::KernelInvocation* launch) override;
  void kernelEnd(const oclgrind::KernelInvocation* launch) override;
  void workGroupBegin(const WorkGroup* group) override;
  void workGroupBarrier(const WorkGroup* group, uint32_t fences) override;
  void workGroupComplete(const WorkGroup* group) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void log(oclgrind::MessageType type, const char* message) override;

  void memoryAllocated(const Memory* memory, size_t address, size_t size, cl_mem_flags flags,
                       const uint8_t* contents) override;
  void hostMemoryStore(const Memory* memory, size_t address, size_t size,
                       const uint8_t* data) override;
  void memoryMap(const Memory* memory, size_t address, size_t offset, size_t size,
                 cl_map_flags flags) override;
  void memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) override;
  void memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                   const uint8_t* data) override;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        size_t address, size_t size) override;
  void memoryLoad(const Memory* memory, const WorkGroup* group, size_t address,
                  size_t size) override;
  void memoryStore(const Memory* memory, const WorkGroup* group, size_t address, size_t size,
                   const uint8_t* data) override;

 private:
  /// An access, as Oclgrind tells of it. `data` is what a plain store stores.
  struct Request {
    const Memory* memory;
    size_t address;
    size_t size;
    Touch touch;
    const uint8_t* data = nullptr;
  };

  void turn_to(const WorkItem* item);
  std::uint32_t site_of(const llvm::Instruction* instruction);
  Shadow* shadow_of(const Memory* memory, size_t address);
  void mark_set(const Memory* memory, size_t address, size_t size);

  void check(const WorkItem* item, Request request);
  void check_private(const WorkItem* item, const Request& request);
  void copy_for_group(const WorkGroup* group, const Request& request);
  [[noreturn]] void stop_outside(const Request& request, const Deed& deed);
  [[noreturn]] void stop(const Fault& fault);

  Target target_of(const Request& request, const Site& site);
  std::string who(std::uint32_t item) const;

  Shared& shared_;
  std::map<size_t, BufferId> global_buffers_;  // by Oclgrind's number for them
  std::map<size_t, Shadow> local_arrays_;

  const oclgrind::KernelInvocation* launch_ = nullptr;
  std::unordered_map<const llvm::Instruction*, std::uint32_t> site_numbers_;
  std::vector<Site> sites_;
  Tally tally_;
  std::optional<Fault> fault_;
  std::optional<Fault> unset_read_;
  bool poison_was_stored_ = false;

  std::uint32_t clock_ = 0;
  Moment global_ = {};
  Moment local_ = {};
  std::uint32_t last_barrier_ = 0;

  const WorkItem* item_ = nullptr;
  std::uint32_t first_item_of_group_ = 0;
  std::uint32_t item_number_ = 0;  // in the launch, group by group
};

}  // namespace watch
