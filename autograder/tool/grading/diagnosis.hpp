// Puts into words why a compiler or a program did not end well.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "grading/results.hpp"
#include "toolchain/execution_context.hpp"

namespace gpulab::tool {

/// The limits for any compiler that is given a student's code.
Limits compiler_limits();

Failure failure_from(const Finding& finding);

/// Throws an Error unless the failure of gpulab-simcc or of nvcc is the source's fault.
void require_sound_compiler(const Outcome& compiler, bool is_simcc);

/// If the compiler refused a task's `void main()`, the option that makes it an ordinary function.
std::optional<std::string> option_for_void_main(const Outcome& compiler);

/// Throws an Error if something outside killed the program, as the kernel does for memory.
void require_not_killed(const Outcome& outcome);

/// The first name that the linker could not find. Empty if there is none.
std::string undefined_symbol(const Outcome& compiler);

/// The first error in the output of g++, nvcc or the linker, with the compiler's own words for it.
Failure compile_failure(const Outcome& compiler);

/// For a program that crashed, hit a limit, or exited before its test was over.
Failure ending_failure(const Outcome& outcome, const Limits& limits);

/// The first line of one of these files that the addresses in a program or object file belong to.
/// They are given as addr2line takes them.
std::optional<Location> line_at(const fs::path& binary, std::vector<std::string> addresses,
                                const std::vector<std::string>& file_names, const Runner& run);

/// The innermost line of one of these files in the stack that exit_backtrace/ wrote for a program.
std::optional<Location> last_line(const fs::path& program, const fs::path& stack,
                                  const std::vector<std::string>& file_names,
                                  const Runner& run = run_process);

/// The headers and sources that a compiler's -MD file lists.
std::vector<std::string> parse_depfile(std::string_view text);

/// The last few lines of a program's output, fit to show.
std::string output_tail(std::string_view output);

}  // namespace gpulab::tool
