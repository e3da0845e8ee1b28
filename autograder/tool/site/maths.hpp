// Formulae, in the forms that code hosts and editors draw: $x$, $$x$$, $`x`$ and a `math` block.
#pragma once

#include <string>
#include <vector>

#include "site/markdown.hpp"

namespace gpulab::site {

struct Maths {
  int formulae = 0;
  std::vector<int> garbled = {};  ///< Lines on which Markdown's own rules change a formula.
};

/// Replaces each formula of the tree, which was parsed from `text`, with an element for KaTeX.
Maths mark_maths(Markdown& tree, const std::string& text);

}  // namespace gpulab::site
