// questions.html, through the real command. Each expected answer is worked out beside it.
#include <regex>

#include "classroom.hpp"
#include "classroom/import/entries.hpp"
#include "classroom/questions/excerpt.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

/// Each block reverses its values in shared memory, and again on the way out. The measured test has
/// 1,024 values, so 8 blocks.
constexpr const char* through_shared = R"(#include "fixture.hpp"
__global__ void flip(const float* in, float* out, int n) {
  __shared__ float slots[512];
  const int t = threadIdx.x, first = blockIdx.x * 128;
  slots[4 * t] = first + 127 - t < n ? in[first + 127 - t] : 0;  // A secret hint.
  __syncthreads();
  if (first + t < n) out[first + t] = 2 * slots[4 * (127 - t)];
  static_assert(sizeof "</code><script>" > 1);
}
void twice(const float* in, float* out, int n) {
  if (n > 0) flip<<<(n + 127) / 128, 128>>>(in, out, n);
}
)";

/// One warp, in which each lane has 32 values of its own, and doubles each of them ten times.
constexpr const char* in_stretches = R"(#include "fixture.hpp"
__global__ void crawl(const volatile float* in, float* out, int n) {
  for (int i = 32 * threadIdx.x; i < 32 * threadIdx.x + 32; ++i) {
    for (int again = 0; again < 10 && i < n; ++again) out[i] = 2 * in[i];
    __syncthreads();
  }
}
void twice(const float* in, float* out, int n) { crawl<<<1, 32>>>(in, out, n); }
)";

/// Which of its two stores a thread makes depends on its value.
constexpr const char* by_sign = R"(#include "fixture.hpp"
__global__ void split(const float* in, float* out, int n) {
  const int i = blockIdx.x * 96 + threadIdx.x;
  if (i >= n) return;
  const float value = in[i];
  if (value < 0) out[i] = value + value;
  __threadfence();
  if (value >= 0) out[i] = 2 * value;
}
void twice(const float* in, float* out, int n) { split<<<n / 96 + 1, 96>>>(in, out, n); }
)";

struct OralCheck : Classroom {
  /// Each as "text => answer", after its kind in brackets.
  std::string asked(const std::string& student) const {
    const cli::Json record = cli::Json::parse(read("out/.records/" + student + ".json"));
    std::string all;
    for (const cli::Json& task : record.at("questions").at("tasks")) {
      for (const cli::Json& each : task.at("questions")) {
        const auto part = [&](const char* key) { return each.at(key).get<std::string>(); };
        all += "[" + part("kind") + "] " + part("setting") + " " + part("text") + " => " +
               part("answer") + "\n";
      }
    }
    return all;
  }
};

TEST_CASE_FIXTURE(OralCheck, "the answers are those of each student's own code") {
  write("class/ann/twice.cu", through_shared);
  write("class/bo/twice.cu", in_stretches);
  write("class/cy/twice.cu", by_sign);
  write("class/di/twice.cu", replace_all(through_shared, "if (first + t < n) ", ""));
  write("class/ed/twice.cu", "oops");
  write("class/fay/twice.cu", solved("twice"));
  write("class/fay/negate.cu", solved("negate"));
  const Outcome outcome = grade();
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);

  const std::string ann = asked("ann");
  CHECK_HAS(ann, "`flip(in, out, 1024)` with 8 blocks of 128 threads.");
  // Warp 1 of block 1 has t = 32 to 63, and reads 128 + 127 - t: bytes 768 to 895.
  CHECK_HAS(
      ann,
      "=> 4 sectors. Each lane takes 4 bytes of `in`: lanes 0–31 at elements 223, 222, …, 192");
  // Every fourth word: 32 words in 8 banks.
  CHECK_HAS(ann, "=> Yes: one bank holds 4 different words of these, so it takes 4 passes.");
  CHECK_HAS(ann, "=> It is thread 127 of block 7, and it writes element 1023 of `out`.");
  // Thread 127 - t reads slot 4 * t, which thread t writes.
  CHECK_HAS(ann, "barrier on line 6 is deleted");
  const auto number = [&](const char* pattern) {
    std::smatch found;
    REQUIRE_MESSAGE(std::regex_search(ann, found, std::regex(pattern)), ann);
    return std::stoi(found[1]);
  };
  const int writer = number(R"(Line 5: thread \((\d+)[^.]* writes it)");
  CHECK(number(R"(Line 7: thread \((\d+)[^.]* reads it)") == 127 - writer);
  CHECK(number(R"(race on shared array `slots`, element (\d+))") == 4 * writer);

  const std::string bo = asked("bo");
  // No thread touches another's values. The lanes are 128 bytes apart, and there is one warp.
  CHECK_LACKS(bo, "is deleted");
  CHECK_HAS(bo, "=> 32 sectors.");
  CHECK_HAS(bo, "elements 0, 32, …, 992 (128 bytes apart)");
  // 640 requests of 32 lines each, at a line a cycle and 1.98 GHz, take 10.3 µs.
  CHECK_HAS(bo, "L1 and shared memory (10.");
  CHECK(split_lines(bo).size() == 5);

  // Nobody can tell from the code who runs lines 6 and 8. Warp 1 of block 1 starts at 96 + 32.
  const std::string cy = asked("cy");
  CHECK_HAS(cy, "lanes 0–31 at elements 128, 129, …, 159.");
  CHECK_LACKS(cy, "line 6");
  CHECK_LACKS(cy, "line 8");

  CHECK_HAS(asked("di"), "“doubles 5 values”, your code fails. What goes wrong on line 7");
  CHECK(asked("ed").empty());
  CHECK_HAS(asked("fay"), "=> It is thread 4 of block 0, and it writes element 4 of `out`.");

  const std::string page = read("out/questions.html");
  CHECK_HAS(page, "<li>ed: none of their own kernels");
  CHECK_HAS(page, "<li>di: their code gives only 1 question");
  CHECK_HAS(page, "&lt;/code&gt;&lt;script&gt;");
  CHECK_LACKS(page, "A secret hint");
  CHECK(page.find("4 passes") > page.rfind("class='sheet'"));

  // Neither the students' folders nor the archive of feedback hold any of it.
  CHECK(shell("grep -rl 'is deleted' out").output.find("out/ann") == std::string::npos);
  int entries = 0;
  for_each_entry(path("out/feedback.zip"), [&](const Entry& entry) {
    ++entries;
    std::string text;
    entry.read([&](std::string_view part) { text += part; });
    CHECK_LACKS(text, "is deleted");
  });
  CHECK(entries >= 6);

  // Ann has 60 for her task, and Fay 100. Ed cannot go below 0.
  write("out/marks.csv",
        "student,item,points,reason\nann,questions,-7.5,Unsure of the barrier.\n"
        "ann,extra,2,Early.\nfay,questions,5,All right.\ned,questions,-5,Absent.\n");
  CHECK_HAS(grade().output, "0 to grade, 6 unchanged");
  CHECK(read("out/questions.html") == page);
  CHECK(result("ann").at("score") == 54.5);
  CHECK(result("fay").at("score") == 105);
  CHECK(result("ed").at("score") == 0);
  CHECK_HAS(read("out/ann/feedback.html"), "Questions on your code");

  // As an earlier gpulab left it.
  replace("out/.records/bo.json", "\"questions\": {", "\"other\": {");
  CHECK(grade({"--student", "ed"}).succeeded());
  CHECK_HAS(read("out/questions.html"), "<li>bo: this gpulab has not graded their work");
}

TEST_CASE("a kernel's excerpt has what it uses, under the file's own line numbers") {
  const Excerpt code = code_of(R"(#include <cstdio>
namespace {
constexpr int used = 4;
constexpr int unused = 5;
__device__ int inner() { return used; }
/* A remark
   of two lines. */
__device__ int outer() {
  return inner();
}
__global__ void other() {}
template <int n>
__global__ void __launch_bounds__(64) mine(int* out) { *out = outer(); }
}
void host() { mine<1><<<1, unused>>>(nullptr); }
)");
  std::vector<int> numbers;
  for (const auto& [number, line] : kernel_excerpt(code, "mine<1>")) numbers.push_back(number);
  CHECK(numbers == std::vector{3, 5, 8, 9, 10, 12, 13});
  CHECK(has_kernel(code, "mine<1>"));
  CHECK_FALSE(has_kernel(code, "outer"));
}

TEST_CASE("a barrier is deleted only if it is its line's only one, and a whole statement") {
  CHECK(without_barrier("if (a) __syncthreads (); else f();") == "if (a) (void)0; else f();");
  CHECK(without_barrier("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);") == "(void)0;");
  CHECK(without_barrier("block.sync(); // __syncthreads();") == "(void)0; // __syncthreads();");
  CHECK(without_barrier("cg::sync(block);") == "(void)0;");
  CHECK(without_barrier("cg::this_thread_block().sync();") == "(void)0;");
  CHECK_FALSE(without_barrier("__syncthreads(); f(); __syncthreads();"));
  CHECK_FALSE(without_barrier("n = __syncthreads_count(x);"));
}

}  // namespace
}  // namespace gpulab::classroom
