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
  if (!fault || state().fault || state().injection) return;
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

template <typename Function>
Function* load(const char* path, const char* name) {
  void* library = dlopen(path, RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) give_up(std::string("cannot load Oclgrind: ") + dlerror());
  return reinterpret_cast<Function*>(function);
}

/// Oclgrind loads the same library for each context.
watch::Watcher* load_watcher() {
  const char* path = std::getenv("OCLGRIND_PLUGINS");
  if (path == nullptr) give_up("OCLGRIND_PLUGINS does not name the plugin");
  return load<decltype(gpulab_watcher)>(path, "gpulab_watcher")();
}

/// The driver is asked directly, since not every loader obeys OCL_ICD_VENDORS: the CUDA Toolkit
/// brings one of its own. Any loader can pass calls on to it, given its platform.
gpulab::opencl::Device oclgrind_device() {
  const auto find =
      load<void*(const char*)>(GPULAB_OCLGRIND_DRIVER, "clGetExtensionFunctionAddress");
  const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(find("clIcdGetPlatformIDsKHR"));
  cl_platform_id platform = nullptr;
  gpulab::opencl::check(list(1, &platform, nullptr));
  return gpulab::opencl::devices_of(platform).at(0);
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
    const gpulab::opencl::Device device =
        state().oclgrind != nullptr ? oclgrind_device() : device_for(current_pass());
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
