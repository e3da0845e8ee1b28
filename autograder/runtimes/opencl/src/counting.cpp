// What budgets see, and whether kernels did the work. Only Oclgrind can tell.
#include "arrays.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "host_work.hpp"
#include "watch.hpp"

namespace harness {
namespace {

using opencl::state;

Counters all_counters() {
  Counters counters = state().counters;
  counters.insert(state().oclgrind->counts().totals.begin(),
                  state().oclgrind->counts().totals.end());
  return counters;
}

}  // namespace

void begin_counting() {
  state().counters.clear();
  if (state().oclgrind != nullptr) state().oclgrind->restart_counting();
}

void end_counting(const std::string& section, std::size_t elements) {
  if (state().oclgrind == nullptr) return;
  LineCounters lines;
  for (const auto& [place, counters] : state().oclgrind->counts().lines) {
    if (place.first == task_file()) lines[place.second] = counters;
  }
  report_section(section, elements, all_counters(), lines);
}

std::optional<Failure> find_host_work(const RunOptions& options) {
  if (state().oclgrind == nullptr) return std::nullopt;
  const Counted counted{
      .total = [](const char* counter) -> std::size_t { return all_counters()[counter]; },
      .bytes_read = [](const Array::State& a) { return opencl::coverage_of(a).read; },
      .bytes_written = [](const Array::State& a) { return opencl::coverage_of(a).written; }};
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
