#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // the simulator and PoCL both handle SIGFPE themselves
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <doctest/doctest.h>
#include <unistd.h>

#include <CL/opencl.hpp>
#include <fstream>
#include <future>
#include <numeric>
#include <sstream>
#include <thread>

namespace {

using Ints = std::vector<int>;
using Events = std::vector<cl::Event>;
using namespace std::chrono_literals;

cl::Device chosen_device() {
  const char* name = std::getenv("GPULAB_TEST_PLATFORM");
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    if (name == nullptr || platform.getInfo<CL_PLATFORM_NAME>().find(name) == std::string::npos)
      continue;
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    return devices.at(0);
  }
  throw std::runtime_error("GPULAB_TEST_PLATFORM must be a part of an OpenCL platform's name");
}

struct OnDevice {
  cl::Device device = chosen_device();
  cl::Context context{device};
  cl::CommandQueue queue{context, device};

  [[nodiscard]] cl::Program build(const std::string& source, const char* options = "") const {
    cl::Program program(context, source);
    try {
      program.build(options);
    } catch (const cl::BuildError& error) {
      FAIL(error.getBuildLog().at(0).second);
    }
    return program;
  }

  [[nodiscard]] cl::Buffer buffer(Ints values) const {
    return {context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(int), values.data()};
  }

  [[nodiscard]] Ints read(const cl::Buffer& buffer) const {
    Ints values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(int));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(int), values.data());
    return values;
  }

  /// Runs one group.
  template <class... Args>
  void run(const cl::Program& program, const char* name, int items, const Args&... args) {
    cl::KernelFunctor<Args...>(program, name)({queue, cl::NDRange(items), cl::NDRange(items)},
                                              args...);
  }
};

void CL_CALLBACK keep_promise(void* promise) {
  static_cast<std::promise<void>*>(promise)->set_value();
}

}  // namespace

TEST_CASE_FIXTURE(OnDevice, "a program builds with options, and again from its binary") {
  const cl::Program program =
      build("\xEF\xBB\xBFkernel void k(global int* out) { *out = A LESS B; }",
            R"(-DLESS=<< -D A=3 -DB="1 + 1" -cl-mad-enable)");
  cl::Program again(context, {device}, program.getInfo<CL_PROGRAM_BINARIES>());
  again.build();
  const cl::Buffer out = buffer({0});
  run(again, "k", 1, out);
  CHECK(read(out) == Ints{12});
  CHECK_THROWS(cl::Program(context, "kernel void k() { missing(); }").build());
}

TEST_CASE_FIXTURE(OnDevice, "each line of language.cl gives what it expects") {
  constexpr std::size_t items = 32;
  constexpr std::size_t lines = 256;
  std::ostringstream source;
  source << std::ifstream("language.cl").rdbuf();
  const cl::Buffer results = buffer(Ints(items * lines));
  const cl::Buffer scratch(context, CL_MEM_READ_WRITE, 4096 * sizeof(int));
  run(build(source.str()), "check", items, results, scratch, 0);
  const Ints failed = read(results);
  for (std::size_t line = 0; line < lines; ++line) {
    std::size_t marks = 0;
    for (std::size_t item = 0; item < items; ++item) marks += failed[item * lines + line];
    CAPTURE(line);
    CHECK(marks == (line == 0 ? items : 0));
  }
}

TEST_CASE_FIXTURE(OnDevice, "printf prints vectors and short integers") {
  const cl::Program program = build(R"(kernel void k() {
    printf("%v2hld|%5.1f|%hx|%s 100%%\n", (int2)(1, -2), 2.5f, (short)-1, "(@a to !b");
  })");
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  std::fflush(stdout);
  const int usual = dup(STDOUT_FILENO);
  dup2(ends[1], STDOUT_FILENO);
  queue.enqueueNDRangeKernel(cl::Kernel(program, "k"), cl::NullRange, 1);
  queue.finish();
  std::fflush(stdout);
  dup2(usual, STDOUT_FILENO);
  for (const int file : {usual, ends[1]}) close(file);
  std::array<char, 100> text{};
  CHECK(::read(ends[0], text.data(), text.size() - 1) > 0);
  close(ends[0]);
  CHECK(std::string(text.data()) == "1,-2|  2.5|ffff|(@a to !b 100%\n");
}

TEST_CASE_FIXTURE(OnDevice, "rectangles, fills and maps reach the right elements") {
  const cl::Buffer from = buffer({1, 2, 3, 4, 5, 6});
  const cl::Buffer to = buffer(Ints(8));
  queue.enqueueFillBuffer(to, 9, 4, 12);
  queue.enqueueCopyBufferRect(from, to, {4, 0, 0}, {8, 0, 0}, {8, 2, 1}, 12, 0, 16, 0);
  auto* mapped =
      static_cast<int*>(queue.enqueueMapBuffer(to, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 16, 12));
  mapped[0] = mapped[2] * 10;
  queue.enqueueUnmapMemObject(to, mapped);
  CHECK(read(to) == Ints{0, 9, 2, 3, 50, 0, 5, 6});
}

TEST_CASE_FIXTURE(OnDevice, "a buffer lasts until its sub-buffer and its commands are gone") {
  const int size = static_cast<int>(device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>()) / 8;
  Ints values(size / 4 + 1);
  std::iota(values.begin(), values.end(), 0);
  cl::Buffer whole = buffer(values);
  std::promise<void> freed;
  const std::future<void> is_freed = freed.get_future();
  whole.setDestructorCallback([](cl_mem, void* promise) { keep_promise(promise); }, &freed);
  const cl_buffer_region last{static_cast<std::size_t>(size), 4};
  cl::Buffer part = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &last);
  cl::UserEvent start(context);
  const Events after_start = {start};
  int value = 0;
  queue.enqueueReadBuffer(part, CL_FALSE, 0, 4, &value, &after_start);
  whole = part = cl::Buffer();
  CHECK(is_freed.wait_for(0s) == std::future_status::timeout);
  start.setStatus(CL_COMPLETE);
  queue.finish();
  CHECK(value == size / 4);
  CHECK(is_freed.wait_for(10s) == std::future_status::ready);
}

TEST_CASE_FIXTURE(OnDevice, "released memory can be used again") {
  const std::size_t bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  for (std::size_t used = 0; used <= device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(); used += bytes)
    CHECK_NOTHROW(cl::Buffer(context, CL_MEM_READ_WRITE, bytes));
}

TEST_CASE_FIXTURE(OnDevice, "events order the commands of an out-of-order queue") {
  const cl::CommandQueue any_order(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const cl::Buffer values = buffer({1, 2});
  cl::UserEvent start(context);
  const Events after_start = {start};
  Events filled(1);
  any_order.enqueueFillBuffer(values, 7, 0, 4, &after_start, filled.data());
  cl::Event copied;
  any_order.enqueueCopyBuffer(values, values, 0, 4, 4, &filled, &copied);
  any_order.flush();
  CHECK(copied.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE);

  SUBCASE("while another thread sets the user event") {
    const std::jthread setter([&] {
      std::this_thread::sleep_for(20ms);
      start.setStatus(CL_COMPLETE);
    });
    copied.wait();
  }
  SUBCASE("while the host waits for a callback alone") {
    std::promise<void> called;
    copied.setCallback(
        CL_COMPLETE, [](cl_event, cl_int, void* promise) { keep_promise(promise); }, &called);
    start.setStatus(CL_COMPLETE);
    REQUIRE(called.get_future().wait_for(10s) == std::future_status::ready);
  }
  CHECK(read(values) == Ints{7, 7});
}

TEST_CASE_FIXTURE(OnDevice,
                  "samplers filter, clamp and repeat, and a map fills the host's own pixels") {
  const cl::Program program = build(R"(
    constant sampler_t clamps = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    kernel void k(read_only image2d_t in, sampler_t repeats, write_only image2d_t out) {
      write_imagef(out, (int2)(0, 0), read_imagef(in, clamps, (float2)(1, 1)));
      write_imagef(out, (int2)(1, 0), read_imagef(in, clamps, (float2)(2, 0.5f)));
      write_imagef(out, (int2)(0, 1), read_imagef(in, repeats, (float2)(-0.25f, 1.75f)));
      write_imagef(out, (int2)(1, 1), (float4)(get_image_width(in)));
    })");
  const cl::ImageFormat format(CL_R, CL_FLOAT);
  std::vector<float> given = {4, 8, -1, 12, 16, -1};
  std::vector<float> made(4);
  const cl::Image2D in(context, CL_MEM_COPY_HOST_PTR, format, 2, 2, 12, given.data());
  const cl::Image2D out(context, CL_MEM_USE_HOST_PTR, format, 2, 2, 0, made.data());
  run(program, "k", 1, in, cl::Sampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST),
      out);
  std::size_t pitch = 0;
  void* mapped =
      queue.enqueueMapImage(out, CL_TRUE, CL_MAP_READ, {0, 0, 0}, {2, 2, 1}, &pitch, nullptr);
  CHECK(mapped == made.data());
  CHECK(made == std::vector<float>{10, 4, 16, 2});
  queue.enqueueUnmapMemObject(out, mapped);
  queue.finish();
}
