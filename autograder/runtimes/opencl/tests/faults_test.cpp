// Each fault gives one finding, which names its line. A comment marks that line with the name of
// the kernel or the case.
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
KERNEL(local_fence) {
  out[I] = in[I];
  barrier(CLK_LOCAL_MEM_FENCE);
  in[I] = out[I ^ 1];  // local_fence
}
KERNEL(lost_update) {
  if (I == 0) slots[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  slots[0] += in[I];  // lost_update
}
KERNEL(lockstep) {
  volatile local int* all = slots;
  all[T] = in[I];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (T < 16) all[T] += all[T + 8];  // lockstep
}
KERNEL(copy_not_awaited) {
  async_work_group_copy(slots, in, 64, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = slots[T];  // copy_not_awaited
}
void fill(int* values, int count) {
  for (int i = 0; i < count; ++i) values[i] = i;  // past_a_private_array
}
KERNEL(past_a_private_array) {
  int values[4];
  fill(values, in[I] + 3);
  out[I] = values[0];
}
KERNEL(past_a_table) {
  constant int table[2] = {5, 6};
  out[I] = table[in[I]];  // past_a_table
}
KERNEL(unset_lane) {
  int2 pair;
  pair.x = 1;
  out[I] = pair.x + pair.y;  // unset_lane
}
KERNEL(copies) { out[I] = in[I]; }  // copies
kernel void past_an_image(read_only image2d_t image, global float4* out) {
  out[0] = read_imagef(image, (int2)(4, 0));  // past_an_image
}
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
  slots[0] = 7;
  local int2 halves[32];
  if (T % 2 == 0) halves[T / 2].x = 1;
  else halves[T / 2].y = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[I] = copy.large + slots[0] + halves[T / 2].y + (I > 0 ? 0 * (7 / (parts.x - 2)) : 0);
}
int element(global const int* values, int i) { return values[i]; }
KERNEL(looping) {
  int total = 0;
  for (int i = T; i < 128; i += 64) {
    if (i % 64 < 16 || i >= 64) total += element(in, i);
  }
  out[I] = total;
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
  std::ofstream(path, std::ios::trunc).close();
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
  for (std::string line; std::getline(file, line);) {
    if (line.find(section != nullptr ? "\"section\"" : "\"finding\"") != line.npos)
      events.push_back(line);
  }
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
  for (const char* word :
       {"cuda", "CUDA", "thread", "block", "warp", "hared", "stream", "<<<", "nvcc"}) {
    CHECK_MESSAGE(events[0].find(word) == std::string::npos, word);
  }
}

void expect_finding(const char* kernel, const std::string& kind, const std::string& words) {
  expect_finding(kernel, kind, words, launching(kernel));
}

}  // namespace

TEST_CASE("a race is reported, and not the unset read that comes before it") {
  expect_finding("reads_too_early", "race", "local array `slots`, element 32");
  expect_finding("wrong_fence", "race", "lacks CLK_LOCAL_MEM_FENCE");
  expect_finding("across_groups", "race", "work-item (0,0,0) of group (1,0,0) writes");
  expect_finding("local_fence", "race", "lacks CLK_GLOBAL_MEM_FENCE");
  expect_finding("lost_update", "race", "atomic_add");
  expect_finding("lockstep", "race", "run in lockstep");
  expect_finding("clears_beside_atomics", "race", "orders two work-groups");
}

TEST_CASE("stray accesses") {
  expect_finding("before_the_start", "out-of-bounds",
                 "element -1 is outside buffer `in`, which has 128");
  expect_finding("past_the_slots", "out-of-bounds", "element 64 is outside local array `slots`");
  expect_finding("past_a_row", "out-of-bounds", "index 8 is outside local array `tile`");
  expect_finding("past_a_private_array", "out-of-bounds",
                 "element 4 is outside private array `values`");
  expect_finding("past_a_table", "out-of-bounds", "index 2 is outside constant array `table`");
  expect_finding("misaligned", "misaligned", "multiple");
}

TEST_CASE("an unset read is reported, and not the stray access that follows from it") {
  expect_finding("unset_slot", "uninitialized-read", "element 63 of local array `slots`");
  expect_finding("unset_output", "uninitialized-read", "element 0 of buffer `out`");
  expect_finding("unset_variable", "uninitialized-read", "private variable `total`");
  expect_finding("unset_lane", "uninitialized-read", "part of private variable `pair`");
  expect_finding("copy_not_awaited", "uninitialized-read", "local array `slots`");
}

TEST_CASE("barriers that not all reach, and a loop that does not end") {
  expect_finding("returns_early", "barrier-divergence", "28 of a work-group's 64 work-items exit");
  expect_finding("two_barriers", "barrier-divergence", "different barriers");
  expect_finding("endless", "deadlock", "is still in this loop");
}

TEST_CASE("lanes of one vector, padding, stores of one value and a division by 0 are no faults") {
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

TEST_CASE("a buffer that the kernel may not use") {
  const auto made = [](cl_mem_flags flags) {
    std::vector<int> values(128);
    return clCreateBuffer(queue().context(), flags | CL_MEM_COPY_HOST_PTR, 512, values.data(), {});
  };
  const auto copy = launching("copies");
  expect_finding("copies", "out-of-bounds", "writes a buffer that is CL_MEM_READ_ONLY",
                 [&](cl_mem in, cl_mem) { copy(in, made(CL_MEM_READ_ONLY)); });
  expect_finding("copies", "out-of-bounds", "reads a buffer that is CL_MEM_WRITE_ONLY",
                 [&](cl_mem, cl_mem out) { copy(made(CL_MEM_WRITE_ONLY), out); });
  expect_finding("copies", "out-of-bounds", "null buffer",
                 [&](cl_mem, cl_mem out) { copy(nullptr, out); });
  expect_finding("copies", "race", "the host has mapped", [&](cl_mem, cl_mem out) {
    cl_mem mapped = made(CL_MEM_READ_WRITE);
    clEnqueueMapBuffer(queue(), mapped, CL_TRUE, CL_MAP_WRITE, 0, 512, 0, {}, {}, {});
    copy(mapped, out);
  });
  expect_finding(
      "past_an_image", "out-of-bounds", "pixel (4,0,0) is outside", [](cl_mem, cl_mem out) {
        const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
        cl_image_desc shape{};
        shape.image_type = CL_MEM_OBJECT_IMAGE2D;
        shape.image_width = shape.image_height = 4;
        cl_mem image = clCreateImage(queue().context(), CL_MEM_READ_ONLY, &format, &shape, {}, {});
        queue().launch(queue().kernel(source, "past_an_image", "-w"), {1}, {1}, image, out);
      });
}

TEST_CASE("commands of an out-of-order queue race unless an event orders them") {
  const auto fill_and_copy = [](cl_uint waits) {
    return [waits](cl_mem in, cl_mem out) {
      cl_command_queue loose = clCreateCommandQueue(queue().context(), queue().device().id,
                                                    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, {});
      const int value = 3;
      cl_event filled = nullptr;
      clEnqueueFillBuffer(loose, out, &value, 4, 0, 512, 0, {}, &filled);  // unordered
      clEnqueueCopyBuffer(loose, in, out, 0, 0, 512, waits, waits > 0 ? &filled : nullptr, {});
    };
  };
  expect_finding("unordered", "race", "wait list", fill_and_copy(0));
  CHECK(events_of(fill_and_copy(1)).empty());
}

TEST_CASE("lanes make a request together only in the same iteration") {
  const std::vector<std::string> events = events_of(launching("looping"), "all");
  REQUIRE(events.size() == 1);
  // In each group, half a warp loads in the first iteration, and both warps in the second.
  CHECK(events[0].find(R"("global_load_requests":6,"global_load_sectors":20,)") !=
        std::string::npos);
}

TEST_CASE("the counts of a kernel are those worked out by hand") {
  const std::vector<std::string> events = events_of(launching("strided"), "all");
  REQUIRE(events.size() == 1);
  for (const char* count : {R"("launches":1,)", R"("work_groups":2,)", R"("work_items":128,)",
                            R"("barriers":2,)", R"("global_load_requests":4,)",
                            R"("global_load_sectors":32,)", R"("global_store_sectors":16,)",
                            R"("local_load_bytes":512,)", R"("busiest_item_accesses":4,)",
                            R"("busiest_item_work":13,)", R"("float_operations":128,)"}) {
    CHECK_MESSAGE(events[0].find(count) != std::string::npos, count, " in ", events[0]);
  }
}

TEST_CASE("what a task leaks when a call fails is named, but for the failed call's own event") {
  const auto failing = [](bool cleans_up) {
    return [cleans_up](cl_mem in, cl_mem out) {
      cl_mem held = nullptr;
      harness::opencl::expect_every_failure_noticed(
          [&] {
            cl_int status = CL_SUCCESS;
            held = clCreateBuffer(queue().context(), 0, 512, nullptr, &status);  // left_behind
            gpulab::opencl::check(status);
            cl_event copied = nullptr;
            gpulab::opencl::check(clEnqueueCopyBuffer(queue(), in, out, 0, 0, 512, 0, {}, &copied));
          },
          [&] {
            if (cleans_up) clReleaseMemObject(held);
          });
    };
  };
  expect_finding("left_behind", "leak-on-error", "needs clReleaseMemObject", failing(false));
  CHECK(events_of(failing(true)).empty());
}
