// The stand-in for cuRAND: the order in which a generator takes numbers from its subsequences.
#pragma once

#include <vector>

#include "random_states.hpp"

namespace gpulab_sim::libraries::rng {

/// A `draw` takes a state's address, and writes `Drawn` values, 1 or 2, to an array.
class Sequence {
 public:
  explicit Sequence(bool is_philox) : is_philox_(is_philox) {}

  bool is_philox() const { return is_philox_; }

  void set_seed(unsigned long long seed) {
    if (seed != seed_) restart();
    seed_ = seed;
  }

  void set_offset(unsigned long long offset) {
    restart();
    position_ = start_ = offset;
  }

  /// The offset outlives this. In it, Philox has counted four values as one.
  void restart() {
    if (is_philox_) position_ = start_ + position_ / 4 - start_ / 4;
    start_ = position_;
    states_.clear();
    offsets_.clear();
  }

  template <int Drawn, class T, class Draw>
  void generate(T* out, std::size_t count, Draw draw) {
    is_philox_ ? from_philox<Drawn>(out, count, draw) : from_xorwow<Drawn>(out, count, draw);
  }

 private:
  /// How often subsequence `index` of `count` has come up in so many turns.
  static unsigned long long turns_of(unsigned index, unsigned count, unsigned long long turns) {
    return turns / count + (index < turns % count ? 1 : 0);
  }

  // 4,096 subsequences take turns, with one draw each.
  template <int Drawn, class T, class Draw>
  void from_xorwow(T* out, std::size_t count, Draw draw) {
    constexpr unsigned ways = 4096;
    for (unsigned i = states_.size(); i < ways; ++i)
      curand_init(seed_, i, turns_of(i, ways, position_), &states_.emplace_back());
    curandStateXORWOW* const states = states_.data();
    for (std::size_t i = 0; i < count; i += Drawn) draw(states + position_++ % ways, out + i);
  }

  // 65,536 subsequences take turns, with four values each. A turn may span two calls.
  template <int Drawn, class T, class Draw>
  void from_philox(T* out, std::size_t count, Draw draw) {
    constexpr unsigned ways = 65536;
    if (offsets_.empty()) offsets_.resize(ways);
    for (const T* end = out + count; out != end;) {
      const unsigned way = position_ / 4 % ways;
      curandStatePhilox4_32_10 state;
      curand_init(seed_, way, 4 * turns_of(way, ways, start_ / 4) + offsets_[way], &state);
      T values[4];
      for (int i = 0; i < 4; i += Drawn) draw(&state, values + i);
      do *out++ = values[position_++ % 4];
      while (out != end && position_ % 4 != 0);
      if (position_ % 4 == 0) offsets_[way] += sizeof values / sizeof(unsigned);
    }
  }

  bool is_philox_;
  unsigned long long seed_ = 0;
  unsigned long long start_ = 0;
  unsigned long long position_ = 0;
  std::vector<curandStateXORWOW> states_;
  std::vector<unsigned long long> offsets_;  // in Philox's subsequences, since the start
};

}  // namespace gpulab_sim::libraries::rng
