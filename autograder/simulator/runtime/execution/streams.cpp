#include "execution/streams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "observers/ordering.hpp"
#include "support/json.hpp"

#include "timing/operation_log.hpp"

#include "device.hpp"

namespace sim {
namespace {

std::ptrdiff_t count_host_threads() noexcept {
  std::error_code error;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", error), {});
}

const std::ptrdiff_t first_host_threads = count_host_threads();  // An emulator has its own.

}  // namespace

void Clock::join(const Clock& other) {
  done.resize(std::max(done.size(), other.done.size()));
  for (std::size_t i = 0; i < other.done.size(); ++i) done[i] = std::max(done[i], other.done[i]);
  path_bytes = std::max(path_bytes, other.path_bytes);
  microseconds = std::max(microseconds, other.microseconds);
}

Stream& Timeline::create_stream(bool blocking) {
  Stream& stream = streams_.emplace_back();
  stream.index = streams_.size() - 1;
  stream.blocking = blocking;
  return stream;
}

Stream* Timeline::find_stream(const void* handle) {
  const auto found = std::find_if(streams_.rbegin(), streams_.rend(),
                                  [handle](const Stream& stream) { return &stream == handle; });
  return found == streams_.rend() ? nullptr : &*found;
}

Clock& Timeline::next_in(Stream& stream) {
  stream.clock.join(host_);
  if (stream.blocking)
    stream.clock.join(stream.index == 0 ? work_in(stream) : default_stream().clock);
  return stream.clock;
}

Clock Timeline::work_in(const Stream& stream) const {
  Clock clock = stream.clock;
  if (stream.index != 0) return clock;
  for (const Stream& other : streams_) {
    if (other.blocking && !other.unfinished.empty()) clock.join(other.clock);
  }
  return clock;
}

void Timeline::begin_operation(Stream& stream, std::string name, SiteId site) {
  Clock& clock = next_in(stream);
  clock.done.resize(streams_.size());
  operations_.push_back({++device.now, stream.index, ++clock.done[stream.index], std::move(name),
                         site, stream.in_graph});
  stream.unfinished.push_back(device.now);
  stream.queries = 0;
  running_ = &stream;
}

void Timeline::take_time(Clock& clock, std::size_t stream, const Duration& duration,
                         const std::string& name) {
  if (duration.microseconds == 0) return;
  const auto engine = static_cast<std::size_t>(duration.engine);
  const double start = std::max(clock.microseconds, engine_free_[engine]);
  engine_free_[engine] = start + duration.share * duration.microseconds;
  clock.microseconds = start + duration.microseconds;
  if (device.estimates) log_operation(name, stream, start, duration);
}

void Timeline::add_library_call(const Duration& duration, const std::string& name) {
  take_time(host_, 0, duration, name);
}

double Timeline::start() const { return std::max(present().microseconds, engine_free_[0]); }

void Timeline::end_operation(std::uint64_t bytes_moved, const Duration& duration,
                             const std::string& name) {
  take_time(running_->clock, running_->index, duration, name);
  longest_path_ = std::max(longest_path_, running_->clock.path_bytes += bytes_moved);
  running_ = nullptr;
  ++device.now;
}

bool Timeline::host_has_waited_for(const Clock& clock) const {
  return std::ranges::all_of(streams_, [&](const Stream& stream) {
    return clock.of(stream.index) <= host_.of(stream.index);
  });
}

void Timeline::host_waits_for(const Clock& clock) {
  host_.join(clock);
  for (Stream& stream : streams_) {
    const std::uint64_t left = stream.clock.of(stream.index) - host_.of(stream.index);
    while (stream.unfinished.size() > left) stream.unfinished.pop_front();
  }
  while (!idle() && operations_.front().number <= host_.of(operations_.front().stream)) {
    operations_.pop_front();
  }
}

void Timeline::host_waits_for_all() {
  Clock all;
  for (const Stream& stream : streams_) {
    if (!stream.unfinished.empty()) all.join(stream.clock);
  }
  host_waits_for(all);
}

void Timeline::host_is_delayed_by(const Clock& clock) {
  host_.path_bytes = std::max(host_.path_bytes, clock.path_bytes);
  host_.microseconds = std::max(host_.microseconds, clock.microseconds);
}

void Timeline::run_in(Stream& stream, void (*function)(void*), void* data) {
  const Clock before = host_;
  host_ = next_in(stream);
  host_function_frame_ = address_of(__builtin_frame_address(0));
  host_function_stored_ = false;
  function(data);
  host_function_frame_ = 0;
  Clock reached = std::exchange(host_, before);
  // The host need not have stood still, so later work can overlap.
  reached.path_bytes = 0;
  reached.microseconds = 0;
  if (!stream.in_graph && (host_function_stored_ || count_host_threads() > first_host_threads))
    host_waits_for(reached);
}

void Timeline::note_host_store(Address address) {
  if (!in_host_function()) return;
  if (address < address_of(__builtin_frame_address(0)) || address >= host_function_frame_)
    host_function_stored_ = true;
}

Tick Timeline::settled() const {
  Tick first = running_ != nullptr ? running()->first_tick : device.now + 1;
  for (const Stream& stream : streams_) {
    const std::uint64_t unordered = stream.clock.of(stream.index) - present().of(stream.index);
    if (unordered > 0)
      first = std::min(first, stream.unfinished[stream.unfinished.size() - unordered]);
  }
  return first;
}

const Operation* Timeline::unordered_at(Tick tick) const {
  const auto later = std::ranges::upper_bound(operations_, tick, {}, &Operation::first_tick);
  if (later == operations_.begin()) return nullptr;
  const Operation& operation = *std::prev(later);
  return operation.number > present().of(operation.stream) ? &operation : nullptr;
}

}  // namespace sim
