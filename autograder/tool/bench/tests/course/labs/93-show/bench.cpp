#include <gpulab/bench/session.hpp>

#include "show.hpp"

static void run(bench::Session& session) {
  std::string greeting;
  std::ifstream(gpulab::task_file("greeting.txt")) >> greeting;
  if (const char* name = std::getenv("MOCK_DEVICE")) session.use_device({.name = name});

  bench::Case problem = {"big", 64, 1};
  if (!session.borrow_baseline(problem, "fast")) session.time_baseline(problem, "a loop", [] {});
  int result = 0;
  session.time_task(problem, {.task = "twice",
                              .prepare = [&] { result = 0; },
                              .run = [&] { result = twice(21); },
                              .is_right = [&] { return result == 42; }});

  session.with_tasks({"model", "twice"}, [&] {
    bench::Curve points = {"measured", {}};
    bench::Curve line = {"the model", {}, bench::Drawn::line};
    for (int x = 1; x <= 3; ++x) {
      line.points.push_back({1.0 * x, model(x)});
      points.points.push_back({1.0 * x, 0.5 * twice(x)});
      session.add_record("values", {{"note", greeting + ", \"x\""}, {"x", x}, {"y", 0.25 * x}});
    }
    session.add_plot({"fit", "Points and a model", "x", "y", {points, line}});
  });
}

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
