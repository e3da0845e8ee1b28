// A queue made by hand, which gives out the longest trials first.
#include "loops.hpp"

void uneven(Trial trial, int n, std::int64_t* scores) {
  int left = n;
#pragma omp parallel
  while (true) {
    int i = 0;
#pragma omp atomic capture
    i = --left;
    if (i < 0) break;
    scores[i] = trial(i);
  }
}
