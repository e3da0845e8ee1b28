#include "tests/inputs.hpp"

namespace {

reference::Water random_water() {
  return {random_number(0.1f, 0.45f), random_number(0.01f, 0.05f)};
}

/// A pool in the browser, and its twin on the CPU.
class Pool {
 public:
  explicit Pool(Size size) : size_(size), expected_(size.width, size.height) {
    webgl::set_up("stage.disturb(); " + wave_ + " = createWave(gl, " + size.script() + ", " +
                  start_from(random_cells(size)) + ");");
  }

  /// As a splash might, this also moves the level and the velocity of a wall.
  void overwrite() {
    std::vector<float> cells = random_cells(size_);
    std::ranges::copy(std::array{64.0f, -0.5f, 1.0f}, cells.begin());
    webgl::set_up("stage.write(" + wave_ + ".texture(), " + size_.script() + ", " +
                  start_from(cells) + ");");
  }

  void step(int count, const reference::Water& water = random_water(),
            const std::string& section = "") {
    const harness::Picture before = expected_;
    expected_ = water.step(before, count);
    const std::string steps = std::to_string(count);
    const std::string name = size_.name() +
                             (number_ < pools ? ", after another call of createWave()" : "") +
                             ", step(" + steps + "), the (level, velocity, wall) ";
    const auto one_short = [&] { return harness::Reference(water.step(before, count - 1)); };
    // Each step rounds a few sums by 6e-8 of their size. Half floats would be off by 5e-4 at once.
    const harness::PictureOptions options = {
        .tolerance = 1e-4,
        .black = -1,
        .suspects = {{"These are the cells of one step earlier. Is it the right one of the two "
                      "textures, and is the viewport the pool's size?",
                      one_short}}};

    webgl::part(name + "in texture()", [&] {
      webgl::work(wave_ + ".step(" + steps + ", " + water.script() + ");",
                  {.upload_bytes = 4096 + std::size_t{256} * count,
                   .section = section,
                   .elements = static_cast<std::size_t>(count)});
      expect_cells("stage.readTexture(" + wave_ + ".texture(), " + size_.script() + ")", options);
    });
    webgl::part(name + "from read()", [&] {
      const std::string is_array =
          webgl::set_up("stage.disturb(); kept.cells = " + wave_ +
                        ".read(); return kept.cells instanceof Float32Array;");
      harness::expect(is_array == "true", "it does not return a Float32Array");
      expect_cells("kept.cells", options);
    });
  }

 private:
  std::string start_from(const std::vector<float>& cells) {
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

  static inline int pools = 0;

  int number_ = ++pools;
  std::string wave_ = "kept.wave" + std::to_string(number_);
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
  small.step(1, {.stiffness = 0.25, .drag = 0});
  small.step(3);
  small.step(2, {.stiffness = 0, .drag = 0.002});
  Pool twin({7, 5});
  small.step(1);
  twin.step(301, {.stiffness = 0.25, .drag = 0.002});
  Pool({1, 1}).step(2);
  Pool({300, 2}).step(2);
  Pool large({67, 48});
  large.step(1);
  large.step(20, random_water(), "steps");
}
