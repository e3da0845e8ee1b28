// The commands that `check` does not need live in programs of their own, which the gpulab tool
// builds on demand and starts as `PROGRAM COMMAND KEY=VALUE... [-- PASSED_ON...]`.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace gpulab::tool {

/// A command line that the tool has checked.
struct Invocation {
  std::string command;
  std::map<std::string, std::string> values;  ///< By key; only those that were given.
  std::vector<std::string> passed_on;         ///< What follows --.

  /// The arguments that carry it to another program.
  std::vector<std::string> words() const;
  static Invocation from_words(const std::vector<std::string>& words);
};

/// The whole of such a program's main(). An exception is printed, and gives exit status 2.
int helper_main(int argc, char** argv, const std::function<int(Invocation&)>& run);

}  // namespace gpulab::tool
