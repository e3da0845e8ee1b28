#include <algorithm>
#include <numbers>

#include "tests/inputs.hpp"

namespace {

/// The roots lie roughly on a ring, which the canvas shows whole.
reference::View random_view(Size size, int roots, int limit) {
  reference::View view{size,
                       {random_number(-0.3f, 0.3f), random_number(-0.3f, 0.3f)},
                       random_number(3, 4) / std::max(size.width, size.height),
                       {},
                       harness::random_floats(std::size_t{3} * roots, 0.2f, 1),
                       limit};
  const double first = random_number(0, 6);
  for (int k = 0; k < roots; ++k) {
    const double angle = first + 2 * std::numbers::pi * (k + random_number(0, 0.5f)) / roots;
    const std::complex<float> root(std::polar(random_number(0.7f, 1.2f), angle));
    view.roots.insert(view.roots.end(), {root.real(), root.imag()});
  }
  return view;
}

/// A close look at two roots, with pixels between them that are near to both.
reference::View twin_roots() {
  reference::View view = random_view({40, 30}, 2, 3);
  view.centre = {0.5, 0.25};
  view.scale = 0.001;
  view.roots = {0.496f, 0.249f, 0.504f, 0.251f};
  view.colours = {1, 0.5f, 0, 0, 0.5f, 1};
  return view;
}

/// Six roots in one place draw z in by a sixth each round. These pixels need from 37 to 64 rounds,
/// after which any colour is too dark to see.
reference::View far_away() {
  return {{64, 1}, {512, 0}, 16, std::vector<float>(12, 0), std::vector<float>(18, 1), 80};
}

/// With one root, a single round reaches it from anywhere, unless a divisor has had a little added.
reference::View one_far_root() { return {{16, 1}, {64, 0}, 8, {0, 0}, {1, 1, 1}, 2}; }

void check(const reference::View& view, const std::string& note = "",
           const std::string& section = "") {
  const Size size = view.size;
  const auto changed = [&](int more_rounds, double pixels) {
    return [=] {
      reference::View other = view;
      other.limit += more_rounds;
      other.centre += std::complex(pixels, pixels) * view.scale;
      return other.picture();
    };
  };
  const auto last_root_first = [=] {
    reference::View other = view;
    if (view.roots.size() == 4) {
      std::rotate(other.roots.begin(), other.roots.begin() + 2, other.roots.end());
      std::rotate(other.colours.begin(), other.colours.begin() + 3, other.colours.end());
    }
    return other.picture();
  };
  const std::string shifted = "It is half a pixel off. gl_FragCoord is the pixel's centre already.";
  const std::string name = size.name() + ", roots: " + std::to_string(view.roots.size() / 2) +
                           ", limit: " + std::to_string(view.limit) + note;
  webgl::part(name, [&] {
    webgl::set_up("stage.resize(" + size.script() + "); kept.view = " + view.script());
    webgl::work("kept.fractal.draw(kept.view);", {.section = section, .elements = size.area()});
    harness::expect_picture(
        webgl::canvas(), view.picture(),
        {.strays = size.area() / 4000,
         .suspects = {{shifted, changed(0, 0.5)},
                      {shifted, changed(0, -0.5)},
                      {"It makes one round too many.", changed(1, 0)},
                      {"It makes one round too few.", changed(-1, 0)},
                      {"Of two roots that are near, the first counts.", last_root_first}}});
  });
}

}  // namespace

TEST_CASE("draws the basins") {
  webgl::start({"webgl.js"});
  webgl::set_up("stage.disturb(); kept.fractal = createFractal(gl);");
  check(random_view({31, 23}, 3, 30));
  check(random_view({1, 1}, 1, 2));
  check(random_view({5, 3}, 0, 10));
  check(random_view({4, 7}, 2, 0));
  check(random_view({37, 64}, 6, 5));
  check(random_view({24, 17}, 2, 12));
  check(twin_roots());
  check(far_away());
  check(one_far_root(), ", far from the root, where a small number added to a divisor shows");
  check(random_view({2051, 2}, 1, 1000));
  webgl::set_up("kept.other = createFractal(gl);");
  check(random_view({128, 96}, 5, 40), "", "frame");
}
