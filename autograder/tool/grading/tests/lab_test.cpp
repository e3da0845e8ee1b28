#include "grading/lab.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/course.hpp"

namespace gpulab::tool {
namespace {

constexpr const char* manifest = R"(format = 1
title = "Sums"
version = 2
lecture = "lectures/sums.md"
forbidden = ["thrust"]
[read]
race = "barriers"
[[task]]
name = "sum"
title = "Sum"
points = 100
[[task.budget]]
name = "atomics"
points = 10
count = ["global_atomics"]
max = 1
[[task]]
name = "tuned"
title = "Tuned"
points = 0
challenge = true
forbidden = []
[[speed]]
case = "large"
task = "tuned"
target = 0.9
)";

Lab load(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder.path() / "04-sums/lab.toml", text);
  return load_lab(folder.path() / "04-sums");
}

TEST_CASE("a manifest is read, and tasks inherit what they do not override") {
  const Lab lab = load(manifest);
  CHECK(lab.number() == "04");
  CHECK(lab.version == 2);
  CHECK(lab.link(lab.read.at("race")) == "lectures/sums.md#barriers");
  CHECK(lab.task("sum").forbidden == std::vector<std::string>{"thrust"});
  CHECK(lab.task("sum").budgets.at(0).max == 1.0);
  CHECK(lab.task("tuned.cu").forbidden.empty());
  CHECK(lab.speed.at(0).target == 0.9);
  CHECK(lab.select({"tuned", "sum", "sum"}).size() == 2);
  CHECK(lab.select({"tuned", "sum"}).front().name == "sum");
}

constexpr const char* shared_budget = R"(
[[budget]]
name = "share"
required = true
count = ["busiest_thread_work"]
per = ["work"]
max = 0.1
)";

/// With `lines` at the end of the first task.
Lab load_with_shared_budget(const std::string& lines) {
  return load(replace_all(manifest, "max = 1\n", "max = 1\n" + lines + "\n") + shared_budget);
}

TEST_CASE("a lab's budget holds for each task, which may change it or skip it") {
  const Lab lab = load_with_shared_budget("[[task.budget]]\nname = 'share'\nmax = 0.5\npoints = 4");
  REQUIRE(lab.task("sum").budget_names() == Args{"share", "atomics"});
  const Budget &changed = lab.task("sum").budgets[0], &plain = lab.task("tuned").budgets.at(0);
  CHECK(changed.per == Args{"work"});
  CHECK(changed.max == 0.5);
  CHECK(changed.points == 4);
  CHECK_FALSE(changed.required);
  CHECK(plain.max == 0.1);
  CHECK(plain.required);

  const std::string skipping = replace_all(manifest, "forbidden = []", "skip_budgets = ['share']");
  CHECK(load(skipping + shared_budget).task("tuned").budgets.empty());
  CHECK_THROWS_WITH(load(skipping), doctest::Contains("the lab has no [[budget]] to skip"));
  CHECK_THROWS_WITH(load(replace_all(skipping, "'share'", "'shar'") + shared_budget),
                    doctest::Contains("Did you mean `share`?"));
  CHECK_THROWS_WITH(load_with_shared_budget("[[task.budget]]\nname = 'shar'\nmax = 1"),
                    doctest::Contains("Did you mean `share`?"));
  CHECK_THROWS_WITH(load_with_shared_budget(shared_budget),
                    doctest::Contains("two budgets called `share`"));
}

TEST_CASE("a faulty manifest is refused with its line and cause") {
  const std::vector<std::vector<std::string>> cases = {
      {"title = \"Sums\"", "titel = \"Sums\"", "lab.toml:2: unknown key `titel`"},
      {"title = \"Sums\"", "title = \"Sums", "lab.toml:2: "},
      {"format = 1", "format = 2", ":1: this lab needs a newer gpulab"},
      {"version = 2\n", "", "the key `version` is missing"},
      {"[\"thrust\"]", "\"thrust\"", ":5: `forbidden` must be a list of strings"},
      {"[\"thrust\"]", "[\"trust\"]", ":5: unknown library `trust`"},
      {"race =", "races =", ":7: unknown key `races`. Did you mean `race`?"},
      {"name = \"sum\"", "name = \"../sum\"", ":9: a task's name is letters"},
      {"points = 100", "points = -1", ":11: `points` must be a whole number"},
      {"points = 100", "points = 9", ":11: the task is worth 9 points, but its budgets alone"},
      {"[[task.budget]]", "[task.budget]", ":12: `budget` must be a list of tables"},
      {"points = 10\n", "", ":12: a budget has either `points` or `required = true`"},
      {"global_atomics", "global_atomic", ":15: unknown counter `global_atomic`. Did you mean"},
      {"max = 1", "", ":12: a budget needs `max`, `min` or both"},
      {"max = 1", "max = nan", ":16: `max` must be a number"},
      {"max = 1", "max = 1\nmin = 2", ":17: `min` is above `max`"},
      {"name = \"tuned\"", "name = \"sum\"", ":18: the lab has two tasks called `sum`"},
      {"challenge = true", "challenge = false", ":20: `challenge = true` and `points = 0`"},
      {"task = \"tuned\"", "task = \"other\"", ":25: unknown task `other`"}};
  for (const std::vector<std::string>& each : cases) {
    std::string text = manifest;
    text.replace(text.find(each[0]), each[0].size(), each[1]);
    std::string message = "accepted";
    try {
      load(text);
    } catch (const Error& error) {
      message = error.what();
    }
    CHECK_MESSAGE(contains(message, each[2]), message, " should hold ", each[2]);
  }
}

TEST_CASE("a lab is found by any of its names, unless the name could mean two") {
  const TemporaryFolder folder;
  const Course course{folder.path()};
  for (const char* name : {"04-sums", "40-other", "40-more"}) {
    write_file(course.root / "labs" / name / "lab.toml", manifest);
  }
  for (const char* name : {"4", "04", "sums", "04-sums", "labs/04-sums"}) {
    CHECK(course.find_lab(name).name == "04-sums");
  }
  CHECK_THROWS_WITH(course.find_lab("40"),
                    "`40` could mean 40-more or 40-other. Give the whole name.");
  CHECK_THROWS_AS(course.find_lab(""), Error);
  CHECK_THROWS_AS(course.solution_folder(course.find_lab("4")), Error);
}

}  // namespace
}  // namespace gpulab::tool
