// What a task enqueues, and how much of it the host has waited for.
#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

#include "display.hpp"
#include "gpulab/harness/opencl.hpp"
#include "gpulab/harness/random.hpp"
#include "watch.hpp"

namespace harness::opencl {
namespace {

struct Enqueued {
  Command command;
  cl_command_queue queue;
  cl_event event;
  CallSite site;
};

std::vector<Enqueued> history;
std::size_t first_of_run = 0;

// Waiting for a command is taken to cover all earlier ones, as it does in one in-order queue.
std::size_t awaited = 0;

bool times_are_made_up = false;

/// The clock reads too much for a double to hold its nanoseconds, and some commands take more of
/// them than 32 bits hold. Commands queue up, so that no two spans are alike.
Command next_command(Command::Kind kind) {
  if (!times_are_made_up) return {kind, 0, 0, 0, 0};
  const auto span = [](std::uint64_t least) { return least + random_bits() % least; };
  const Command last =
      history.size() > first_of_run ? history.back().command : Command{kind, 1ULL << 60, 0, 0, 0};
  Command command{kind, last.queued + span(20'000), 0, 0, 0};
  command.submitted = command.queued + span(30'000);
  command.started = std::max(command.submitted, last.ended) + span(50'000);
  command.ended = command.started + span(kind == Command::kernel ? 5'000'000'000 : 400'000);
  return command;
}

void wait_through(std::size_t commands) { awaited = std::max(awaited, commands); }

/// One past its place in the history, or 0.
std::size_t position_of(cl_event event) {
  std::size_t position = history.size();
  while (position > 0 && (event == nullptr || history[position - 1].event != event)) --position;
  return position;
}

/// The arguments that every enqueue call has.
struct Order {
  const char* call;
  Command::Kind kind;
  cl_command_queue queue;
  cl_event* event;
  bool blocks = false;
};

cl_int enqueued(const Order& order, cl_int status, const std::string& advice = "") {
  require_alive(order.queue);
  if (status == CL_SUCCESS) {
    cl_event event = order.event != nullptr ? *order.event : nullptr;
    note_created(event, "Event");
    history.push_back({next_command(order.kind), order.queue, event, CallSite::here()});
  }
  if (order.blocks) {
    count("host_waits");
    wait_through(history.size());
  }
  const cl_int seen = settle(order.call, status, advice);
  // A call that the test makes fail gives the task no event to release.
  if (seen != status && status == CL_SUCCESS && order.event != nullptr) {
    watched::clReleaseEvent(*order.event);
  }
  return seen;
}

/// Devices of later versions than 1.2 may let some of these pass.
std::string find_bad_range(cl_uint dimensions, const size_t* global, const size_t* local) {
  for (cl_uint d = 0; d < std::min(dimensions, 3U) && global != nullptr && local != nullptr; ++d) {
    if (local[d] != 0 && global[d] % local[d] == 0) continue;
    return "The global size, " + count_text(global[d]) +
           ", must be a multiple of the local size, " + count_text(local[d]) +
           ". It counts work-items, not groups: round it up.";
  }
  return "";
}

}  // namespace

void make_up_times() { times_are_made_up = true; }

std::vector<Command> commands() {
  std::vector<Command> of_run;
  for (std::size_t i = first_of_run; i < history.size(); ++i) of_run.push_back(history[i].command);
  return of_run;
}

void forget_commands() { awaited = first_of_run = history.size(); }

void require_downloads_awaited() {
  for (std::size_t i = awaited; i < history.size() && !state().fault; ++i) {
    if (history[i].command.kind != Command::download) continue;
    report_fault({"race", "the task returns while a copy to the host may still be under way",
                  "Make the read blocking with CL_TRUE, or wait for its event or its queue.",
                  history[i].site.places("nothing waits for this")});
  }
}

cl_int watched::clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t* offset, const size_t* global,
                                       const size_t* local, cl_uint waits, const cl_event* wait_for,
                                       cl_event* event) {
  const Order order{"clEnqueueNDRangeKernel", Command::kernel, queue, event};
  require_alive(kernel);
  require_arguments_alive(kernel);
  if (const std::string advice = find_bad_range(dimensions, global, local); !advice.empty()) {
    return enqueued(order, CL_INVALID_WORK_GROUP_SIZE, advice);
  }
  if (global != nullptr && std::count(global, global + std::min(dimensions, 3U), 0) > 0) {
    return enqueued(order, CL_INVALID_GLOBAL_WORK_SIZE);
  }
  return enqueued(order, real::clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                      local, waits, wait_for, event));
}

cl_int watched::clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                     size_t offset, size_t size, const void* host, cl_uint waits,
                                     const cl_event* wait_for, cl_event* event) {
  require_alive(buffer);
  count("host_to_device_bytes", size);
  return enqueued({"clEnqueueWriteBuffer", Command::upload, queue, event, blocks != CL_FALSE},
                  real::clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, waits,
                                             wait_for, event));
}

cl_int watched::clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                    size_t offset, size_t size, void* host, cl_uint waits,
                                    const cl_event* wait_for, cl_event* event) {
  require_alive(buffer);
  count("device_to_host_bytes", size);
  return enqueued(
      {"clEnqueueReadBuffer", Command::download, queue, event, blocks != CL_FALSE},
      real::clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, waits, wait_for, event));
}

cl_int watched::clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                    size_t from_offset, size_t to_offset, size_t size,
                                    cl_uint waits, const cl_event* wait_for, cl_event* event) {
  require_alive(from);
  require_alive(to);
  count("device_to_device_bytes", size);
  return enqueued({"clEnqueueCopyBuffer", Command::other, queue, event},
                  real::clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                            wait_for, event));
}

cl_int watched::clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                                    size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                                    const cl_event* wait_for, cl_event* event) {
  require_alive(buffer);
  return enqueued({"clEnqueueFillBuffer", Command::other, queue, event},
                  real::clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                            waits, wait_for, event));
}

void* watched::clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                  cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                                  const cl_event* wait_for, cl_event* event, cl_int* result) {
  require_alive(buffer);
  const bool reads = (flags & CL_MAP_READ) != 0;
  if (reads) count("device_to_host_bytes", size);
  if (flags != CL_MAP_READ) count("host_to_device_bytes", size);
  cl_int status = CL_SUCCESS;
  void* host = real::clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, waits, wait_for,
                                        event, &status);
  status = enqueued({"clEnqueueMapBuffer", reads ? Command::download : Command::other, queue, event,
                     blocks != CL_FALSE},
                    status);
  if (result != nullptr) *result = status;
  return host;
}

cl_int watched::clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* host,
                                        cl_uint waits, const cl_event* wait_for, cl_event* event) {
  require_alive(buffer);
  return enqueued({"clEnqueueUnmapMemObject", Command::other, queue, event},
                  real::clEnqueueUnmapMemObject(queue, buffer, host, waits, wait_for, event));
}

cl_int watched::clFinish(cl_command_queue queue) {
  require_alive(queue);
  count("host_waits");
  for (std::size_t i = awaited; i < history.size(); ++i) {
    if (history[i].queue == queue) wait_through(i + 1);
  }
  return settle("clFinish", real::clFinish(queue));
}

cl_int watched::clWaitForEvents(cl_uint waits, const cl_event* events) {
  count("host_waits");
  for (cl_uint i = 0; i < waits && events != nullptr; ++i) {
    require_alive(events[i]);
    // The event of a call that is not interposed, such as a marker, may stand for anything.
    const std::size_t position = position_of(events[i]);
    wait_through(position > 0 ? position : history.size());
  }
  return settle("clWaitForEvents", real::clWaitForEvents(waits, events));
}

cl_int watched::clGetEventInfo(cl_event event, cl_event_info property, size_t room, void* value,
                               size_t* size) {
  require_alive(event);
  const cl_int status = real::clGetEventInfo(event, property, room, value, size);
  if (status == CL_SUCCESS && property == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr &&
      *static_cast<cl_int*>(value) == CL_COMPLETE) {
    wait_through(position_of(event));
  }
  return status;
}

// A fast device may have the times ready by luck. Here they are ready only after a wait.
cl_int watched::clGetEventProfilingInfo(cl_event event, cl_profiling_info property, size_t room,
                                        void* value, size_t* size) {
  const char* call = "clGetEventProfilingInfo";
  require_alive(event);
  const std::size_t position = position_of(event);
  if (position > 0) {
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(history[position - 1].queue, CL_QUEUE_PROPERTIES, sizeof properties,
                          &properties, nullptr);
    if ((properties & CL_QUEUE_PROFILING_ENABLE) == 0) {
      return settle(call, CL_PROFILING_INFO_NOT_AVAILABLE,
                    "Only a queue that was created with CL_QUEUE_PROFILING_ENABLE keeps times.");
    }
    if (position > awaited) {
      return settle(call, CL_PROFILING_INFO_NOT_AVAILABLE,
                    "A command has times only once it has run, so wait for it first.");
    }
  }
  const cl_int status = real::clGetEventProfilingInfo(event, property, room, value, size);
  if (status == CL_SUCCESS && times_are_made_up && position > 0 && value != nullptr) {
    const Command& command = history[position - 1].command;
    const cl_ulong time = property == CL_PROFILING_COMMAND_QUEUED   ? command.queued
                          : property == CL_PROFILING_COMMAND_SUBMIT ? command.submitted
                          : property == CL_PROFILING_COMMAND_START  ? command.started
                                                                    : command.ended;
    std::memcpy(value, &time, sizeof time);
  }
  return settle(call, status, status == CL_INVALID_VALUE ? "A time is a cl_ulong." : "");
}

}  // namespace harness::opencl
