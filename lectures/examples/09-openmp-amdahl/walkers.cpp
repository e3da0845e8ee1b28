// Each thread takes a random walk of its own. Only the walkers' places in memory differ.
#include <omp.h>

#include <cstdint>
#include <cstdio>
#include <vector>

struct Walker {
  std::uint32_t random = 1;
  int position = 0;
};

struct alignas(64) LoneWalker : Walker {};

// Not inlined, or the compiler would keep the walker in registers, and hide the effect.
[[gnu::noinline]] void step(Walker& walker) {
  walker.random = walker.random * 1664525 + 1013904223;
  walker.position += walker.random >> 31 == 0 ? 1 : -1;
}

template <typename Kind>
int walk(const char* name) {
  std::vector<Kind> walkers(omp_get_max_threads());
  const double start = omp_get_wtime();
#pragma omp parallel
  {
    Walker& mine = walkers[omp_get_thread_num()];
    for (int i = 0; i < 5'000'000; ++i) step(mine);
  }
  std::printf("%s, %zu bytes apart: %.0f ms\n", name, sizeof(Kind),
              1e3 * (omp_get_wtime() - start));
  return walkers[0].position;
}

int main() {
  const int crowded = walk<Walker>("side by side");
  const int alone = walk<LoneWalker>("a line each");
  return crowded == alone ? 0 : 1;
}
