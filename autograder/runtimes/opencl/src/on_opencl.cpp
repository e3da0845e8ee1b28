// The device of each pass, and running a task on it.
#include <dlfcn.h>

#include <cstdlib>

#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/only_device.hpp"
#include "gpulab/harness/opencl.hpp"
#include "pass_device.hpp"
#include "watch.hpp"

namespace harness {
namespace opencl {
namespace {

/// A kernel that is not in a raw string has no line in the task's file, but its launch has.
void launch_ended(const std::optional<watch::Fault>& fault) {
  CallSite launch;
  if (!state().launches.empty()) {
    launch = state().launches.front();
    state().launches.pop_front();
  }
  if (!fault || state().fault || state().drill) return;
  Finding finding{fault->kind, fault->message, fault->advice};
  for (const watch::Place& place : fault->places) {
    if (place.file == task_file()) {
      finding.places.push_back({place.file, place.line, place.note});
      continue;
    }
    const std::string note = "in line " + std::to_string(place.line) +
                             " of the kernel launched here" +
                             (place.note.empty() ? "" : ": " + place.note);
    for (const Place& found : launch.places(note)) finding.places.push_back(found);
  }
  if (finding.places.empty()) finding.places = launch.places("the kernel is launched here");
  report_fault(finding);
}

/// Oclgrind loads the same library for each context.
watch::Watcher* load_watcher() {
  const char* path = std::getenv("OCLGRIND_PLUGINS");
  void* library = path != nullptr ? dlopen(path, RTLD_NOW) : nullptr;
  if (library == nullptr) {
    give_up(std::string("cannot load the Oclgrind plugin: ") + (path ? dlerror() : "none is set"));
  }
  return reinterpret_cast<decltype(&gpulab_watcher)>(dlsym(library, "gpulab_watcher"))();
}

}  // namespace

gpulab::opencl::Queue& queue() {
  static gpulab::opencl::Queue instance(gpulab::opencl::all_devices().front());
  return instance;
}

void require_doubles() {
  const gpulab::opencl::Device& device = queue().device();
  if (device.has_doubles()) return;
  give_up(device.name +
          " has no double precision, which this task needs. Add --device sim, which gives the same "
          "score without it");
}

}  // namespace opencl

void require_device() {
  using namespace opencl;
  if (current_pass() == "oclgrind") {
    state().oclgrind = load_watcher();
    state().oclgrind->listen(launch_ended);
  }
  try {
    const gpulab::opencl::Device device = device_for(current_pass());
    show_only(device);
    state().device_name = device.name;
    unsetenv(gpulab::opencl::device_variable);  // its number is no longer that of the one device
    queue();
  } catch (const std::exception& error) {
    give_up(error.what());
  }
}

std::optional<Failure> call_and_wait(Call task) {
  using namespace opencl;
  state().fault.reset();
  forget_commands();
  state().in_task = true;
  std::optional<Failure> failure = call_and_catch([&] {
    try {
      task();
    } catch (const gpulab::opencl::Error& error) {
      const bool is_absent = error.code == CL_DEVICE_NOT_FOUND;
      throw Failure{
          "opencl-error",
          std::string("an OpenCL call fails with ") + gpulab::opencl::error_name(error.code),
          {is_absent ? "Not every computer has a GPU. CL_DEVICE_TYPE_ALL finds any device."
                     : "The call's manual page says when it gives this code."},
          error.where.file,
          error.where.line};
    }
  });
  if (!failure) require_downloads_awaited();
  // A copy that is still under way may be to memory that the task has freed.
  if (!failure && !state().fault) finish_all_queues();
  state().in_task = false;
  if (state().fault) failure = state().fault;
  if (failure) state().reports_leaks = false;
  return failure;
}

}  // namespace harness
