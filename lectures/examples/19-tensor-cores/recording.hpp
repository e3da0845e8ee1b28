// A made-up recording from 64 microphones, and the check that the examples share.
#pragma once

#include <cuda_fp16.h>

#include <gpulab/gpulab.hpp>
#include <vector>

constexpr int microphones = 64;
constexpr int batch_frames = 64;  // a frame is one sample from each microphone

/// Small whole numbers, whose sums are exact in any order.
inline std::vector<half> made_up(int count, int seed) {
  std::vector<half> values(count);
  for (int i = 0; i < count; ++i) values[i] = __int2half_rn((i * seed + i / 61) % 13 - 6);
  return values;
}

/// `weight(microphone, beam)` says how much a microphone adds to a beam.
template <typename Weight>
int count_wrong(const gpulab::DeviceBuffer<float>& heard, const std::vector<half>& samples,
                int beams, Weight weight) {
  const std::vector<float> found = heard.to_vector();
  int wrong = 0;
  for (int i = 0; i < static_cast<int>(found.size()); ++i) {
    float sum = 0;
    for (int mic = 0; mic < microphones; ++mic) {
      sum += __half2float(samples[i / beams * microphones + mic]) *
             __half2float(weight(mic, i % beams));
    }
    wrong += found[i] != sum ? 1 : 0;
  }
  return wrong;
}
