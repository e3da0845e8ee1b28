// cp.async.bulk. A block is a cluster of its own, so .shared::cluster means its shared memory.
#include "hooks/bulk_copies.hpp"
#include "memory/tensor_map.hpp"
#include "ptx/addresses.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

CommitGroups& own_stores() { return current->block->async().stores[current->id]; }

}  // namespace

Step decode_bulk_copy(Instruction& instruction) {
  if (instruction.take("commit_group")) return [](Frame&) { own_stores().commit(); };
  if (instruction.take("wait_group")) {
    instruction.take("read");
    return [left = instruction.slot(0)](Frame& frame) {
      own_stores().wait(frame[left], {current, 1});
    };
  }
  if (instruction.take("prefetch")) {
    instruction.modifiers.clear();
    return [](Frame&) {};
  }
  if (instruction.take("multicast::cluster")) throw Refusal{"multicast copies (clusters)"};
  const bool loads = instruction.take("mbarrier::complete_tx::bytes");
  require((loads || instruction.take("bulk_group")) && instruction.take("global") &&
          take_space(instruction) == AddressSpace::Shared);
  const std::size_t rank = instruction.take_one({"1d", "2d", "3d", "4d", "5d"}).value_or(-1) + 1;
  require(instruction.take("tensor") == (rank > 0));
  instruction.take("tile");

  const Slot shared = instruction.slot(loads ? 0 : 1);
  const Slot last = instruction.slot(instruction.operands.size() - 1);
  const auto copy_of = [=](const Frame& frame) {
    return BulkCopy{resolve(AddressSpace::Shared, frame[shared]),
                    loads ? resolve(AddressSpace::Shared, frame[last]) : 0, frame.caller};
  };
  // An address, or a tensor map and its coordinates.
  const std::vector<Slot> global = instruction.vector(loads ? 1 : 0, 1 + rank);
  if (rank == 0) {
    return [=, bytes = instruction.slot(2)](Frame& frame) {
      copy_bulk(copy_of(frame), resolve(AddressSpace::Global, frame[global[0]]), frame[bytes]);
    };
  }
  return [=](Frame& frame) {
    std::array<std::int32_t, TensorMap::most_dimensions> corner{};
    for (std::size_t i = 0; i < rank; ++i) corner[i] = frame[global[1 + i]];
    copy_tensor_box(copy_of(frame), frame[global[0]], {corner.data(), rank});
  };
}

}  // namespace sim::ptx
