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

void check(Size size, int roots, int limit, const std::string& section = "") {
  const reference::View view = random_view(size, roots, limit);
  const auto changed = [&](int more_rounds, double pixels) {
    return [=] {
      reference::View other = view;
      other.limit += more_rounds;
      other.centre += std::complex(pixels, pixels) * view.scale;
      return other.picture();
    };
  };
  const std::string shifted = "It is half a pixel off. gl_FragCoord is the pixel's centre already.";
  const std::string name =
      size.name() + ", roots: " + std::to_string(roots) + ", limit: " + std::to_string(limit);
  webgl::part(name, [&] {
    webgl::set_up("stage.resize(" + size.script() + "); kept.view = " + view.script());
    webgl::work("kept.fractal.draw(kept.view);", {.section = section, .elements = size.area()});
    harness::expect_picture(webgl::canvas(), view.picture(),
                            {.strays = size.area() / 4000,
                             .suspects = {{shifted, changed(0, 0.5)},
                                          {shifted, changed(0, -0.5)},
                                          {"It makes one round too many.", changed(1, 0)},
                                          {"It makes one round too few.", changed(-1, 0)}}});
  });
}

}  // namespace

TEST_CASE("draws the basins") {
  webgl::start({"webgl.js"});
  webgl::set_up("kept.fractal = createFractal(gl);");
  check({31, 23}, 3, 30);
  check({1, 1}, 1, 2);
  check({5, 3}, 0, 10);
  check({4, 7}, 2, 0);
  check({37, 64}, 6, 5);
  check({24, 17}, 2, 12);
  check({128, 96}, 5, 40, "frame");
}
