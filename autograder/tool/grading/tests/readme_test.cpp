#include "authoring/readme.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"

namespace gpulab::tool {
namespace {

Lab windows_lab() {
  const Budget share{.name = "busiest thread's share", .required = true, .max = 0.1};
  const Budget loads{.name = "loads per element", .points = 15, .max = 2.5};
  const Budget blocks{.name = "blocks", .points = 7, .min = 1200};
  return {.name = "40-windows",
          .tasks = {{.name = "sums", .title = "Add up", .points = 60, .budgets = {share, loads}},
                    {.name = "peak_of", .title = "Top", .points = 40, .budgets = {share, blocks}}}};
}

const std::vector<std::string> layouts = {
    R"(No thread makes more than a tenth of all accesses.

**1. `sums.cu`, 60 points.** Budget: at most 2.5 loads
per element (15 points).

**2. `peak_of.cu`, 40 points.** Start from `sums.cu`. Budget: at least 1,200 blocks (7).
)",
    R"(1. `sums.cu`: for windows of at most 9 (see the lecture).
2. `peak_of.cu`

| Task | Points | Budgets |
|---|--:|---|
| [sums](sums.cu) | 60 | Loads ≤ 2.5 (15) |
| | | Busiest thread ≤ 10% (all) |
| peak_of | **40** | Blocks >= 1200 (7); the share is as above |
)",
    R"(# Lab 40: sums

## Task 1: Add up (60 pts)

A warp (32) reads 2 points of the curve at once.

- Loads per element must stay below 2,5. That is worth 15 pts.
- The busiest thread may do at most 1/10 of the work.

## Task 2: Top (40 pts)

Launch no fewer than 1.2e3 blocks, for 7 marks. No thread may do over 10 percent.
<!-- It was: at least 8 blocks (3 points). -->
)",
    R"(- sums
  - Points: 60
- peak_of
  - Points: 40

Task | Budget | Limit | Points
--- | --- | --- | ---
sums | loads per element | 2.5 | 15
peak_of | blocks | 1200 | 7
both | busiest thread | 0.1 | required
)",
    R"(`sums` earns 45 points for right results, and 15 points more with at most 2.5 loads per element.

`peak_of` earns 33 points for right results, and 7 points more with at least 1200 blocks.

In both, a thread's share is 0.1 or less.
)"};

std::string problems_in(const Lab& lab, const std::string& readme) {
  return join(compare_readme(lab, readme).problems, "\n");
}

TEST_CASE("a README that agrees passes in any layout, and fails once lab.toml changes") {
  const std::vector<std::pair<void (*)(Lab&), std::string>> changes = {
      {[](Lab& lab) { lab.tasks[1].points = 45; }, "should give `peak_of` 45 points"},
      {[](Lab& lab) { lab.tasks[0].budgets[1].max = 3.5; }, "element, at most 3.5 (15 points)"},
      {[](Lab& lab) { lab.tasks[1].budgets[1].points = 13; }, "at least 1200 (13 points)"},
      {[](Lab& lab) { lab.tasks[0].budgets[0].max = 0.05; }, "at most 0.05 (required)"},
      {[](Lab& lab) { lab.tasks.push_back({.name = "third"}); }, "does not name the task `third`"}};
  for (const std::string& readme : layouts) {
    CAPTURE(readme);
    CHECK(problems_in(windows_lab(), readme) == "");
    CHECK(problems_in(windows_lab(), "\xef\xbb\xbf" + replace_all(readme, "\n", "\r\n")) == "");
    for (const auto& [change, message] : changes) {
      Lab lab = windows_lab();
      change(lab);
      const std::string problems = problems_in(lab, readme);
      CHECK_MESSAGE(contains(problems, message), message, " is not in: ", problems);
    }
  }
}

TEST_CASE("a README may not keep a task or a budget that lab.toml has lost") {
  Lab lab = windows_lab();
  lab.tasks[0].budgets.pop_back();
  CHECK(contains(problems_in(lab, layouts[0]),
                 "README.md:3 gives `sums` a budget of 15 points with the limit 2.5"));
  lab.tasks.pop_back();
  CHECK(contains(problems_in(lab, layouts[0]),
                 "README.md:6 lists `peak_of.cu`, which is not a task"));
}

TEST_CASE("a README that leaves the figures to `check` disagrees with nothing") {
  CHECK(problems_in(windows_lab(), "# Windows\n\nRun `check` to see what is graded.\n") == "");
  CHECK(problems_in(windows_lab(), "- `sums.cu`\n- `peak_of.cu`\n") == "");
  CHECK(problems_in(windows_lab(), "Do `sums.cu` and `peak_of.cu`, for 100 points in all.\n") ==
        "");
  CHECK(problems_in(windows_lab(), "- `sums.cu`, 60 points\n- `peak_of.cu`, 40 points\n") == "");
}

TEST_CASE("advice is no list of tasks or budgets, and the report says what was compared") {
  for (const auto& [readme, compared] : std::vector<std::pair<std::string, std::string>>{
           {"Start with `sums.cu`, then do the rest.\n", ""},
           {"- `sums.cu`\n- `peak_of.cu`\n", "tasks"},
           {"- `sums.cu`, 60 points\n- `peak_of.cu`, 40 points. Use blocks of at most 1024 "
            "threads.\n",
            "tasks, points"},
           {layouts[0], "tasks, points, budgets"}}) {
    CAPTURE(readme);
    CHECK(problems_in(windows_lab(), readme) == "");
    CHECK(join(compare_readme(windows_lab(), readme).compared) == compared);
  }
}

}  // namespace
}  // namespace gpulab::tool
