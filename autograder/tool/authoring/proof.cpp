#include "authoring/proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "authoring/mistakes.hpp"
#include "authoring/readme.hpp"
#include "authoring/skeleton.hpp"
#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "grading/checker.hpp"

namespace gpulab::tool {
namespace {

constexpr std::size_t fewest_mistakes = 6;

Claim claim(const std::string& text, bool holds, const std::string& problem) {
  return {text, holds ? std::nullopt : std::optional(problem)};
}

struct Answer {
  std::string label;
  const Task* task;
  Source source;
  bool is_skeleton = false;
};

/// Files in alternatives/ are called as their tasks' are, or TASK-anything.cu where a task has
/// several.
std::vector<Answer> alternatives_of(const Course& course, const Lab& lab) {
  const fs::path folder = course.solution_folder(lab) / "alternatives";
  std::vector<Answer> answers;
  if (!fs::is_directory(folder)) return answers;
  for (const fs::path& file : files_in(folder)) {
    const auto fits = [&](const Task& task) { return task.extension == file.extension(); };
    if (std::ranges::none_of(lab.tasks, fits)) continue;
    const std::string stem = file.stem();
    answers.push_back(
        {"alternative " + stem, &lab.task(stem.substr(0, stem.find('-'))), load_source(file)});
  }
  return answers;
}

std::vector<Answer> answers_of(const Course& course, const Lab& lab) {
  std::vector<Answer> answers;
  for (const Task& task : lab.tasks) {
    const Source solution = load_source(course.solution_folder(lab) / task.file_name());
    const Source skeleton = {lab.folder / task.file_name(), make_skeleton(solution)};
    answers.push_back({"skeleton " + task.name, &task, skeleton, true});
    answers.push_back({"solution " + task.name, &task, solution});
  }
  for (const Answer& alternative : alternatives_of(course, lab)) answers.push_back(alternative);
  return answers;
}

Claim claim_about(const Answer& answer, const TaskResult& result) {
  const std::string gets = "it gets " + summarise(result);
  if (answer.is_skeleton) {
    return claim(answer.label + " compiles and is not started",
                 result.status == TaskStatus::not_started, gets);
  }
  const std::string text = answer.label + " earns full marks with no warning";
  if (result.status != TaskStatus::passed) return {text, gets};
  if (!result.findings.empty()) return {text, result.findings.front().message};
  return {text};
}

Claim claim_readme(const Lab& lab) {
  const fs::path file = lab.folder / "README.md";
  const auto [problems, compared] =
      compare_readme(lab, fs::exists(file) ? load_source(file).text : "");
  return claim(compared.empty() ? "README.md has no list of tasks to compare with lab.toml"
                                : "README.md agrees with lab.toml on " + join(compared),
               problems.empty(), join(problems, "\n"));
}

Claim claim_links(const Course& course, const Lab& lab) {
  const std::string text = "the lecture has every section that feedback links to";
  if (!fs::is_regular_file(course.root / lab.lecture)) return {text, "there is no " + lab.lecture};
  std::set<std::string> wanted = lab.anchors();
  wanted.erase("");
  for (const std::string& anchor : markdown_anchors(read_file(course.root / lab.lecture))) {
    wanted.erase(anchor);
  }
  return claim(
      text, wanted.empty(),
      fmt::format("{} has no #{}", lab.lecture, join({wanted.begin(), wanted.end()}, ", #")));
}

/// The line at which `variant` starts to differ, if it differs only in indented code between two
/// regions. Otherwise 0.
int given_line_changed(std::string_view solution, std::string_view variant) {
  const auto first =
      std::mismatch(solution.begin(), solution.end(), variant.begin(), variant.end());
  const auto last = std::mismatch(solution.rbegin(), std::make_reverse_iterator(first.first),
                                  variant.rbegin(), std::make_reverse_iterator(first.second));
  const std::string_view before(solution.begin(), first.first);
  const std::string_view changed(first.first, last.first.base());
  const bool in_region = before.rfind("BEGIN SOLUTION") + 1 > before.rfind("END SOLUTION") + 1;
  const bool is_indented = solution.substr(before.rfind('\n') + 1).find_first_of(" \t") == 0;
  if (in_region || contains(changed, "SOLUTION") || !is_indented) return 0;
  return 1 + static_cast<int>(std::ranges::count(before, '\n'));
}

/// As GitHub makes an anchor of a heading.
std::string slug(std::string_view heading) {
  std::string anchor;
  for (const unsigned char c : trim(heading)) {
    if (c == ' ') anchor += '-';
    if (std::isalnum(c) || c == '-' || c == '_') anchor += static_cast<char>(std::tolower(c));
  }
  return anchor;
}

}  // namespace

std::vector<std::string> markdown_anchors(const std::string& page) {
  constexpr std::string_view tag = "<a id=\"";
  std::vector<std::string> anchors;
  bool in_code = false;
  for (const std::string& line : split_lines(page)) {
    if (trim(line).starts_with("```")) in_code = !in_code;
    if (in_code) continue;
    const std::size_t level = line.find_first_not_of('#');
    if (level > 0 && level < line.size() && line[level] == ' ') {
      anchors.push_back(slug(line.substr(level)));
    }
    if (const std::size_t at = line.find(tag); at != std::string::npos) {
      const std::string rest = line.substr(at + tag.size());
      anchors.push_back(rest.substr(0, rest.find('"')));
    }
  }
  return anchors;
}

std::optional<std::string> answer_in_skeleton(const Course& course, const Lab& lab,
                                              const Task& task) {
  const Source solution = load_source(course.solution_folder(lab) / task.file_name());
  for (const Mistake& mistake : load_mistakes(lab, course.solution_folder(lab))) {
    if (mistake.task != task.name) continue;
    if (const int line = given_line_changed(solution.text, mistake.source.text)) {
      return fmt::format(
          "{}:{} is outside every marked region, yet the mistake `{}` says that students write it",
          display_path(solution.path), line, mistake.name);
    }
  }
  return std::nullopt;
}

std::vector<Claim> prove_files(const Course& course, const Lab& lab) {
  int points = 0;
  for (const Task& task : lab.tasks) points += task.points;
  const std::size_t mistakes = load_mistakes(lab, course.solution_folder(lab)).size();
  std::vector<Claim> claims = {
      claim("the points add up to 100", points == points_per_lab,
            fmt::format("they add up to {}", points)),
      claim("the lab has a README.md", fs::exists(lab.folder / "README.md"), "it has none"),
      claim_readme(lab),
      claim_links(course, lab),
      claim("there are at least six mistakes", mistakes >= fewest_mistakes,
            fmt::format("mistakes.toml has {}", mistakes)),
      claim("there is an alternative solution", !alternatives_of(course, lab).empty(),
            "alternatives/ has none")};
  for (const Answer& answer : answers_of(course, lab)) {
    if (!answer.is_skeleton) continue;
    const fs::path file = answer.source.path;
    claims.push_back(claim(answer.label + " matches its solution",
                           fs::exists(file) && load_source(file).text == answer.source.text,
                           fmt::format("{} is out of date. `./gpulab skeleton {}` writes it again.",
                                       display_path(file), lab.short_name())));
    claims.push_back(
        {answer.label + " holds no answer", answer_in_skeleton(course, lab, *answer.task)});
  }
  return claims;
}

std::vector<Claim> prove_verdicts(const Course& course, const Lab& lab, std::uint32_t seed) {
  const std::vector<Answer> answers = answers_of(course, lab);
  const std::vector<Mistake> mistakes = load_mistakes(lab, course.solution_folder(lab));
  const Checker checker(lab, {.seed = seed});
  std::vector<Claim> claims(answers.size() + mistakes.size());
  parallel_for(claims.size(), [&](std::size_t i) {
    if (i < answers.size()) {
      claims[i] = claim_about(answers[i], checker.check(*answers[i].task, answers[i].source));
      return;
    }
    const Mistake& mistake = mistakes[i - answers.size()];
    claims[i] = {fmt::format("mistake in {}, {}: {}", mistake.task, mistake.name, mistake.verdict),
                 mismatch(mistake, checker.check(lab.task(mistake.task), mistake.source))};
  });
  build_cache().trim();
  return claims;
}

std::vector<Claim> prove_nvcc(const Course& course, const Lab& lab) {
  const Pass* pass = lab.runtime->nvcc_pass();
  if (pass == nullptr) return {};
  const std::vector<Answer> answers = answers_of(course, lab);
  prepare_lab(lab);
  const ProgramBuilder builder(lab, lab.runtime, *pass, "sm_75");
  std::vector<Claim> claims(answers.size());
  parallel_for(claims.size(), [&](std::size_t i) {
    claims[i].text = answers[i].label + " compiles with nvcc";
    const Task& task = *answers[i].task;
    const Program program =
        builder.build(task, answers[i].source.text, builder.tests_object(task), {});
    if (const auto& failure = program.failure) {
      claims[i].problem = fmt::format("it {}\n{}", failure->message, join(failure->details, "\n"));
    }
  });
  return claims;
}

}  // namespace gpulab::tool
