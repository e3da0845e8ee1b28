// Holds a list of peaks to the contract.
#pragma once

#include <array>
#include <cstdio>
#include <string>

#include "reference.hpp"
#include "scenes.hpp"

/// With enough digits to tell any two floats apart.
inline std::string score_text(float score) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.9g", score);
  return text.data();
}

/// Empty if there is no fault. `best` is what reference::best_of_blocks() gives.
inline std::string fault_in_peaks(const std::vector<Peak>& peaks, const Plane& scores, int block,
                                  const Plane& best) {
  Plane seen(best.width, best.height);
  for (const Peak& peak : peaks) {
    const std::string pixel = "pixel " + place_text(peak.x, peak.y) + " is returned";
    if (!scores.has(peak.x, peak.y)) return pixel + ", which is outside the picture";
    const float score = scores.at(peak.x, peak.y);
    if (peak.score != score) {
      return pixel + " with a score of " + score_text(peak.score) + ", but it has " +
             score_text(score);
    }
    if (score <= 0) return pixel + ", but its score is not above 0";
    if (!reference::is_peak(scores, peak.x, peak.y)) return pixel + ", but a neighbour is higher";
    if (score < best.at(peak.x / block, peak.y / block)) {
      return pixel + ", but its block has a higher peak";
    }
    if (++seen.at(peak.x / block, peak.y / block) > 1) return pixel + " as its block's second peak";
  }
  for (int y = 0; y < best.height; ++y) {
    for (int x = 0; x < best.width; ++x) {
      if (best.at(x, y) == 0 || seen.at(x, y) > 0) continue;
      return "nothing is returned for the block that starts at " +
             place_text(x * block, y * block) + ", which has a peak of " +
             score_text(best.at(x, y));
    }
  }
  return "";
}
