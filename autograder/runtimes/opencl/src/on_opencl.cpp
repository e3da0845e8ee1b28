// The device of each pass, and running a task on it.
#include <dlfcn.h>

#include <cstdlib>
#include <list>

#include "current_case.hpp"
#include "device.hpp"
#include "gpulab/harness/only_device.hpp"
#include "gpulab/harness/opencl.hpp"
#include "pass_device.hpp"
#include "watch.hpp"

namespace harness {
namespace opencl {
namespace {

/// The driver is asked directly, since not every loader obeys OCL_ICD_VENDORS: the CUDA Toolkit
/// brings one of its own. Any loader can pass calls on to it, given its platform.
gpulab::opencl::Device load_simulator() {
  const char* path = std::getenv("GPULAB_OPENCL_DRIVER");
  if (path == nullptr) give_up("GPULAB_OPENCL_DRIVER does not name the simulator's driver");
  void* library = dlopen(path, RTLD_NOW);
  void* entry = library != nullptr ? dlsym(library, "gpulab_opencl_driver") : nullptr;
  if (entry == nullptr) give_up(std::string("cannot load the simulator: ") + dlerror());
  state().simulator = reinterpret_cast<decltype(&gpulab_opencl_driver)>(entry)();
  state().simulator->listen(task_file(), note_fault);
  return gpulab::opencl::devices_of(state().simulator->platform()).at(0);
}

/// The last is in use. The others stay alive, as the task may still hold objects of theirs.
std::list<gpulab::opencl::Queue>& queues() {
  static std::list<gpulab::opencl::Queue> all;
  return all;
}

void add_queue() { queues().emplace_back(gpulab::opencl::all_devices().front()); }

}  // namespace

gpulab::opencl::Queue& queue() {
  if (queues().empty()) add_queue();
  return queues().back();
}

void on_two_queues(Call check) {
  check();
  add_queue();
  check();
}

void require_doubles() {
  const gpulab::opencl::Device& device = queue().device();
  if (device.has_doubles()) return;
  give_up(device.name +
          " has no double precision, which this task needs. Add --device sim, which gives the same "
          "score without it");
}

}  // namespace opencl

std::string pass_of_mark(const std::string& mark) {
  return mark == "cpu" || mark == "gpu" ? mark : "sim";
}

void require_device() {
  using namespace opencl;
  try {
    const gpulab::opencl::Device device =
        current_pass() == "sim" ? load_simulator() : device_for(current_pass());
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
  if (state().simulator != nullptr) state().simulator->restart();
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
