// Moves between registers, and the special registers.
#include <fmt/core.h>

#include <map>

#include "ptx/statement.hpp"

#include "device.hpp"

namespace sim::ptx {
namespace {

using Reader = std::uint64_t (*)(const Thread& thread);

std::uint64_t read_clock(const Thread& /*thread*/) { return gpulab_sim::abi::clock(); }

Reader find_reader(std::string_view name) {
  using Value = std::uint64_t;
  static const std::map<std::string_view, Reader> readers = {
      {"WARP_SZ", [](const Thread&) -> Value { return warp_size; }},
      {"%laneid", [](const Thread& thread) -> Value { return thread.lane; }},
      {"%warpid", [](const Thread& thread) -> Value { return thread.id / warp_size; }},
      {"%nwarpid",
       [](const Thread&) -> Value { return device.card.threads_per_multiprocessor / warp_size; }},
      {"%smid",
       [](const Thread& thread) -> Value {
         return thread.block->number % device.card.multiprocessors;
       }},
      {"%nsmid", [](const Thread&) -> Value { return device.card.multiprocessors; }},
      {"%gridid", [](const Thread&) -> Value { return device.launch.number; }},
      {"%dynamic_smem_size",
       [](const Thread&) -> Value { return device.launch.shape.shared_bytes; }},
      {"%lanemask_eq", [](const Thread& thread) -> Value { return thread.lane_bit; }},
      {"%lanemask_lt", [](const Thread& thread) -> Value { return thread.lane_bit - 1; }},
      {"%lanemask_le", [](const Thread& thread) -> Value { return 2 * thread.lane_bit - 1; }},
      {"%lanemask_ge", [](const Thread& thread) -> Value { return -thread.lane_bit; }},
      {"%lanemask_gt", [](const Thread& thread) -> Value { return -(2 * thread.lane_bit); }},
      {"%clock", read_clock},
      {"%clock64", read_clock},
      {"%globaltimer", [](const Thread& thread) -> Value {
         return std::llround(static_cast<double>(read_clock(thread)) /
                             device.card.timed->speeds.gigahertz);
       }}};
  const auto found = readers.find(name);
  return found == readers.end() ? nullptr : found->second;
}

}  // namespace

Step read_special_register(std::string_view name, Slot slot) {
  if (const Reader reader = find_reader(name))
    return [=](Frame& frame) { frame[slot] = reader(*current); };
  constexpr std::array<std::string_view, 4> vectors = {"%tid.", "%ctaid.", "%ntid.", "%nctaid."};
  const std::size_t vector =
      std::ranges::find(vectors, name.substr(0, name.size() - 1)) - vectors.begin();
  const std::size_t axis = std::string_view("xyz").find(name.back());
  if (vector == vectors.size() || axis == std::string_view::npos)
    throw Refusal{
        fmt::format("the PTX register `{}`, which its asm statement does not declare", name)};
  return [=](Frame& frame) {
    const uint3 value =
        std::array<uint3, 4>{current->index, current->block->index, device.launch.shape.block,
                             device.launch.shape.grid}[vector];
    frame[slot] = std::array{value.x, value.y, value.z}[axis];
  };
}

Step decode_move(Instruction& instruction) {
  if (instruction.is({"selp"}))
    return assign(instruction, 3, [](Sources x) { return x.c % 2 != 0 ? x.a : x.b; });
  if (!instruction.is({"mov"})) return {};
  require(instruction.operands.size() == 2);
  // Either side may be several registers, which make up one value from its lowest bits.
  return [to = instruction.operands[0], from = instruction.operands[1],
          bits = instruction.type().bits](Frame& frame) {
    const Type piece{Type::Unsigned, bits / static_cast<int>(from.size())};
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < from.size(); ++i)
      value |= piece.extend(frame[from[i]]) << i * piece.bits;
    for (std::size_t i = 0; i < to.size(); ++i) frame[to[i]] = value >> i * bits / to.size();
  };
}

}  // namespace sim::ptx
