// `gpulab view 13` in a real window: its keys and mouse, and shaders that are saved as it runs.
#include <doctest/doctest.h>

#include <algorithm>
#include <gpulab/image_file.hpp>
#include <gpulab/raw_strings.hpp>

#include "desktop/desktop.hpp"

namespace {

namespace fs = std::filesystem;
namespace tool = gpulab::tool;
using gpulab::Image;
using gpulab::Pixel;
using gpulab::desktop::Background;
using gpulab::desktop::Desktop;
using gpulab::desktop::DrivenWindow;
using Args = std::vector<std::string>;

/// A student's folder, with the solution in it.
class Work {
 public:
  Work() { fs::copy(fs::path(COURSE) / "solutions/13-opengl-rendering", folder_.path()); }

  fs::path path(const std::string& file) const { return folder_.path() / file; }

  /// Saves as many editors do, by renaming a new file. Returns the line of the change.
  int edit(const std::string& file, const std::string& old, const std::string& replacement) const {
    std::string text = tool::read_file(path(file));
    const std::size_t at = text.find(old);
    REQUIRE(at != std::string::npos);
    tool::write_file(path("draft"), text.replace(at, old.size(), replacement));
    fs::rename(path("draft"), path(file));
    return gpulab::line_at(text, at);
  }

  tool::Command view(tool::Environment environment, const Args& options) const {
    Args words = {TOOL,      "view",    "13",  "--from",   folder_.path(), "--",
                  "--still", "--width", "160", "--height", "120"};
    words.insert(words.end(), options.begin(), options.end());
    environment["GPULAB_COURSE_DIR"] = COURSE;
    return {words, folder_.path(), environment};
  }

 private:
  tool::TemporaryFolder folder_;
};

bool has(const Image& picture, Pixel colour) {
  return std::count(picture.pixels.begin(), picture.pixels.end(), colour) > 200;
}

struct Tour {
  Work work;
  Desktop desktop;
  Background program{work.view(desktop.environment(), {"--show", "march", "--triangles", "200"})};
  DrivenWindow window{desktop, program, "Rendering: march"};

  /// Keys are handled in order, so this is the picture after all that was sent before.
  Image saved() {
    window.press({"s"});
    const std::string line = program.next_line("Saved ");
    const Image picture = gpulab::load_image(work.path(line.substr(line.find("rendering-"), 17)));
    window.wait_for_picture([&](const Image& shown) { return shown == picture; }, "what it saved");
    return picture;
  }

  void break_and_mend(const std::string& file, const std::string& colour) {
    const Image before = saved();
    const int line = work.edit(file, colour, "vec4(misspelt)");
    const std::string place = file + ':' + std::to_string(line) + ": error";
    CHECK(program.next_line(place).find("misspelt") != std::string::npos);
    window.wait_for_title(place);
    CHECK(saved() == before);

    work.edit(file, "vec4(misspelt)", "vec4(0, 1, 0, 1)");
    program.next_line(file + ": reloaded");
    window.wait_for_picture([](const Image& shown) { return has(shown, {0, 255, 0}); }, "green");
    CHECK(window.title().find("error") == std::string::npos);
  }
};

}  // namespace

TEST_CASE("the window follows the mouse and the keys, and outlives a broken shader") {
  Tour tour;
  const Image first = tour.saved();
  tour.window.drag({80, 60}, {60, 60});
  const Image dragged = tour.saved();
  CHECK(dragged != first);
  tour.window.press({"r", "Right"});  // as far as 20 pixels of dragging
  CHECK(tour.saved() == dragged);
  tour.window.scroll({80, 60}, 2);
  CHECK(tour.saved() != dragged);
  tour.window.press({"space"});
  const Image still = tour.window.picture();
  tour.window.wait_for_picture([&](const Image& shown) { return shown != still; }, "movement");
  tour.window.press({"space", "r"});
  CHECK(tour.saved() == first);

  tour.break_and_mend("march.frag", "vec4(sky_colour(direction), 1)");
  tour.window.press({"1"});
  tour.window.wait_for_title("triangles");
  tour.break_and_mend("triangles.cpp", "vec4(blended, 1)");
  tour.work.edit("triangles.cpp", "GL_TRIANGLES", "GL_LINES");
  tour.program.next_line("For the C++, start again");

  tour.window.press({"4", "plus", "plus", "minus"});
  tour.window.wait_for_title("mosaic, 400 triangles");
  tour.window.press({"0"});
  tour.window.resize(210, 140);
  tour.window.wait_for_picture([](const Image& shown) { return shown.width == 210; },
                               "its new size");
  CHECK(tour.saved().height == 140);
  tour.window.press({"Escape"});
  CHECK(tour.program.exit_code() == 0);
  CHECK(tour.program.output().find("OpenGL:") == std::string::npos);
}

TEST_CASE("without a display it saves the mosaic of a photo, upright") {
  const Work work;
  Image flag(160, 120, {0, 0, 255});
  std::fill_n(flag.pixels.begin(), 160 * 60, Pixel{255, 0, 0});
  gpulab::save_image(flag, work.path("flag.png"));
  const Args options = {"--show", "mosaic", "--input", "flag.png"};
  const Background viewer(work.view(Desktop::no_display(), options));
  REQUIRE(viewer.exit_code() == 0);
  const Image mosaic = gpulab::load_image(work.path("rendering-001.png"));
  CHECK(mosaic.at(80, 20) == Pixel{255, 0, 0});
  CHECK(mosaic.at(80, 100) == Pixel{0, 0, 255});

  const int line = work.edit("mosaic.comp", "++count;", "++counted;");
  const Background broken(work.view(Desktop::no_display(), options));
  CHECK(broken.exit_code() == 1);
  CHECK(broken.output().find("mosaic.comp:" + std::to_string(line) + ": error") !=
        std::string::npos);
}
