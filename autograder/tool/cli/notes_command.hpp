// The options of notes. gpulab-site runs the command.
#pragma once

#include <string>

#include "cli/command_line.hpp"

namespace gpulab::cli {

struct NotesOptions {
  std::string out;  ///< Empty: notes/ in the build folder.
  Args labs;        ///< Names and ranges. None: "all".
  bool solutions = false;
  bool check = false;

  void declare(Parser& parser);
};

}  // namespace gpulab::cli
