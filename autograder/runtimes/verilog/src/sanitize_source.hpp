// Reduces a student's file to text that can only describe hardware, before any tool reads it.
#pragma once

#include <string>
#include <vector>

namespace gpulab::verilog {

struct SanitizedSource {
  /// Line for line the same code. It has no comments, attributes, strings, directives or escaped
  /// names, and no `$` but in pure functions, so there is nothing that two tools could read
  /// differently and nothing that reaches a file or a program.
  std::string text;
  int not_started_line = 0;
  std::vector<int> printing_lines = {};  ///< Where $display and its like were left out.
};

/// Throws a Fault for what can neither stay nor be left out.
SanitizedSource sanitize_source(const std::string& source);

}  // namespace gpulab::verilog
