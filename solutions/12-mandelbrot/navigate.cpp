// Task 4: the mathematics of panning and zooming. It runs on the host.
#include "navigate.hpp"

#include <cmath>
#include <gpulab/not_started.hpp>

Point point_at(const View& view, double x, double y) {
  // BEGIN SOLUTION
  //| // TODO: go from the centre to position (x, y). Delete the next line.
  //| gpulab::not_started();
  return {view.centre.re + (x - view.width / 2.0) * view.step,
          view.centre.im - (y - view.height / 2.0) * view.step};
  // END SOLUTION
}

View pan(const View& view, double dx, double dy) {
  // BEGIN SOLUTION
  //| // TODO: move the centre, so that the picture follows the mouse. Delete the next line.
  //| gpulab::not_started();
  // What comes to the centre was (dx, dy) short of it.
  View moved = view;
  moved.centre = point_at(view, view.width / 2.0 - dx, view.height / 2.0 - dy);
  return moved;
  // END SOLUTION
}

View zoom(const View& view, double x, double y, double factor) {
  // BEGIN SOLUTION
  //| // TODO: change the step, and keep the point at (x, y) in its place. Delete the next line.
  //| gpulab::not_started();
  // Put the point in the centre, scale about it, and drag it back.
  View scaled = view;
  scaled.centre = point_at(view, x, y);
  scaled.step = view.step / factor;
  return pan(scaled, x - view.width / 2.0, y - view.height / 2.0);
  // END SOLUTION
}

View fly(const View& from, const View& to, double t) {
  // BEGIN SOLUTION
  //| // TODO: find the step at time t, and from it the centre. Delete the next line.
  //| gpulab::not_started();
  View now = from;
  now.step = from.step * std::pow(to.step / from.step, t);
  // With the step's share and not t, one point stays still on the screen, as in zoom().
  const double share = from.step == to.step ? t : (now.step - from.step) / (to.step - from.step);
  now.centre = {std::lerp(from.centre.re, to.centre.re, share),
                std::lerp(from.centre.im, to.centre.im, share)};
  return now;
  // END SOLUTION
}
