// Finding a function by its name, and those that deal with work-items and memory.
#include "kernels/builtins.hpp"

#include <bit>
#include <map>

#include "gpulab_sim/half/formats.hpp"
#include "kernels/running.hpp"

extern "C" {
extern uint3 blockDim;
extern uint3 gridDim;
}

namespace sim::opencl {
namespace {

namespace abi = gpulab_sim::abi;
using Run = void (*)(const Call&);

constexpr unsigned local_fence = 1;
constexpr unsigned global_fence = 2;

/// The part of an index or a size that the call asks for.
std::size_t along(const Call& call, const uint3& all, std::size_t beyond) {
  const std::uint64_t d = call.bits(0);
  return d == 0 ? all.x : d == 1 ? all.y : d == 2 ? all.z : beyond;
}

std::size_t global_offset(const Call& call) {
  return call.bits(0) < 3 ? running.offset[call.bits(0)] : 0;
}

void barrier(unsigned fences) {
  current->block->order.next_barrier_orders = {(fences & global_fence) != 0,
                                               (fences & local_fence) != 0};
  // Each call of a function has barriers of its own.
  const std::uint64_t id = scramble(current->stated_caller) + current->work_item->calls;
  abi::barrier(static_cast<int>(id % first_ptx_barrier), false);
}

void begin_group_copy(const Call& call) {
  WorkItem& item = *current->work_item;
  const Address given = call.bits(call.arguments() - 1);
  const Address event = given != 0 ? given : ++item.events;
  const std::size_t stride = call.arguments() == 5 ? call.bits(3) : 1;
  const bool to_local = abi::lies_in(Space::Shared, pointer_to(call.bits(0)));
  item.copies.push_back({&call.site, event, call.bits(0), call.bits(1), call.bits(2),
                         call.site.pointee_bytes, to_local ? 1 : stride, to_local ? stride : 1});
  call.set_integer(event);
}

// Each work-item moves its share of the elements.
void wait_for_group_copies(const Call& call) {
  const auto* events = pointer_to<const Address>(call.bits(1));
  std::erase_if(current->work_item->copies, [&](const GroupCopy& copy) {
    if (std::count(events, events + call.bits(0), copy.event) == 0) return false;
    current->stated_caller = address_of(copy.site);
    abi::LoopState loop{};
    abi::enter_loop(&loop, false, 1);
    for (std::size_t i = current->id; i < copy.count; i += device.launch.block_threads()) {
      abi::next_iteration();
      const Address from = copy.from + i * copy.from_stride * copy.element_bytes;
      const Address to = copy.to + i * copy.to_stride * copy.element_bytes;
      touch({from, copy.element_bytes, Access::Read});
      touch({to, copy.element_bytes, Access::Write});
      std::memcpy(pointer_to(to), pointer_to(from), copy.element_bytes);
    }
    abi::leave_loop();
    return true;
  });
  current->stated_caller = address_of(&call.site);
  barrier(local_fence | global_fence);
}

/// The memory of a call such as vload4(offset, pointer) or vstore_half2(data, offset, pointer).
char* touch_vector(const Call& call, const Type& vector, std::size_t element_bytes, Access access) {
  const bool is_aligned = call.site.name.find("a_half") != std::string::npos;
  const std::size_t stride = is_aligned ? std::bit_ceil(vector.lanes) : vector.lanes;
  const std::size_t last = call.arguments() - 1;
  const Address address = call.bits(last) + call.bits(last - 1) * stride * element_bytes;
  touch({address, vector.lanes * element_bytes, access});
  return pointer_to(address);
}

void load_vector(const Call& call) {
  const Type& type = call.site.result;
  std::memcpy(call.result(), touch_vector(call, type, type.element_bytes, Access::Read),
              type.lanes * type.element_bytes);
}

void store_vector(const Call& call) {
  const Type& type = call.site.arguments[0];
  std::memcpy(touch_vector(call, type, type.element_bytes, Access::Write), call.at(0),
              type.lanes * type.element_bytes);
}

void load_halves(const Call& call) {
  const char* halves = touch_vector(call, call.site.result, 2, Access::Read);
  for (std::size_t lane = 0; lane < call.site.result.lanes; ++lane) {
    call.set_real(gpulab_sim::widen(abi::Format::Half, read_as<std::uint16_t>(halves + 2 * lane)),
                  lane);
  }
}

void store_halves(const Call& call) {
  const Type& type = call.site.arguments[0];
  char* halves = touch_vector(call, type, 2, Access::Write);
  for (std::size_t lane = 0; lane < type.lanes; ++lane) {
    const std::uint16_t bits = abi::narrow(abi::Format::Half, call.real(0, lane),
                                           rounding_of(call.site.name, abi::Round::rn));
    std::memcpy(halves + 2 * lane, &bits, sizeof bits);
  }
}

template <abi::AtomicOp Op>
void atomic(const Call& call) {
  const bool is_signed = call.site.is_signed;
  const Number type = call.site.result.bytes == 8 ? (is_signed ? Number::Int64 : Number::UInt64)
                                                  : (is_signed ? Number::Int32 : Number::UInt32);
  const std::size_t last = call.arguments() - 1;
  check_restrictions(call.bits(0), Access::Atomic);
  call.set_integer(abi::atomic(pointer_to(call.bits(0)), Op, type, last == 0 ? 1 : call.bits(last),
                               last == 2 ? call.bits(1) : 0));
}

// OpenCL 1.2 promises no order between work-groups, so a fence is for the group alone.
void fence(const Call& /*call*/) { abi::fence(false); }

const std::map<std::string, Run> functions = {
    {"get_work_dim", [](const Call& c) { c.set_integer(running.dimensions); }},
    {"get_local_id", [](const Call& c) { c.set_integer(along(c, threadIdx, 0)); }},
    {"get_group_id", [](const Call& c) { c.set_integer(along(c, blockIdx, 0)); }},
    {"get_local_size", [](const Call& c) { c.set_integer(along(c, blockDim, 1)); }},
    {"get_num_groups", [](const Call& c) { c.set_integer(along(c, gridDim, 1)); }},
    {"get_global_offset", [](const Call& c) { c.set_integer(global_offset(c)); }},
    {"get_global_size",
     [](const Call& c) { c.set_integer(along(c, gridDim, 1) * along(c, blockDim, 1)); }},
    {"get_global_id",
     [](const Call& c) {
       c.set_integer(global_offset(c) + along(c, blockIdx, 0) * along(c, blockDim, 1) +
                     along(c, threadIdx, 0));
     }},
    {"barrier", [](const Call& c) { barrier(c.bits(0)); }},
    {"mem_fence", fence},
    {"read_mem_fence", fence},
    {"write_mem_fence", fence},
    {"async_work_group_copy", begin_group_copy},
    {"async_work_group_strided_copy", begin_group_copy},
    {"wait_group_events", wait_for_group_copies},
    {"prefetch", [](const Call&) {}},
    {"printf", print},
    {"atomic_add", atomic<abi::AtomicOp::Add>},
    {"atomic_inc", atomic<abi::AtomicOp::Add>},
    {"atomic_sub", atomic<abi::AtomicOp::Sub>},
    {"atomic_dec", atomic<abi::AtomicOp::Sub>},
    {"atomic_min", atomic<abi::AtomicOp::Min>},
    {"atomic_max", atomic<abi::AtomicOp::Max>},
    {"atomic_and", atomic<abi::AtomicOp::And>},
    {"atomic_or", atomic<abi::AtomicOp::Or>},
    {"atomic_xor", atomic<abi::AtomicOp::Xor>},
    {"atomic_xchg", atomic<abi::AtomicOp::Exchange>},
    {"atomic_cmpxchg", atomic<abi::AtomicOp::CompareExchange>}};

/// Takes apart a name such as `_Z10atomic_addPU3AS1Vii`, up to the type of its first parameter.
void demangle(const std::string& symbol, BuiltinSite& site) {
  site.name = symbol;
  if (!symbol.starts_with("_Z")) return;
  std::size_t at = 2;
  const auto number = [&] {
    std::size_t digits = 0;
    const std::size_t value = std::stoul(symbol.substr(at), &digits);
    at += digits;
    return value;
  };
  const auto skip = [&](std::string_view mark) {
    const bool is_there = symbol.compare(at, mark.size(), mark) == 0;
    at += is_there ? mark.size() : 0;
    return is_there;
  };
  const std::size_t length = number();
  site.name = symbol.substr(at, length);
  at += length;
  while (skip("P") || skip("V") || skip("K")) continue;
  if (skip("U3AS")) number();
  while (skip("V") || skip("K")) continue;
  const std::size_t lanes = skip("Dv") ? std::bit_ceil(number()) : 1;
  skip("_");
  const auto is_one_of = [&](std::string_view codes) {
    return codes.find(symbol[at]) != std::string_view::npos;
  };
  site.is_signed = !is_one_of("htjm");
  site.pointee_bytes = lanes * (is_one_of("cah")   ? 1
                                : is_one_of("st")  ? 2
                                : is_one_of("ijf") ? 4
                                                   : 8);
}

}  // namespace

bool find_builtin(const std::string& symbol, BuiltinSite& site) {
  demangle(symbol, site);
  const std::string& name = site.name;
  if (name == symbol && name != "printf" && !name.starts_with("__")) return false;
  const bool is_half = name.find("_half") != std::string::npos;
  const auto known = functions.find(name.starts_with("atom_") ? "atomic" + name.substr(4) : name);
  if (known != functions.end()) site.run = known->second;
  if (name.starts_with("vload")) site.run = is_half ? load_halves : load_vector;
  if (name.starts_with("vstore")) site.run = is_half ? store_halves : store_vector;
  for (const auto find : {find_conversion, find_arithmetic, find_image_function}) {
    if (site.run == nullptr) find(site);
  }
  return site.run != nullptr;
}

}  // namespace sim::opencl
