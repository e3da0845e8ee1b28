// Making a kernel's text, and what compilers say of it, speak of the lines of the task's file.
#pragma once

#include <string>
#include <vector>

namespace harness::opencl {

/// Puts #line directives around each raw string of `file_text` that is part of `source`. Compilers
/// obey them in their debug information.
std::string line_up(const std::string& source, const std::string& file_text,
                    const std::string& file_name);

/// The logs of some, such as NVIDIA's, ignore them. This rewrites each place that is in
/// none of the files that the directives name, such as `<kernel>:7:3:`.
std::string obey_directives(const std::string& log, const std::string& lined_up_source);

struct Diagnostic {
  int line;  // in the task's file, or 0
  std::string message;
};

/// The errors or the warnings in a build log: `severity` is "error" or "warning".
std::vector<Diagnostic> read_log(const std::string& log, const std::string& severity,
                                 const std::string& file_name);

}  // namespace harness::opencl
