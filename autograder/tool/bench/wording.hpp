// What `bench` and `view` share in talking to the user.
#pragma once

#include <algorithm>
#include <string>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "grading/lab.hpp"

namespace gpulab::benchmarking {

inline void require_one_work_folder(bool solution, const std::string& from) {
  if (solution && !from.empty()) throw tool::Error("give --solution or --from, not both");
}

/// The cause of an Error without the advice that follows it, and without a full stop.
inline std::string first_sentence(const tool::Error& error) {
  const std::string text = error.what();
  std::string cause = text.substr(0, std::min(text.find(". "), text.find('\n')));
  if (cause.ends_with('.') || cause.ends_with(':')) cause.pop_back();
  return cause;
}

/// The command that checks the same files.
inline std::string check_command_line(const tool::Lab& lab, bool solution,
                                      const std::string& from) {
  const std::string start = cli::own_command() + " check " + lab.short_name();
  if (solution) return start + " --solution";
  return from.empty() ? start : start + " --from " + tool::shell_quote(from);
}

}  // namespace gpulab::benchmarking
