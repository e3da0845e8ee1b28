// Each fault gives one finding, which names its line. A comment marks that line with the name of
// the kernel or the case.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <gpulab/harness.hpp>
#include <gpulab/harness/opencl.hpp>
#include <string>
#include <vector>

#include "current_case.hpp"
#include "device.hpp"

using gpulab::opencl::Buffer;
using gpulab::opencl::Local;
using harness::opencl::buffer;
using harness::opencl::queue;

namespace {

const char* const source = R"(
#define KERNEL(name) kernel void name(global int* in, global int* out, local int* slots)
#define T get_local_id(0)
#define I get_global_id(0)

KERNEL(reads_too_early) {
  slots[T] = in[I];
  out[I] = slots[63 - T];  // reads_too_early
}
KERNEL(wrong_fence) {
  slots[T] = in[I];
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[I] = slots[63 - T];  // wrong_fence
}
KERNEL(across_groups) {
  if (T == 0) out[0] = in[I] + I;  // across_groups
}
KERNEL(clears_beside_atomics) {
  if (I == 0) out[0] = 0;  // clears_beside_atomics
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_add(out, in[I]);
}
KERNEL(before_the_start) { out[I] = in[(int)I - 1]; }  // before_the_start
KERNEL(past_the_slots) { slots[I] = 1; }  // past_the_slots
KERNEL(past_a_row) {
  local int tile[16][8];
  tile[0][T] = 1;  // past_a_row
}
KERNEL(unset_slot) {
  if (T < 60) slots[T] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = in[slots[63 - T]];  // unset_slot
}
KERNEL(unset_output) { out[I] += in[I]; }  // unset_output
KERNEL(unset_variable) {
  int total;
  for (int i = 0; i < in[I]; ++i) total += i;  // unset_variable
  out[I] = total;
}
KERNEL(returns_early) {
  if (I >= 100) return;
  slots[T] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);  // returns_early
  out[I] = slots[63];
}
KERNEL(two_barriers) {
  if (T < 5) barrier(CLK_LOCAL_MEM_FENCE);  // two_barriers
  else barrier(CLK_LOCAL_MEM_FENCE);
}
KERNEL(misaligned) { out[I] = ((global int4*)(in + 1))->x; }  // misaligned
KERNEL(endless) { while (in[I] > 0) continue; }  // endless

typedef struct { char small; long large; } Padded;
KERNEL(unusual_but_right) {
  int4 parts;
  parts.x = in[I];
  parts.yz = 0;
  Padded padded;
  padded.small = 1;
  padded.large = parts.x;
  const Padded copy = padded;
  const int like_poison = 0x7ff9beef;
  slots[0] = like_poison;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = copy.large + slots[0];
}
KERNEL(strided) {
  slots[T] = in[2 * T + get_group_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = 0.5f * slots[T];
}
)";

/// The events that a task causes, which is given 128 twos and room for 128 results.
template <typename Task>
std::vector<std::string> events_of(const Task& task, const char* section = nullptr) {
  static const bool has_device = (harness::require_device(), true);
  REQUIRE(has_device);
  const char* path = std::getenv("GPULAB_EVENTS");
  std::remove(path);
  harness::current_case() = {};
  if (section != nullptr) harness::measure(section, 128);
  const harness::Input in("in", std::vector<int>(128, 2));
  const harness::Output<int> out("out", 128);
  try {
    harness::run([&] { task(buffer(in), buffer(out)); });
  } catch (const harness::CaseEnded&) {
    REQUIRE(!harness::current_case().record.failures.empty());
  }
  std::vector<std::string> events;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) events.push_back(line);
  return events;
}

auto launching(const char* name) {
  return [name](cl_mem in, cl_mem out) {
    queue().launch(queue().kernel(source, name, "-w"), {128}, {64}, in, out, Local<int>{64});
  };
}

int marked_line(const std::string& mark) {
  std::ifstream file("faults_test.cpp");
  int number = 1;
  for (std::string line; std::getline(file, line) && !line.ends_with("// " + mark);) ++number;
  return number;
}

template <typename Task>
void expect_finding(const std::string& mark, const std::string& kind, const std::string& words,
                    const Task& task) {
  const std::vector<std::string> events = events_of(task);
  INFO(mark, ": ", (events.empty() ? "no events" : events[0]));
  REQUIRE(events.size() == 1);
  for (const std::string& part : {"\"kind\":\"" + kind + "\"", words,
                                  "\"line\":" + std::to_string(marked_line(mark)) + ","}) {
    CHECK_MESSAGE(events[0].find(part) != std::string::npos, part);
  }
}

void expect_finding(const char* kernel, const std::string& kind, const std::string& words) {
  expect_finding(kernel, kind, words, launching(kernel));
}

}  // namespace

TEST_CASE("a race is reported, and not the unset read that comes before it") {
  expect_finding("reads_too_early", "race", "local array `slots`, element 32");
  expect_finding("wrong_fence", "race", "lacks CLK_LOCAL_MEM_FENCE");
  expect_finding("across_groups", "race", "work-item 0 of group 1 writes");
  expect_finding("clears_beside_atomics", "race", "No barrier orders two work-groups");
}

TEST_CASE("stray accesses") {
  expect_finding("before_the_start", "out-of-bounds", "buffer `in`: element -1 of 128");
  expect_finding("past_the_slots", "out-of-bounds", "local array `slots`: element 64 of 64");
  expect_finding("past_a_row", "out-of-bounds", "index 8 in a dimension of 8");
  expect_finding("misaligned", "misaligned", "multiple");
}

TEST_CASE("an unset read is reported, and not the stray access that follows from it") {
  expect_finding("unset_slot", "uninitialized-read", "local array `slots`, element 63");
  expect_finding("unset_output", "uninitialized-read", "buffer `out`, element 0");
  expect_finding("unset_variable", "uninitialized-read", "variable `total`");
}

TEST_CASE("barriers that not all reach, and a loop that does not end") {
  expect_finding("returns_early", "barrier-divergence", "only 36 of a group's 64");
  expect_finding("two_barriers", "barrier-divergence", "different barriers");
  expect_finding("endless", "deadlock", "work-item 0 of group 0");
}

TEST_CASE("partly set vectors, padding and stores of one value are no faults") {
  CHECK(events_of(launching("unusual_but_right")).empty());
  CHECK(!harness::current_case().host_work);
}

TEST_CASE("a kernel that is in no raw string is blamed at its launch") {
  expect_finding("plain", "out-of-bounds", "in line 2 of the kernel", [](cl_mem, cl_mem out) {
    cl_kernel kernel = queue().kernel("kernel void k(global int* x) {\n x[128] = 1; }", "k");
    queue().launch(kernel, {1}, {1}, out);  // plain
  });
}

TEST_CASE("faults of the host") {
  cl_kernel kernel = nullptr;
  events_of([&](cl_mem, cl_mem) { kernel = queue().kernel(source, "strided", "-w"); });
  expect_finding("handle", "opencl-error", "the address of a cl_mem", [&](cl_mem in, cl_mem) {
    clSetKernelArg(kernel, 0, sizeof(cl_mem), in);  // handle
  });
  expect_finding("lent", "use-after-free", "`in` is released", [](cl_mem in, cl_mem) {
    clReleaseMemObject(in);  // lent
  });
  expect_finding("dead", "use-after-free", "a buffer is used", [&](cl_mem, cl_mem out) {
    cl_mem dead = Buffer<int>(queue(), 128);
    queue().launch(kernel, {64}, {64}, dead, out, Local<int>{64});  // dead
    queue().finish();
  });
}

TEST_CASE("the counts of a kernel are those worked out by hand") {
  const std::vector<std::string> events = events_of(launching("strided"), "all");
  REQUIRE(events.size() == 1);
  for (const char* count :
       {R"("launches":1,)", R"("work_groups":2,)", R"("work_items":128})", R"("barriers":2,)",
        R"("global_load_requests":4,)", R"("global_load_sectors":32,)",
        R"("global_store_sectors":16,)", R"("local_load_bytes":512,)",
        R"("busiest_item_accesses":4,)", R"("float_operations":128,)"}) {
    CHECK_MESSAGE(events[0].find(count) != std::string::npos, count, " in ", events[0]);
  }
}
