// cudaMemcpy, cudaMemset and their relatives.
#include "api/copies.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "api/calls.hpp"
#include "api/stream_accesses.hpp"
#include "graphs/capture.hpp"
#include "hooks/host_access.hpp"
#include "hooks/host_heap.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr auto direction_names = std::to_array<const char*>(
    {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
     "cudaMemcpyDeviceToDevice", "cudaMemcpyDefault"});

// What the compiler knows of the size of the host's arrays in the next copy.
thread_local std::size_t destination_room = SIZE_MAX;
thread_local std::size_t source_room = SIZE_MAX;

/// The source or the destination of a copy.
struct Side {
  explicit Side(const Rows& layout, std::size_t known_room = SIZE_MAX)
      : address(address_of(layout.first)),
        rows(layout),
        room(known_room),
        allocation(device.arena.find(address)) {}
  Address address;
  Rows rows;
  std::size_t room;
  Allocation* allocation;

  [[nodiscard]] bool pageable() const { return allocation == nullptr && !is_registered(address); }
  [[nodiscard]] bool device_only() const {
    return allocation != nullptr && !allocation->host_may_touch();
  }
  [[nodiscard]] bool on_device() const {
    return allocation != nullptr && allocation->space != Space::Pinned;
  }
  [[nodiscard]] Address row(std::size_t index) const {
    return address + index / rows.per_slice * rows.slice_pitch +
           index % rows.per_slice * rows.pitch;
  }
  [[nodiscard]] Offset offset(std::size_t index) const {
    return allocation != nullptr ? allocation->offset_of(row(index)) : 0;
  }
};

cudaError_t check_host_room(const Transfer& transfer, const Side& side, std::size_t span,
                            const char* role) {
  HostRoom room = host_room_at(side.address);
  room.bytes = std::min(room.bytes, side.room);
  if (span <= room.bytes) return cudaSuccess;
  report(explain_long_copy(transfer.call, span, role, room));
  return cudaErrorInvalidValue;
}

bool is_for_later(const Transfer& transfer, const Allocation& allocation) {
  const Stream* stream = allocation.owned_by_graph ? resolve_stream(transfer.stream) : nullptr;
  return stream != nullptr && is_captured(*stream);
}

template <class Run>
cudaError_t capture_transfer(Transfer transfer, const Stream& stream, cudaGraphNodeType type,
                             Run run) {
  if (!transfer.async) return check_not_captured(transfer.call, stream);
  return capture(stream, {type, transfer.call, [=](cudaStream_t in) mutable {
                            transfer.stream = in;
                            return run(transfer);
                          }});
}

cudaError_t check_side(const Transfer& transfer, const Side& side, const char* role,
                       cudaError_t bad_pitch = cudaErrorInvalidPitchValue) {
  if (side.address == 0) {
    return refuse(Kind::InvalidCopy,
                  fmt::format("the {} of {} is a null pointer", role, transfer.call),
                  "Allocate the memory first, and check that the allocation succeeded.");
  }
  if (transfer.width > side.rows.pitch && (transfer.height > 1 || side.rows.pitch != 0)) {
    return refuse(Kind::InvalidCopy,
                  fmt::format("{} moves rows of {} bytes, but the pitch of its {} is {}",
                              transfer.call, transfer.width, role, side.rows.pitch),
                  "The width and both pitches are in bytes.", bad_pitch);
  }
  const std::size_t span = side.row(transfer.height - 1) - side.address + transfer.width;
  if (side.allocation == nullptr) return check_host_room(transfer, side, span, role);
  const Allocation& allocation = *side.allocation;
  if (allocation.freed && !is_for_later(transfer, allocation)) {
    report(
        explain_use_after_free(allocation, fmt::format("it is the {} of {}", role, transfer.call)));
    return cudaErrorInvalidValue;
  }
  if (transfer.height <= allocation.capacity && allocation.holds(side.offset(0), span))
    return cudaSuccess;
  return refuse(
      Kind::InvalidCopy,
      fmt::format("{} covers {} bytes from byte {} of its {}, {}, which has {} bytes",
                  transfer.call, span, side.offset(0), role, allocation.describe(), allocation.end),
      advice_on_size(span, allocation.end));
}

cudaError_t check_direction(const Transfer& transfer, const Side& to, const Side& from,
                            cudaMemcpyKind kind) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (kind == cudaMemcpyDefault) return cudaSuccess;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool refused = (to_device && to.pageable()) || (from_device && from.pageable());
  if (!refused && (to_device || !to.device_only()) && (from_device || !from.device_only()))
    return cudaSuccess;
  const auto describe = [](const Side& side) {
    return side.allocation != nullptr ? side.allocation->describe() : "host memory";
  };
  const std::string message =
      fmt::format("{} is told {}, but {} from {} to {}", transfer.call, direction_names.at(kind),
                  refused ? "would copy" : "copies", describe(from), describe(to));
  const char* advice =
      "The destination comes first, then the source, and the direction must match both.";
  if (refused) return refuse(Kind::InvalidCopy, message, advice);
  // Within the device, only the direction can be wrong. Otherwise the pointers may be swapped.
  report({Kind::InvalidCopy,
          message,
          advice,
          {{site_here(), "CUDA leaves this undefined, though a GPU usually makes the copy"}},
          to.on_device() && from.on_device() ? Severity::Warning : Severity::Error});
  return cudaSuccess;
}

// Short gaps that recur are a struct's padding. Returns -1 if nothing else is unset.
Offset first_unset(const Allocation& allocation, Offset offset, std::size_t bytes) {
  const std::size_t unset = bytes - allocation.written.count_in(offset, bytes);
  if (unset == 0) return -1;
  std::size_t run = 0;
  for (std::size_t i = 0; i < bytes; ++i) {
    run = allocation.written.contains(offset + i) ? 0 : run + 1;
    if (run == 8 || run == bytes || (run == unset && run == 4 && bytes > 32)) {
      return offset + static_cast<Offset>(i + 1 - run);
    }
  }
  return -1;
}

// Copying back a buffer that is only partly filled can be right, so that is only a warning.
void check_copied_back(const Transfer& transfer, const Side& from, SiteId site) {
  const Allocation& allocation = *from.allocation;
  for (std::size_t row = 0; row < transfer.height; ++row) {
    const Offset unset = first_unset(allocation, from.offset(row), transfer.width);
    if (unset < 0) continue;
    const bool none_set = allocation.written.count_in(0, allocation.capacity) == 0;
    Finding finding{
        Kind::UninitializedRead,
        none_set ? fmt::format("{} is copied to the host, but nothing has written it",
                               allocation.describe())
                 : fmt::format("{} is copied to the host, but nothing has written its byte {}",
                               allocation.describe(), unset),
        advice_on_unwritten_result(allocation),
        {{site, "copied here"}, {allocation.label.site, "allocated here"}},
        none_set ? Severity::Error : Severity::Warning};
    finding.allocation = allocation.serial;
    report(std::move(finding));
    return;
  }
}

void observe_side(const Transfer& transfer, const Side& side, Access access, SiteId site,
                  Ends ends) {
  if (side.allocation != nullptr) device.arena.open(*side.allocation);
  Allocation* allocation =
      side.allocation != nullptr ? side.allocation : find_registered(side.address);
  for (std::size_t row = 0; allocation != nullptr && row < transfer.height; ++row) {
    const Offset offset = allocation->offset_of(side.row(row));
    if (allocation->holds(offset, transfer.width))
      observe_in_stream({*allocation, offset, transfer.width, site}, access, ends);
  }
}

void finish_transfer(const Transfer& transfer, Stream& stream, Ends ends,
                     const Duration& duration) {
  device.arena.close_all();
  device.timeline.end_operation(transfer.width * transfer.height, duration, transfer.call);
  count_in_section(Counter::timeline_bytes, transfer.width * transfer.height);
  if (ends == Ends::WithCall) synchronise(stream.clock);
}

void count_copy(const Side& to, const Side& from, std::size_t bytes) {
  using enum Counter;
  if (!to.on_device() && !from.on_device()) return count_in_section(host_accesses, bytes / 2);
  count_in_section(!to.on_device()    ? device_to_host_bytes
                   : from.on_device() ? device_to_device_bytes
                                      : host_to_device_bytes,
                   bytes);
  count_in_section(copies, 1);
  if (!from.on_device() && to.allocation->space != Space::Constant)
    count_in_section(host_to_global_bytes, bytes);
  if (to.pageable() || from.pageable()) count_in_section(pageable_copy_bytes, bytes);
}

Duration estimate_copy(const Side& to, const Side& from, std::size_t bytes) {
  if (!to.on_device() && !from.on_device()) return {};
  if (to.on_device() && from.on_device()) return estimate_on_device(2.0 * bytes);
  return estimate_transfer(to.on_device() ? Engine::CopyToDevice : Engine::CopyToHost, bytes,
                           to.pageable() || from.pageable());
}

// These are the rules of "API synchronization behavior", in the manual of CUDA's runtime.
Ends when_copy_ends(const Transfer& transfer, const Side& to, const Side& from) {
  constexpr std::size_t small_copy = 64 * kib;
  if (to.pageable() || (!to.on_device() && !from.on_device())) return Ends::WithCall;
  if (transfer.async || (to.device_only() && from.device_only())) return Ends::Later;
  if (!to.device_only() || !from.pageable()) return Ends::WithCall;
  return transfer.width * transfer.height <= small_copy ? Ends::Soon : Ends::Later;
}

cudaError_t copy(const Transfer& transfer, const Side& to, const Side& from, cudaMemcpyKind kind) {
  if (transfer.width == 0 || transfer.height == 0) return cudaSuccess;
  cudaError_t error = to.address == 0 || from.address == 0
                          ? cudaSuccess
                          : check_direction(transfer, to, from, kind);
  if (error == cudaSuccess) error = check_side(transfer, to, "destination");
  if (error == cudaSuccess) error = check_side(transfer, from, "source");
  if (error != cudaSuccess) return error;
  Stream* stream = resolve_stream(transfer.stream);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (is_captured(*stream)) {
    return capture_transfer(transfer, *stream, cudaGraphNodeTypeMemcpy,
                            [=](const Transfer& later) { return copy(later, to, from, kind); });
  }

  const SiteId site = site_here();
  const Ends ends = stream->in_graph ? Ends::Later : when_copy_ends(transfer, to, from);
  if (!transfer.async && from.pageable()) synchronise(device.timeline.next_in(*stream));
  device.timeline.begin_operation(*stream, transfer.call, site);
  observe_side(transfer, from, Access::Read, site, ends);
  observe_side(transfer, to, Access::Write, site, ends);
  if (device.settings.checks && from.device_only() && !to.on_device())
    check_copied_back(transfer, from, site);
  for (std::size_t row = 0; row < transfer.height; ++row) {
    std::memmove(pointer_to(to.row(row)), pointer_to(from.row(row)), transfer.width);
    if (to.allocation != nullptr) {
      copy_written_state(*to.allocation, to.offset(row), from.allocation, from.offset(row),
                         transfer.width);
    }
  }
  count_copy(to, from, transfer.width * transfer.height);
  finish_transfer(transfer, *stream, ends,
                  estimate_copy(to, from, transfer.width * transfer.height));
  if (from.pageable() && !stream->in_graph) device.timeline.host_is_delayed_by(stream->clock);
  return cudaSuccess;
}

void repeat(FillValue pattern, char* to, std::size_t bytes) {
  std::memcpy(to, &pattern.value, pattern.bytes);
  for (std::size_t done = pattern.bytes; done < bytes; done *= 2)
    std::memcpy(to + done, to, std::min(done, bytes - done));
}

cudaError_t fill(const Transfer& transfer, const Side& to, FillValue pattern) {
  if (transfer.width == 0 || transfer.height == 0) return cudaSuccess;
  if (const cudaError_t error = check_side(transfer, to, "destination", cudaErrorInvalidValue);
      error != cudaSuccess)
    return error;
  if (to.pageable()) {
    return refuse(Kind::InvalidCopy, fmt::format("{} is given host memory", transfer.call),
                  "It fills device memory. For host memory, use memset.");
  }
  Stream* stream = resolve_stream(transfer.stream);
  if (stream == nullptr) return cudaErrorInvalidResourceHandle;
  if (is_captured(*stream)) {
    return capture_transfer(transfer, *stream, cudaGraphNodeTypeMemset,
                            [=](const Transfer& later) { return fill(later, to, pattern); });
  }

  const SiteId site = site_here();
  const Ends ends = transfer.async || to.device_only() ? Ends::Later : Ends::WithCall;
  device.timeline.begin_operation(*stream, transfer.call, site);
  observe_side(transfer, to, Access::Write, site, ends);
  for (std::size_t row = 0; row < transfer.height; ++row) {
    repeat(pattern, pointer_to(to.row(row)), transfer.width);
    if (to.allocation != nullptr) to.allocation->written.insert(to.offset(row), transfer.width);
  }
  finish_transfer(transfer, *stream, ends,
                  estimate_on_device(1.0 * transfer.width * transfer.height));
  return cudaSuccess;
}

template <class Use>
cudaError_t with_symbol(const void* symbol, Use use) {
  return runtime_call([&] {
    if (device.symbols.contains(symbol)) symbol = device.symbols[symbol];
    Allocation* allocation = device.arena.find(address_of(symbol));
    if (allocation != nullptr && allocation->origin == Origin::Variable &&
        allocation->space != Space::Shared) {
      return use(*allocation);
    }
    return refuse(Kind::InvalidCopy, "the symbol is not a __device__ or __constant__ variable",
                  "Pass the variable itself: not its address, and not its name in quotes.",
                  cudaErrorInvalidSymbol);
  });
}

cudaError_t copy_symbol(const Transfer& transfer, const void* symbol, std::size_t offset,
                        const void* other, cudaMemcpyKind kind, bool to_symbol) {
  const std::size_t room = std::exchange(to_symbol ? source_room : destination_room, SIZE_MAX);
  return with_symbol(symbol, [&](const Allocation& variable) {
    if (kind == cudaMemcpyHostToHost ||
        kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice)) {
      return refuse(
          Kind::InvalidCopy, fmt::format("{} is told {}", transfer.call, direction_names.at(kind)),
          "The symbol is on the device. Leave the direction out, or pass cudaMemcpyDefault.",
          cudaErrorInvalidMemcpyDirection);
    }
    const Side named({pointer_to(variable.base + offset), transfer.width});
    const Side plain({other, transfer.width}, room);
    return to_symbol ? copy(transfer, named, plain, kind) : copy(transfer, plain, named, kind);
  });
}

cudaError_t check_not_symbol(const Transfer& transfer, const Side& side) {
  if (side.allocation == nullptr || !side.allocation->is_named_here()) return cudaSuccess;
  return refuse(
      Kind::InvalidCopy,
      fmt::format("{} is given {} by its name", transfer.call, side.allocation->describe()),
      "On the host, that name is not a device address. Use cudaMemcpyToSymbol and "
      "cudaMemcpyFromSymbol, or get the address from cudaGetSymbolAddress.");
}

}  // namespace

cudaError_t copy_call(const Transfer& transfer, const Rows& to, const Rows& from,
                      cudaMemcpyKind kind) {
  const std::size_t to_room = std::exchange(destination_room, SIZE_MAX);
  const std::size_t from_room = std::exchange(source_room, SIZE_MAX);
  return runtime_call([&] {
    const Side target(to, to_room);
    const Side source(from, from_room);
    cudaError_t error = check_not_symbol(transfer, target);
    if (error == cudaSuccess) error = check_not_symbol(transfer, source);
    return error != cudaSuccess ? error : copy(transfer, target, source, kind);
  });
}

cudaError_t fill_call(const Transfer& transfer, const Rows& to, FillValue pattern) {
  return runtime_call([&] {
    const Side target(to);
    const cudaError_t error = check_not_symbol(transfer, target);
    return error != cudaSuccess ? error : fill(transfer, target, pattern);
  });
}

cudaError_t fill_call(const Transfer& transfer, const Rows& to, int value) {
  const int byte = gpulab_sim::abi::memset_byte(transfer.call, {static_cast<long double>(value)});
  return fill_call(transfer, to, FillValue{static_cast<unsigned>(byte)});
}

}  // namespace sim

void gpulab_sim::abi::expect_copy(size_t to_room, size_t from_room) noexcept {
  sim::destination_room = to_room;
  sim::source_room = from_room;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return sim::copy_call({__func__, bytes, 1, nullptr, false}, {to, bytes}, {from, bytes}, kind);
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return sim::copy_call({__func__, bytes, 1, stream, true}, {to, bytes}, {from, bytes}, kind);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return sim::copy_call({__func__, width, height, nullptr, false}, {to, to_pitch},
                        {from, from_pitch}, kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return sim::copy_call({__func__, width, height, stream, true}, {to, to_pitch}, {from, from_pitch},
                        kind);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return sim::copy_symbol({__func__, bytes, 1, nullptr, false}, symbol, offset, from, kind, true);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_symbol({__func__, bytes, 1, stream, true}, symbol, offset, from, kind, true);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return sim::copy_symbol({__func__, bytes, 1, nullptr, false}, symbol, offset, to, kind, false);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return sim::copy_symbol({__func__, bytes, 1, stream, true}, symbol, offset, to, kind, false);
}
cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return sim::with_symbol(symbol, [&](sim::Allocation& variable) {
    variable.address_given = true;
    *pointer = sim::pointer_to(variable.base);
    return cudaSuccess;
  });
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return sim::with_symbol(symbol, [&](const sim::Allocation& variable) {
    *bytes = variable.capacity;
    return cudaSuccess;
  });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return sim::fill_call({__func__, bytes, 1, nullptr, false}, {to, bytes}, value);
}
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return sim::fill_call({__func__, bytes, 1, stream, true}, {to, bytes}, value);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return sim::fill_call({__func__, width, height, nullptr, false}, {to, pitch}, value);
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return sim::fill_call({__func__, width, height, stream, true}, {to, pitch}, value);
}
