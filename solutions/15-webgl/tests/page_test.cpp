#include "page.hpp"

#include <cstdlib>

#include "authoring/skeleton.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace {

namespace fs = std::filesystem;
using namespace gpulab::tool;
using gpulab::Image;
using gpulab::Pixel;

const fs::path solution = course / "solutions/15-webgl";

#define CHECK_SAYS(text, part)                   \
  do {                                           \
    const std::string& said = (text);            \
    CHECK_MESSAGE(contains(said, (part)), said); \
  } while (false)

/// The share of pixels in which `after` is `before`, moved right and down.
double share_moved(const Image& before, const Image& after, int right, int down) {
  int same = 0;
  for (int y = down; y < after.height; ++y) {
    for (int x = right; x < after.width; ++x)
      same += after.at(x, y) == before.at(x - right, y - down);
  }
  return 1.0 * same / ((after.width - right) * (after.height - down));
}

/// Red above blue, with a white speck in the red.
Image flag() {
  Image image(40, 30, {0, 0, 200});
  std::fill_n(image.pixels.begin(), 40 * 15, Pixel{200, 0, 0});
  image.at(20, 6) = {255, 255, 255};
  return image;
}

void check_painted_flag(const Image& painting) {
  REQUIRE(painting.width == 40);
  REQUIRE(painting.height == 30);
  CHECK(painting.at(5, 14) == Pixel{200, 0, 0});
  CHECK(painting.at(5, 15) == Pixel{0, 0, 200});
  CHECK(painting.at(20, 6).g < 30);
}

/// Copies a solution with one change, and gives the line of that.
std::string spoil(const fs::path& folder, const char* name, const std::string& old,
                  const char* with) {
  std::string text = read_file(solution / name);
  const std::size_t at = text.find(old);
  REQUIRE(at != text.npos);
  write_file(folder / name, text.replace(at, old.size(), with));
  text.resize(at);
  return fmt::format("{}:{}", name, std::count(text.begin(), text.end(), '\n') + 1);
}

void write_skeleton(const fs::path& folder, const char* name) {
  write_file(folder / name, make_skeleton(load_source(solution / name)));
}

Outcome view(const fs::path& folder, std::vector<std::string> words, const char* display = "") {
  words.insert(words.begin(), {TOOL, "view", "15"});
  return run_process({.arguments = words,
                      .folder = folder,
                      .environment = {{"DISPLAY", display},
                                      {"WAYLAND_DISPLAY", ""},
                                      {"BROWSER", "echo"},
                                      {"GPULAB_COURSE_DIR", course}}});
}

}  // namespace

TEST_CASE("the fractal follows the pointer, the wheel and the keys") {
  Page page(solution);
  const Image start = page.picture();
  const Point middle = page.middle("canvas");
  CHECK(page.text(".notices") == "");

  page.drag(middle, {middle.x + 30, middle.y + 20});
  CHECK(share_moved(start, page.picture(), 30, 20) > 0.98);
  CHECK(share_moved(start, page.picture(), 0, 0) < 0.5);
  page.press("r");
  CHECK(page.picture() == start);
  page.press("ArrowLeft");
  CHECK(share_moved(start, page.picture(), 40, 0) > 0.98);
  page.press("r");

  const Point ring = page.middle(".roots div");
  page.wheel(ring, -300);
  CHECK_SAYS(page.text_with(".status", "zoom 2"), "zoom 2");
  CHECK(std::abs(page.middle(".roots div").x - ring.x) <= 2);
  CHECK(std::abs(page.middle(".roots div").y - ring.y) <= 2);
  page.press("r");

  page.drag(ring, middle);
  const Pixel at_root = page.picture().at(start.width / 2, start.height / 2);
  CHECK(at_root.r > 230);
  CHECK(at_root.g < 110);
}

TEST_CASE("a dropped file is painted, and the pool splashes") {
  const TemporaryFolder folder(fs::temp_directory_path());
  gpulab::save_image(flag(), folder.path() / "a flag.png");
  write_file(folder.path() / "notes.png", "not a picture");
  Page page(solution);

  page.drop(folder.path() / "a flag.png");
  CHECK(page.text_with(".status", "flag") == "a flag.png, 40 × 30");
  check_painted_flag(page.picture());
  for (int i = 0; i < 5; ++i) page.press("-");
  CHECK(page.picture() == flag());
  page.drop(folder.path() / "notes.png");
  CHECK_SAYS(page.text_with(".notices", "notes"), "notes.png is not a picture");
  CHECK(page.picture() == flag());

  page.press("3");
  const Image calm = page.picture();
  const Point middle = page.middle("canvas");
  page.click({middle.x + 100, middle.y - 66});  // three quarters of the way right and up
  page.press("n");
  CHECK(page.text(".status") == "Step 2, paused");
  const Image splashed = page.picture();
  const auto changes_near = [&](int x, int y) {
    int changes = 0;
    for (int i = -20; i < 20; ++i) changes += splashed.at(x + i, y) != calm.at(x + i, y);
    return changes;
  };
  CHECK(changes_near(675, 150) > 30);
  CHECK(changes_near(675, 450) == 0);
  page.press("r");
  CHECK(page.picture() == calm);
  page.press("p");
  const auto steps = [&] { return std::stoi(page.text(".status").substr(std::size("Step"))); };
  const int earlier = steps();
  CHECK(steps() > earlier);
}

TEST_CASE("unfinished and faulty tasks are explained in the page") {
  const TemporaryFolder folder(fs::temp_directory_path());
  const std::string shader_line = spoil(folder.path(), "fractal.js", "float(n)", "n");
  const std::string script_line = spoil(folder.path(), "filter.js", "gl.useProgram", "gl.use");
  spoil(folder.path(), "wave.js", "return cells;", "return cells);");
  write_skeleton(folder.path(), "water.js");
  Page page(folder.path());
  CHECK_SAYS(page.text(".notices"), "does not compile" + shader_line + ": 'pow'");
  page.press("2");
  CHECK_SAYS(page.text(".notices"), script_line + " threw an exception");
  page.press("3");
  CHECK_SAYS(page.text(".notices"), "wave.js did not load");
  CHECK_SAYS(page.text(".notices"), "water.js is not started");
}

TEST_CASE("a browser that lacks something is told so") {
  Page old(solution, "HTMLCanvasElement.prototype.getContext = () => null;");
  CHECK_SAYS(old.text(".notices"), "This browser has no WebGL 2");

  Page small(solution, "WebGL2RenderingContext.prototype.getExtension = () => null;");
  CHECK(small.text(".notices") == "");
  small.press("3");
  CHECK_SAYS(small.text(".notices"), "This browser cannot draw into float textures");
}

TEST_CASE("a handout has all that the page loads") {
  const TemporaryFolder folder(fs::temp_directory_path());
  const Outcome release =
      run_process({.arguments = {TOOL, "release", folder.path() / "handout", "--labs", "15"},
                   .environment = {{"GPULAB_COURSE_DIR", course}}});
  REQUIRE_MESSAGE(release.succeeded(), release.output);
  CHECK_MESSAGE(!contains(release.output, "left out labs/15"), release.output);
  CHECK(fs::exists(folder.path() / "handout/labs/15-webgl/page/main.js"));
}

TEST_CASE("view opens the page, or saves a picture") {
  const TemporaryFolder folder(fs::temp_directory_path());
  const fs::path work = folder.path() / "my work #1";
  fs::create_directory(work);
  for (const char* name : {"fractal.js", "wave.js", "water.js"}) write_skeleton(work, name);
  fs::copy(solution / "filter.js", work);
  gpulab::save_image(flag(), work / "flag.png");

  const Outcome painted = view(work, {"--from", ".", "--input", "flag.png"});
  REQUIRE_MESSAGE(painted.succeeded(), painted.output);
  check_painted_flag(gpulab::load_image(work / "filter-001.png"));

  const Outcome unfinished = view(work, {"--from", "."});
  CHECK(unfinished.code == 1);
  CHECK_SAYS(unfinished.output, "not started: Newton's fractal");

  // With a display it starts BROWSER, which here only prints.
  CHECK_SAYS(view(work, {"--solution"}, "unused").output, "solutions/15-webgl/#fractal\nfile://");
}
