#include <cstdio>
#include <gpulab/harness.hpp>
#include <gpulab/harness/opengl.hpp>
#include <gpulab/sample_image.hpp>

#include "tests/mean_colours.hpp"

namespace {

/// With so much grain, each pixel that is counted or left out makes a difference.
gpulab::Image grainy_photo(int width, int height) {
  gpulab::Image photo = gpulab::sample_image(width, height);
  for (gpulab::Pixel& pixel : photo.pixels) {
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = static_cast<std::uint8_t>(*channel / 2 + harness::random_int(0, 127));
    }
  }
  return photo;
}

FlatMesh random_grid(const gpulab::Image& photo, int columns, int rows) {
  return shaken_grid(photo.width, photo.height, columns, rows, harness::random_int(0, 1 << 30));
}

std::string text_of(double a, double b, double c) {
  std::array<char, 96> text{};
  std::snprintf(text.data(), text.size(), "(%.3g, %.3g, %.3g)", a, b, c);
  return text.data();
}

struct Trial {
  const gpulab::Image& photo;
  const FlatMesh& mesh;
  int count;
  std::vector<Mosaic::Rgba> colours;

  std::vector<int> wrong_triangles(const gpulab::Image& image, double centre) const {
    std::vector<int> wrong;
    for (int i = 0; i < count; ++i) {
      if (!right_colour(image, cover_of(mesh, i, centre)).allows(colours[i])) wrong.push_back(i);
    }
    return wrong;
  }

  void leave_pictures() const {
    harness::Picture actual(photo.width, photo.height);
    harness::Reference expected(photo.width, photo.height);
    for (int i = 0; i < count; ++i) {
      const Cover cover = cover_of(mesh, i);
      const RightColour right = right_colour(photo, cover);
      const Point middle = right.middle();
      for (const auto& texels : {cover.borderline, cover.inside}) {
        for (const auto [x, row] : texels) {
          const int y = photo.height - 1 - row;
          actual.at(x, y) = {colours[i][0], colours[i][1], colours[i][2]};
          expected.set(x, y, {middle.x, middle.y, middle.z});
          for (const Point end : {right.low, right.high})
            expected.allow(x, y, {end.x, end.y, end.z});
        }
      }
    }
    harness::leave_pictures(actual, expected, {.tolerance = mean_tolerance});
  }

  std::string complaint(const std::vector<int>& wrong, const std::string& advice) const {
    const int first = wrong.front();
    const Cover cover = cover_of(mesh, first);
    const Point right = right_colour(photo, cover).middle();
    const std::string start = std::to_string(wrong.size()) + " of " + std::to_string(count) +
                              " colours are wrong. colours[" + std::to_string(first) + "] ";
    if (colours[first] == Mosaic::unset) return start + "was not written.";
    const std::string text =
        start + "is " + text_of(colours[first][0], colours[first][1], colours[first][2]) +
        " instead of " + text_of(right.x, right.y, right.z) +
        ". Pixel centres in that triangle: " + std::to_string(cover.inside.size()) + ".";
    if (!advice.empty()) return text + " " + advice;
    const auto explains = [&](const gpulab::Image& image, double centre) {
      return wrong_triangles(image, centre).size() * 4 < wrong.size();
    };
    if (explains(photo, 0)) return text + " The centre of pixel (x, y) is at (x + 0.5, y + 0.5).";
    if (explains(gl::upside_down(photo), 0.5)) return text + " The photo is read upside down.";
    const auto is_empty = [&](int i) { return cover_of(mesh, i).inside.empty(); };
    if (std::all_of(wrong.begin(), wrong.end(), is_empty)) {
      return text + " With none, take the pixel under the mean of the three corners.";
    }
    return text + " Are centres tested, and is either winding allowed for?";
  }
};

/// The mesh's first `count` triangles are to be coloured, and no more.
void check_colours(const gpulab::Image& photo, const FlatMesh& mesh, int count,
                   const std::string& advice = "") {
  const Mosaic mosaic(photo, mesh);
  harness::run([&] { mosaic.colour(gl::Program{gl::load_shader("mosaic.comp")}, count); });
  const Trial trial{photo, mesh, count, mosaic.colours()};
  if (const std::vector<int> wrong = trial.wrong_triangles(photo, 0.5); !wrong.empty()) {
    trial.leave_pictures();
    harness::expect(false, trial.complaint(wrong, advice));
  }
  const auto spare =
      std::find_if(trial.colours.begin() + count, trial.colours.end(),
                   [](const Mosaic::Rgba& colour) { return colour != Mosaic::unset; });
  harness::expect(spare == trial.colours.end(),
                  "colours[" + std::to_string(spare - trial.colours.begin()) +
                      "] was written, though triangle_count is " + std::to_string(count));
}

}  // namespace

TEST_CASE("colours small triangles, tiny ones, one and none") {
  const gpulab::Image photo = grainy_photo(23, 17);
  const FlatMesh coarse = random_grid(photo, 7, 5);
  for (const int count : {70, 0, 1}) check_colours(photo, coarse, count);
  check_colours(photo, random_grid(photo, 19, 21), 769);
}

TEST_CASE("colours a triangle whose only pixel is black") {
  gpulab::Image photo(4, 3, {0, 0, 0});
  photo.at(1, 1) = {255, 255, 255};
  check_colours(photo, {{{0.1f, 0.2f}, {1, 0.6f}, {2.1f, 2.9f}}, {0, 1, 2}}, 1,
                "Black pixels add up to 0, so count the pixels to tell whether there are any.");
}

TEST_CASE("colours 600 triangles") {
  harness::measure("600 triangles on 80 x 60 pixels", 80 * 60);
  const gpulab::Image photo = grainy_photo(80, 60);
  check_colours(photo, random_grid(photo, 20, 15), 600);
}

TEST_CASE("colours long thin triangles, and 30,300 small ones") {
  const gpulab::Image strip = grainy_photo(150, 40);
  check_colours(strip, random_grid(strip, 2, 9), 36);
  // The edge that these two share runs through a whole row of centres.
  check_colours(strip, {{{0, 20.5f}, {150, 20.5f}, {70, 40}, {90, 0}}, {0, 1, 2, 0, 1, 3}}, 2);
  const gpulab::Image tower = grainy_photo(20, 300);
  check_colours(tower, random_grid(tower, 3, 1), 6);
  check_colours(tower, {{{5.2f, 7.2f}, {5.205f, 7.2f}, {5.2f, 7.205f}}, {0, 1, 2}}, 1);
  const gpulab::Image photo = grainy_photo(450, 303);
  check_colours(photo, random_grid(photo, 150, 101), 30'300);
}
