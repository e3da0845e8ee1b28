// Task 5: shrink a picture of scores to a few peaks, and read back only those. vision.hpp has the
// contract.
#include "vision.hpp"

namespace {

// TODO: a shader that marks the peaks, and one that makes a smaller picture of the best ones.

class MyPeaks : public Peaks {
 public:
  std::vector<Peak> find(const gl::Target& scores, int block) override {
    // TODO: shrink until each block is one texel. Then read those, with read_floats().
    gpulab::not_started();
  }

 private:
  // TODO: your programs.
};

}  // namespace

std::unique_ptr<Peaks> make_peaks() { return std::make_unique<MyPeaks>(); }
