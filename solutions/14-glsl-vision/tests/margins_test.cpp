// Whatever the seed, scores that are within the tests' tolerance must find the planted shapes.
// Usage: margins_test [SEEDS]
#include <cstdio>
#include <string>

#include "tests/reference.hpp"
#include "tests/scenes.hpp"

namespace {

/// How many tolerances the weakest shape is ahead by. Errors can eat two: one on either side.
double lead(const Scene& scene, const Plane& lowest, const Plane& highest, double tolerance) {
  return (Ranking(lowest, scene.planted).weakest_score -
          Ranking(highest, scene.planted).stray.score) /
         tolerance;
}

double lead_of_corners(std::uint64_t seed) {
  const Scene scene = scene_of_corners(seed);
  const Plane gradient = reference::gradient(scene.grey, 1);
  const Plane scores = reference::corners(gradient);
  return lead(scene, scores, scores,
              reference::corner_tolerance * reference::corners(gradient, 1).highest());
}

template <typename Count>
double lead_of_votes(const Scene& scene, const Count& count) {
  const Plane gradient = reference::gradient(scene.grey, 2);
  const Plane votes = count(gradient, {});
  return lead(scene, count(gradient, {.stops_at_edge = true}), votes,
              reference::vote_tolerance * votes.highest());
}

double lead_of_lines(std::uint64_t seed) {
  return lead_of_votes(scene_of_lines(seed), [](const Plane& gradient, reference::Reading how) {
    return reference::lines(gradient, scene_table, how);
  });
}

double lead_of_circles(std::uint64_t seed) {
  const Scene scene = scene_of_circles(seed);
  return lead_of_votes(scene, [&](const Plane& gradient, reference::Reading how) {
    return reference::circles(gradient, scene.radius, how);
  });
}

bool holds(const char* shapes, double (*lead_for)(std::uint64_t), int seeds) {
  double least = INFINITY;
  for (int seed = 1; seed <= seeds; ++seed) least = std::min(least, lead_for(seed));
  std::printf("%s lead by at least %.1f tolerances in %d scenes\n", shapes, least, seeds);
  return least > 4;  // twice what is needed, for the seeds that were not tried
}

}  // namespace

int main(int argc, char** argv) {
  const int seeds = argc > 1 ? std::stoi(argv[1]) : 12;
  bool all_hold = holds("corners", lead_of_corners, seeds);
  all_hold &= holds("lines", lead_of_lines, seeds);
  all_hold &= holds("circles", lead_of_circles, seeds);
  return all_hold ? 0 : 1;
}
