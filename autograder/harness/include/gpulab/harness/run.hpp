// Calling the student's function.
#pragma once

#include <cstddef>

namespace harness {

/// Refers to a lambda. It spares each test file the compile time of <functional>.
class Call {
 public:
  template <typename Lambda>
  Call(const Lambda& lambda)
      : lambda_(&lambda),
        invoke_([](const void* erased) { (*static_cast<const Lambda*>(erased))(); }) {}
  void operator()() const { invoke_(lambda_); }

 private:
  const void* lambda_;
  void (*invoke_)(const void*);
};

struct RunOptions {
  /// How much the task may bring to the host for its own use, such as a count.
  std::size_t copy_back_bytes = 1024;
};

/// Calls the task and waits for the device. It fails the case on an exception, a CUDA error, a
/// changed input, a write outside an array or, on the simulator, work done by the host.
void run(Call task, const RunOptions& options = {});

/// Fails the case with `complaint` unless the task throws.
void run_expecting_exception(Call task, const char* complaint);

/// In the next run(), the simulated device has only so much memory free. A GPU keeps all it has.
void limit_free_memory(std::size_t bytes);

/// For the rest of the case, the simulated device has only so many. A GPU keeps all it has.
void limit_multiprocessors(int count);

/// Makes this a measured case, and must come first in it. The inputs no longer depend on the
/// seed, and lab.toml's budgets for `section` judge the counts of the next run().
void measure(const char* section, std::size_t elements);

}  // namespace harness
