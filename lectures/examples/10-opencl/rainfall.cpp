// How much rain fell in the week up to each of 1,000 days? A group fetches its days only once.
#include <cstdio>
#include <gpulab/opencl.hpp>
#include <gpulab/timing.hpp>
#include <vector>

const char* const source = R"(
__kernel void weekly(__global const int* rain, __global int* week, int days) {
  __local int window[6 + GROUP];
  const int t = get_local_id(0);
  const int day = get_global_id(0);

  // Days before the first and after the last are dry.
  window[6 + t] = day < days ? rain[day] : 0;
  if (t < 6) window[t] = day >= 6 ? rain[day - 6] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // or a neighbour's day might not be there yet

  int total = 0;
  for (int i = 0; i < 7; ++i) total += window[t + i];
  if (day < days) week[day] = total;
}
)";

int main() {
  using namespace gpulab::opencl;
  constexpr int days = 1000;
  std::vector<int> readings(days);
  for (int day = 0; day < days; ++day) readings[day] = day * day % 11;

  Queue queue;
  const Buffer<int> rain(queue, readings), week(queue, days);
  for (const char* time : {"first", "second"}) {
    const gpulab::HostTimer timer;
    cl_kernel weekly = queue.kernel(source, "weekly", "-DGROUP=64");
    queue.launch(weekly, {days}, {64}, rain, week, days);
    queue.finish();
    std::printf("the %s time: %.3f ms\n", time, 1e3 * timer.seconds());
  }

  const std::vector<int> totals = week.to_vector();
  int expected = 0;
  for (int day = 0; day < days; ++day) {
    expected += readings[day] - (day >= 7 ? readings[day - 7] : 0);
    if (totals[day] != expected) return 1;
  }
  return 0;
}
