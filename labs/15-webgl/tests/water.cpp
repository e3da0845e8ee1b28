#include "tests/inputs.hpp"

namespace {

void check(Size pool, Size size, const std::string& section = "") {
  const std::complex<double> sideways = std::polar(random_number(0.4f, 0.9f), random_number(0, 6));
  const reference::Scene scene = {
      pool,
      random_cells(pool),
      random_image({8, 6}, 1, 0),
      {sideways.real(), sideways.imag(), std::sqrt(1 - std::norm(sideways))},
      random_number(0.1f, 0.2f)};
  const auto picture = [&](double shift, bool normalised) {
    return [=, &scene] { return harness::Reference(scene.picture(size, shift, normalised)); };
  };
  webgl::part(pool.name() + " cells on " + size.name() + " pixels", [&] {
    webgl::set_up("stage.resize(" + size.script() + "); kept.scene = " + scene.script());
    webgl::work("kept.water.draw(kept.scene);", {.section = section, .elements = size.area()});
    // A GPU may blend the bed's texels in steps of 1/256.
    harness::expect_picture(
        webgl::canvas(), picture(0, true)(),
        {.tolerance = 3 / 255.0,
         .suspects = {
             {"It is half a cell off. A cell's centre is at i + 0.5.", picture(0.5, true)},
             {"This is the picture with a normal that is not of length 1.", picture(0, false)}}});
  });
}

}  // namespace

TEST_CASE("lights pools") {
  webgl::start({"webgl.js"});
  webgl::set_up("kept.water = createWater(gl);");
  check({5, 4}, {41, 29});
  check({1, 1}, {3, 2});
  check({9, 14}, {1, 1});
  check({31, 40}, {17, 23});
  check({16, 11}, {128, 96}, "frame");
}
