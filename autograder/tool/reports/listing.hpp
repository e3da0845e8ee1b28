// Source code on the page, with notes and costs beside its lines.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/results.hpp"
#include "reports/html.hpp"

namespace gpulab::reports {

using Sources = std::vector<tool::Source>;

class Listing {
 public:
  /// Only `sources` are ever shown. A line of any other file is named, but that file is not read.
  explicit Listing(const Sources& sources) : sources_(sources) {}

  /// Highlights a line, and puts the location's note under it.
  void mark(const tool::Location& location);
  void add_cost(const std::string& file, int line, const Html& cost);

  /// The lines that are marked or have a cost, and `context` lines on either side.
  Html excerpt(int context) const;
  Html whole() const;

 private:
  struct Margin {
    bool marked = false;
    Html notes;
    Html cost;
  };
  using Margins = std::map<int, Margin>;

  Html file_listing(const std::string& file, const Margins& margins, int context) const;

  const Sources& sources_;
  std::map<std::string, Margins> files_;
};

/// "sum.cu" for "/course/labs/sum.cu"
std::string file_name(const std::string& path);

}  // namespace gpulab::reports
