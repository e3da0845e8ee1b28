// What the grader and sandbox-init agree on.
//
// gpulab-sandbox-init [--user ID] CPU WALL OUTPUT MEMORY FILE PROCESSES CALLS [OUTPUT_NAME]...
//               -- PROGRAM [ARGUMENT]...
//
// --user is for root, where no sandbox starts. The program then runs in the working folder, under
// an id that nothing else has.
//
// The five limits are those of Limits, and the next two words are of Allowances,
// with commas between the calls.
//
// sandbox-init's standard output is the only way out
// of the sandbox. It holds the greeting, a line "ENDING CODE", and then, each as a line with its
// size (-1 if there is none) and its bytes: what the program printed, its journal, and each output.
#pragma once

#include <cstddef>
#include <string_view>

namespace gpulab::sandbox_init {

inline constexpr std::string_view greeting = "gpulab-sandbox-init 1\n";

/// The files here are copied into the working folder.
inline constexpr const char* inbox = "/inbox";

/// The journal is a pipe, so that what was written to it cannot be taken back.
inline constexpr int journal_descriptor = 3;

inline constexpr std::size_t most_program_bytes = std::size_t{64} << 20;
inline constexpr std::size_t most_text_bytes = std::size_t{1} << 20;

inline constexpr std::string_view program_name = "program";

}  // namespace gpulab::sandbox_init
