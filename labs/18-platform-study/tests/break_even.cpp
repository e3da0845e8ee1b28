#include "platforms.hpp"

namespace {

using Answer = std::optional<std::int64_t>;
constexpr std::nullopt_t never = std::nullopt;

struct Question {
  const char* name;
  decltype(&break_even_size) function;

  void check(const Platform& holder, const Platform& challenger, const Kernel& kernel,
             std::int64_t held, Answer expected, const std::string& why = "") const {
    Answer actual;
    harness::run([&] { actual = function(holder, challenger, kernel, held); });
    const auto text = [](Answer answer) { return answer ? std::to_string(*answer) : "none"; };
    harness::expect(actual == expected,
                    "the answer is " + text(actual) + "; expected " + text(expected) + why + "\n" +
                        name + "(" + written(holder) + ",\n    " + written(challenger) + ",\n    " +
                        written(kernel) + ", " + std::to_string(held) + ")");
  }
};

constexpr Question by_size = {"break_even_size", break_even_size};
constexpr Question by_passes = {"break_even_passes", break_even_passes};

// With these, every sum is exact in doubles, so a tie is a tie however it is worked out.
constexpr Kernel simple = {.bytes_in = 1, .bytes_out = 1, .memory_bytes = 2, .operations = 1};
constexpr Platform slow = {0, no_copies, 2, 2};
constexpr Platform fast = {0, no_copies, 4, 4};

constexpr Platform launching(double seconds, Platform platform) {
  platform.launch_seconds = seconds;
  return platform;
}

}  // namespace

TEST_CASE("finds the size at which one platform overtakes another") {
  by_size.check(one_core, all_cores, light, 1, 2223);  // 2 us / (1.2 - 0.3) ns
  by_size.check(one_core, card, heavy, 1, 25);         // 30 us / (1,250 - 0.2 - 0.5) ns
  by_size.check(one_core, card, light, 10, 9470);      // 100 us / (12 - 1.2 - 0.24) ns
  by_size.check(all_cores, card, light, 10, 51'283);   // (100 - 20) us / (3 - 1.2 - 0.24) ns
}

TEST_CASE("knows when no size is enough, and when every size is") {
  by_size.check(one_core, card, light, 1, never, ", as the link alone takes too long");
  by_size.check(card, one_core, heavy, 1, never, ", as its early lead does not last");
  by_size.check(card, all_cores, light, 1, 1, ", as it wins at every size");
  by_size.check(slow, slow, simple, 1, never, ", as a tie is no win");
  by_size.check(slow, launching(1, slow), simple, 1, never, ", as it never catches up");
  by_size.check(launching(1, slow), slow, simple, 1, 1, ", as it keeps its lead");
}

TEST_CASE("takes a tie for no win, and finds a size of 2^40") {
  by_size.check(slow, launching(500, fast), simple, 1, 1001, ", as 1000 is a tie");
  by_size.check(slow, fast, simple, 1, 1);
  by_size.check(slow, launching(0x1p39 - 0.25, fast), simple, 1, std::int64_t{1} << 40);
}

TEST_CASE("finds the passes that pay for the copies") {
  by_passes.check(one_core, card, light, 1'000'000, 2);   // 1.2 ms / (1.2 - 0.034) ms
  by_passes.check(all_cores, card, light, 1'000'000, 5);  // 1.2 ms / (0.302 - 0.034) ms
  by_passes.check(all_cores, card, light, 30'000, 129);   // 36 us / (11 - 10.72) us
  by_passes.check(all_cores, card, light, 1000, never, ", as each launch costs too much");
  by_passes.check(card, all_cores, light, 1'000'000, never, ", as its early lead does not last");
  by_passes.check(card, one_core, light, 0, 1, ", as only launches take time");
  by_passes.check(slow, {0, 0.5, 4, 4}, simple, 16, 9, ", as 8 is a tie");
  by_passes.check(slow, {0, 0x1p-38, 4, 4}, simple, 1, (std::int64_t{1} << 40) + 1);
}

TEST_CASE("finds answers of 1, 2 and nearly 2^50") {
  constexpr std::int64_t largest = (std::int64_t{1} << 50) - 1;
  by_size.check(slow, launching(0.25, fast), simple, 1, 1);
  by_size.check(slow, launching(0.5, fast), simple, 1, 2, ", as 1 is a tie");
  by_size.check(launching(8, slow), fast, simple, 1, 1, ", as it wins at every size");
  by_size.check(slow, launching(0x1p49 - 1, fast), simple, 1, largest);
  by_passes.check(slow, {0, 0x1p-47, 4, 4}, simple, 1, (std::int64_t{1} << 49) + 1);
}

TEST_CASE("takes 2^40 passes or elements, and kernels with figures of 0") {
  constexpr std::int64_t many = std::int64_t{1} << 40;
  by_size.check(slow, launching(500, fast), simple, many, 1001);
  by_passes.check(slow, {0, 0.5, 4, 4}, simple, many, 9);
  by_size.check(slow, launching(500, fast), {1, 1, 2, 1, 0}, 1, 1, ", as nothing is launched");
  by_size.check(slow, fast, {0, 0, 0, 0}, 1, never, ", as both take no time");
  by_passes.check(slow, fast, simple, 0, never, ", as both take no time");
  by_passes.check({0, 1, 2, 2}, slow, simple, 1, 1, ", as it keeps its lead");
  by_passes.check(slow, {0, 1, 2, 2}, simple, 1, never, ", as it never catches up");
}

TEST_CASE("counts a gain however small it is") {
  constexpr Platform quick = {0, no_copies, 0x1p60, 0x1p60};
  constexpr Platform quicker = {0, 0x1p31, 0x1p61, 0x1p61};
  constexpr Platform quicker_late = {0x1p-30, no_copies, 0x1p61, 0x1p61};
  const std::string why = ", as even a tiny gain adds up: compare it with 0, not with a tolerance";
  by_size.check(quick, quicker_late, simple, 1, (1 << 30) + 1, why);
  by_passes.check(quick, quicker, simple, 1, (1 << 30) + 1, why);
  const std::string loss = ", as even a tiny loss adds up: compare it with 0, not with a tolerance";
  by_size.check(quicker_late, quick, simple, 1, never, loss);
  by_passes.check(quicker, quick, simple, 1, never, loss);
  by_size.check(launching(0x1p-60, fast), fast, {0, 0, 0, 0}, 1, 1, ", as even a tiny lead wins");
}

TEST_CASE("gets 200 random pairs of platforms right") {
  for (int round = 0; round < 200; ++round) {
    // The platforms are made to tie at a size, or at a number of passes, that ends in .5.
    const bool asks_size = round % 2 == 0;
    const auto answer = static_cast<std::int64_t>(random_figure(2, 1e6));
    const auto held = static_cast<std::int64_t>(random_figure(1, 1e4));
    const double n = asks_size ? static_cast<double>(answer) - 0.5 : static_cast<double>(held);
    const double passes = asks_size ? static_cast<double>(held) : static_cast<double>(answer) - 0.5;
    const Kernel kernel = {random_figure(1, 16), random_figure(0.1, 16), random_figure(1, 64),
                           random_figure(1, 1000), harness::random_int(1, 5)};
    const auto taking = [&](double launch, double transfer, double work) {
      const bool waits_for_memory = harness::random_int(0, 1) == 0;
      const double hidden = work * random_figure(0.1, 0.9);
      return Platform{launch / passes / kernel.launches,
                      (kernel.bytes_in + kernel.bytes_out) * n / transfer,
                      kernel.memory_bytes * n * passes / (waits_for_memory ? work : hidden),
                      kernel.operations * n * passes / (waits_for_memory ? hidden : work)};
    };
    const double launch = random_figure(1e-4, 1e-3);
    const double transfer = random_figure(1e-4, 1e-3);
    const double work = random_figure(1e-4, 1e-3);
    const Platform challenger = taking(launch, transfer, work);
    const Platform holder = taking(launch / 4, transfer / 2, work + launch * 0.75 + transfer / 2);
    (asks_size ? by_size : by_passes).check(holder, challenger, kernel, held, answer);
  }
}

TEST_CASE("refuses 0 passes and -1 elements") {
  expect_refused([] { break_even_size(one_core, card, light, 0); },
                 "break_even_size() with 0 passes");
  expect_refused([] { break_even_size(card, card, light, -1); },
                 "break_even_size() with -1 passes");
  expect_refused([] { break_even_passes(one_core, card, light, -1); },
                 "break_even_passes() with -1 elements");
}
