// What budgets see, and whether kernels did the work. Only the simulator can tell.
#include "current_case.hpp"
#include "device.hpp"
#include "host_work.hpp"
#include "watch.hpp"

namespace harness {

using opencl::state;

void begin_counting() {
  state().counters.clear();
  if (state().simulator != nullptr) state().simulator->begin_section();
}

void end_counting(const std::string& section, std::size_t elements) {
  if (state().simulator == nullptr) return;
  state().simulator->end_section(section, elements, state().counters);
}

std::optional<Failure> find_host_work(const RunOptions& options) {
  if (state().simulator == nullptr) return std::nullopt;
  using State = const Array::State&;
  const Counted counted{
      [](const char* counter) -> std::size_t { return state().simulator->section_total(counter); },
      [](State array) { return state().simulator->bytes_read(opencl::buffer_of(array)); },
      [](State array) { return state().simulator->bytes_written(opencl::buffer_of(array)); }};
  if (auto failure = judge_host_work(options, counted)) return failure;

  // Nothing watches the host itself, so its results must at least have come from the device.
  for (const Array::State* array : current_case().arrays) {
    if (array->on_device() || !array->is_written() || array->options.partly_written) continue;
    if (is_trivial() || counted.total("device_to_host_bytes") >= array->bytes()) continue;
    return host_work("`" + array->name + "` is not read back from the device");
  }
  return std::nullopt;
}

}  // namespace harness
