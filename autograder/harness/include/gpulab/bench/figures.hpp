// A benchmark's own tables and plots, for measurements that are not a time against a baseline.
#pragma once

#include <string>
#include <vector>

#include "gpulab/bench/row.hpp"

namespace bench {

/// A column's name, and what one line of a table has in it: a text or a number.
struct Cell {
  template <typename Value>
  Cell(const std::string& column, const Value& value) {
    row.add("column", column).add("value", value);
  }

  Row row;
};

struct Point {
  double x, y;
};

enum class Drawn {
  points,  // what was measured
  line,    // a model; directly after points, it takes their colour
  guide,   // an ideal or a limit: dashed and grey
};

struct Curve {
  std::string name;
  std::vector<Point> points;
  Drawn drawn = Drawn::points;
};

struct Plot {
  std::string name;  // part of the file's name: small letters, digits and hyphens
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Curve> curves = {};
  bool log_x = false;
  bool log_y = false;
};

inline Row row_of(const Plot& plot) {
  std::vector<Row> curves;
  for (const Curve& curve : plot.curves) {
    std::vector<Row> points;
    for (const Point& point : curve.points) {
      points.push_back(Row().add("x", point.x).add("y", point.y));
    }
    Row& row = curves.emplace_back().add("name", curve.name).add("points", points);
    row.add_flag("line", curve.drawn == Drawn::line).add_flag("guide", curve.drawn == Drawn::guide);
  }
  Row row;
  row.add("plot", plot.name).add("title", plot.title).add("curves", curves);
  row.add("x_label", plot.x_label).add("y_label", plot.y_label);
  return row.add_flag("log_x", plot.log_x).add_flag("log_y", plot.log_y);
}

}  // namespace bench
