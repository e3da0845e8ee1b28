#include "classroom/questions/question_writer.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "classroom/questions/excerpt.hpp"
#include "classroom/questions/wording.hpp"
#include "grading/test_runner.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

constexpr std::size_t fewest_questions = 3, most_questions = 5;
constexpr std::size_t rows_on_a_page = 85;

const Pass* simulator_pass(const Runtime& runtime) {
  const auto pass = std::ranges::find_if(runtime.passes, &Pass::shuffled);
  return pass == runtime.passes.end() ? nullptr : &*pass;
}

/// In a column of half a page.
std::size_t printed_rows(const Excerpt& code) {
  constexpr std::size_t row_length = 55;
  std::size_t rows = 0;
  for (const auto& [number, line] : code) rows += 1 + line.size() / row_length;
  return rows;
}

/// Puts things in an order that is each student's own.
template <class Range, class Name>
void shuffle_for(const std::string& id, Range& range, Name name) {
  std::ranges::stable_sort(range, {},
                           [&](const auto& each) { return Key().add(name(each)).add(id).text(); });
}

/// Finds out what can be asked about one task.
class Examiner {
 public:
  /// Runs the measured test, and takes the busiest launch of one of the student's kernels.
  Examiner(const Lab& lab, const ProgramBuilder& builder, const CheckedTask& checked,
           const std::string& id)
      : lab_(lab), builder_(builder), checked_(checked), id_(id), code_(code_of(source())) {
    list_tests();
    if (tests_.empty()) return;
    program_ = build(builder_, source());
    trace_ = run(program_, tests_[0]);
    if (!trace_.passed) return;
    std::uint64_t most_work = 0;
    for (std::size_t i = 0; i < trace_.launches.size(); ++i) {
      const TracedLaunch& launch = trace_.launches[i];
      const std::uint64_t work = count_of(launch.counters, "work");
      if (work <= most_work || launch.accesses.empty() || !has_kernel(code_, launch.kernel))
        continue;
      most_work = work;
      launch_ = i;
    }
  }

  /// What a question of this kind needs to show.
  Excerpt excerpt(const std::string& kind = "") const {
    const auto is_struct = [&](const TracedArgument& each) {
      return task().extension == ".cu" && !each.number && !each.array;
    };
    const bool needs_host = !launch_ || contains({"copies", "launches", "fault"}, kind) ||
                            std::ranges::any_of(subject().launch.arguments, is_struct);
    return needs_host ? code_ : kernel_excerpt(code_, subject().launch.kernel);
  }

  std::string file() const { return task().file_name(); }

  /// The best question of this kind that has not been taken yet.
  std::optional<Question> take(const std::string& kind) {
    if (kind == "fault" || kind == "barrier" || kind == "limit") {
      if (!tried_.insert(kind).second) return std::nullopt;
      if (kind == "fault") return fault_question(checked_.result);
      return !launch_ ? std::nullopt : kind == "barrier" ? delete_barrier() : estimate();
    }
    if (trace_.passed && tried_.insert("twin").second) compare_with_twin();
    const auto found = std::ranges::find(pool_, kind, &Question::kind);
    if (found == pool_.end()) return std::nullopt;
    Question question = *found;
    pool_.erase(found);
    return question;
  }

 private:
  const Task& task() const { return checked_.task; }
  const std::string& source() const { return checked_.result.source.text; }
  Subject subject() const { return {task(), trace_.test, trace_.launches.at(launch_.value_or(0))}; }

  Program build(const ProgramBuilder& builder, const std::string& text) const {
    return builder.build(task(), text, builder.tests_object(task()), checked_.execution);
  }

  Trace run(const Program& program, const TraceRequest& request) const {
    if (program.failure) return {};
    return trace_test(lab_, task(), program, request, checked_.execution);
  }

  /// A measured test comes first, or else the last of a task that passed them all.
  void list_tests() {
    const std::vector<TestResult>& all = checked_.result.tests;
    for (std::size_t i = 0; i < all.size() && all[i].device == builder_.pass().name; ++i) {
      if (all[i].status != TestStatus::passed) continue;
      std::vector<TraceRequest>& list = is_large(all[i].name) ? large_tests_ : tests_;
      list.insert(list.begin(), {i, all[i].name});
    }
    const auto others = std::ranges::stable_partition(
        tests_, [&](auto& test) { return all[test.index].is_measured; });
    std::ranges::subrange measured(tests_.begin(), others.begin());
    shuffle_for(id_, measured, [](const TraceRequest& request) { return request.test; });
    if (measured.empty() && checked_.result.failed_test() != nullptr) tests_.clear();
  }

  /// The lines that the skeleton lacks.
  Excerpt own_lines() const {
    std::set<std::string, std::less<>> given;
    for (const auto& [number, line] : code_of(read_if_there(lab_.folder / file())))
      given.emplace(trim(line));
    Excerpt own = excerpt();
    std::erase_if(own, [&](const auto& line) { return given.contains(trim(line.second)); });
    return own;
  }

  void compare_with_twin() {
    const Trace twin = run(program_, {tests_[0].index, tests_[0].test, 2});
    if (!twin.passed) return;
    if (launch_ && *launch_ < twin.launches.size())
      pool_ = launch_questions(subject(), twin.launches[*launch_], own_lines());
    for (const Question& each : host_questions(trace_, twin, code_)) pool_.push_back(each);
  }

  std::optional<Question> delete_barrier() const {
    const Excerpt own = own_lines();
    std::vector<int> barriers;
    for (const LineCost& line : subject().launch.lines) {
      if (count_of(line.counters, "barriers") > 0 && own.contains(line.line) &&
          without_barrier(own.at(line.line)))
        barriers.push_back(line.line);
    }
    if (barriers.empty()) return std::nullopt;
    shuffle_for(id_, barriers, [](int line) { return std::to_string(line); });
    std::vector<std::string> lines = split_lines(source());
    std::string& line = lines.at(barriers[0] - 1);
    line = without_barrier(line).value_or("#error");
    const Program program = build(builder_, join(lines, "\n") + "\n");

    for (TraceRequest test : tests_) {
      test.checks = true;
      const Trace trace = run(program, test);
      if (trace.passed) continue;
      if (!trace.error || trace.launches_before_error == trace.launches.size()) return std::nullopt;
      const TracedLaunch& launch = trace.launches[trace.launches_before_error];
      if (launch.kernel != subject().launch.kernel) return std::nullopt;
      return barrier_question({task(), test.test, launch}, barriers[0], *trace.error);
    }
    return std::nullopt;  // A larger input might still need it.
  }

  std::optional<Question> estimate() const {
    // A shorter launch is limited mostly by its own start.
    constexpr double least_microseconds = 5;
    constexpr std::uint64_t least_work = 20'000;
    const CompileRule* rule = task().runtime->rule_for(builder_.pass().name);
    if (!rule->uses_simcc() || count_of(subject().launch.counters, "work") < least_work)
      return std::nullopt;
    const Program program = build(builder_.for_estimates(), source());
    std::vector<TraceRequest> tests = {tests_[0]};
    if (!large_tests_.empty()) tests.insert(tests.begin(), large_tests_[0]);
    std::optional<Question> question;
    double longest = least_microseconds;
    for (const TraceRequest& test : tests) {
      if (longest > 2 * least_microseconds) break;
      const Trace trace = run(program, test);
      const auto launch =
          std::ranges::find(trace.launches, subject().launch.kernel, &Launch::kernel);
      // A first try may leave later launches with wrong data.
      if (launch == trace.launches.end() || (!trace.passed && launch != trace.launches.begin()))
        continue;
      if (!launch->estimate || launch->estimate->microseconds < longest) continue;
      longest = launch->estimate->microseconds;
      question = limit_question({task(), test.test, *launch});
    }
    return question;
  }

  const Lab& lab_;
  const ProgramBuilder& builder_;
  const CheckedTask& checked_;
  const std::string& id_;
  Excerpt code_;
  std::vector<TraceRequest> tests_, large_tests_;  ///< Those that passed.
  Program program_;
  Trace trace_;
  std::optional<std::size_t> launch_;
  std::vector<Question> pool_;
  std::set<std::string> tried_;
};

/// One student's page, as it fills.
class Page {
 public:
  std::size_t questions() const { return questions_; }

  /// Takes a question of this kind from the task with the fewest so far, of those that have one.
  void ask(const std::string& kind, std::list<Examiner>& examiners, bool must_fit) {
    examiners.sort([&](const Examiner& a, const Examiner& b) { return asked(a) < asked(b); });
    for (Examiner& examiner : examiners) {
      Excerpt code = examiner.excerpt(kind);
      if (asked(examiner) > 0) code.merge(Excerpt(tasks_[examiner.file()].code));
      std::size_t rows = printed_rows(code);
      for (const auto& [file, task] : tasks_)
        rows += file == examiner.file() ? 0 : printed_rows(task.code);
      const bool adds_lines = asked(examiner) == 0 || code != tasks_[examiner.file()].code;
      if (must_fit && adds_lines && rows > rows_on_a_page) continue;
      const std::optional<Question> question = examiner.take(kind);
      if (!question) continue;
      TaskQuestions& task = tasks_[examiner.file()];
      task.file = examiner.file();
      task.code = code;
      // Questions on one launch stand together.
      const auto like = std::ranges::find(task.questions, question->setting, &Question::setting);
      task.questions.insert(like, *question);
      ++questions_;
      return;
    }
  }

  std::vector<TaskQuestions> in_order_of(const Lab& lab) const {
    std::vector<TaskQuestions> all;
    for (const Task& task : lab.tasks) {
      if (tasks_.contains(task.file_name())) all.push_back(tasks_.at(task.file_name()));
    }
    return all;
  }

 private:
  std::size_t asked(const Examiner& examiner) const {
    const auto task = tasks_.find(examiner.file());
    return task == tasks_.end() ? 0 : task->second.questions.size();
  }

  std::map<std::string, TaskQuestions> tasks_;
  std::size_t questions_ = 0;
};

}  // namespace

bool has_questions(const Lab& lab) {
  return std::ranges::any_of(lab.tasks, [](auto& task) { return simulator_pass(*task.runtime); });
}

QuestionWriter::QuestionWriter(const Lab& lab) : lab_(lab) {
  for (const auto& runtime : lab.runtimes()) {
    if (const Pass* pass = simulator_pass(*runtime))
      builders_.try_emplace(runtime->name, lab, runtime, *pass);
  }
}

std::vector<TaskQuestions> QuestionWriter::write(const std::string& id,
                                                 const std::vector<CheckedTask>& tasks) const {
  std::vector<const CheckedTask*> waiting;
  for (const CheckedTask& each : tasks) {
    if (builders_.contains(each.task.runtime->name) && !each.result.tests.empty() &&
        each.result.status != TaskStatus::not_started)
      waiting.push_back(&each);
  }
  shuffle_for(id, waiting, [](const CheckedTask* each) { return each->task.name; });
  std::ranges::stable_partition(waiting, [](auto* each) { return !each->result.failure; });

  std::vector<std::string> kinds = {"banks",  "last-thread", "count", "launches",
                                    "copies", "rounds",      "calls", "writes"};
  shuffle_for(id, kinds, std::identity());
  kinds.insert(kinds.begin(), {"barrier", "limit", "sectors"});

  // Each task costs two runs, so no more are examined than it takes.
  Page page;
  std::list<Examiner> examiners;
  std::vector<std::string> unasked = kinds;
  for (std::size_t i = 0; i < waiting.size() && page.questions() <= fewest_questions; ++i) {
    examiners.emplace_back(lab_, builders_.at(waiting[i]->task.runtime->name), *waiting[i], id);
    if (i == 0 && waiting.size() > 1) continue;
    std::erase_if(unasked, [&](const std::string& kind) {
      const std::size_t before = page.questions();
      if (before < most_questions) page.ask(kind, examiners, true);
      return page.questions() > before;
    });
  }
  // Too few: take a longer page, then a fault that the feedback explains, then a kind once more.
  unasked.emplace_back("fault");
  for (std::size_t i = 0; i < fewest_questions; ++i) {
    unasked.insert(unasked.end(), kinds.begin() + 2, kinds.end());
    unasked.insert(unasked.end(), {"easy", "fault"});
  }
  for (const std::string& kind : unasked) {
    if (page.questions() < fewest_questions) page.ask(kind, examiners, page.questions() > 0);
  }
  for (const std::string& kind : unasked) {
    if (page.questions() < fewest_questions) page.ask(kind, examiners, false);
  }
  return page.in_order_of(lab_);
}

}  // namespace gpulab::classroom
