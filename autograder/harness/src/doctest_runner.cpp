#include "doctest_runner.hpp"

// A crash must reach the simulator's handler, or grading, as the signal that it is.
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>
#include <sstream>

#include "current_case.hpp"
#include "device.hpp"

namespace harness {
namespace {

struct Listed {
  std::string name;
  int number;  // among all the cases, from 1
};

std::vector<Listed> listed;

/// A case's suite, if it has one, lists the passes that it is for.
bool is_in_pass(const doctest::TestCaseData& test) {
  const char* pass = std::getenv("GPULAB_PASS");
  const std::string suite = test.m_test_suite != nullptr ? test.m_test_suite : "";
  if (pass == nullptr || *pass == '\0') return true;
  if (suite.empty()) return takes_unmarked_cases(pass);
  std::istringstream words(suite);
  for (std::string word; words >> word;) {
    if (pass_of_mark(word) == pass) return true;
  }
  return false;
}

class Recorder : public doctest::IReporter {
 public:
  explicit Recorder(const doctest::ContextOptions&) {}

  void report_query(const doctest::QueryData& query) override {
    for (unsigned i = 0; i < query.num_data; ++i) {
      if (is_in_pass(*query.data[i]))
        listed.push_back({query.data[i]->m_name, static_cast<int>(i + 1)});
    }
  }

  void test_case_start(const doctest::TestCaseData& test) override { record().name = test.m_name; }

  // run() catches all that the task throws, so any other exception is the test's.
  void test_case_exception(const doctest::TestCaseException& exception) override {
    if (record().failures.empty()) {
      give_up(std::string("the test itself threw: ") + exception.error_string.c_str());
    }
  }

  void log_assert(const doctest::AssertData& assertion) override {
    ++record().assertions;
    if (!assertion.m_failed) return;
    record().failures.push_back({"wrong-result",
                                 std::string("expected ") + assertion.m_expr,
                                 {std::string("With values: ") + assertion.m_decomp.c_str()}});
  }

  void log_message(const doctest::MessageData& message) override {
    if (message.m_severity & doctest::assertType::is_warn) return;
    record().failures.push_back({"wrong-result", message.m_string.c_str()});
  }

  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}

 private:
  static Record& record() { return current_case().record; }
};

REGISTER_REPORTER("record", 1, Recorder);

void configure(doctest::Context& context) {
  context.addFilter("reporters", "record");
  context.setOption("order-by", "file");
  context.setOption("no-breaks", true);
  context.setOption("success", true);  // report the assertions that hold too, to count them
}

}  // namespace

[[gnu::weak]] std::string pass_of_mark(const std::string& mark) { return mark; }
[[gnu::weak]] bool takes_unmarked_cases(const std::string&) { return true; }

std::vector<std::string> case_names() {
  const char* const arguments[] = {"", "--list-test-cases"};  // setOption() cannot set this one
  doctest::Context context(2, arguments);
  configure(context);
  listed.clear();
  context.run();
  std::vector<std::string> names;
  for (const Listed& each : listed) names.push_back(each.name);
  return names;
}

void run_case(std::size_t index) {
  doctest::Context context;
  configure(context);
  context.setOption("first", listed.at(index).number);
  context.setOption("last", listed.at(index).number);
  context.run();

  Case& state = current_case();
  if (!state.record.failures.empty()) return;
  if (state.record.assertions == 0)
    give_up("the test \"" + state.record.name + "\" checks nothing");
  if (!state.section.empty()) give_up("the test calls measure(), but no run() after it");
  if (state.host_work) state.record.failures.push_back(*state.host_work);
}

}  // namespace harness
