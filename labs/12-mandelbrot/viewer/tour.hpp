// The fly-through: down to each sight in turn, and back to the whole set between them.
#pragma once

#include <algorithm>
#include <cmath>
#include <gpulab/timing.hpp>
#include <iterator>

#include "viewer/scene.hpp"

struct Sight {
  Point centre;
  double zoom;
};

/// Orbits near these escape within the default limit, all the way down.
inline constexpr Sight sights[] = {
    {{-0.77568377, 0.13646737}, 1500},                    // a spiral in the valley of seahorses
    {{-0.10109636384562216, 0.95628651080914150}, 1e10},  // three branches, far beyond float
    {{-1.7548776662466927, 0}, 45},                       // a small copy of the whole set
    {{0.4245127190500396, 0.2075302281667453}, 20'000},   // a tip beside the valley of elephants
};

class Tour {
 public:
  /// From deep down, it first climbs back to the whole set.
  Tour(const View& from, std::size_t first_sight)
      : from_{from.centre, zoom_of(from)}, sight_(first_sight), is_diving_(from_.zoom < 4) {}

  /// Where the flight is now. After a slow frame it falls behind, and does not jump.
  View advance(int width, int height) {
    const Sight to = is_diving_ ? sights[sight_ % std::size(sights)] : Sight{home, 1};
    const double duration = 1 + seconds_per_doubling * std::abs(std::log2(to.zoom / from_.zoom));
    progress_ += std::min(std::exchange(clock_, {}).seconds(), 0.2) / duration;
    const double t = std::min(progress_, 1.0);
    const View now = fly(view_at(from_.centre, from_.zoom, width, height),
                         view_at(to.centre, to.zoom, width, height),
                         t * t * (3 - 2 * t));  // eases off at the ends
    if (progress_ >= 1) {
      from_ = to;
      progress_ = 0;
      sight_ += is_diving_ ? 1 : 0;
      is_diving_ = !is_diving_;
    }
    return now;
  }

 private:
  static constexpr double seconds_per_doubling = 0.6;

  Sight from_;
  std::size_t sight_;
  bool is_diving_;
  double progress_ = 0;
  gpulab::HostTimer clock_;
};
