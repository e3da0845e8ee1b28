// Which part of the complex plane a picture shows, and the contracts of task 4.
#pragma once

/// The complex number re + i·im.
struct Point {
  double re;
  double im;
};

/// A position (x, y) in a picture is in pixels from its top left corner, so y grows downwards.
/// Pixel (column, row) is a square, whose middle is at (column + 0.5, row + 0.5). In the plane, re
/// grows to the right and im grows UPWARDS.
struct View {
  Point centre;  ///< What lies at position (width / 2, height / 2). Those may end in a half.
  double step;   ///< The side of one pixel, in the plane. It is above 0.
  int width;
  int height;
};

// These four are plain C++. Each must be right to a hundredth of a pixel, for any step down to
// 1e-12. Positions may lie outside the picture. No result changes the width or the height, and an
// empty view (of width or height 0) follows the same rules.

/// The point that lies at position (x, y).
Point point_at(const View& view, double x, double y);

/// The view after the picture is dragged `dx` pixels to the right and `dy` pixels down.
View pan(const View& view, double dx, double dy);

/// The view in which everything looks `factor` times as large (above 0; below 1 it zooms out), and
/// the point at position (x, y) stays at that position.
View zoom(const View& view, double x, double y, double factor);

/// The view at time t of a flight between two views of one size: `from` at t = 0, `to` at t = 1.
/// In equal times the step changes by equal factors. The centre has always gone the same share of
/// its way as the step has of its own. If the two steps are equal, that share is t.
View fly(const View& from, const View& to, double t);
