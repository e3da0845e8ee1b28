#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "large.hpp"
#include "tasks.hpp"

namespace {

using harness::opencl::Command;

void expect_time(const std::string& name, double actual, std::uint64_t nanoseconds,
                 const char* meaning) {
  const double expected = 1e-9 * static_cast<double>(nanoseconds);
  char figures[80];
  std::snprintf(figures, sizeof figures, " is %.9g s; expected %.9g s", actual, expected);
  harness::expect(std::abs(actual - expected) <= 1e-6 * expected,
                  "`" + name + "`" + figures + ", " + meaning);
}

void expect_profile(const Profile& profile, bool is_empty) {
  const std::vector<Command> commands =
      is_empty ? std::vector<Command>() : harness::opencl::commands();
  std::uint64_t running[Command::other + 1] = {};
  for (const Command& command : commands) running[command.kind] += command.ended - command.started;
  harness::expect(is_empty || running[Command::upload] > 0,
                  "x and y reach the device without a clEnqueueWriteBuffer, which could be timed");

  const char* meaning = "from START to END of each such command, by the test's made-up clock";
  expect_time("upload", profile.upload, running[Command::upload], meaning);
  expect_time("kernel", profile.kernel, running[Command::kernel], meaning);
  expect_time("download", profile.download, running[Command::download], meaning);
  expect_time("total", profile.total,
              commands.empty() ? 0 : commands.back().ended - commands.front().queued,
              "from the first command's QUEUED to the last one's END");
}

void check(int n) {
  const std::vector<float> xs = harness::random_floats(n, -9, 9);
  const std::vector<float> ys = harness::random_floats(n, -9, 9);
  Profile profile;
  harness::opencl::make_up_times();
  {
    const harness::Input x("x", xs, on_host), y("y", ys, on_host);
    const harness::Output<float> out("out", n, on_host);
    harness::run([&] { profile = profiled_lengths(queue(), x.data(), y.data(), out.data(), n); });

    // OpenCL allows hypot four units in the last place, and a unit is two roundings.
    std::vector<harness::Expected> expected;
    for (int i = 0; i < n; ++i) {
      const double length = std::hypot(static_cast<double>(xs[i]), static_cast<double>(ys[i]));
      expected.push_back({length, harness::rounding_error(10, length)});
    }
    harness::expect_close(out, expected);
  }
  expect_profile(profile, n == 0);
}

void check_last_length() {
  std::vector<float> x(past_float), y(past_float), out(past_float);
  x.back() = 3;
  y.back() = 4;
  harness::run([&] { profiled_lengths(queue(), x.data(), y.data(), out.data(), past_float); });
  harness::expect(std::abs(out.back() - 5) < 1e-4, "the last of 16,777,217 lengths is " +
                                                       std::to_string(out.back()) + "; expected 5" +
                                                       about_float);
}

}  // namespace

TEST_CASE("takes no time for no values" * watched) { check(0); }

TEST_CASE("times 5 lengths, and then 257" * watched) {
  check(5);
  check(257);
}

TEST_CASE("times 2,003 lengths" * watched) {
  harness::measure("large", 2003);
  check(2003);
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check(5); });
}

TEST_CASE("times 300,007 lengths, and then 16,777,217" * on_devices) {
  check(300'007);
  check_last_length();
}
