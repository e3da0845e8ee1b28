#include "tests/inputs.hpp"

namespace {

void check(const gpulab::Image& image, int radius, double sharpness, const std::string& note = "",
           const std::string& section = "") {
  const Size size = {image.width, image.height};
  const reference::Brush brush = {radius, sharpness};
  const auto with = [&](reference::Brush other) {
    return [&image, other] { return harness::Reference(other.paint(image)); };
  };
  const std::string name = size.name() + ", radius " + std::to_string(radius) + ", sharpness " +
                           webgl::literal(sharpness) + note;
  webgl::part(name, [&] {
    webgl::set_up("stage.resize(" + size.script() + ");");
    webgl::work("kept.filter.draw(" + brush.script() + ");",
                {.section = section, .elements = size.area()});
    harness::expect_picture(
        webgl::canvas(), with(brush)(),
        {.suspects = {{"The four squares count equally. Is the sharpness set?", with({radius, 0})},
                      {"The squares are one pixel too small.",
                       with({std::max(radius - 1, 0), sharpness})}}});
  });
}

gpulab::Image load(const gpulab::Image& image, const std::string& filter = "kept.filter") {
  webgl::set_up("stage.resize(" + Size{image.width, image.height}.script() +
                "); stage.disturb(); " + filter + ".load(" + webgl::literal(image) + ");");
  return image;
}

gpulab::Image patches(Size size) { return random_image(size, 7, 12); }

/// Every square of it has nearly the largest variance, and so the smallest weight.
gpulab::Image checkerboard(Size size) {
  gpulab::Image image(size.width, size.height);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const std::uint8_t grey = (x + y) % 2 * 255;
      image.at(x, y) = {grey, grey, grey};
    }
  }
  return image;
}

}  // namespace

TEST_CASE("paints images") {
  webgl::start({"webgl.js"});
  webgl::set_up("stage.disturb(); kept.filter = createFilter(gl);");
  const gpulab::Image small = load(patches({23, 17}));
  check(small, 0, 1);
  check(small, 2, 2.5);
  check(small, 1, 0);
  check(load(patches({23, 17})), 1, 1, ", after load() of another image of the same size");
  check(load(patches({23, 6})), 1, 1, ", after load() of an image that differs only in height");
  check(load(patches({8, 6})), 1, 1, ", after load() of an image that differs only in width");
  check(load(patches({6, 8})), 1, 1, ", after load() of an image with its sides swapped");
  check(load(patches({1, 1})), 3, 2);
  check(load(checkerboard({7, 6})), 2, 4, ", a checkerboard, whose weights are as low as 3e-12");
  check(load(patches({9, 20})), 12, 4);
  check(load(patches({29, 27})), 12, 0.25);
  check(load(patches({2051, 2})), 1, 2);
  const gpulab::Image large = load(patches({97, 64}));
  check(large, 1, 0.5);
  check(large, 3, 1.75);
  webgl::set_up("kept.other = createFilter(gl);");
  load(patches({5, 4}), "kept.other");
  check(large, 2, 3, ", after a second createFilter() whose result loaded another image");
  check(large, 3, harness::random_int(4, 12) / 4.0, "", "frame");
}
