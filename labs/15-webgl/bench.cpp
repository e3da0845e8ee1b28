// Times each task in headless Chromium, on a GPU if it finds one, against the tests' CPU code.
#include <cstdlib>
#include <gpulab/bench/session.hpp>
#include <gpulab/sample_image.hpp>
#include <memory>

#include "tests/reference.hpp"

namespace {

using gpulab::webgl::Fault;
using gpulab::webgl::Stage;
using harness::Picture;
using reference::Size;

/// All but one pixel in a hundred must be near the CPU's. `check` is the stricter judge.
bool is_near(const Picture& actual, const Picture& expected, double tolerance) {
  if (actual.pixels.size() != expected.pixels.size()) return false;
  std::size_t right = 0;
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    const auto [r, g, b] = actual.pixels[i];
    const harness::Colour& wanted = expected.pixels[i];
    right += std::abs(r - wanted.r) <= tolerance && std::abs(g - wanted.g) <= tolerance &&
             std::abs(b - wanted.b) <= tolerance;
  }
  return 100 * right >= 99 * actual.pixels.size();
}

/// A browser may accept a graphics driver and then fail on it.
std::unique_ptr<Stage> fastest_stage() {
  using namespace gpulab::webgl;
  try {
    auto stage = std::make_unique<Stage>(BrowserOptions{.graphics = Graphics::best}, false);
    if (!stage->run("stage.finish(); return stage.renderer();").empty()) return stage;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "Trying the software renderer, since: %s\n", error.what());
  }
  return std::make_unique<Stage>(BrowserOptions{}, false);
}

class Bench {
 public:
  explicit Bench(bench::Session& session) : session_(session), stage_(fastest_stage()) {
    const std::string name = stage_->run("return stage.renderer();");
    const bool is_cpu = name.find("SwiftShader") != name.npos || name.find("llvmpipe") != name.npos;
    session.use_device({.name = is_cpu ? "Chromium's software renderer" : name, .is_cpu = is_cpu});
    const int height = static_cast<int>(std::sqrt(session.fit(is_cpu ? 1 << 16 : 1 << 20, 256)));
    size_ = {height, height};
    stage_->load_library("webgl.js");
    stage_->run("stage.resize(" + size_.script() + ");");
  }

  void fractal() {
    const reference::View view = {size_,
                                  {0.1, 0.05},
                                  3.0 / size_.height,
                                  {1, 0, -0.4f, 0.9f, -0.5f, -0.8f},
                                  {1, 0.4f, 0.3f, 0.3f, 1, 0.4f, 0.4f, 0.3f, 1},
                                  40};
    const auto on_cpu = [&] {
      Picture picture(size_.width, size_.height);
      for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
          picture.at(x, y) = view.follow(view.point_at(x + 0.5, y + 0.5));
        }
      }
      return picture;
    };
    time("fractal", on_cpu, "kept.it = createFractal(gl); kept.view = " + view.script(),
         "kept.it.draw(kept.view);");
  }

  void filter() {
    const gpulab::Image image = gpulab::sample_image(size_.width, size_.height);
    const Picture photograph(image);
    const reference::Brush brush = {4, 2};
    time(
        "filter", [&] { return brush.paint(photograph); },
        "kept.it = createFilter(gl); kept.it.load(" + reference::literal(image) + ");",
        "kept.it.draw(" + brush.script() + ");");
  }

  void wave() {
    constexpr int steps = 20;
    const std::vector<float> cells = ripples(size_);
    const Picture pool = reference::pool_of(size_, cells);
    const reference::Water water = {0.25, 0.01};
    time(
        "wave", [&] { return water.step(pool, steps); },
        "kept.cells = " + reference::literal(cells) + "; kept.it = createWave(gl, " +
            size_.script() + ", kept.cells.slice());",
        "kept.it.step(" + std::to_string(steps) + ", " + water.script() + ");", steps);
  }

  void water() {
    const Size pool = {64, 48};
    const reference::Scene scene = {
        pool, ripples(pool), gpulab::sample_image(32, 24), {-0.48, 0.36, 0.8}, 0.03};
    time(
        "water", [&] { return scene.picture(size_); },
        "kept.it = createWater(gl); kept.scene = " + scene.script(), "kept.it.draw(kept.scene);");
  }

 private:
  static std::vector<float> ripples(Size size) {
    std::vector<float> cells(4 * size.area());
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        cells[4 * (static_cast<std::size_t>(y) * size.width + x)] =
            static_cast<float>(std::sin(std::hypot(x, y) / 2));
      }
    }
    return cells;
  }

  /// Turns a fault into what the session knows how to report.
  static void call(const std::string& task, const std::function<void()>& script) {
    try {
      script();
    } catch (const Fault& fault) {
      if (fault.kind == "not-started") gpulab::not_started();
      const std::string text = task + ".js:" + std::to_string(fault.line) + ": " + fault.what();
      if (fault.kind == "compile-error") throw gpulab::CompileError(text);
      throw std::runtime_error(text);
    }
  }

  void time(const std::string& task, const std::function<Picture()>& on_cpu,
            const std::string& set_up, const std::string& work, int steps = 1) {
    if (!session_.wants({task})) return;
    const bool is_wave = task == "wave";
    Picture expected(0, 0);
    bench::Case problem = {task + " " + size_.name(), size_.area(),
                           1e-6 * steps * static_cast<double>(size_.area()), "Mpixel/s"};
    session_.time_baseline(problem, "one CPU thread", [&] { expected = on_cpu(); });

    bool loaded = false;
    const auto prepare = [&] {
      if (!std::exchange(loaded, true)) {
        stage_->load_task(task + ".js");
        stage_->run(set_up);
      }
      if (is_wave)
        stage_->run("stage.write(kept.it.texture(), " + size_.script() + ", kept.cells);");
      stage_->run("stage.resize(" + size_.script() + "); stage.finish();");
    };
    const auto is_right = [&] {
      if (!is_wave) return is_near(stage_->canvas(), expected, 3 / 255.0);
      const std::string cells = "stage.readTexture(kept.it.texture(), " + size_.script() + ")";
      return is_near(reference::pool_of(size_, stage_->floats(cells)), expected, 1e-4);
    };
    const std::string wait =
        is_wave ? "stage.readTexture(kept.it.texture(), 1, 1);" : "stage.finish();";
    session_.time_task(problem, {.task = task,
                                 .prepare = [&] { call(task, prepare); },
                                 .run = [&] { call(task, [&] { stage_->run(work + wait); }); },
                                 .is_right = is_right});
  }

  bench::Session& session_;
  std::unique_ptr<Stage> stage_;
  Size size_ = {};
};

void run(bench::Session& session) {
  Bench bench(session);
  bench.fractal();
  bench.filter();
  bench.wave();
  bench.water();
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
