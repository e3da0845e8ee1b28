#include "judging.hpp"
#include "peak_faults.hpp"

static auto build() {
  return made_by([] { return make_peaks(); });
}

/// Shows each block's peak on black. Of equal peaks, the expected picture has them all.
static void leave_pictures(const std::vector<Peak>& peaks, const Plane& scores, int block,
                           const Plane& best) {
  const Plane expected = plane_of(scores.width, scores.height, [&](int x, int y) {
    return reference::is_peak(scores, x, y) && scores.at(x, y) == best.at(x / block, y / block);
  });
  Plane actual(scores.width, scores.height);
  for (const Peak& peak : peaks) {
    if (actual.has(peak.x, peak.y)) actual.at(peak.x, peak.y) = 1;
  }
  harness::leave_pictures(picture_of(actual), exactly(expected));
}

static void check(Peaks& task, const Plane& values, int block) {
  const gl::Target scores = upload(values);
  const Plane best = reference::best_of_blocks(values, block);
  std::vector<Peak> peaks;

  run_task(scores.texture(), [&] { peaks = task.find(scores, block); },
           {.copy_back_bytes = std::max<std::size_t>(32 * best.values.size(), 1024)});

  const std::string fault = fault_in_peaks(peaks, values, block, best);
  if (!fault.empty()) leave_pictures(peaks, values, block, best);
  harness::expect(fault.empty(), "in " + std::to_string(values.width) + " x " +
                                     std::to_string(values.height) + " pixels with blocks of " +
                                     std::to_string(block) + ", " + fault);
  expect_unchanged("scores", scores, values);
}

TEST_CASE("finds the peaks of 9 x 7 pixels or fewer") {
  const auto task = build();
  for (const int block : {1, 2, 4, 16}) check(*task, random_plane(9, 7, 1, -1, 3), block);
  check(*task, Plane(1, 1, 1, 0.5f), 1);
  check(*task, Plane(1, 1, 1, 0.5f), 1024);
  for (const float level : {0.0f, -1.0f, 2.0f}) check(*task, Plane(5, 6, 1, level), 4);
  // One slope has one peak, in the last row and column.
  check(*task, plane_of(9, 5, [](int x, int y) { return 1 + x + y; }), 4);
}

TEST_CASE("finds peaks after a change of height, a swap of the sides, and a change of width") {
  const auto task = build();
  for (const auto& [width, height] : {std::pair{5, 3}, {5, 11}, {11, 5}, {21, 5}}) {
    check(*task, plane_of(width, height, [](int x, int y) { return 1 + x + y; }), 2);
  }
}

TEST_CASE("finds faint peaks, huge ones, and those that barely stand out") {
  const auto task = build();
  for (const int block : {1, 2, 8}) {
    for (const float unit : {1e-30f, 1e29f}) {
      const auto multiple = [&](int, int) { return unit * harness::random_int(-10, 10); };
      check(*task, plane_of(11, 11, multiple), block);
    }
    const auto near_1 = [](int, int) { return 1 + std::ldexp(harness::random_int(0, 7), -23); };
    check(*task, plane_of(11, 11, near_1), block);
  }
}

TEST_CASE("finds a peak in each corner of a block, and in row 2,051") {
  const auto task = build();
  for (int corner = 0; corner < 4; ++corner) {
    Plane scores(35, 33, 1, 1);
    scores.at(corner % 2 * 31, corner / 2 * 31) = 2;
    check(*task, scores, 32);
  }
  check(*task, plane_of(3, 2053, [](int x, int y) { return 3000 - std::abs(y - 2051) + x; }), 1024);
}

TEST_CASE("finds three circles in noisy votes, and a peak in column 2,051") {
  const auto task = build();
  const Scene scene = scene_of_circles(harness::random_bits());
  const Plane votes = reference::circles(reference::gradient(scene.grey, 2), scene.radius);
  check(*task, votes, 16);
  check(*task, plane_of(2053, 3, [](int x, int y) { return 3000 - std::abs(x - 2051) + y; }), 1024);
}

TEST_CASE("shrinks 203 x 131 scores to 35 peaks") {
  const auto task = build();
  harness::measure("large", 203 * 131);
  check(*task, random_plane(203, 131, 1, 0, 1), 32);
}
