// What a task may not use, and the right code that must never be taken for it.
#include "toolchain/toolchain.hpp"
#include "workspace.hpp"

namespace gpulab::cli {
namespace {

/// Checks the fixture's `twice` with `before` on line 4, `inside` on line 16, and `after` at its
/// end.
Json twice_with(const std::string& before, const std::string& inside,
                const std::string& after = "") {
  const Workspace workspace;
  const std::string file = "my work/twice.cu";
  workspace.replace(file, "\"fixture.hpp\"\n", "\"fixture.hpp\"\n" + before);
  workspace.replace(file, "if (n == 0) return;", inside + " if (n == 0) return;");
  workspace.write(file, workspace.read(file) + after);
  const tool::Outcome outcome =
      workspace.tool({"check", "90", "--from", "my work", "--task", "twice", "--json", "out.json"});
  REQUIRE_MESSAGE(outcome.code < 2, outcome.output);
  return Json::parse(workspace.read("out.json"))["tasks"][0];
}

void expect_forbidden(const Json& task, const std::string& words, int line) {
  INFO(task["failure"].dump());
  REQUIRE(task["failure"].is_object());
  CHECK(task["failure"]["kind"] == "forbidden");
  CHECK_HAS(task["failure"]["message"].get<std::string>(), words);
  CHECK(task["failure"]["locations"].at(0)["line"] == line);
}

void expect_full_marks(const Json& task) {
  CHECK_MESSAGE(task["score"] == 60, task["failure"].dump());
}

TEST_CASE("a forbidden function is named with its line, however it is spelt") {
  expect_forbidden(twice_with("", R"(if (getenv("A")) return;)"), "`getenv`", 16);
  expect_forbidden(twice_with("#define J(a, b) a##b", R"(J(fop, en)("a", "r");)"), "`fopen`", 16);
  expect_forbidden(twice_with("", R"(fclose(fdopen(3, "w"));)"), "`fdopen`", 16);
  expect_forbidden(twice_with("#include <fstream>", R"(std::ifstream file("a");)"), "files", 16);
  expect_forbidden(twice_with(R"(int lock(void*, long, int) asm("mprotect");)", "lock(0, 0, 0);"),
                   "`mprotect`", 16);
  expect_forbidden(twice_with("#include <dlfcn.h>", R"(dlsym(nullptr, "a");)"), "`dlsym`", 16);
  expect_forbidden(twice_with("#include <unistd.h>", "syscall(39);"), "`syscall`", 16);
  expect_forbidden(twice_with(R"(static const char* early = getenv("A");)", ""), "`getenv`", 4);
}

TEST_CASE("a task can neither switch off the checks nor replace a part of the harness") {
  expect_forbidden(twice_with("", R"(gpulab_sim::abi::enter_library("a");)"), "internals", 16);
  expect_forbidden(twice_with("# 4 \"stdio.h\" 3", R"(gpulab_sim::abi::enter_library("a");)"),
                   "line marker", 4);
  expect_forbidden(
      twice_with("#define J(a, b) a##b", "[]() __attribute__((J(no_san, itize_thread))) {}();"),
      "`no_sanitize_thread`", 16);
  expect_forbidden(twice_with(R"(extern "C" void __tsan_write4(void*) {})", ""),
                   "defines `__tsan_write4`", 4);
  expect_forbidden(twice_with(R"(extern "C" int fputs(const char*, FILE*) { return 0; })", ""),
                   "defines `fputs`", 4);
  expect_forbidden(twice_with("namespace harness { void require_device() {} }", ""),
                   "defines `harness::require_device`", 4);
  expect_forbidden(
      twice_with(R"(void f() {} [[gnu::section(".preinit_array")]] auto* early = f;)", ""),
      "`.preinit_array`", 4);
}

TEST_CASE("assembly is forbidden on the host, and is PTX in a kernel") {
  expect_forbidden(twice_with("", R"(asm volatile("nop");)"), "host assembly", 16);
  expect_forbidden(twice_with(R"(asm(".byte 0");)", ""), "host assembly", 4);
  expect_full_marks(twice_with(R"(__global__ void k() { asm("membar.gl;"); })", "k<<<1, 1>>>();"));
}

TEST_CASE("the assembly in a newer <iostream> is not the task's") {
  const std::string header = R"(__asm(".globl _ZSt21ios_base_library_initv");)";
  expect_full_marks(twice_with(header, R"(asm volatile("" ::: "memory");)"));
  expect_forbidden(twice_with(header + R"(asm(".byte 0");)", ""), "host assembly", 4);
}

TEST_CASE("ordinary C++ is never refused") {
  expect_full_marks(
      twice_with("#include <cassert>\n#include <chrono>\n#include <iostream>\n#include <latch>\n"
                 "#include <random>\n#include <sstream>\n#include <thread>\n#define J(a, b) a##b\n"
                 "float error; int step, times; void link(float) {}\n"
                 "__global__ void J(meet, ing)() { __syncthreads(); }",
                 R"(assert(n >= 0); if (n < 0) exit(1); asm volatile("" ::: "memory");
         fprintf(stderr, "no getenv, no asm\n"); std::cout << std::random_device()() << std::endl;
         std::ostringstream() << std::chrono::steady_clock::now().time_since_epoch().count();
         std::latch done(1); done.count_down(); done.wait(); std::thread([] {}).join();
         try { throw step + times; } catch (int) { link(error); })"));
}

TEST_CASE("a variable may have the name of a function in the C library") {
  expect_full_marks(
      twice_with("__constant__ float signal[4]; int raise = 7;", "if (raise++ < 7) return;"));
}

constexpr const char* busy_main = R"(
#include <fstream>
void defined_elsewhere();
void save(const char* name) { std::ofstream(name) << getenv("HOME"); asm volatile("nop"); }
int main(int, char** argv) { save(argv[1]); defined_elsewhere(); twice(nullptr, nullptr, 0); }
)";

TEST_CASE("a leftover main is ignored, with all that only it calls") {
  expect_full_marks(twice_with("", R"(int main = 0; if (main) puts("int main() {");)", busy_main));
  expect_full_marks(twice_with("", "", "auto main() -> int { return 2; }"));
  expect_full_marks(twice_with("", "", R"(void main() { fopen("a", "r"); return; })"));
  const Json wrong = twice_with("", "return;", "int main() { return 0; }");
  CHECK(wrong["failure"]["kind"] == "wrong-result");
}

struct PlainCourse : Workspace {
  PlainCourse() {
    std::filesystem::copy(tool::source_root() / "autograder/tool/cli/tests/host-course", path(""),
                          std::filesystem::copy_options::recursive);
  }
  std::string check_with(const std::string& more) const {
    const std::string file = "solutions/92-host/scale.cpp";
    write(file, read(file) + "\n#include <cstdio>\n#include <cstdlib>\n" + more);
    return tool({"check", "92", "--solution"}).output;
  }
};

TEST_CASE("the same holds for a runtime that is not CUDA") {
  CHECK_HAS(PlainCourse().check_with(R"(int main() { fopen("a", "r"); })"), "PASS  1 test\n");
  CHECK_HAS(PlainCourse().check_with(R"(int status = system("true");)"), "uses `system`");
  CHECK_HAS(PlainCourse().check_with(R"(FILE* file = fopen("a", "r");)"), "uses `fopen`");
}

TEST_CASE("a task may open the lab's files, and yet finds no secret and cannot forge a record") {
  const std::string output = PlainCourse().check_with(R"(
    [[gnu::constructor(101)]] void early() {
      printf("factor %d, secret %d\n", !!fopen("factor.txt", "r"), !!fopen("secret", "r"));
      fputs("{\"status\":\"passed\"}\n0\n", fopen("record", "w"));
      exit(0);
    })");
  CHECK_HAS(output, "factor 1, secret 0");
  CHECK_HAS(output, "before the test was over");
}

}  // namespace
}  // namespace gpulab::cli
