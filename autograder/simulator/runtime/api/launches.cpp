// kernel<<<...>>>(...), and the limits on it.
#include <fmt/core.h>

#include <cstring>
#include <memory>
#include <optional>
#include <span>

#include "api/calls.hpp"
#include "execution/lanes.hpp"
#include "execution/scheduler.hpp"
#include "execution/sync.hpp"
#include "gpulab_sim/kernel_calls.hpp"
#include "graphs/capture.hpp"

#include "device.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::KernelCall;
using gpulab_sim::abi::LaunchShape;

constexpr std::uint64_t base_step_budget = 1 << 27;
constexpr std::uint64_t steps_per_device_byte = 8;

std::optional<std::size_t> shared_limit_set_for(const void* kernel) {
  std::optional<std::size_t> limit;
  for (const auto& [set_for, bytes] : device.dynamic_shared_limits) {
    if (set_for == kernel) return bytes;
    // When the arguments choose the kernel, its address is unknown, so any raise may be its own.
    if (kernel == nullptr)
      limit = std::max(limit.value_or(device.card.default_shared_limit), bytes);
  }
  return limit;
}

std::size_t dynamic_shared_limit(const void* kernel) {
  return shared_limit_set_for(kernel).value_or(device.card.default_shared_limit);
}

std::string describe_shape(dim3 size) { return fmt::format("({},{},{})", size.x, size.y, size.z); }

// Static shared memory is left out. The occupancy that a program was told before the kernel first
// ran did not count it, and must still be allowed.
cudaError_t check_all_resident(const LaunchShape& shape, const KernelCall& call) {
  const auto threads = static_cast<int>(shape.block.x * shape.block.y * shape.block.z);
  const int room = device.card.multiprocessors *
                   blocks_per_multiprocessor(device.card, threads, shape.shared_bytes);
  const double blocks = 1.0 * shape.grid.x * shape.grid.y * shape.grid.z;
  if (blocks <= room) return cudaSuccess;
  return refuse(
      Kind::InvalidLaunch,
      fmt::format("a cooperative launch of `{}` has {} blocks, and this card holds {}", call.name,
                  blocks, room),
      "All blocks must run at once. Launch at most multiProcessorCount times what "
      "cudaOccupancyMaxActiveBlocksPerMultiprocessor gives, and let each loop over its work.",
      cudaErrorCooperativeLaunchTooLarge);
}

cudaError_t check_shape(const LaunchShape& shape, const KernelCall& call) {
  const dim3 grid = shape.grid;
  const dim3 block = shape.block;
  const std::size_t shared_bytes = shape.shared_bytes;
  const auto invalid = [&](const std::string& what, const char* advice) {
    return refuse(Kind::InvalidLaunch, fmt::format("`{}` is launched with {}", call.name, what),
                  advice);
  };
  const double threads = 1.0 * block.x * block.y * block.z;
  if (threads == 0 || grid.x == 0 || grid.y == 0 || grid.z == 0) {
    return invalid(
        fmt::format("no threads: a grid of {} blocks of {}", describe_shape(grid),
                    describe_shape(block)),
        "Round the number of blocks up, and skip the launch when there is nothing to do.");
  }
  if (threads > max_block_threads || block.z > max_block_depth) {
    return invalid(
        fmt::format("blocks of {} = {} threads", describe_shape(block), threads),
        could_be_block_size(1.0 * grid.x * grid.y * grid.z)
            ? "Are the two sizes swapped? Between <<< and >>> the number of blocks comes first, "
              "and then the threads in a block, which are at most 1024."
            : "A block has at most 1024 threads, and at most 64 along z. Use more blocks. The "
              "grid comes first between <<< and >>>.");
  }
  if (grid.x > max_grid_width || grid.y > max_grid_height || grid.z > max_grid_height) {
    return invalid(fmt::format("a grid of {} blocks", describe_shape(grid)),
                   "A grid has at most 2147483647 blocks along x, and 65535 along y and z. Put the "
                   "long dimension on x, or let each block loop over several rows.");
  }
  if (const std::size_t limit = dynamic_shared_limit(call.address); shared_bytes > limit) {
    return invalid(
        fmt::format("{} bytes of dynamic shared memory, and its limit is {}", shared_bytes, limit),
        "Use less, or raise the limit with cudaFuncSetAttribute and "
        "cudaFuncAttributeMaxDynamicSharedMemorySize.");
  }
  if (call.parameter_bytes > device.card.max_parameter_bytes) {
    return invalid(fmt::format("{} bytes of arguments", call.parameter_bytes),
                   "Arguments take at most 32764 bytes. Pass a pointer to device memory.");
  }
  return shape.cooperative ? check_all_resident(shape, call) : cudaSuccess;
}

void note_host_arguments() {
  for (const volatile void* pointer :
       std::span(device.launch.call.pointers, device.launch.call.arguments)) {
    const auto address = reinterpret_cast<Address>(pointer);
    if (const Allocation* allocation = device.arena.find(address)) {
      if (allocation->is_named_here()) device.launch.named_variable = allocation;
    } else if (program_image().contains(address)) {
      device.launch.host_constants.push_back(address);
    }
  }
}

cudaError_t run_launch(const LaunchShape& shape, const KernelCall& call);

/// The launch, with a copy of its arguments.
NodeWork kernel_node(LaunchShape shape, KernelCall call) {
  struct alignas(128) Piece {
    std::array<char, 128> bytes;
  };
  std::vector<Piece> parameters(call.parameter_bytes / sizeof(Piece) + 1);
  std::memcpy(parameters.data(), call.parameters, call.parameter_bytes);
  std::vector pointers(call.pointers, call.pointers + call.arguments);
  std::vector numbers(call.numbers, call.numbers + (call.numbers != nullptr ? call.arguments : 0));
  return {cudaGraphNodeTypeKernel, fmt::format("`{}`", call.name),
          [=](cudaStream_t stream) mutable {
            shape.stream = stream;
            call.parameters = parameters.data();
            call.pointers = pointers.data();
            call.numbers = numbers.empty() ? nullptr : numbers.data();
            return run_launch(shape, call);
          }};
}

cudaError_t run_launch(const LaunchShape& shape, const KernelCall& call) {
  if (const cudaError_t error = check_shape(shape, call); error != cudaSuccess) return error;
  Stream* stream = resolve_stream(shape.stream);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (is_captured(*stream)) return capture(*stream, kernel_node(shape, call));

  const std::uint64_t number = device.launch.number + 1;
  std::destroy_at(&device.launch);
  Launch& launch = *std::construct_at(&device.launch);
  const Settings& settings = device.settings;
  const bool counts = settings.launch_events || (device.section.active && settings.checks);
  launch.observers = {settings.checks, counts, settings.checks || counts};
  launch.number = number;
  launch.shape = shape;
  launch.call = call;
  launch.site = site_here();
  note_host_arguments();
  launch.shared_limit_is_set = shared_limit_set_for(call.address).has_value();
  launch.step_budget = static_cast<std::int64_t>(
      settings.max_steps != 0
          ? std::min<std::uint64_t>(settings.max_steps, INT64_MAX / 2)
          : base_step_budget + steps_per_device_byte * device.arena.bytes_in_use());
  device.timeline.begin_operation(*stream, fmt::format("`{}`", call.name), launch.site);
  launch.first_tick = device.now;
  launch.settled = device.timeline.settled();
  hold_findings();

  run_grid();

  finish_unset_reads();
  report_stored_nans();
  device.arena.close_all();
  release_findings();
  std::size_t& static_bytes = device.static_shared_bytes[call.address];
  static_bytes = std::max<std::size_t>(static_bytes, launch.static_shared_bytes);
  Counts totals = finish_launch_counts();
  const Duration duration = estimate_launch();
  if (settings.launch_events) write_launch_event(totals, duration.details);
  const std::uint64_t bytes_moved =
      totals[Counter::global_load_bytes] + totals[Counter::global_store_bytes];
  device.timeline.end_operation(bytes_moved, duration, launch.name());
  count_in_section(Counter::launches);
  count_in_section(Counter::timeline_bytes, bytes_moved);
  // A GPU refuses these launches outright. The simulator learns of them only as the kernel runs.
  if (launch.error == cudaErrorInvalidValue) return launch.error;
  break_device(launch.error);
  return cudaSuccess;
}

}  // namespace
}  // namespace sim

void gpulab_sim::abi::launch_kernel(const LaunchShape& shape, const KernelCall& call) {
  sim::runtime_call([&] { return sim::run_launch(shape, call); });
}

void gpulab_sim::abi::restrict_pointers() noexcept {
  if (sim::current != nullptr && sim::device.launch.observers.counters)
    sim::device.launch.restricted = true;
}

void gpulab_sim::abi::enter_kernel(const char* signature, int max_threads) noexcept {
  using namespace sim;
  device_thread("a __global__ function").converting_arguments = false;
  if (device.launch.observers.counters) {
    // The kernel has made room for its own variables, and for those of all that it inlines.
    std::uint64_t& most = device.launch.counts.of_threads[Counter::stack_bytes];
    const Address top = current->stack.first + current->stack.size;
    most =
        std::max<std::uint64_t>(most, (top - address_of(__builtin_frame_address(0))) / kib * kib);
  }
  if (device.launch.signature.load(std::memory_order_relaxed) != signature)
    device.launch.signature = signature;
  if (max_threads <= 0 || device.launch.block_threads() <= static_cast<unsigned>(max_threads))
    return;
  fail_thread(
      {Kind::InvalidLaunch,
       fmt::format("`{}` is launched with {} threads a block, and its __launch_bounds__ allow {}",
                   device.launch.name(), device.launch.block_threads(), max_threads),
       "Launch smaller blocks, or raise the bound.",
       {{device.launch.site, "the launch"}}},
      cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  using namespace sim;
  return runtime_call([&] {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      const bool valid =
          value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared;
      if (valid) device.carveouts[kernel] = value;
      return valid ? cudaSuccess : cudaErrorInvalidValue;
    }
    if (value < 0 || value + device.static_shared_bytes[kernel] > device.card.raised_shared_limit)
      return cudaErrorInvalidValue;
    device.dynamic_shared_limits[kernel] = value;
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
  using namespace sim;
  return runtime_call([&] {
    if (blocks == nullptr || block_size <= 0) return cudaErrorInvalidValue;
    const std::size_t bytes = device.static_shared_bytes[kernel] + shared_bytes;
    *blocks = block_size > max_block_threads || shared_bytes > dynamic_shared_limit(kernel)
                  ? 0
                  : blocks_per_multiprocessor(device.card, block_size, bytes);
    return cudaSuccess;
  });
}
