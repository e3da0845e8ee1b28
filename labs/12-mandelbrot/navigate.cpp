// Task 4: the mathematics of panning and zooming. It runs on the host.
#include "navigate.hpp"

#include <cmath>
#include <gpulab/not_started.hpp>

Point point_at(const View& view, double x, double y) {
  // TODO: go from the centre to position (x, y). Delete the next line.
  gpulab::not_started();
}

View pan(const View& view, double dx, double dy) {
  // TODO: move the centre, so that the picture follows the mouse. Delete the next line.
  gpulab::not_started();
}

View zoom(const View& view, double x, double y, double factor) {
  // TODO: change the step, and keep the point at (x, y) in its place. Delete the next line.
  gpulab::not_started();
}

View fly(const View& from, const View& to, double t) {
  // TODO: find the step at time t, and from it the centre. Delete the next line.
  gpulab::not_started();
}
