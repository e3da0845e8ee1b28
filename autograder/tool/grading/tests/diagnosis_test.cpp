// Reading what compilers, the simulator and the harness write.
#include "grading/diagnosis.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "grading/events.hpp"

namespace gpulab::tool {
namespace {

Outcome complaint(const std::string& output, int code = 1) {
  return {Ending::exited, code, output};
}

TEST_CASE("the first error is quoted, with the line that used a template") {
  const Failure failure =
      compile_failure(complaint("a.cu:2:1: warning: unused\n"
                                "a.cu:9:4:   required from here\n"
                                "/my (2)/b.hpp:30:7: error: no match\n"
                                "   30 | f(\"error: \");\n"
                                "a.cu: In function 'g':\n"
                                "a.cu:12:1: error: expected '}'\n"));
  CHECK(failure.details ==
        std::vector<std::string>{"/my (2)/b.hpp:30:7: error: no match", "   30 | f(\"error: \");"});
  REQUIRE(failure.locations.size() == 2);
  CHECK(failure.locations[0].file == "/my (2)/b.hpp");
  CHECK(failure.locations[0].line == 30);
  CHECK(failure.locations[1].line == 9);
  CHECK(failure.advice.starts_with("More errors follow"));
}

TEST_CASE("nvcc's errors have their line too") {
  CHECK(compile_failure(complaint("a.cu(7): error: no\n")).locations.at(0).line == 7);
}

TEST_CASE("the machine's faults are not laid at the source's door") {
  CHECK_NOTHROW(
      require_sound_compiler(complaint("a.cu:1:1: error: x\n 1 | // nvcc fatal\n"), true));
  CHECK_NOTHROW(require_sound_compiler(complaint("a.cu(1): error: x\n", 2), false));
  CHECK_THROWS_AS(require_sound_compiler(complaint("cannot start g++", 2), true), Error);
  CHECK_THROWS_AS(require_sound_compiler(complaint("as: No space left on device"), false), Error);
}

TEST_CASE("a depfile's escapes are undone") {
  CHECK(parse_depfile("a\\ b.o: my\\ dir/a.cu \\\n /x/$$y\\#.h\n") ==
        std::vector<std::string>{"my dir/a.cu", "/x/$y#.h"});
}

TEST_CASE("events survive a torn last line, and only named sections are measured") {
  const Events events = parse_events(
      R"({"event":"finding","kind":"race","severity":"error","locations":[{"file":"a","line":4}]}
{"event":"section","name":"","elements":1}
{"event":"section","name":"big","elements":5000000000,"lines":[{"file":"a","line":2,"work":9}]}
[1]
{"event":"finding","kin)");
  REQUIRE(events.findings.size() == 1);
  CHECK(events.findings[0].locations.at(0).line == 4);
  REQUIRE(events.sections.size() == 1);
  CHECK(events.sections[0].counters == Counters{{"elements", 5'000'000'000}});
  CHECK(events.sections[0].lines.at(0).counters == Counters{{"work", 9}});
}

TEST_CASE("only a whole record counts") {
  CHECK(parse_record(R"({"status":"passed"})").value().status == TestStatus::passed);
  for (const char* text : {"", R"({"status":"passed")", "{}", "7", R"({"status":1})"}) {
    CHECK_FALSE(parse_record(text));
  }
}

}  // namespace
}  // namespace gpulab::tool
