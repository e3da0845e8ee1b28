// Halve an even number; triple an odd one and add 1. How many steps does it take to reach 1?
#include <algorithm>
#include <cstdio>
#include <gpulab/application.hpp>

const char* const source = R"(
__kernel void hailstone(int n, int limit, __global int* lengths) {
  const int i = get_global_id(0);
  if (i >= n) return;
  ulong value = i + 1;
  int steps = 0;
  for (; value != 1 && steps < limit; ++steps) value = value % 2 ? 3 * value + 1 : value / 2;
  lengths[i] = value == 1 ? steps : -1;
}
)";

class Hailstone : public gpulab::Application {
 public:
  Hailstone() : Application("Finds the number with the longest way down to 1.") {}

 private:
  void add_options(gpulab::Options& options) override {
    options.number("--up-to", n_, 1, 10'000'000, "the last number to try");
  }

  void initialise() override { lengths_.emplace(queue(), n_); }

  void run() override {
    queue().launch(queue().kernel(source, "hailstone"), {n_}, {64}, n_, limit, *lengths_);
  }

  std::optional<std::string> verify() override {
    results_ = lengths_->to_vector();
    for (int start = 1; start <= n_; ++start) {
      if (results_[start - 1] != on_host(start)) return "the length of " + std::to_string(start);
    }
    return std::nullopt;
  }

  void show() override {
    const auto longest = std::max_element(results_.begin(), results_.end());
    std::printf("%td takes longest: %d steps\n", longest - results_.begin() + 1, *longest);
    std::printf("lanes at work: %.0f%% in this order", 100 * busy_share(results_));
    std::sort(results_.begin(), results_.end());
    std::printf(", %.0f%% sorted by length\n", 100 * busy_share(results_));
  }

  static int on_host(unsigned long long value) {
    int steps = 0;
    for (; value != 1; ++steps) value = value % 2 == 1 ? 3 * value + 1 : value / 2;
    return steps;
  }

  /// A warp goes round the loop until the last of its 32 lanes is done.
  static double busy_share(const std::vector<int>& lengths) {
    double needed = 0;
    double paid = 0;
    for (std::size_t first = 0; first < lengths.size(); first += 32) {
      int longest = 0;
      for (std::size_t i = first; i < std::min(first + 32, lengths.size()); ++i) {
        needed += lengths[i];
        longest = std::max(longest, lengths[i]);
      }
      paid += 32 * longest;
    }
    return paid > 0 ? needed / paid : 1;
  }

  static constexpr int limit = 1000;
  int n_ = 100'000;
  std::optional<gpulab::opencl::Buffer<int>> lengths_;
  std::vector<int> results_;
};

int main(int argc, char** argv) { return Hailstone().main(argc, argv); }
