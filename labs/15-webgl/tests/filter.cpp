#include "tests/inputs.hpp"

namespace {

void check(const gpulab::Image& image, int radius, double sharpness,
           const std::string& section = "") {
  const Size size = {image.width, image.height};
  const reference::Brush brush = {radius, sharpness};
  const auto with = [&](reference::Brush other) {
    return [&image, other] { return harness::Reference(other.paint(image)); };
  };
  webgl::part(size.name() + ", radius " + std::to_string(radius), [&] {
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

gpulab::Image load(Size size) {
  gpulab::Image image = random_image(size, 7, 12);
  webgl::set_up("stage.resize(" + size.script() + "); stage.disturb(); kept.filter.load(" +
                webgl::literal(image) + ");");
  return image;
}

}  // namespace

TEST_CASE("paints images") {
  webgl::start({"webgl.js"});
  webgl::set_up("kept.filter = createFilter(gl);");
  const gpulab::Image small = load({23, 17});
  check(small, 0, 1);
  check(small, 2, random_number(1, 3));
  check(small, 1, 0);
  check(load({1, 1}), 3, 2);
  check(load({9, 20}), 12, 4);
  const gpulab::Image large = load({97, 64});
  check(large, 1, random_number(0.3f, 1));
  check(large, 3, random_number(1, 3));
  check(large, 3, random_number(1, 3), "frame");
}
