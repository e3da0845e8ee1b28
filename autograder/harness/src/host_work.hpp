// Whether what was just counted is the work of kernels, for any device that counts.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "array_state.hpp"
#include "current_case.hpp"
#include "display.hpp"
#include "gpulab/harness/run.hpp"

namespace harness {

/// The counts of the last run().
struct Counted {
  std::size_t (*total)(const char* counter);
  std::size_t (*bytes_read)(const Array::State& array);  // by kernels, each byte once
  std::size_t (*bytes_written)(const Array::State& array);
};

/// On inputs this small, right code may launch nothing: the sum of no values is a memset, and
/// the sum of one is a copy.
inline constexpr std::size_t trivial_elements = 4;

inline bool is_trivial() {
  bool has_large_input = false;
  bool has_result = false;
  std::size_t result_elements = 0;
  for (const Array::State* array : current_case().arrays) {
    has_large_input |= array->is_read() && array->size > trivial_elements;
    has_result |= array->is_written();
    if (array->is_written()) result_elements += array->size;
  }
  return !has_large_input || (has_result && result_elements == 0);
}

inline Failure host_work(const std::string& message) {
  return {"host-work", message, {"Kernels must read the inputs and write the results."}};
}

/// The host must not get hold of the data.
inline std::optional<Failure> check_host_share(const Counted& counted, const RunOptions& options) {
  std::size_t results_on_host = 0;
  for (const Array::State* array : current_case().arrays) {
    if (!array->on_device() && array->is_written()) results_on_host += array->bytes();
  }
  const std::size_t accesses = counted.total("host_accesses");
  if (accesses > options.copy_back_bytes / sizeof(float)) {
    return host_work("host code reads or writes the data " + count_text(accesses) + " times");
  }
  // Twice the results: to copy one back needlessly is waste for a budget to judge, not host work.
  const std::size_t copied = counted.total("device_to_host_bytes");
  if (copied > options.copy_back_bytes + 2 * results_on_host) {
    return host_work(count_text(copied) + " bytes are copied to the host");
  }
  return std::nullopt;
}

/// Kernels must touch each device array, or a copy of it that never left the device.
inline std::optional<Failure> check_device_arrays(const Counted& counted) {
  const bool launched = counted.total("launches") + counted.total("library_calls") > 0;
  if (!launched) return host_work("no kernel is launched");

  std::size_t copied = counted.total("device_to_device_bytes");
  const auto covered = [&](std::size_t touched, std::size_t bytes) {
    if (bytes - touched > copied) return false;
    copied -= bytes - touched;
    return true;
  };
  const auto shortfall = [](const char* verb, std::size_t touched, const Array::State& array) {
    const std::string name = "`" + array.name + "`";
    if (touched == 0) return host_work(std::string("no kernel ") + verb + "s " + name);
    return host_work(std::string("kernels ") + verb + " only " +
                     count_text(touched / array.type.size) + " of the " + count_text(array.size) +
                     " elements of " + name);
  };
  for (const Array::State* array : current_case().arrays) {
    if (!array->on_device() || array->size == 0) continue;
    if (array->is_read() && !array->options.partly_read) {
      const std::size_t read = counted.bytes_read(*array);
      if (!covered(read, array->bytes())) return shortfall("read", read, *array);
    }
    if (array->is_written() && !array->options.partly_written) {
      const std::size_t written = counted.bytes_written(*array);
      if (!covered(written, array->bytes())) return shortfall("write", written, *array);
    }
  }
  return std::nullopt;
}

/// Host arrays reach kernels through the task's own buffers, so only the totals can be checked.
inline std::optional<Failure> check_host_arrays(const Counted& counted) {
  std::size_t inputs = 0;
  std::size_t results = 0;
  for (const Array::State* array : current_case().arrays) {
    if (array->on_device()) continue;
    if (array->is_read() && !array->options.partly_read) inputs += array->bytes();
    if (array->is_written() && !array->options.partly_written) results += array->bytes();
  }
  if (counted.total("library_calls") > 0) return std::nullopt;  // their accesses are not counted
  const std::size_t atomic_bytes = counted.total("global_atomics") * sizeof(double);
  if (counted.total("global_load_bytes") + atomic_bytes < inputs) {
    return host_work("kernels read less than the " + count_text(inputs) + " bytes of input");
  }
  if (counted.total("global_store_bytes") + atomic_bytes < results) {
    return host_work("kernels write less than the " + count_text(results) + " bytes of results");
  }
  return std::nullopt;
}

inline std::optional<Failure> judge_host_work(const RunOptions& options, const Counted& counted) {
  if (is_trivial()) return std::nullopt;
  if (auto failure = check_host_share(counted, options)) return failure;
  if (auto failure = check_device_arrays(counted)) return failure;
  return check_host_arrays(counted);
}

}  // namespace harness
