// An instructor's own tests, which are written like a lab's and kept outside the course.
#pragma once

#include <map>
#include <string>

#include "base/cache.hpp"
#include "grading/lab.hpp"

namespace gpulab::classroom {

struct HiddenTests {
  std::map<std::string, fs::path> objects = {};  ///< By task.
  tool::Key key = {};                            ///< Of what was compiled.
};

/// Compiles each FOLDER/TASK.cpp into `scratch`. An empty path gives no tests.
HiddenTests compile_hidden_tests(const fs::path& folder, const tool::Lab& lab,
                                 const fs::path& scratch);

}  // namespace gpulab::classroom
