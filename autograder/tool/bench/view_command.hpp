// gpulab view: builds a lab's view.cpp with the tasks, and runs it on the user's terminal.
#pragma once

#include <string>
#include <vector>

namespace gpulab::benchmarking {

struct ViewOptions {
  std::string lab;
  bool solution = false;
  std::string from = {};
  std::string input = {};
  std::string out = {};
  std::vector<std::string> passed_on = {};
};

/// Returns 1 if a task is unfinished, does not compile or fails, and otherwise the viewer's status.
int view_command(const ViewOptions& options);

}  // namespace gpulab::benchmarking
