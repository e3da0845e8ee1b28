#include <cstdio>
#include <gpulab/task_file.hpp>

#include "show.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): the tool explains them.
  for (int i = 1; i < argc; ++i) std::printf("[%s]", argv[i]);
  std::printf(" %s %d\n", gpulab::task_file("greeting.txt").c_str(), twice(21));
  const std::string last = argv[argc - 1];
  if (last == "shader") throw gpulab::CompileError("shade.frag:3: no such colour");
  if (last == "picture") throw std::runtime_error("this is no picture");
  if (last == "crash") std::abort();
  return last == "refuse" ? 2 : 0;
}
