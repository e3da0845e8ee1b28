#include "tests/inputs.hpp"

namespace {

/// A pool in the browser, and its twin on the CPU.
class Pool {
 public:
  explicit Pool(Size size) : size_(size), expected_(size.width, size.height) {
    webgl::set_up("stage.disturb(); kept.wave = createWave(gl, " + size.script() + ", " +
                  new_cells() + ");");
  }

  void overwrite() {
    webgl::set_up("stage.write(kept.wave.texture(), " + size_.script() + ", " + new_cells() + ");");
  }

  void step(int count, const std::string& section = "") {
    const reference::Water water = {random_number(0.1f, 0.45f), random_number(0.01f, 0.05f)};
    const harness::Picture before = expected_;
    expected_ = water.step(before, count);
    const std::string steps = std::to_string(count);
    const auto one_short = [&] { return harness::Reference(water.step(before, count - 1)); };
    // Each step rounds a few sums of size 1 by 6e-8. Half floats would be off by 5e-4 at once.
    const harness::PictureOptions options = {
        .tolerance = 1e-4,
        .black = -1,
        .suspects = {{"These are the cells of one step earlier. Is it the right one of the two "
                      "textures, and is the viewport the pool's size?",
                      one_short}}};

    webgl::part(
        size_.name() + ", step(" + steps + "), the (level, velocity, wall) in texture()", [&] {
          webgl::work("kept.wave.step(" + steps + ", " + water.script() + ");",
                      {.upload_bytes = 4096 + std::size_t{256} * count,
                       .section = section,
                       .elements = static_cast<std::size_t>(count)});
          expect_cells("stage.readTexture(kept.wave.texture(), " + size_.script() + ")", options);
        });
    webgl::part(
        size_.name() + ", step(" + steps + "), the (level, velocity, wall) from read()", [&] {
          const std::string is_array = webgl::set_up(
              "stage.disturb(); kept.cells = kept.wave.read(); return kept.cells instanceof "
              "Float32Array;");
          harness::expect(is_array == "true", "it does not return a Float32Array");
          expect_cells("kept.cells", options);
        });
  }

 private:
  std::string new_cells() {
    const std::vector<float> cells = random_cells(size_);
    expected_ = reference::pool_of(size_, cells);
    return webgl::literal(cells);
  }

  void expect_cells(const std::string& expression, const harness::PictureOptions& options) const {
    const std::vector<float> cells = webgl::floats(expression);
    harness::expect(cells.size() == 4 * size_.area(), "there are " + std::to_string(cells.size()) +
                                                          " numbers, not four for each cell");
    harness::expect_picture(reference::pool_of(size_, cells), harness::Reference(expected_),
                            options);
  }

  Size size_;
  harness::Picture expected_;
};

}  // namespace

TEST_CASE("moves waves") {
  webgl::start({"webgl.js"});
  Pool small({7, 5});
  small.step(0);
  small.step(1);
  small.step(2);
  small.overwrite();
  small.step(3);
  Pool({1, 1}).step(2);
  Pool large({67, 48});
  large.step(1);
  large.step(20, "steps");
}
