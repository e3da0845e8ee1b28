#include "tests/inputs.hpp"

namespace {

struct Look {
  std::complex<double> sideways = std::polar(random_number(0.4f, 0.9f), random_number(0, 6));
  double depth = random_number(0.1f, 0.2f);
  Size bed = {8, 6};
  float highest_level = 1;
  const char* note = "";
};

void check(Size pool, Size size, const Look& look = {}, const std::string& section = "") {
  const std::complex<double> sideways = look.sideways;  // the light's x and y
  std::vector<float> cells = random_cells(pool);
  for (std::size_t i = 0; i < cells.size(); i += 4) cells[i] *= look.highest_level;
  const reference::Scene scene = {
      pool,
      cells,
      random_image(look.bed, 1, 0),
      {sideways.real(), sideways.imag(), std::sqrt(1 - std::norm(sideways))},
      look.depth};
  const auto picture = [&](double shift, bool normalised) {
    return [=, &scene] { return harness::Reference(scene.picture(size, shift, normalised)); };
  };
  webgl::part(pool.name() + " cells on " + size.name() + " pixels" + look.note, [&] {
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
  webgl::set_up("stage.disturb(); kept.water = createWater(gl);");
  check({5, 4}, {41, 29});
  check({1, 1}, {3, 2});
  check({9, 14}, {1, 1});
  check({31, 40}, {17, 23});
  // The sun is overhead, and then so low that many slopes face away from it.
  check({16, 11}, {47, 31}, {.sideways = 0, .depth = 0, .bed = {3, 5}});
  check({16, 11}, {47, 31}, {.sideways = {-0.7, 0.7}, .depth = 0.75, .bed = {5, 3}});
  check({16, 11}, {16, 11},
        {.sideways = 0,
         .depth = 0,
         .highest_level = 20,
         .note = ", with slopes so steep that the z of reflect() is below 0"});
  check({300, 2}, {521, 3});
  webgl::set_up("kept.other = createWater(gl);");
  check({16, 11}, {128, 96}, {}, "frame");
}
