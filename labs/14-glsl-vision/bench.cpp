// Times each task against the plain C++ of its contract, on one thread of the host. The pictures
// are already on the device, and the programs are already built.
#include <gpulab/bench/session.hpp>
#include <gpulab/opengl_context.hpp>
#include <gpulab/sample_image.hpp>

#include "tests/peak_faults.hpp"

namespace {

bench::Case make_case(const std::string& name, int side) {
  const std::size_t pixels = static_cast<std::size_t>(side) * side;
  return {name + " " + std::to_string(side) + "^2", pixels, 1e-6 * pixels, "Mpixel/s"};
}

/// `on_host()` gives the right picture, and `draw(task, target)` must come within
/// `tolerance(picture)` of it.
template <typename OnHost, typename Make, typename Draw, typename Tolerance>
void time_picture(bench::Session& session, const std::string& task_name, bench::Case problem,
                  const OnHost& on_host, const Make& make, const Draw& draw,
                  const Tolerance& tolerance) {
  if (!session.wants({task_name})) return;
  Plane expected(1, 1);
  problem.baseline = "one CPU thread";
  problem.baseline_seconds = session
                                 .time({}, [&] { expected = on_host(); },
                                       {.warm_up_runs = 0, .min_runs = 3, .flush_cache = false})
                                 .seconds;

  const gl::Target result = upload(expected);
  decltype(make()) task;
  const auto prepare = [&] {
    if (!task) task = make();
    const float poison[] = {NAN, NAN, NAN, NAN};
    result.bind();
    glClearBufferfv(GL_COLOR, 0, poison);
  };
  const auto is_right = [&] {
    const double most = tolerance(expected);
    return std::ranges::equal(download(result, expected.channels).values, expected.values,
                              [&](float a, float b) { return std::abs(a - b) <= most; });
  };
  session.time_task(problem, {task_name, prepare, [&] { draw(*task, result); }, is_right});
}

/// A driver's error in a sine grows with the length of a line, so this is wider than the tests'.
double for_scores(const Plane& scores) { return 0.1 * scores.highest(); }

void time_filters(bench::Session& session, int side) {
  const gpulab::Image image = gpulab::sample_image(side, side);
  const gl::Texture photo = gl::make_texture(image);
  bind_filtered(photo);
  time_picture(
      session, "grey", make_case("grey", side), [&] { return reference::grey(image, side, side); },
      [] { return make_grey(); }, [&](Grey& task, const gl::Target& to) { task.draw(photo, to); },
      [](const Plane&) { return reference::grey_tolerance; });

  const Plane values = reference::grey(image, side, side);
  const gl::Target grey = upload(values);
  bind_filtered(grey.texture());
  time_picture(
      session, "gradient", make_case("4 blurs and Sobel", side),
      [&] { return reference::gradient(values, 4); }, [] { return make_gradient(); },
      [&](Gradient& task, const gl::Target& to) { task.draw(grey, 4, to); },
      [](const Plane&) { return reference::gradient_tolerance; });

  const Plane slopes = reference::gradient(values, 1);
  const gl::Target gradient = upload(slopes);
  time_picture(
      session, "corners", make_case("corners", side), [&] { return reference::corners(slopes); },
      [] { return std::make_unique<Corners>(); },
      [&](Corners& task, const gl::Target& to) { task.draw(gradient, to); }, for_scores);
}

void time_votes(bench::Session& session, int side) {
  const Plane slopes =
      reference::gradient(reference::grey(gpulab::sample_image(side, side), side, side), 2);
  const gl::Target gradient = upload(slopes);
  const auto make = [] { return std::make_unique<Votes>(); };
  time_picture(
      session, "votes", make_case("lines at 180 angles", side),
      [&] { return reference::lines(slopes, LineTable::covering(side, side, 180)); }, make,
      [&](Votes& task, const gl::Target& to) { task.for_lines(gradient, to); }, for_scores);
  time_picture(
      session, "votes", make_case("circles", side), [&] { return reference::circles(slopes, 12); },
      make, [&](Votes& task, const gl::Target& to) { task.for_circles(gradient, 12, to); },
      for_scores);
}

void time_peaks(bench::Session& session, int side) {
  constexpr int block = 32;
  Dice dice(1);
  const Plane values = plane_of(side, side, [&](int, int) { return dice.between(0, 1); });
  const gl::Target scores = upload(values);
  bench::Case problem = make_case("peaks", side);
  Plane best(1, 1);
  session.time_baseline(problem, "read all, search on CPU",
                        [&] { best = reference::best_of_blocks(download(scores), block); });

  std::unique_ptr<Peaks> task;
  std::vector<Peak> peaks;
  const auto prepare = [&] {
    if (!task) task = make_peaks();
    peaks.clear();
  };
  session.time_task(problem, {"peaks", prepare, [&] { peaks = task->find(scores, block); },
                              [&] { return fault_in_peaks(peaks, values, block, best).empty(); }});
}

void run(bench::Session& session) {
  const gl::Context context;
  const gl::Buffer larger_than_caches;
  glBindBuffer(GL_COPY_WRITE_BUFFER, larger_than_caches);
  glBufferData(GL_COPY_WRITE_BUFFER, 128 << 20, nullptr, GL_DYNAMIC_COPY);
  const auto flush_cache = [&] {
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger_than_caches);
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_RGBA32F, GL_RGBA, GL_FLOAT, nullptr);
  };
  session.use_device({.name = context.name(),
                      .is_cpu = context.is_software(),
                      .wait = [] { glFinish(); },
                      .flush_cache = flush_cache});

  const std::size_t pixels = session.fit(context.is_software() ? 1 << 18 : 1 << 22, 64);
  const int side = static_cast<int>(std::sqrt(pixels));
  if (session.wants({"grey", "gradient", "corners"})) time_filters(session, side);
  if (session.wants({"votes"})) time_votes(session, std::max(side / 4, 1));
  if (session.wants({"peaks"})) time_peaks(session, side);
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
