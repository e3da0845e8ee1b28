// The right peaks, from a copy of all the scores.
#include "vision.hpp"

struct OnTheHost : Peaks {
  std::vector<Peak> find(const gl::Target& target, int block) override {
    const int width = target.width();
    const int height = target.height();
    const std::vector<float> scores = target.read_floats();
    const int columns = (width + block - 1) / block;
    std::vector<Peak> best(columns * ((height + block - 1) / block));
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        float highest = 0;
        for (int i = 0; i < 9; ++i) {
          highest = std::max(highest, scores[std::clamp(y + i / 3 - 1, 0, height - 1) * width +
                                             std::clamp(x + i % 3 - 1, 0, width - 1)]);
        }
        Peak& peak = best[y / block * columns + x / block];
        if (scores[y * width + x] == highest && highest > peak.score) peak = {x, y, highest};
      }
    }
    std::erase_if(best, [](const Peak& peak) { return peak.score == 0; });
    return best;
  }
};

std::unique_ptr<Peaks> make_peaks() { return std::make_unique<OnTheHost>(); }
