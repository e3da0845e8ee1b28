// The bench command on a mock machine: the host compiler plays nvcc, and a lab's tasks return the
// seconds that they pretend to take. The compiling, linking and crashing are real.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "bench/bench_command.hpp"
#include "bench/bench_lab.hpp"

namespace gpulab::benchmarking {
namespace fs = std::filesystem;
using namespace tool;
namespace {

constexpr const char* mock_nvcc = R"(#!/usr/bin/env bash
arguments=()
for argument; do
  case $argument in
    -arch=* | --expt-* | -Xcompiler | -O3) ;;
    *.cu) arguments+=(-x c++ "$argument") ;;
    *) arguments+=("$argument") ;;
  esac
done
exec g++ "${arguments[@]}"
)";

constexpr const char* lab_toml = R"(format = 1
title = "Mock"
version = 1
lecture = "lecture.md"
[[task]]
name = "slow"
title = "Slow"
points = 50
[[task]]
name = "fast"
title = "Fast"
points = 50
[[speed]]
case = "big"
task = "fast"
target = 0.9
)";

constexpr const char* contracts = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define WRONG -1
#define NOT_STARTED 0
double slow();
double fast();
)";

constexpr const char* bench_program = R"cu(#include "mock.hpp"
int main(int argc, char** argv) {
  FILE* out = fopen(argv[2], "w");
  setbuf(out, nullptr);
  fputs("{\"device\":\"Mock card\"}\n", out);
  for (int i = 3; i < argc; ++i) {
    if (!strcmp(argv[i], "--input")) fprintf(fopen(argv[i + 1], "a"), " was opened");
    if (strcmp(argv[i], "--task")) continue;
    const double seconds = strcmp(argv[i + 1], "slow") ? fast() : slow();
    fprintf(out, R"({"case":"big","task":"%s","size":64,"baseline":"vendor","seconds":%g,)"
                 R"("baseline_seconds":1,"status":"%s"})" "\n", argv[i + 1], seconds,
            seconds > 0 ? "ok" : seconds == WRONG ? "wrong" : "not-started");
    fputs(R"({"sweep":"add","series":"CPU","size":10,"seconds":1})" "\n", out);
  }
  fputs("{\"done\":true}\n", out);
}
)cu";

constexpr const char* input_checker = R"cpp(#include "mock.hpp"
                                            int main(int, char** argv) {
                                              const int first = fgetc(fopen(argv[1], "r"));
                                              if (first == '!') abort();
                                              printf(first == '%' ? "3 x 3\n" : "%s:1: no banner\n", argv[1]);
                                              return first == '%' ? 0 : 2;
                                            }
)cpp";

struct Mock {
  TemporaryFolder temporary;
  fs::path root = temporary.path() / "a course";
  bool has_gpu = true;
  int capability = 90;
  bool has_nvcc = true;
  std::ostringstream out_stream, err_stream;
  std::string out, err;

  Mock() {
    write_file(root / "nvcc", mock_nvcc);
    fs::permissions(root / "nvcc", fs::perms::owner_all);
    add_lab("01-mock");
  }

  void add_lab(const std::string& name) const {
    write_file(root / "lecture.md", "");
    write_file(root / "labs" / name / "lab.toml", lab_toml);
    write_file(root / "labs" / name / "mock.hpp", contracts);
    write_file(root / "labs" / name / "bench.cu", bench_program);
    for (const std::string folder : {"labs/", "solutions/"}) {
      write_task(folder + name, "slow", "return 4;");
      write_task(folder + name, "fast", "return 0.5;");
    }
  }

  void write_task(const std::string& folder, const std::string& task, const std::string& body,
                  const std::string& helpers = "") const {
    write_file(
        root / folder / (task + ".cu"),
        fmt::format("#include \"mock.hpp\"\n{} double {}() {{ {} }}\n", helpers, task, body));
  }

  void add_portable_lab() const {
    fs::copy(source_root() / "autograder/tool/bench/tests/course", root,
             fs::copy_options::recursive);
  }

  int bench(BenchOptions options) {
    if (options.json.empty()) options.json = root / "bench.json";
    const auto require_gpu = [&] {
      if (!has_gpu) throw Error("there is no GPU to use");
      return Gpu{"Mock card", capability};
    };
    const auto require_nvcc = [&] {
      if (!has_nvcc) throw Error("nvcc was not found");
      return root / "nvcc";
    };
    out_stream.str("");
    err_stream.str("");
    const int status = bench_command(
        options, {{root}, root / "build", require_nvcc, require_gpu, out_stream, err_stream});
    out = out_stream.str();
    err = err_stream.str();
    return status;
  }

  std::string refusal(const BenchOptions& options) {
    try {
      return fmt::format("no refusal, but exit status {}", bench(options));
    } catch (const Error& error) {
      return error.what();
    }
  }

  std::string json() const { return read_file(root / "bench.json"); }
};

}  // namespace

TEST_CASE_FIXTURE(Mock, "bench prints a table, and writes JSON and plots") {
  REQUIRE(bench({.lab = "1", .plots = root / "new/plots"}) == 0);
  for (const char* part : {"01-mock on Mock card", "0.250", "2.000", "target 0.90 met"}) {
    CHECK(contains(out, part));
  }
  for (const char* part :
       {R"("format": 1)", R"("device": "Mock card")", R"("lab": "01-mock")", R"("task": "fast")",
        R"("size": 64)", R"("baseline": "vendor")", R"("ratio": 2.0)", R"("target": 0.9)"}) {
    CHECK(contains(json(), part));
  }
  CHECK(contains(read_file(root / "new/plots/01-mock-ladder.svg"), "2.000"));
  CHECK(contains(read_file(root / "new/plots/01-mock-sweep.svg"), "CPU"));
}

TEST_CASE_FIXTURE(Mock, "bench compiles only what changed, and a missed target is no failure") {
  REQUIRE(bench({.lab = "1"}) == 0);
  write_task("labs/01-mock", "fast", "return 2;");
  CHECK(bench({.lab = "1"}) == 0);
  CHECK(contains(out, "target 0.90 MISSED"));
  CHECK(contains(err, "fast.cu"));
  CHECK(!contains(err, "slow.cu"));
  CHECK(!contains(err, "bench.cu"));

  write_file(root / "labs/01-mock/mock.hpp", std::string(contracts) + "// changed\n");
  CHECK(bench({.lab = "1"}) == 0);
  CHECK(contains(err, "slow.cu"));
}

TEST_CASE_FIXTURE(Mock, "bench names a faulty task, and times the others") {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"return NOT_STARTED;", "not started: open "},
      {"return WRONG;", "wrong result"},
      {"return oops;", "01-mock/slow.cu:2:"},
      {"abort();", "slow: crashed\n      It was ended by signal 6"},
      {"exit(0);", "exited with status 0 before"},
      {"exit(2);", "exited with status 2 before"},
      {"for (;;) puts(\"flood\");", "printing too much"}};
  for (const bool solution : {false, true}) {
    for (const auto& [body, verdict] : faults) {
      write_task(solution ? "solutions/01-mock" : "labs/01-mock", "slow", body);
      CHECK(bench({.lab = "1", .solution = solution}) == 1);
      CHECK_MESSAGE(contains(out, verdict), out);
      CHECK(contains(json(), R"("ratio": 2.0)"));
      CHECK(out.size() < 3000);
    }
  }
}

TEST_CASE_FIXTURE(Mock, "bench stops a task that never ends") {
  write_task("labs/01-mock", "slow", "for (;;) pause();");
  CHECK(bench({.lab = "1", .tasks = {"slow"}, .timeout_seconds = 1}) == 1);
  CHECK(contains(out, "slow: ran out of time"));
}

TEST_CASE_FIXTURE(Mock, "bench lets two tasks use the same names") {
  write_task("labs/01-mock", "slow", "return kernel();", "inline double kernel() { return 4; }");
  write_task("labs/01-mock", "fast", "return kernel();", "inline double kernel() { return 0.5; }");
  write_task("solutions/01-mock", "slow", "return kernel();", "double kernel() { return 4; }");
  write_task("solutions/01-mock", "fast", "return kernel();", "double kernel() { return 0.5; }");
  for (const bool solution : {false, true}) {
    CHECK(bench({.lab = "1", .solution = solution}) == 0);
    CHECK(contains(out, "0.250"));
    CHECK(contains(out, "2.000"));
  }
}

TEST_CASE_FIXTURE(Mock, "bench takes work from a folder, and only the tasks asked for") {
  write_task("mine", "fast", "return 0.125;");
  CHECK(bench({.lab = "mock", .from = root / "mine", .tasks = {"fast"}}) == 0);
  CHECK(contains(out, "8.000"));
  CHECK(!contains(out, "slow"));
  CHECK(bench({.lab = "mock", .from = root / "mine"}) == 1);
  CHECK(contains(out, "there is no file"));
}

TEST_CASE_FIXTURE(Mock, "bench leaves out a task whose instructions the GPU lacks") {
  std::string toml = lab_toml;
  toml.insert(toml.find("title = \"Fast\""), "architecture = \"sm_90a\"\n");
  write_file(root / "labs/01-mock/lab.toml", toml);
  capability = 80;
  CHECK(bench({.lab = "mock"}) == 0);
  CHECK(contains(out, "slow"));
  CHECK(contains(out, "fast is left out: it needs compute capability 9.0 exactly"));
  CHECK_THROWS_AS(bench({.lab = "mock", .tasks = {"fast"}}), Error);
}

TEST_CASE_FIXTURE(Mock, "bench without a lab compiles all first, and goes on past a broken one") {
  add_lab("02-broken");
  add_lab("03-last");
  write_file(root / "labs/02-broken/bench.cu", "oops");
  CHECK(bench({.solution = true}) == 2);
  CHECK(err.rfind("compiling") < err.find("timing"));
  CHECK(contains(err, "the benchmark of 02-broken does not compile"));
  CHECK(contains(out, "2 targets met"));
  CHECK(contains(json(), "01-mock"));
  CHECK(contains(json(), "03-last"));
}

TEST_CASE_FIXTURE(Mock, "bench reports a target that fits no case") {
  write_file(root / "labs/01-mock/lab.toml",
             std::string(lab_toml) + "[[speed]]\ncase = \"typo\"\ntask = \"slow\"\ntarget = 0.1\n");
  CHECK(bench({.lab = "1"}) == 0);
  CHECK(contains(out, "Its target is for \"typo\", but no such case"));
}

TEST_CASE_FIXTURE(Mock, "bench names a library function that is missing") {
  write_task("labs/01-mock", "slow", "return cublasGone();", "extern \"C\" int cublasGone();");
  CHECK(bench({.lab = "1"}) == 1);
  CHECK(contains(out, "undefined reference to `cublasGone'"));
}

TEST_CASE_FIXTURE(Mock, "bench passes on its program's refusal to run") {
  write_file(root / "labs/01-mock/bench.cu",
             "#include \"mock.hpp\"\nint main() { puts(\"too little memory\"); return 2; }");
  CHECK(refusal({.lab = "1"}) == "too little memory");
  CHECK(refusal({.lab = "1", .solution = true}) == "too little memory");
}

TEST_CASE_FIXTURE(Mock, "bench judges an input first, even without a GPU or nvcc") {
  write_file(root / "bad.mtx", "1 2 3");
  write_file(root / "good.mtx", "%%");
  write_file(root / "fatal.mtx", "!");
  CHECK(contains(refusal({.lab = "1", .input = root / "good.mtx"}), "01-mock takes no --input"));
  write_file(root / "labs/01-mock/check_input.cpp", input_checker);
  CHECK(bench({.lab = "1", .tasks = {"fast"}, .input = root / "good.mtx"}) == 0);
  CHECK(read_file(root / "good.mtx") == "%% was opened");
  CHECK(contains(refusal({.lab = "1", .input = root / "bad.mtx"}), "bad.mtx:1: no banner"));

  has_gpu = has_nvcc = false;
  CHECK(contains(refusal({.lab = "1", .input = root / "bad.mtx"}), "bad.mtx:1: no banner"));
  CHECK(contains(refusal({.lab = "1", .input = root / "fatal.mtx"}), "ended by signal"));
  CHECK(contains(refusal({.lab = "1", .input = root / "good.mtx"}), "no GPU"));
  CHECK(contains(err_stream.str(), "good.mtx is good: 3 x 3\n"));
  CHECK(!contains(err_stream.str(), "compiling"));
  CHECK(contains(refusal({.lab = "1", .input = root / "good.mtx", .json = root / "good.mtx"}),
                 "would overwrite the input"));
}

// One case, so that the benchmark is compiled once.
TEST_CASE_FIXTURE(Mock, "bench times a lab that is not CUDA, and borrows a baseline if it can") {
  add_portable_lab();
  const auto expect = [&](const std::string& text, const Args& parts) {
    for (const std::string& part : parts) CHECK_MESSAGE(contains(text, part), part, " in ", text);
  };

  has_gpu = false;
  CHECK(bench({.solution = true, .plots = root / "plots"}) == 0);
  expect(out, {"(a CPU)", "a loop", "Not compared with fast of 01-mock: there is no GPU to use.",
               "Left out 01-mock: there is no GPU to use."});
  CHECK(!contains(out, "target 0.90"));
  expect(json(), {R"("device_is_cpu": true)", R"("table": "values")", R"("lab": "01-mock")"});
  CHECK(read_file(root / "plots/93-show-values.csv") ==
        "note,x,y\n"
        "\"hello, \"\"x\"\"\",1,0.25\n"
        "\"hello, \"\"x\"\"\",2,0.5\n"
        "\"hello, \"\"x\"\"\",3,0.75\n");
  expect(read_file(root / "plots/93-show-fit.svg"), {"Points and a model", "the model"});
  CHECK(contains(refusal({.lab = "93", .input = root / "nvcc"}), "takes no --input"));

  CHECK(bench({.lab = "93"}) == 1);
  expect(out, {"not started: open ", "model: not started", "93-show/model.cpp"});
  write_file(root / "labs/93-show/twice.cpp", "int twice(int x) { return oops; }");
  write_file(root / "labs/93-show/model.cpp", "double model(double x) { return x; }");
  CHECK(bench({.lab = "93"}) == 1);
  expect(out, {"twice: does not compile", "93-show/twice.cpp:1:", "It needs twice"});
  write_file(root / "labs/93-show/twice.cpp", "int twice(int x) { return x + x; }");
  write_file(root / "labs/93-show/model.cpp", "oops");
  CHECK(bench({.lab = "93"}) == 1);
  expect(json(), {R"("status": "ok")", R"("status": "compile-error")"});

  has_gpu = true;
  const BenchOptions twice = {.lab = "93", .tasks = {"twice"}};
  CHECK(bench(twice) == 0);
  expect(out, {"fast (CUDA, lab 01): it ran on another device, the Mock card."});
  setenv("MOCK_DEVICE", "Mock card", 1);
  write_task("labs/01-mock", "fast", "return 3;");
  CHECK(bench(twice) == 0);
  expect(out, {"93-show on Mock card\n", "fast (CUDA, lab 01)", "target 0.90 met"});
  expect(json(), {R"("baseline_seconds": 3.0)"});
  CHECK(bench({.lab = "93", .solution = true}) == 0);
  expect(json(), {R"("baseline_seconds": 0.5)"});

  // The borrower may bring a program of its own for the task.
  const fs::path manifest = root / "labs/93-show/lab.toml";
  const std::string plain = read_file(manifest);
  write_file(manifest, plain + "[[borrow]]\nlab = '01-mock'\ntask = 'slow'\nprogram = 'own.cu'\n");
  CHECK(bench(twice) == 0);
  expect(out, {"Not compared with slow of 01-mock: there is no ", "93-show/own.cu"});
  std::string own = bench_program;
  write_file(root / "labs/93-show/own.cu", own.replace(own.find("slow()"), 6, "-slow() / 4"));
  CHECK(bench(twice) == 0);
  expect(out, {"Not compared with slow of 01-mock: ", "slow.cu: wrong"});
  write_file(manifest, plain);

  write_task("labs/01-mock", "fast", "return NOT_STARTED;");
  CHECK(bench(twice) == 0);
  expect(out, {"01-mock/fast.cu: not started.", "a loop"});
  fs::remove_all(root / "labs/01-mock");
  CHECK(bench(twice) == 0);
  expect(out, {"has no such lab"});
  unsetenv("MOCK_DEVICE");
}

TEST_CASE_FIXTURE(Mock,
                  "a grader's execution context gets every command that reads or runs a task") {
  Args programs;
  const auto run = [&](const Command& command) {
    programs.push_back(command.journal.empty() ? "nvcc" : "timed");
    CHECK(!contains(command.arguments, (root / "labs/01-mock/bench.cu").string()));
    return run_process(command);
  };
  const Lab lab = load_lab(root / "labs/01-mock");
  setenv("CUDACXX", (root / "nvcc").c_str(), 1);
  const reports::LabBench result =
      time_lab(lab, lab.folder, lab.select({"fast"}), {"Mock card", 90},
               {.cache = Cache(root / "cache"), .run = run}, 60);
  unsetenv("CUDACXX");
  CHECK(programs == Args{"nvcc", "nvcc", "timed"});
  REQUIRE(result.rows.size() == 1);
  CHECK(result.rows[0].ratio == 2);
  CHECK(result.rows[0].target == 0.9);
}

TEST_CASE_FIXTURE(Mock, "bench refuses wrong usage or no GPU before it compiles or writes") {
  write_file(root / "bench.json", "earlier results");
  CHECK(contains(refusal({.tasks = {"slow"}}), "--task needs a lab"));
  CHECK(contains(refusal({.lab = "1", .tasks = {"slo"}}), "slow"));
  CHECK(contains(refusal({.lab = "1", .solution = true, .from = root}), "not both"));
  CHECK(contains(refusal({.lab = "1", .input = root / "absent.mtx"}), "No such file"));
  CHECK(contains(refusal({.lab = "1", .input = root}), "not an ordinary file"));
  CHECK(contains(refusal({.lab = "1", .json = root}), "it is a folder"));
  CHECK(contains(refusal({.lab = "1", .plots = root / "nvcc/plots"}), "nvcc is not a folder"));
  has_gpu = false;
  CHECK(contains(refusal({.lab = "1"}), "Only a real GPU can be timed"));
  CHECK(!fs::exists(root / "build"));
  CHECK(json() == "earlier results");
}

}  // namespace gpulab::benchmarking
