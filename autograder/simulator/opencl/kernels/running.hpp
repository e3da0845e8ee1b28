// The launch that is running, as the hooks and the built-in functions see it.
#pragma once

#include <array>
#include <vector>

#include "compiler/program.hpp"
#include "observers/bad_addresses.hpp"

#include "device.hpp"

namespace sim::opencl {

/// An async_work_group_copy, which takes place when it is waited for.
struct GroupCopy {
  const Site* site;
  Address event, to, from;
  std::size_t count, element_bytes, to_stride, from_stride;
};

struct WorkItem {
  std::uint64_t operations = 0;
  std::uint64_t calls = 0;  // a hash of those that it is in
  std::vector<GroupCopy> copies;
  Address events = 0;
};

/// A buffer that this launch may not read, or may not write.
struct Restriction {
  Range range;
  bool may_read;
  Kind kind;
  const char* message;
  const char* advice;
};

struct Running {
  const Program* program = nullptr;
  const Kernel* kernel = nullptr;
  unsigned dimensions = 1;
  std::array<std::size_t, 3> offset{};
  std::vector<Restriction> restrictions = {};
  bool has_restrict = false;  // so its pointers do not overlap

  // What the simulator does not count by itself.
  std::uint64_t float_operations = 0;
  std::uint64_t double_operations = 0;
  std::uint64_t busiest_accesses = 0;
};

inline Running running;

/// Runs the kernel for the running thread.
void run_work_item(const void* arguments);

/// Fails the work-item if the launch's restrictions forbid the access.
void check_restrictions(Address address, Access access);

/// Shows the simulator an access, in pieces that are as wide as its address and `widest` allow.
/// Accesses from one site in one call differ in `part`.
void touch(const RawAccess& raw, std::size_t widest = 16, std::size_t part = 0);

}  // namespace sim::opencl
