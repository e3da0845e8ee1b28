#include "observers/nans.hpp"

#include <fmt/core.h>
#include <ucontext.h>

#include <algorithm>
#include <cstring>

#include "device.hpp"

namespace sim {
namespace {

constexpr int most_traps = 1000;  // each takes microseconds
constexpr unsigned ignore_invalid = 1U << 7;

#ifdef __x86_64__
unsigned read_control() { return __builtin_ia32_stmxcsr(); }
void write_control(unsigned bits) { __builtin_ia32_ldmxcsr(bits); }

// Comparing or converting a NaN traps too, but makes none.
bool is_arithmetic(const unsigned char* code) {
  while (*code == 0x66 || *code == 0xf2 || *code == 0xf3 || *code >> 4 == 4) ++code;  // prefixes
  const unsigned opcode = code[*code == 0xc4 ? 3 : *code == 0xc5 ? 2 : 1];
  const bool is_fused = opcode >= 0x96 && opcode <= 0xbf;
  return is_fused || opcode == 0x51 || opcode == 0x58 || opcode == 0x59 || opcode == 0x5c ||
         opcode == 0x5e;  // square root, +, *, - and /
}

/// Returns whether the trapped instruction makes a NaN.
bool resume_without_trap(mcontext_t& context) {
  context.fpregs->mxcsr |= ignore_invalid;
  return is_arithmetic(pointer_to<unsigned char>(context.gregs[REG_RIP]));
}
#else
unsigned read_control() { return 0; }
void write_control(unsigned /*bits*/) {}
bool resume_without_trap(mcontext_t& /*context*/) { return false; }
#endif

// As the processor makes it: a float, or the upper half of a double. Or as narrow() does.
bool holds_nan(const Allocation& allocation) {
  for (std::size_t offset = 0; offset + 4 <= allocation.capacity; offset += 4) {
    const std::uint32_t bits = *pointer_to<std::uint32_t>(allocation.base + offset) << 1 >> 1;
    if (bits == 0x7fc00000 || (bits == 0x7ff80000 && offset % 8 == 4)) return true;
  }
  const auto* halves = pointer_to<std::uint16_t>(allocation.base);
  return device.launch.nans.narrowed &&
         std::count(halves, halves + allocation.capacity / 2, 0x7fff) > 0;
}

}  // namespace

NanTrap::NanTrap() : saved_(read_control()) { set_nan_trap(); }
NanTrap::~NanTrap() { write_control(saved_); }

void set_nan_trap() {
  if (device.launch.nans.traps < most_traps) write_control(read_control() & ~ignore_invalid);
}

bool catch_nan(void* context) {
  if (current == nullptr && device.timeline.running() == nullptr) return false;
  MadeNans& nans = device.launch.nans;
  ++nans.traps;
  if (!resume_without_trap(static_cast<ucontext_t*>(context)->uc_mcontext) || current == nullptr)
    return true;
  const SiteId site = site_here();
  const RuntimeLock lock(device.worker_mutex);
  if (first_time(Kind::NotANumber, site))
    nans.places.push_back({site, device.launch.describe(*current) + " makes one here"});
  return true;
}

void report_stored_nans() {
  const Launch& launch = device.launch;
  if (launch.nans.places.empty()) return;
  for (const Allocation* allocation : launch.used_allocations()) {
    if (!holds_nan(*allocation)) continue;
    return report(
        {Kind::NotANumber,
         fmt::format("`{}` makes a NaN, and {} ends up with one", launch.name(),
                     allocation->describe()),
         "A NaN comes from 0 / 0, infinity - infinity, 0 * infinity, infinity / infinity, or "
         "the root or logarithm of a negative number. Treat that case separately.",
         launch.nans.places, Severity::Warning});
  }
}

}  // namespace sim
