// Mistyped markers in a solution.
#include <doctest/doctest.h>

#include "authoring/skeleton.hpp"

namespace gpulab::tool {
namespace {

/// The line is the fourth, and follows a correct pair of markers.
std::string skeleton_after_region(const std::string& line) {
  return make_skeleton({"f.cu", "// BEGIN SOLUTION\na\n// END SOLUTION\n  " + line + "\n"});
}

std::string skeleton_of_region(const std::string& line) {
  return make_skeleton({"f.cu", "// BEGIN SOLUTION\n  " + line + "\n// END SOLUTION\n"});
}

TEST_CASE("every near miss of a marker is refused with its line") {
  for (const char* line : {"// Begin solution",
                           "// end solution",
                           "//BEGIN SOLUTION",
                           "// BEGIN  SOLUTION",
                           "// BEGIN_SOLUTION",
                           "// begin-solution",
                           "// BeginSolution",
                           "// BEGIN\xC2\xA0SOLUTION",
                           "/* Begin solution */",
                           "/// End solution.",
                           "# begin solution",
                           "Begin solution",
                           "<!-- end solution -->",
                           "// START SOLUTION",
                           "// SOLUTION BEGIN",
                           "// Solution ends here",
                           "// End of the solution",
                           "// BEGIN SOLUTOIN",
                           "// BEIGN SOLTION",
                           "// EDN SOLUTION",
                           "// Begn soluton",
                           "// end solutions",
                           "// BEGIN SOLN",
                           "// ==== begin solution 2 ====",
                           "// Begin solution: the kernel",
                           "void f() {  // begin solution",
                           "#ifdef SOLUTION"}) {
    CAPTURE(line);
    CHECK_THROWS_WITH(skeleton_after_region(line), doctest::Contains("f.cu:4: "));
  }
  for (const char* line : {"// | // TODO", "/| a", "///| a", "/ /| a", "|// a", "//! // TODO",
                           "//l gpulab::not_started();", "// gpulab::not_started();"}) {
    CAPTURE(line);
    CHECK_THROWS_WITH(skeleton_of_region(line), doctest::Contains("f.cu:2: "));
  }
}

TEST_CASE("ordinary comments and code are no markers") {
  for (const std::string line :
       {"// The solution", "// One solution", "// Send solution", "// 2nd solution", "// Solution",
        "// Start the solution vector at zero.", "// Your solution starts here", "// end",
        "// End resolution", "fill(solution.begin(), solution.end(), 0);", "end(solution);",
        "// | xx  xy |", "// |x| is small", "//   | a", "//! Adds one."}) {
    CHECK(skeleton_after_region(line) == "  " + line + "\n");
    CHECK(skeleton_of_region(line) == "");
  }
}

}  // namespace
}  // namespace gpulab::tool
