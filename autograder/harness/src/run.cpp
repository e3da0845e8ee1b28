#include "gpulab/harness/run.hpp"

#include <algorithm>
#include <cstring>

#include "array_state.hpp"
#include "current_case.hpp"
#include "device.hpp"
#include "display.hpp"
#include "gpulab/not_started.hpp"

namespace harness {
namespace {

constexpr std::uint64_t measured_seed = 1;

/// The first position in [from, to) of the allocation that the task changed, or else `to`.
std::size_t first_change(const Array::State& array, std::size_t from, std::size_t to) {
  const unsigned char* before = array.before.data();
  const unsigned char* after = array.after.data();
  if (from == to || std::memcmp(before + from, after + from, to - from) == 0) return to;
  return std::mismatch(before + from, before + to, after + from).first - before;
}

void check_guards(const Array::State& array) {
  const auto written_outside = [&](const std::string& index, const char* side) {
    fail({"wrong-result", "`" + array.name + "[" + index + "]` was written, which is " + side +
                              " of its " + count_text(array.size) + " elements"});
  };
  const std::size_t start = array.front_guard;
  if (const std::size_t at = first_change(array, 0, start); at < start) {
    written_outside('-' + std::to_string((start - at - 1) / array.type.size + 1),
                    "before the start");
  }
  const std::size_t end = array.before.size();
  if (const std::size_t at = first_change(array, start + array.bytes(), end); at < end) {
    written_outside(std::to_string((at - start) / array.type.size), "past the end");
  }
}

void check_unchanged(const Array::State& array) {
  const std::size_t end = array.front_guard + array.bytes();
  const std::size_t at = first_change(array, array.front_guard, end);
  if (at == end) return;
  const std::size_t index = (at - array.front_guard) / array.type.size;
  std::string message = "the input " + array.label(index) + " was changed";
  if (array.type.kind != ElementType::opaque) {
    message += " from " + number_text(array.value(array.before, index), array.type) + " to " +
               number_text(array.value(array.after, index), array.type);
  }
  fail({"input-changed",
        message,
        {"The caller still needs its input. For working space, use a gpulab::ScratchBuffer."}});
}

}  // namespace

std::optional<Failure> call_and_catch(Call task) {
  try {
    task();
  } catch (const Failure& failure) {
    return failure;
  } catch (const CaseEnded&) {
    throw;
  } catch (const gpulab::NotStarted& skeleton) {
    return Failure{not_started_kind, "not started", {}, skeleton.where.file, skeleton.where.line};
  } catch (const std::exception& error) {
    return Failure{"exception", std::string("an exception was thrown: ") + error.what()};
  } catch (...) {
    return Failure{"exception", "something was thrown that is not a std::exception"};
  }
  return std::nullopt;
}

void measure(const char* section, std::size_t elements) {
  Case& state = current_case();
  if (state.random_used) give_up("the test draws random values before measure()");
  if (state.is_large()) give_up("the test is large, and so cannot be measured");
  if (*section == '\0') give_up("the test's measured section has no name");
  if (!state.keeps_seed) state.random_state = measured_seed;
  state.section = section;
  state.section_elements = elements;
}

void run(Call task, const RunOptions& options) {
  Case& state = current_case();
  for (Array::State* array : state.arrays) {
    if (!array->after.empty()) array->before = array->after;  // from an earlier run()
  }

  begin_counting();
  std::optional<Failure> failure = call_and_wait(task);
  end_counting(std::exchange(state.section, {}), std::exchange(state.section_elements, 0));
  if (failure) fail(*failure);
  if (!state.host_work && !state.is_large()) {
    state.host_work = find_host_work(options);
  }

  for (Array::State* array : state.arrays) {
    download(*array);
    check_guards(*array);
    if (!array->is_written()) check_unchanged(*array);
  }
}

void run_expecting_exception(Call task, const char* complaint) {
  ++current_case().record.assertions;
  bool threw = false;
  const std::optional<Failure> failure = call_and_wait([&] {
    threw = true;
    task();
    threw = false;
  });
  if (failure && failure->kind == not_started_kind) fail(*failure);
  if (!threw) fail({"wrong-result", complaint});
}

}  // namespace harness
