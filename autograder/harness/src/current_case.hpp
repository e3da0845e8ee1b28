// The one case that this process runs, and the ways in which it can end early.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/harness/array.hpp"
#include "record.hpp"

namespace harness {

struct Case {
  Record record;
  std::string record_path;  // empty for standard output

  std::uint64_t random_state = 0;
  bool random_used = false;
  bool keeps_seed = false;  // --keep-seed was given, so measure() does not fix it

  std::string section;  // what measure() said, until a run() takes it
  std::size_t section_elements = 0;

  bool is_first_try = false;  // --first-try was given
  bool ends_only = false;     // and the case has called try_ends_first()

  std::vector<Array::State*> arrays;  // those alive, oldest first
  std::vector<std::pair<std::string, double>> scalars;

  // This counts only if nothing else fails. A kernel that misses elements has also "not read its
  // input", but the wrong element is the better thing to show.
  std::optional<Failure> host_work;

  /// The tool runs such a case on the simulator's fast path, which counts nothing.
  bool is_large() const { return record.name.ends_with(" (large)"); }
};

Case& current_case();

/// Unwinds a case whose failure is already in the record.
struct CaseEnded {};

[[noreturn]] void fail(Failure failure);

/// Tells grading the verdict.
void write_record();

/// For what is not the student's doing: a faulty test, or no usable device. Exits with 2.
[[noreturn]] void give_up(const std::string& reason);

}  // namespace harness
