// What the tests of an OpenCL lab include beside gpulab/harness.hpp. docs/opencl.md is the manual.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gpulab/harness/array.hpp"
#include "gpulab/harness/run.hpp"
#include "gpulab/opencl.hpp"

namespace harness::opencl {

/// The queue on this pass's device, in whose context the arrays are.
gpulab::opencl::Queue& queue();

/// Runs `check`, makes queue() another one in a new context, and runs it again. A kernel or a
/// buffer that the task has kept from the first call does not work there.
void on_two_queues(Call check);

/// The buffer behind an array that is on the device. Null if the array is empty.
cl_mem buffer(const Array& array);

/// Puts the arrays that are made from now on in the context of a queue that the task made.
void use_queue(cl_command_queue queue);

/// For a case that needs double. A device without it is no fault of the task's, so the check stops.
void require_doubles();

/// For a library that keeps objects until the program ends.
void ignore_leaks();

/// Makes the task's first call fail, then its second, and so on. It must throw every time.
/// `clean_up` runs after each exception, and releases what the task has handed to the test. If it
/// is given, any other object that is left draws a `leak-on-error` warning.
void expect_every_failure_noticed(Call task, std::optional<Call> clean_up = {});

/// Spoils the task's kernel. It must throw, with the build log in the exception's text.
void expect_build_log_in_exception(Call task);

/// A command that a task enqueued, with made-up times in nanoseconds.
struct Command {
  enum Kind { upload, kernel, download, other } kind;
  std::uint64_t queued, submitted, started, ended;
};

/// Makes profiling events give the made-up times, so that a test knows the right answer.
void make_up_times();

/// Those of the last run(), in order.
std::vector<Command> commands();

}  // namespace harness::opencl
