// `gpulab view 14`, on a file and in a real window.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <gpulab/image_file.hpp>

#include "desktop/desktop.hpp"

namespace {

namespace fs = std::filesystem;
namespace tool = gpulab::tool;
using gpulab::Image;
using gpulab::desktop::Background;
using gpulab::desktop::Desktop;
using Args = std::vector<std::string>;

/// A disc of radius 30 around (80, 70), and a straight edge at x = 240. Rows run from the top.
struct Folder : tool::TemporaryFolder {
  Folder() {
    Image photo(320, 240, {40, 40, 40});
    for (int y = 0; y < photo.height; ++y) {
      for (int x = 0; x < photo.width; ++x) {
        if (x >= 240 || std::hypot(x - 79.5, y - 69.5) < 30) photo.at(x, y) = {200, 200, 200};
      }
    }
    gpulab::save_image(photo, path() / "photo.png");
  }

  tool::Command view(tool::Environment environment, Args words) const {
    words.insert(words.begin(), {TOOL, "view", "14", "--input", "photo.png"});
    words.insert(words.end(), {"--", "--size", "96", "--radius", "30", "--blur", "1"});
    environment["GPULAB_COURSE_DIR"] = COURSE;
    return {words, path(), environment};
  }
};

bool has_near(const Image& picture, int x, int y, gpulab::Pixel colour) {
  for (int i = 0; i < 49; ++i) {
    const gpulab::Pixel pixel = picture.at(x + i % 7 - 3, y + i / 7 - 3);
    if (std::hypot(pixel.r - colour.r, pixel.g - colour.g, pixel.b - colour.b) < 30) return true;
  }
  return false;
}

bool has_marks(const Image& picture) {
  return picture.width == 320 && picture.height == 240 &&
         has_near(picture, 80, 70, {255, 40, 130}) && has_near(picture, 80, 100, {255, 40, 130}) &&
         has_near(picture, 240, 200, {0, 230, 255});
}

}  // namespace

TEST_CASE("without a display, it marks the photo at its own size, and overwrites nothing") {
  const Folder folder;
  tool::write_file(folder.path() / "vision-001.png", "older");
  Background program(folder.view(Desktop::no_display(), {"--solution"}));
  program.next_line("1 line, 1 circle of radius 30");
  REQUIRE(program.exit_code() == 0);
  CHECK(has_marks(gpulab::load_image(folder.path() / "vision-002.png")));
  CHECK(tool::read_file(folder.path() / "vision-001.png") == "older");

  tool::Command onto_itself = folder.view(Desktop::no_display(), {"--solution"});
  onto_itself.arguments.emplace_back("--out=./photo.png");
  Background refusing(onto_itself);
  refusing.next_line("photo.png would be overwritten");
  CHECK(refusing.exit_code() == 2);
}

TEST_CASE("the window follows keys, reloads a saved shader, and outlives a broken one") {
  const Folder folder;
  fs::copy(fs::path(COURSE) / "solutions/14-glsl-vision", folder.path() / "work");
  const Desktop desktop;
  Background program(folder.view(desktop.environment(), {"--from", "work"}));
  const gpulab::desktop::DrivenWindow window(desktop, program, "Vision");
  window.wait_for_picture(has_marks, "the marks");

  window.press({"plus", "plus", "minus", "bracketright", "2"});
  window.wait_for_title("radius 33, threshold 45");
  const auto wait_for_grey = [&](std::uint8_t level) {
    window.wait_for_picture(
        [&](const Image& shown) {
          return !has_marks(shown) && has_near(shown, 80, 70, {level, level, level});
        },
        "a grey disc");
  };
  wait_for_grey(200);

  const fs::path file = folder.path() / "work/grey.cpp";
  const std::string text = tool::read_file(file);
  const std::size_t at = text.find("dot(");
  const auto line = std::count(text.data(), text.data() + at, '\n') + 1;
  tool::write_file(file, std::string(text).insert(at, "half_of * "));
  window.wait_for_title("grey.cpp:" + std::to_string(line) + ": error");
  wait_for_grey(200);
  tool::write_file(file, std::string(text).insert(at, "0.5 * "));
  wait_for_grey(100);

  window.press({"minus", "1", "s", "q"});
  REQUIRE(program.exit_code() == 0);
  CHECK(has_marks(gpulab::load_image(folder.path() / "vision-001.png")));
}
