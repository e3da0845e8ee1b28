// Lab 12's kernels against plain loops on one thread of the host.
#include <complex>
#include <gpulab/bench/opencl.hpp>
#include <gpulab/bench/session.hpp>

#include "mandelbrot.hpp"
#include "tests/orbit.hpp"
#include "tests/shade.hpp"
#include "viewer/palette.hpp"

namespace {

namespace cl = gpulab::opencl;

constexpr int limit = 512;
constexpr int sampled_every = 997;

struct Escapes {
  std::vector<int> counts;
  std::vector<float> norms;
  double steps = 0;
};

Escapes escape_on_host(const View& view) {
  Escapes all;
  for (int i = 0; i < view.width * view.height; ++i) {
    const int row = i / view.width;
    const std::complex<double> c(Orbit::point(view, i % view.width + 0.5, row + 0.5));
    std::complex<double> z;
    int steps = 0;
    for (; steps < limit && std::norm(z) <= escape_norm; ++steps) z = z * z + c;
    const bool escaped = std::norm(z) > escape_norm;
    all.counts.push_back(escaped ? steps : 0);
    all.norms.push_back(escaped ? static_cast<float>(std::norm(z)) : 0);
    all.steps += steps;
  }
  return all;
}

void run(bench::Session& session) {
  if (!session.wants({"escape_float", "escape_double", "colour"})) return;
  cl::Queue queue;
  session.use_device(bench::opencl_device(queue.device(), queue));

  const int widest = queue.device().is_gpu() ? 2048 : 512;
  const int n = static_cast<int>(session.fit(widest * widest / 2, 12));
  const int width = std::min(n, widest);
  const View view{{-0.745, 0.16}, 0.08 / width, width, n / width};
  const gpulab::HostTimer host_timer;
  const Escapes on_host = escape_on_host(view);
  const bench::Case orbits{.name = "seahorses " + bench::size_text(n),
                           .size = static_cast<std::size_t>(n),
                           .work = 1e-9 * on_host.steps,
                           .unit = "Gstep/s",
                           .baseline = "one CPU thread",
                           .baseline_seconds = host_timer.seconds()};

  cl::Buffer<int> counts(queue, n);
  cl::Buffer<float> norms(queue, n);
  const std::vector<int> unset(n, -1);
  const auto counts_are_right = [&](double rounding) {
    const std::vector<int> actual = counts.to_vector();
    for (int i = 0; i < n; i += sampled_every) {
      const int row = i / width;
      if (!Orbit(view, i % width + 0.5, row + 0.5, limit, rounding).allows(actual[i])) return false;
    }
    return std::find(actual.begin(), actual.end(), -1) == actual.end();
  };
  session.time_task(orbits, {.task = "escape_float",
                             .prepare = [&] { counts.copy_from(unset); },
                             .run = [&] { escape_float(queue, view, limit, counts, norms); },
                             .is_right = [&] { return counts_are_right(rounding_of<float>); }});
  if (queue.device().has_doubles()) {
    session.time_task(orbits, {.task = "escape_double",
                               .prepare = [&] { counts.copy_from(unset); },
                               .run = [&] { escape_double(queue, view, limit, counts, norms); },
                               .is_right = [&] { return counts_are_right(rounding_of<double>); }});
  } else {
    session.report_not_measured("escape_double", "This device has no double precision.");
  }

  if (!session.wants({"colour"})) return;
  std::vector<Shade> shades(n);
  bench::Case colours{"colours " + bench::size_text(n), orbits.size, 12e-9 * n};
  colours.baseline = "one CPU thread";
  const gpulab::HostTimer shade_timer;
  for (int i = 0; i < n; ++i) {
    shades[i] = shade(on_host.counts[i], on_host.norms[i], palette_colours, palette_density);
  }
  colours.baseline_seconds = shade_timer.seconds();

  counts.copy_from(on_host.counts);
  norms.copy_from(on_host.norms);
  const cl::Buffer<std::uint8_t> ring(queue, palette_colours);
  const Palette palette{ring, static_cast<int>(ring.size() / 4), palette_density};
  const std::vector<std::uint8_t> blank(4 * n);
  cl::Buffer<std::uint8_t> pixels(queue, blank);
  const auto pixels_are_right = [&] {
    const std::vector<std::uint8_t> actual = pixels.to_vector();
    for (int i = 0; i < n; ++i) {
      if (!shades[i].allows(&actual[4 * i])) return false;
    }
    return true;
  };
  session.time_task(colours, {.task = "colour",
                              .prepare = [&] { pixels.copy_from(blank); },
                              .run = [&] { colour(queue, counts, norms, n, palette, pixels); },
                              .is_right = pixels_are_right});
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
