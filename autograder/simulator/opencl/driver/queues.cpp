// Queues and events. A queue that runs in order is one of the simulator's streams, so commands
// that nothing orders race as they do in CUDA.
#include <algorithm>
#include <filesystem>
#include <thread>
#include <utility>

#include "api/calls.hpp"
#include "driver/objects.hpp"

namespace sim::opencl {
namespace {

std::list<cl_event> pending;

bool is_over(cl_event event) { return event->status <= CL_COMPLETE; }

void complete(_cl_event& event, cl_int status) {
  event.status = status;
  for (const auto& callback : std::exchange(event.callbacks, {})) callback();
}

void run_command(_cl_event& event) {
  Stream& stream =
      event.queue->stream != nullptr ? *event.queue->stream : device.timeline.create_stream(false);
  cl_int status = CL_COMPLETE;
  for (cl_event earlier : std::exchange(event.waits_for, {})) {
    stream.clock.join(earlier->clock);
    if (earlier->status < 0) status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  event.started = ++device.steps;
  replayed_site = event.site;
  if (const auto work = std::exchange(event.work, {}); work && status == CL_COMPLETE) work(stream);
  replayed_site = no_site;
  event.ended = ++device.steps;
  event.clock = device.timeline.next_in(stream);
  complete(event, status);
}

/// Runs all commands but those that wait for a user event.
void run_pending() {
  const auto can_run = [](cl_event event) {
    return std::ranges::all_of(event->waits_for, is_over);
  };
  // A callback may enqueue more, or wait.
  for (auto next = pending.begin();
       (next = std::ranges::find_if(pending, can_run)) != pending.end();) {
    cl_event event = *next;
    pending.erase(next);
    run_command(*event);
  }
}

bool has_other_threads() {
  std::error_code ignored;
  return std::distance(std::filesystem::directory_iterator("/proc/self/task", ignored), {}) > 1;
}

void wait_for(const std::vector<cl_event>& events) {
  run_pending();
  // Another thread may yet set a user event.
  while (!std::ranges::all_of(events, is_over) && has_other_threads()) {
    device.api_mutex.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    device.api_mutex.lock();
    run_pending();
  }
  if (!std::ranges::all_of(events, is_over)) {
    report({Kind::Deadlock,
            "the host waits for a user event that is not set",
            "Call clSetUserEventStatus before waiting for a command that depends on it.",
            {{site_here(), "it waits here"}}});
  }
  for (cl_event event : events) {
    require(event->status == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    synchronise(event->clock);
  }
}

cl_command_queue create_queue(cl_context context, cl_device_id id,
                              cl_command_queue_properties properties) {
  valid(context);
  require(id == the_device(), CL_INVALID_DEVICE);
  require(properties <= (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE),
          CL_INVALID_VALUE);
  cl_command_queue queue = create<_cl_command_queue>(context);
  queue->properties = properties;
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
    queue->stream = &device.timeline.create_stream(false);
  return queue;
}

cl_command_queue create_queue_from_list(cl_context context, cl_device_id id,
                                        const cl_queue_properties* list) {
  const bool has_properties = list != nullptr && list[0] != 0;
  require(!has_properties || list[0] == CL_QUEUE_PROPERTIES, CL_INVALID_VALUE);
  return create_queue(context, id, has_properties ? list[1] : 0);
}

Info queue_info(cl_command_queue queue, cl_command_queue_info name) {
  valid(queue);
  if (name == CL_QUEUE_CONTEXT) return Info::of(queue->context);
  if (name == CL_QUEUE_DEVICE) return Info::of(the_device());
  if (name == CL_QUEUE_PROPERTIES) return Info::of(queue->properties);
  require(name == CL_QUEUE_REFERENCE_COUNT, CL_INVALID_VALUE);
  return Info::of(queue->references);
}

void flush(cl_command_queue /*queue*/) { run_pending(); }

void release_queue(cl_command_queue queue) {
  release(queue);
  run_pending();
}

void finish(cl_command_queue queue) { wait_for(std::vector(valid(queue).unawaited)); }

void wait_for_events(cl_uint count, const cl_event* events) {
  require(count > 0 && events != nullptr, CL_INVALID_VALUE);
  for (cl_uint i = 0; i < count; ++i) valid(events[i]);
  wait_for({events, events + count});
}

void enqueue_marker(cl_command_queue queue, cl_uint count, const cl_event* list, cl_event* event) {
  enqueue({queue, CL_COMMAND_MARKER, count, list, event}, {});
}

void enqueue_barrier(cl_command_queue queue, cl_uint count, const cl_event* list, cl_event* event) {
  enqueue({queue, CL_COMMAND_BARRIER, count, list, event}, {});
}

Info event_info(cl_event event, cl_event_info name) {
  valid(event);
  if (name == CL_EVENT_COMMAND_QUEUE) return Info::of(event->queue);
  if (name == CL_EVENT_CONTEXT) return Info::of(event->context);
  if (name == CL_EVENT_COMMAND_TYPE) return Info::of(event->type);
  if (name == CL_EVENT_REFERENCE_COUNT) return Info::of(event->references);
  require(name == CL_EVENT_COMMAND_EXECUTION_STATUS, CL_INVALID_VALUE);
  run_pending();
  if (is_over(event)) synchronise(event->clock);
  return Info::of(event->status);
}

// The simulator's steps stand for nanoseconds.
Info profiling_info(cl_event event, cl_profiling_info name) {
  require(valid(event).status == CL_COMPLETE && event->queue != nullptr &&
              (event->queue->properties & CL_QUEUE_PROFILING_ENABLE) != 0,
          CL_PROFILING_INFO_NOT_AVAILABLE);
  require(name >= CL_PROFILING_COMMAND_QUEUED && name <= CL_PROFILING_COMMAND_END,
          CL_INVALID_VALUE);
  return Info::of(name == CL_PROFILING_COMMAND_END ? event->ended : event->started);
}

cl_event create_user_event(cl_context context) { return create<_cl_event>(&valid(context)); }

/// The host may be waiting for a callback alone, so its command runs as soon as it can.
void run_for_callbacks() {
  if (std::ranges::any_of(pending, [](cl_event each) { return !each->callbacks.empty(); }))
    run_pending();
}

void set_user_event(cl_event event, cl_int status) {
  require(valid(event).type == CL_COMMAND_USER, CL_INVALID_EVENT);
  require(status <= CL_COMPLETE, CL_INVALID_VALUE);
  require(!is_over(event), CL_INVALID_OPERATION);
  complete(*event, status);
  run_for_callbacks();
}

void set_callback(cl_event event, cl_int status,
                  void(CL_CALLBACK* callback)(cl_event, cl_int, void*), void* data) {
  require(callback != nullptr, CL_INVALID_VALUE);
  valid(event).callbacks.emplace_back([=] {
    if (status == CL_COMPLETE) synchronise(event->clock);
    callback(event, event->status < 0 ? event->status : status, data);
  });
  if (is_over(event)) complete(*event, event->status);
  run_for_callbacks();
}

}  // namespace

void enqueue(const Command& command, std::function<void(Stream&)> work) {
  _cl_command_queue& queue = valid(command.queue);
  require((command.wait_count == 0) == (command.wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  std::vector<cl_event> waits_for(command.wait_list, command.wait_list + command.wait_count);
  for (cl_event earlier : waits_for)
    require(valid(earlier, CL_INVALID_EVENT_WAIT_LIST).context == queue.context,
            CL_INVALID_CONTEXT);
  if (!work && waits_for.empty()) waits_for = queue.unawaited;
  if (queue.barrier != nullptr) waits_for.push_back(queue.barrier);
  std::erase_if(queue.unawaited,
                [&](cl_event each) { return std::ranges::count(waits_for, each) > 0; });

  cl_event event = create<_cl_event>(queue.context);
  event->queue = &queue;
  event->type = command.type;
  event->status = CL_QUEUED;
  event->site = site_here();
  event->waits_for = std::move(waits_for);
  event->work = std::move(work);
  pending.push_back(event);
  queue.unawaited.push_back(event);
  if (queue.stream != nullptr || command.type == CL_COMMAND_BARRIER) queue.barrier = event;
  if (command.event != nullptr) *command.event = event;
  if (command.blocks != CL_FALSE) wait_for({event});
}

void drop_pending_commands() {
  for (cl_event event : pending) event->work = {};
  run_pending();
  synchronise_device();
}

void after_pending_commands(std::function<void()> action) {
  // Each command holds a share, and the last share to go calls the action.
  const std::shared_ptr<void> share(nullptr, [action = std::move(action)](void*) { action(); });
  for (cl_event event : pending) event->callbacks.emplace_back([share] {});
  run_pending();
}

void add_queue_calls(cl_icd_dispatch& table) {
  table.clCreateCommandQueue = api<create_queue>;
  table.clCreateCommandQueueWithProperties = api<create_queue_from_list>;
  table.clGetCommandQueueInfo = api<queue_info>;
  table.clRetainCommandQueue = api<retain<_cl_command_queue>>;
  table.clReleaseCommandQueue = api<release_queue>;
  table.clFlush = api<flush>;
  table.clFinish = api<finish>;
  table.clWaitForEvents = api<wait_for_events>;
  table.clEnqueueMarkerWithWaitList = api<enqueue_marker>;
  table.clEnqueueBarrierWithWaitList = api<enqueue_barrier>;
  table.clEnqueueMarker = [](cl_command_queue queue, cl_event* event) {
    return api<enqueue_marker>(queue, 0, nullptr, event);
  };
  table.clEnqueueBarrier = [](cl_command_queue queue) {
    return api<enqueue_barrier>(queue, 0, nullptr, nullptr);
  };
  table.clEnqueueWaitForEvents = [](cl_command_queue queue, cl_uint count, const cl_event* list) {
    return api<enqueue_barrier>(queue, count, list, nullptr);
  };
  table.clRetainEvent = api<retain<_cl_event>>;
  table.clReleaseEvent = api<release<_cl_event>>;
  table.clGetEventInfo = api<event_info>;
  table.clGetEventProfilingInfo = api<profiling_info>;
  table.clCreateUserEvent = api<create_user_event>;
  table.clSetUserEventStatus = api<set_user_event>;
  table.clSetEventCallback = api<set_callback>;
}

}  // namespace sim::opencl
