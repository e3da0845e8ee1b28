#include "classroom/grade_command.hpp"

#include <fmt/format.h>

#include "classroom/class_report.hpp"
#include "classroom/sandbox.hpp"
#include "grading/error.hpp"
#include "grading/files.hpp"
#include "grading/text.hpp"

namespace gpulab::classroom {
using namespace grading;
namespace fs = std::filesystem;
namespace {

void require_separate_output(const GradeOptions& options) {
  const auto normal = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  if (is_within(normal(options.out), normal(options.submissions))) {
    throw Error(
        "--out lies among the submissions, where it would pass for a student. Name another.");
  }
  if (!options.gradebook.empty() &&
      normal(options.gradebook) == normal(options.out / "import.csv")) {
    throw Error(
        "--gradebook names the file that will be written. Give the one that you downloaded.");
  }
}

class ClassRun {
 public:
  /// Reads all that the instructor gave, so that a slip in it shows before any grading.
  explicit ClassRun(const GradeOptions& options)
      : options_(options),
        course_(current_course()),
        lab_(course_.find_lab(options.lab)),
        policy_(load_policy(options.course_file, course_, lab_)),
        scratch_(fs::canonical(fs::temp_directory_path())) {
    require_separate_output(options);
    if (!options.gradebook.empty()) gradebook_.emplace(options.gradebook, options.column);
    if (!gradebook_ && !options.column.empty()) throw Error("--column goes with --gradebook");
    const std::vector<MappingRule> rules =
        options.mapping.empty() ? std::vector<MappingRule>() : load_mapping(options.mapping, lab_);
    export_ =
        read_export(options.submissions, lab_, options.platform, rules, scratch_.path() / "class");
  }

  int run() {
    ResultsFolder results(options_.out, lab_);
    const std::uint32_t seed =
        results.begin(options_.seed, options_.marking.sandboxed, scratch_.path());
    Marking marking({course_,
                     lab_,
                     options_.course_file,
                     policy_,
                     seed,
                     options_.marking,
                     {options_.submissions, options_.gradebook, options_.mapping}},
                    scratch_.path());

    std::vector<Grade> grades(export_.submissions.size());
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < grades.size(); ++i) {
      const Submission& submission = export_.submissions[i];
      const std::optional<Grade> known =
          results.find(submission.student, marking.key_for(submission));
      if (known) grades[i] = *known;
      if (!known) pending.push_back(i);
    }
    fmt::print(stderr, "gpulab: {} ({}): {} to grade, {} unchanged\n",
               plural(grades.size(), "student"), platform_name(export_.platform), pending.size(),
               grades.size() - pending.size());
    marking.mark(export_.submissions, pending, results, grades);
    return report_class(lab_, export_, grades, gradebook_, results);
  }

 private:
  const GradeOptions& options_;
  Course course_;
  Lab lab_;
  LabPolicy policy_;
  TemporaryFolder scratch_;
  std::optional<Gradebook> gradebook_;
  ClassExport export_;
};

}  // namespace

int grade_command(const GradeOptions& options) {
  try {
    return ClassRun(options).run();
  } catch (const Interrupted& stop) {
    fmt::print(stderr, "gpulab: stopped. The same command goes on from here.\n");
    return 128 + stop.signal;
  } catch (const Error& error) {
    if (!is_full_disk(error.what())) throw;
    throw Error(
        fmt::format("{}\nThe disk is full. Make room, or set TMPDIR or --out to another, and run "
                    "the command again: finished students are kept.",
                    error.what()));
  }
}

}  // namespace gpulab::classroom
