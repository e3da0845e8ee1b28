// Launches and copies run at once, when they are issued. This keeps track of the order that CUDA
// would really promise between them and the host, as vector clocks with one entry per stream.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "gpulab_sim/launch_attributes.hpp"
#include "memory/history.hpp"
#include "timing/estimate.hpp"

namespace sim {

struct Clock {
  std::vector<std::uint64_t> done;  // how many operations of each stream come before
  std::uint64_t path_bytes = 0;     // moved by the longest chain of those operations
  double microseconds = 0;          // when they are estimated to have ended

  [[nodiscard]] std::uint64_t of(std::size_t stream) const {
    return stream < done.size() ? done[stream] : 0;
  }
  void join(const Clock& other);
};

struct Stream {
  std::size_t index = 0;
  bool blocking = true;  // takes turns with the default stream
  bool destroyed = false;
  bool in_graph = false;  // it is hidden, and runs nodes
  int queries = 0;        // since its last operation
  Clock clock;
  std::map<cudaStreamAttrID, cudaStreamAttrValue> hints;
  std::deque<Tick> unfinished;  // when each operation began that the host has not waited for
};

struct Operation {
  Tick first_tick;
  std::size_t stream;
  std::uint64_t number;
  std::string name;
  SiteId site;
  bool in_graph;
};

class Timeline {
 public:
  Stream& default_stream() { return streams_.front(); }
  Stream& create_stream(bool blocking);
  /// Null if the handle is no stream's.
  Stream* find_stream(const void* handle);
  [[nodiscard]] bool has_user_streams() const { return streams_.size() > 1; }

  /// Brings the stream's clock to what its next item would come after.
  Clock& next_in(Stream& stream);

  /// What a wait for the stream waits for.
  [[nodiscard]] Clock work_in(const Stream& stream) const;

  void begin_operation(Stream& stream, std::string name, SiteId site);
  /// One that takes time is written as an event, under `name`.
  void end_operation(std::uint64_t bytes_moved = 0, const Duration& duration = {},
                     const std::string& name = "");
  /// For a library call, which the host has waited for.
  void add_library_call(const Duration& duration, const std::string& name);
  /// When the running operation would start on the multiprocessors, or else the host's time.
  [[nodiscard]] double start() const;

  [[nodiscard]] bool host_has_waited_for(const Clock& clock) const;
  /// Whether it has waited for every operation that had begun by then.
  [[nodiscard]] bool host_has_waited_until(Tick tick) const {
    return idle() || tick < operations_.front().first_tick;
  }
  void host_waits_for(const Clock& clock);
  void host_waits_for_all();
  /// The host is kept busy until then, but CUDA promises no order.
  void host_is_delayed_by(const Clock& clock);
  /// Runs host code as an item of the stream. If that may have told a host thread, by a store or
  /// because there are other threads, the host has waited for it.
  void run_in(Stream& stream, void (*function)(void*), void* data);
  [[nodiscard]] bool in_host_function() const { return host_function_frame_ != 0; }
  void note_host_store(Address address);

  // These speak of the running operation, or of the host when there is none.
  [[nodiscard]] Tick settled() const;
  /// The operation that ran at `tick`, if it is not ordered before the present.
  [[nodiscard]] const Operation* unordered_at(Tick tick) const;
  [[nodiscard]] const Operation* running() const {
    return running_ != nullptr ? &operations_.back() : nullptr;
  }
  [[nodiscard]] bool idle() const { return operations_.empty(); }

  [[nodiscard]] std::uint64_t longest_path() const { return longest_path_; }
  void restart_paths() { host_.path_bytes = longest_path_; }

 private:
  [[nodiscard]] const Clock& present() const {
    return running_ != nullptr ? running_->clock : host_;
  }

  void take_time(Clock& clock, std::size_t stream, const Duration& duration,
                 const std::string& name);

  std::array<double, 3> engine_free_{};  // from when, for each Engine
  std::deque<Stream> streams_ = std::deque<Stream>(1);
  std::deque<Operation> operations_;  // from the first that the host has not waited for
  Clock host_;
  Stream* running_ = nullptr;
  std::uint64_t longest_path_ = 0;
  Address host_function_frame_ = 0;  // its own variables lie below
  bool host_function_stored_ = false;
};

}  // namespace sim
