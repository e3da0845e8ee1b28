#include "observer.hpp"

#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include <cstring>

namespace watch {
namespace {

using oclgrind::Size3;

// Some seconds of Oclgrind's time, and far more than any test needs.
constexpr std::uint64_t most_item_instructions = 10'000'000;
constexpr std::uint64_t most_group_instructions = 40'000'000;

// Oclgrind clears new memory, which would hide a fault. As a float or a double this is NaN.
constexpr std::uint32_t poison = 0x7ff9beef;

void fill_with_poison(void* memory, std::size_t size) {
  for (std::size_t at = 0; at < size; at += sizeof poison) {
    std::memcpy(static_cast<char*>(memory) + at, &poison, std::min(sizeof poison, size - at));
  }
}

bool is_poison(const void* memory, std::size_t size) {
  for (std::size_t at = 0; at + sizeof poison <= size; at += sizeof poison) {
    if (std::memcmp(static_cast<const char*>(memory) + at, &poison, sizeof poison) != 0) {
      return false;
    }
  }
  return size >= sizeof poison;
}

Space space_of(const oclgrind::Memory* memory) {
  if (memory->getAddressSpace() == oclgrind::AddrSpacePrivate) return Space::item;
  return memory->getAddressSpace() == oclgrind::AddrSpaceLocal ? Space::local : Space::global;
}

std::size_t volume(const Size3& size) { return size.x * size.y * size.z; }

std::size_t flatten(const Size3& id, const Size3& size) {
  return id.x + size.x * (id.y + size.y * id.z);
}

/// "5", or "(5,2)"
std::string id_text(std::size_t flat, const Size3& size, std::size_t dimensions) {
  if (dimensions == 1) return std::to_string(flat);
  std::string text = "(" + std::to_string(flat % size.x);
  text += "," + std::to_string(flat / size.x % size.y);
  if (dimensions == 3) text += "," + std::to_string(flat / size.x / size.y);
  return text + ")";
}

/// An address is a buffer's number and an offset, so a negative index shows as a huge offset in
/// the buffer before. This is the start of the buffer that was meant.
std::size_t base_of(const oclgrind::Memory* memory, std::size_t address) {
  const std::size_t offsets = memory->extractOffset(~std::size_t{0});
  return (address + offsets / 2) & ~offsets;
}

}  // namespace

void Observer::kernelBegin(const oclgrind::KernelInvocation* launch) {
  launch_ = launch;
  site_numbers_.clear();
  sites_.clear();
  tally_ = {};
  fault_ = unset_read_ = std::nullopt;
  poison_was_stored_ = false;
  global_.launch = ++clock_;
}

void Observer::kernelEnd(const oclgrind::KernelInvocation*) {
  launch_ = nullptr;
  tally_.add_to(shared_.counts, sites_);
  const bool explains_unset_read =
      fault_ && (fault_->kind == "race" || fault_->kind == "barrier-divergence");
  if (shared_.listener != nullptr) {
    shared_.listener(unset_read_ && !explains_unset_read ? unset_read_ : fault_);
  }
}

void Observer::workGroupBegin(const WorkGroup* group) {
  global_.group = global_.stretch = last_barrier_ = ++clock_;
  local_ = {clock_, clock_, clock_};
  item_ = nullptr;
  first_item_of_group_ =
      flatten(group->getGroupID(), launch_->getNumGroups()) * volume(launch_->getLocalSize());
  tally_.begin_group(volume(launch_->getLocalSize()));
}

void Observer::workGroupBarrier(const WorkGroup*, uint32_t fences) {
  last_barrier_ = ++clock_;
  if ((fences & CLK_LOCAL_MEM_FENCE) != 0) local_.stretch = clock_;
  if ((fences & CLK_GLOBAL_MEM_FENCE) != 0) global_.stretch = clock_;
  tally_.barrier();
}

void Observer::workGroupComplete(const WorkGroup*) { tally_.end_group(); }

void Observer::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                   const oclgrind::TypedValue& result) {
  turn_to(item);
  tally_.instruction();
  if (Site::may_be_arithmetic(instruction) && sites_[site_of(instruction)].is_arithmetic) {
    tally_.arithmetic(result.size, result.num);
  }
  if (tally_.item_instructions() > most_item_instructions ||
      tally_.group_instructions() > most_group_instructions) {
    const Site& site = sites_[site_of(instruction)];
    if (site.line > 0) stop(endless_loop(site, who(item_number_)));
  }
}

void Observer::log(oclgrind::MessageType type, const char* message) {
  if (type != oclgrind::ERROR || launch_ == nullptr || fault_) return;
  fault_ = translate_report(message);
  // After a fatal error Oclgrind has stopped by itself.
  if (fault_ && fault_->kind != "unsupported") stop(*fault_);
}

void Observer::memoryAllocated(const Memory* memory, size_t address, size_t size, cl_mem_flags,
                               const uint8_t* contents) {
  if (contents == nullptr && size > 0) fill_with_poison(memory->getPointer(address), size);
  const size_t number = memory->extractBuffer(address);
  if (space_of(memory) == Space::local) {
    local_arrays_[number].cells.assign(size, {});
  } else if (space_of(memory) == Space::global) {
    global_buffers_[number] = shared_.buffers.size();
    shared_.buffers.push_back({std::vector<Cell>(size)});
    if (contents != nullptr) mark_set(memory, address, size);
  }
}

void Observer::hostMemoryStore(const Memory* memory, size_t address, size_t size, const uint8_t*) {
  mark_set(memory, address, size);
}

void Observer::memoryMap(const Memory* memory, size_t address, size_t offset, size_t size,
                         cl_map_flags flags) {
  if (flags != CL_MAP_READ) mark_set(memory, address + offset, size);
}

void Observer::memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) {
  check(item, {memory, address, size, Touch::read});
}

void Observer::memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                           const uint8_t* data) {
  check(item, {memory, address, size, Touch::write, data});
}

// Every atomic begins with a load, whether or not a store follows.
void Observer::memoryAtomicLoad(const Memory* memory, const WorkItem* item,
                                oclgrind::AtomicOp operation, size_t address, size_t size) {
  const bool swaps = operation == oclgrind::AtomicCmpXchg || operation == oclgrind::AtomicXchg;
  check(item, {memory, address, size, swaps ? Touch::exchange : Touch::atomic});
}

void Observer::memoryLoad(const Memory* memory, const WorkGroup* group, size_t address,
                          size_t size) {
  copy_for_group(group, {memory, address, size, Touch::read});
}

void Observer::memoryStore(const Memory* memory, const WorkGroup* group, size_t address,
                           size_t size, const uint8_t*) {
  copy_for_group(group, {memory, address, size, Touch::write});
}

void Observer::turn_to(const WorkItem* item) {
  if (item == item_) return;
  item_ = item;
  const size_t in_group = flatten(item->getLocalID(), launch_->getLocalSize());
  item_number_ = first_item_of_group_ + in_group;
  tally_.turn_to(in_group);
}

std::uint32_t Observer::site_of(const llvm::Instruction* instruction) {
  const auto [entry, is_new] = site_numbers_.try_emplace(instruction, sites_.size());
  if (is_new) sites_.emplace_back(instruction);
  return entry->second;
}

Shadow* Observer::shadow_of(const Memory* memory, size_t address) {
  if (space_of(memory) == Space::item || !memory->isAddressValid(address)) return nullptr;
  const size_t number = memory->extractBuffer(address);
  if (space_of(memory) == Space::local) return &local_arrays_[number];
  return &shared_.buffers[global_buffers_.at(number)];
}

void Observer::mark_set(const Memory* memory, size_t address, size_t size) {
  Shadow* shadow = shadow_of(memory, address);
  if (shadow == nullptr || !memory->isAddressValid(address, size)) return;
  Cell* cells = &shadow->cells[memory->extractOffset(address)];
  for (size_t i = 0; i < size; ++i) cells[i].is_set = true;
}

void Observer::check(const WorkItem* item, Request request) {
  // While a group is being set up, its items have no instruction yet.
  if (item->getCurrentInstruction() == nullptr || request.size == 0) return;
  turn_to(item);
  const Memory* memory = request.memory;
  if (!memory->isAddressValid(request.address, request.size)) {
    const Site& site = sites_[site_of(item->getCurrentInstruction())];
    stop_outside(request, {site, who(item_number_), request.touch});
  }
  if (space_of(memory) == Space::item) return check_private(item, request);

  const std::uint32_t site_number = site_of(item->getCurrentInstruction());
  const Site& site = sites_[site_number];
  if (site.is_volatile) request.touch = Touch::volatile_read;
  const bool is_local = space_of(memory) == Space::local;
  tally_.access(site_number, is_local, request.touch, request.address, request.size);

  const Moment& now = is_local ? local_ : global_;
  const Access access{clock_, item_number_, site_number, request.touch};
  const bool changes_value =
      request.data != nullptr &&
      std::memcmp(request.data, memory->getPointer(request.address), request.size) != 0;
  Cell* cells = &shadow_of(memory, request.address)->cells[memory->extractOffset(request.address)];
  bool any_set = false;
  for (Cell* cell = cells; cell < cells + request.size; ++cell) {
    if (const Access* earlier = cell->add(access, now, changes_value)) {
      stop(race(target_of(request, site),
                {sites_[earlier->site], who(earlier->item), earlier->touch},
                {site, who(item_number_), request.touch}, earlier->time >= now.group,
                earlier->time < last_barrier_));
    }
    any_set |= cell->is_set;
    cell->was_read |= request.touch != Touch::write;
    cell->was_written |= !is_read(request.touch);
    cell->is_set |= !is_read(request.touch);
  }
  if (!any_set && request.touch != Touch::write && site.uses_value && !unset_read_) {
    unset_read_ = unset_read(target_of(request, site), {site, who(item_number_), request.touch});
  }
}

// Most accesses are to private variables, so these have no shadow. One that still holds its poison
// is unset, unless the kernel has had that very value to store.
void Observer::check_private(const WorkItem* item, const Request& request) {
  if (request.touch == Touch::write) {
    if (!is_poison(request.data, request.size)) return;
    poison_was_stored_ |= sites_[site_of(item->getCurrentInstruction())].uses_value;
  } else if (is_poison(request.memory->getPointer(request.address), request.size)) {
    const Site& site = sites_[site_of(item->getCurrentInstruction())];
    if (poison_was_stored_ || unset_read_ || !site.uses_value) return;
    stop(unset_read(target_of(request, site), {site, who(item_number_), request.touch}));
  }
}

// async_work_group_copy, which Oclgrind carries out when the group waits for it.
void Observer::copy_for_group(const WorkGroup* group, const Request& request) {
  if (group->getCurrentBarrier() == nullptr) return;
  const std::uint32_t site = site_of(group->getCurrentBarrier());
  const Memory* memory = request.memory;
  if (!memory->isAddressValid(request.address, request.size)) {
    stop_outside(request, {sites_[site], "the copy that is awaited here", request.touch});
  }
  tally_.copy(site, space_of(memory) == Space::local, request.touch, request.size);
  Cell* cells = &shadow_of(memory, request.address)->cells[memory->extractOffset(request.address)];
  for (Cell* cell = cells; cell < cells + request.size; ++cell) {
    (is_read(request.touch) ? cell->was_read : cell->was_written) = true;
    cell->is_set |= !is_read(request.touch);
  }
}

void Observer::stop_outside(const Request& request, const Deed& deed) {
  if (!request.memory->isAddressValid(base_of(request.memory, request.address))) {
    stop(null_buffer(deed));
  }
  Target target = target_of(request, deed.site);
  // A vector may begin inside the buffer.
  if (target.index >= 0) target.index = std::max<std::int64_t>(target.index, target.elements);
  stop(out_of_bounds(target, deed));
}

void Observer::stop(const Fault& fault) {
  fault_ = fault;
  throw oclgrind::FatalError("stopped at a fault", __FILE__, __LINE__);
}

Target Observer::target_of(const Request& request, const Site& site) {
  const size_t base = base_of(request.memory, request.address);
  const Shadow* shadow = shadow_of(request.memory, base);
  const bool is_named = shadow != nullptr && !shadow->name.empty();
  const size_t element_size = is_named ? shadow->element_size : request.size;
  return {space_of(request.memory), is_named ? shadow->name : site.variable,
          static_cast<std::int64_t>(request.address - base) / static_cast<int>(element_size),
          request.memory->getBuffer(base)->size / element_size};
}

std::string Observer::who(std::uint32_t item) const {
  const size_t group_size = volume(launch_->getLocalSize());
  const size_t dimensions = launch_->getWorkDim();
  return "work-item " + id_text(item % group_size, launch_->getLocalSize(), dimensions) +
         " of group " + id_text(item / group_size, launch_->getNumGroups(), dimensions);
}

}  // namespace watch
