// A year of hourly wind is made up on the device, and turned into energy there.
#define CL_TARGET_OPENCL_VERSION 120
#include <algorithm>
#include <boost/compute.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace compute = boost::compute;

namespace {

constexpr int hours = 365 * 24;
constexpr float storm = 20;  // metres a second, from which on the turbine stands still

/// Prints a figure, and ends the program if it is not the one expected.
void report(const char* name, double value, double expected, double tolerance = 0) {
  std::printf("%s: %g\n", name, value);
  if (std::abs(value - expected) <= tolerance) return;
  std::printf("expected %g\n", expected);
  std::exit(1);
}

/// Speeds follow Rayleigh's distribution, with a mean of 7.5 metres a second.
compute::vector<float> make_wind(unsigned seed, compute::command_queue& queue) {
  compute::vector<float> wind(hours, queue.get_context());
  compute::threefry_engine<> engine(queue, seed);
  compute::uniform_real_distribution<float> uniform(0, 1);
  uniform.generate(wind.begin(), wind.end(), engine, queue);

  BOOST_COMPUTE_FUNCTION(float, to_speed, (float u), { return 6 * sqrt(-2 * log(1 - u)); });
  compute::transform(wind.begin(), wind.end(), wind.begin(), to_speed, queue);
  return wind;
}

int count_storms(const compute::vector<float>& wind, compute::command_queue& queue) {
  using compute::lambda::_1;
  return compute::count_if(wind.begin(), wind.end(), _1 >= storm, queue);
}

float kilowatt_hours(const compute::vector<float>& wind, compute::command_queue& queue) {
  BOOST_COMPUTE_FUNCTION(float, kilowatts, (float speed), {
    if (speed < 3 || speed >= 20) return 0.0f;
    return min(2 * speed * speed * speed, 3000.0f);
  });

  const auto first = compute::make_transform_iterator(wind.begin(), kilowatts);
  float total = 0;
  compute::reduce(first, first + hours, &total, queue);
  return total;
}

int count_above(float limit, const compute::vector<float>& wind, compute::command_queue& queue) {
  BOOST_COMPUTE_CLOSURE(bool, is_above, (float speed), (limit), { return speed > limit; });
  return compute::count_if(wind.begin(), wind.end(), is_above, queue);
}

/// In how many hours did the wind rise by more than `jump`?
int count_gusts(float jump, const compute::vector<float>& wind, compute::command_queue& queue) {
  const compute::vector<float> limit({jump}, queue);
  BOOST_COMPUTE_CLOSURE(bool, is_gust, (int hour), (wind, limit),
                        { return wind[hour] - wind[hour - 1] > limit[0]; });
  const auto hour = compute::make_counting_iterator(1);
  return compute::count_if(hour, hour + (hours - 1), is_gust, queue);
}

}  // namespace

int main() {
  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  compute::command_queue queue(context, device);

  const compute::vector<float> wind = make_wind(2024, queue);
  std::vector<float> on_host(wind.size());
  compute::copy(wind.begin(), wind.end(), on_host.begin(), queue);

  // The host works everything out again, only to check it.
  const auto hours_with = [&](auto holds) {
    return std::count_if(on_host.begin(), on_host.end(), holds);
  };
  double energy = 0;
  for (const double v : on_host)
    energy += v < 3 || v >= storm ? 0 : std::min(2 * v * v * v, 3000.0);
  report("mean speed", std::accumulate(on_host.begin(), on_host.end(), 0.0) / hours, 7.52, 0.3);
  report("hours of storm", count_storms(wind, queue),
         hours_with([](float v) { return v >= storm; }));
  report("kilowatt hours", kilowatt_hours(wind, queue), energy, energy * 1e-3);

  const auto cache = compute::program_cache::get_global_cache(context);
  std::size_t programs = cache->size();
  for (const float limit : {5, 10, 15}) {
    report("hours above a limit", count_above(limit, wind, queue),
           hours_with([&](float v) { return v > limit; }));
  }
  report("programs built for 3 captured numbers", cache->size() - programs, 3);

  programs = cache->size();
  for (const float jump : {5, 10, 15}) {
    int gusts = 0;
    for (int hour = 1; hour < hours; ++hour) gusts += on_host[hour] - on_host[hour - 1] > jump;
    report("gusts", count_gusts(jump, wind, queue), gusts);
  }
  report("programs built for 3 numbers in a vector", cache->size() - programs, 1);

  cache->clear();  // it is static, and at exit some drivers are gone before it
}
