#include <cfloat>
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <vector>

#include "memory_access.hpp"

// The arrays hold floats, so that a failure shows a row for each particle.
constexpr std::size_t fields = sizeof(Particle) / sizeof(float);
constexpr std::size_t z = offsetof(Particle, z) / sizeof(float);
constexpr std::size_t vz = offsetof(Particle, vz) / sizeof(float);

/// Whole numbers, and steps that are multiples of 1/4, keep the arithmetic exact.
static void check_values(std::vector<float> values, const std::vector<float>& steps,
                         bool measured = false) {
  const int n = static_cast<int>(values.size() / fields);
  const harness::InOut storage("storage", std::vector<float>(storage_size(n), NAN),
                               {.partly_read = true, .partly_written = true});
  {
    const harness::Input particles("particles", values, {.columns = fields});
    harness::run(
        [&] { pack(reinterpret_cast<const Particle*>(particles.data()), storage.data(), n); });
  }
  for (const float dt : steps) {
    if (measured) harness::measure("fall", n);
    harness::show("dt", dt);
    harness::run([&] { fall(storage.data(), n, dt); });
    for (std::size_t first = 0; first < values.size(); first += fields) {
      values[first + z] += values[first + vz] * dt;
      values[first + vz] -= gravity * dt;
    }
  }
  const harness::Output<float> particles("particles", values.size(), {.columns = fields});
  harness::run([&] { unpack(storage.data(), reinterpret_cast<Particle*>(particles.data()), n); });
  harness::expect_equal(particles, values);
}

static void check(int n, const std::vector<float>& steps) {
  check_values(harness::random_whole_floats(n * fields, -99, 99), steps);
}

static float plain_value(int i) { return static_cast<float>(i % 9973 + 1); }

TEST_CASE("does nothing with no particles") { check(0, {1}); }
TEST_CASE("packs and unpacks 1 particle") { check(1, {}); }
TEST_CASE("packs and unpacks 3 particles") { check(3, {}); }
TEST_CASE("lets 3 particles fall for one step") { check(3, {2}); }

TEST_CASE("keeps zero, the largest floats and infinities") {
  check_values({FLT_MAX, -FLT_MAX, INFINITY, 0, -INFINITY, 0, 0, -1}, {1});
}

TEST_CASE("lets 32 particles fall for one step") { check(32, {0.5f}); }
TEST_CASE("lets 33 particles fall for two steps") { check(33, {1, 0.25f}); }
TEST_CASE("lets 255 particles fall for one step") { check(255, {3}); }
TEST_CASE("lets 1,025 particles fall for three steps") { check(1025, {0.5f, 2, 1}); }

// measure() must come before any random value, but it is fall() that it has to count.
TEST_CASE("lets 20,011 particles fall for one step") {
  std::vector<float> values(20'011 * fields);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = plain_value(static_cast<int>(i));
  check_values(values, {0.5f}, true);
}

// They have more than 2^24 floats.
TEST_CASE("lets 2,097,187 particles fall for one step (large)") {
  harness::try_ends_first();
  constexpr int n = 2'097'187;
  const harness::LargeArray<float> before("particles", n * fields,
                                          [](int i) { return plain_value(i); });
  const harness::LargeArray<float> storage("storage", storage_size(n));
  const harness::LargeArray<float> after("particles", n * fields, {.columns = fields});
  harness::run([&] { pack(reinterpret_cast<const Particle*>(before.data()), storage.data(), n); });
  harness::run([&] { fall(storage.data(), n, 1); });
  harness::run([&] { unpack(storage.data(), reinterpret_cast<Particle*>(after.data()), n); });
  after.expect_equal([](int i) {
    if (i % fields == z) return plain_value(i) + plain_value(i + static_cast<int>(vz - z));
    return i % fields == vz ? plain_value(i) - gravity : plain_value(i);
  });
}
