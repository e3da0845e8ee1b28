#include "platforms.hpp"

static std::string arguments(const Platform& platform, const Job& job) {
  return "(" + written(platform) + ", Job{" + written(job.kernel) + ", " +
         std::to_string(job.elements) + ", " + std::to_string(job.passes) + "})";
}

static void check(const Platform& platform, const Job& job, const Prediction& expected) {
  Prediction actual{};
  harness::run([&] { actual = predict(platform, job); });
  const auto compare = [&](const std::string& part, double Prediction::*member) {
    harness::expect(std::abs(actual.*member - expected.*member) <= 1e-9 * expected.*member,
                    "`" + part + "` is " + figure(actual.*member) + " s; expected " +
                        figure(expected.*member) + " s\npredict" + arguments(platform, job));
  };
  compare("launch", &Prediction::launch);
  compare("transfer", &Prediction::transfer);
  compare("memory", &Prediction::memory);
  compare("arithmetic", &Prediction::arithmetic);
  compare("total", &Prediction::total);
}

static std::string name_of(Bottleneck part) {
  const char* const names[] = {"launch", "transfer", "memory", "arithmetic"};
  const auto index = static_cast<unsigned>(part);
  return index < 4 ? names[index] : "none of the four";
}

static void check(const Platform& platform, const Job& job, Bottleneck expected) {
  Bottleneck actual{};
  harness::run([&] { actual = bottleneck(platform, job); });
  harness::expect(actual == expected, "the answer is " + name_of(actual) + "; expected " +
                                          name_of(expected) + "\nbottleneck" +
                                          arguments(platform, job));
}

TEST_CASE("predicts one pass over a million elements") {
  check(card, {light, 1'000'000}, {1e-5, 1.2e-3, 2.4e-5, 2e-7, 1.234e-3});
  check(card, {heavy, 1'000'000}, {3e-5, 2e-4, 4e-6, 5e-4, 7.3e-4});
  check(one_core, {light, 1'000'000}, {0, 0, 1.2e-3, 5e-4, 1.2e-3});
}

TEST_CASE("predicts many passes, no elements, and a huge job") {
  check(card, {light, 1'000'000, 100}, {1e-3, 1.2e-3, 2.4e-3, 2e-5, 4.6e-3});
  check(card, {heavy, 0, 2}, {6e-5, 0, 0, 0, 6e-5});
  check(card, {light, 1'000'000'000'000, 10'000'000'000}, {1e5, 1200, 2.4e11, 2e9, 2.400001012e11});
}

TEST_CASE("names each of the four bottlenecks") {
  check(card, {light, 1000}, Bottleneck::launch);
  check(card, {light, 1'000'000}, Bottleneck::transfer);
  check(card, {light, 1'000'000, 100}, Bottleneck::memory);
  check(card, {heavy, 1'000'000}, Bottleneck::arithmetic);
  check(all_cores, {light, 1'000'000}, Bottleneck::memory);
}

TEST_CASE("names the first of equal parts") {
  const Platform unit = {1, 1, 1, 1};
  check(unit, {{1, 0, 1, 1}, 1}, Bottleneck::launch);
  check(unit, {{1, 1, 2, 2}, 1}, Bottleneck::transfer);
  check(unit, {{1, 0, 2, 2}, 1}, Bottleneck::memory);
  check(one_core, {light, 0}, Bottleneck::launch);
  check(unit, {{0, 0, 1, 0}, 1}, Bottleneck::launch);
  check(unit, {{0, 0, 0, 1}, 1}, Bottleneck::launch);
  check(unit, {{0, 2, 0, 2}, 1}, Bottleneck::transfer);
}

TEST_CASE("tells parts apart however close or short they are") {
  constexpr double more = 1 + 0x1p-40;
  for (const double seconds : {1.0, 0x1p-60}) {
    const Platform platform = {seconds, 1 / seconds, 1 / seconds, 1 / seconds};
    check(platform, {{more, 0, 1, 1}, 1}, Bottleneck::transfer);
    check(platform, {{1, 0, more, 1}, 1}, Bottleneck::memory);
    check(platform, {{1, 0, 1, more}, 1}, Bottleneck::arithmetic);
    check(platform, {{1, 1, 3, 4}, 1},
          {seconds, 2 * seconds, 3 * seconds, 4 * seconds, 7 * seconds});
  }
}

TEST_CASE("predicts kernels with figures of 0") {
  check(card, {{0, 0, 0, 0, 0}, 1000}, {0, 0, 0, 0, 0});
  check(card, {{0, 0, 0, 1, 0}, 1000}, {0, 0, 0, 1e-10, 1e-10});
  check(card, {{0, 0, 1, 0, 0}, 1000}, {0, 0, 2e-9, 0, 2e-9});
}

TEST_CASE("gets 200 random jobs right") {
  for (int round = 0; round < 200; ++round) {
    // The times are drawn first, and the platform is made to fit them.
    double parts[4];
    for (double& part : parts) part = random_figure(1e-4, 1e-3);
    const int longest = round % 4;
    parts[longest] = random_figure(1.01e-3, 2e-3);
    const auto [launch, transfer, memory, arithmetic] = parts;
    const int n = harness::random_int(1, 100'000'000);
    const int passes = harness::random_int(1, 50);
    const Kernel kernel = {random_figure(1, 16), random_figure(0.1, 16), random_figure(1, 64),
                           random_figure(1, 1000), harness::random_int(1, 5)};
    const Platform platform = {
        launch / passes / kernel.launches, (kernel.bytes_in + kernel.bytes_out) * n / transfer,
        kernel.memory_bytes * n * passes / memory, kernel.operations * n * passes / arithmetic};
    const double total = launch + transfer + std::fmax(memory, arithmetic);
    check(platform, {kernel, n, passes}, {launch, transfer, memory, arithmetic, total});
    check(platform, {kernel, n, passes}, static_cast<Bottleneck>(longest));
  }
}

TEST_CASE("refuses -1 elements and 0 passes") {
  expect_refused([] { predict(card, {light, -1}); }, "predict() with -1 elements");
  expect_refused([] { predict(card, {light, 5, 0}); }, "predict() with 0 passes");
  expect_refused([] { bottleneck(card, {light, -1}); }, "bottleneck() with -1 elements");
  expect_refused([] { bottleneck(card, {light, 5, 0}); }, "bottleneck() with 0 passes");
  expect_refused([] { predict(card, {light, 0, -1}); }, "predict() with -1 passes");
  expect_refused([] { bottleneck(card, {light, 0, -1}); }, "bottleneck() with -1 passes");
}
