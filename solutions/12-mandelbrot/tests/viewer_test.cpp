// Every key and mouse action of `gpulab view 12`, sent to its real window.
#include <gpulab/image_file.hpp>

#include "viewer/scene.hpp"
#include "viewer_session.hpp"

namespace {

namespace fs = std::filesystem;
namespace tool = gpulab::tool;
using gpulab::desktop::Button;
using gpulab::desktop::Desktop;

/// Float runs out at the first doubling of this zoom.
constexpr Place at_the_brink{{-0.10109636384562216, 0.9562865108091415}, 4000, 256};
const Args to_the_brink = {"--re", "-0.10109636384562216", "--im", "0.9562865108091415", "--zoom",
                           "4000", "--iterations",         "256"};

void drive_the_mouse(Session& session, Place& place) {
  session.window.drag({200, 100}, {160, 130});
  place = place.with_point(place.at(200, 100), 160, 130);
  session.expect(place);

  session.window.move({100, 100});  // with the button up, this must not pan
  session.window.scroll({250, 60}, 4);
  session.expect(place = place.zoomed(2, 250, 60));
  session.window.scroll({90, 200}, -2);
  session.expect(place = place.zoomed(std::sqrt(0.5), 90, 200));

  session.window.click({120, 70});
  session.expect(place = place.zoomed(2, 120, 70));
  session.window.click({280, 30}, Button::right);
  session.expect(place = place.zoomed(0.5, 280, 30));

  session.window.click({25, 25});
  session.expect(place = place.zoomed(2, 160, 120));
  session.window.click({25, 59});
  session.expect(place = place.zoomed(0.5, 160, 120));
}

void move_by_keys(Session& session, Place& place) {
  session.window.press({"plus", "equal", "minus"});
  session.expect(place = place.zoomed(2, 160, 120));
  session.window.press({"Left", "Left", "Right", "Up", "Down", "Down"});
  session.expect(place = place.with_point(place.at(130, 150), 160, 120));
  session.window.press({"r"});
  session.expect(place = {});
}

void change_the_iterations(Session& session, Place& place) {
  session.window.press({"i"});
  place.limit = 128;
  session.expect(place);
  session.window.press(Args(8, "i"));
  session.program.next_line("The iterations stay at 16384");
  session.window.press(Args(10, "I"));
  session.program.next_line("The iterations stay at 32");
  place.limit = 32;
  session.expect(place);
  session.window.wait_for_title("32 iterations, float");
}

void save_twice(Session& session, Place& place) {
  const fs::path& folder = session.folder.path();
  tool::write_file(folder / "mandelbrot-001.png", "an earlier picture");
  const Place first = place;
  session.window.press({"s", "plus", "s"});  // the second comes before its frame is drawn
  place = place.zoomed(2, 160, 120);
  session.program.next_line("Saved mandelbrot-002.png");
  session.program.next_line("Saved mandelbrot-003.png");
  CHECK(tool::read_file(folder / "mandelbrot-001.png") == "an earlier picture");
  CHECK(first.is_shown_by(gpulab::load_image(folder / "mandelbrot-002.png")));
  const gpulab::Image second = gpulab::load_image(folder / "mandelbrot-003.png");
  CHECK(place.is_shown_by(second));
  CHECK_FALSE(first.is_shown_by(second));
  CHECK(second.at(15, 15) != session.window.picture().at(15, 15));  // no buttons in the file
}

void fly_and_stop(Session& session, const Place& start) {
  session.window.press({"p"});
  session.window.wait_for_title("flying");
  session.program.wait_until([&] { return session.ask().zoom > 1.2 * start.zoom; },
                             [] { return "the flight went deeper"; });
  session.window.press({"p"});
  session.program.next_line("Fly-through stopped");
  const Place stopped = session.ask();
  session.window.wait_for_title(" ms");
  // How far it came depends on how busy the machine is.
  session.expect(stopped,
                 float_has_run_out(stopped.view()) ? rounding_of<double> : rounding_of<float>);
}

std::string output_of(const tool::Command& command, int exit_code) {
  const tool::Outcome outcome = tool::run_process(command);
  INFO(outcome.output);
  CHECK(outcome.ending == tool::Ending::exited);
  CHECK(outcome.code == exit_code);
  return outcome.output;
}

#define CHECK_SAYS(text, part) CHECK_MESSAGE((text).find(part) != std::string::npos, text)

}  // namespace

// First, since it also compiles the viewer, for which no wait below should have to allow.
TEST_CASE("without a window it saves a picture, and never over an earlier one") {
  const tool::TemporaryFolder folder;
  std::string said = output_of(view_command(folder.path(), Desktop::no_display(), {}), 0);
  CHECK_SAYS(said, "Result:  verified");
  CHECK_SAYS(said, "there is no display");
  CHECK_SAYS(said, "Saved mandelbrot-001.png");

  const Desktop plain({.opengl = false});
  said = output_of(view_command(folder.path(), plain.environment(), to_the_brink), 0);
  CHECK_SAYS(said, "cannot open a window with OpenGL");
  CHECK(Place{}.is_shown_by(gpulab::load_image(folder.path() / "mandelbrot-001.png")));
  CHECK(gpulab::load_image(folder.path() / "mandelbrot-002.png").width == 320);
}

TEST_CASE("--out saves a picture in which --samples averages each pixel's points") {
  const tool::TemporaryFolder folder;
  const auto saved = [&](const Args& options) {
    output_of(view_command(folder.path(), Desktop::no_display(), options), 0);
    return gpulab::load_image(folder.path() / "a b.png");
  };
  const gpulab::Image fine = saved({"--out", "a b.png"});
  const gpulab::Image smooth =
      saved({"--out=a b.png", "--samples=2", "--width=160", "--height=120"});
  REQUIRE(smooth.width == 160);
  int wrong = 0;
  for (int y = 0; y < 240; y += 2) {
    for (int x = 0; x < 320; x += 2) {
      const int sum =
          fine.at(x, y).b + fine.at(x + 1, y).b + fine.at(x, y + 1).b + fine.at(x + 1, y + 1).b;
      wrong += smooth.at(x / 2, y / 2).b != (sum + 2) / 4;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("each key and mouse action has its effect") {
  Session session;
  Place place;
  session.expect(place);
  drive_the_mouse(session, place);
  move_by_keys(session, place);
  change_the_iterations(session, place);

  session.window.press({"b"});
  const std::string line = session.program.next_line("Benchmark: ");
  double milliseconds = 0;
  std::sscanf(line.c_str(), "Benchmark: 320 x 240, zoom 1, 32 iterations, float: %lf ms",
              &milliseconds);
  CHECK_MESSAGE(milliseconds > 0, line);

  save_twice(session, place);
  fly_and_stop(session, place);

  session.window.press({"r", "plus"});
  session.expect(place);
  session.window.resize(place.width = 251, place.height = 333);
  session.expect(place);
  session.window.scroll({200, 300}, -4);
  session.expect(place.zoomed(0.5, 200, 300));

  session.window.press({"q"});
  CHECK(session.program.exit_code() == 0);
}

TEST_CASE("it changes to double when float runs out, and stops where double does") {
  Session session({.options = to_the_brink});
  session.window.wait_for_title("iterations, float,");
  session.window.press(Args(18, "plus"));
  session.program.next_line("switching to double");
  session.window.wait_for_title("iterations, double,");
  session.expect(at_the_brink.zoomed(0x1p18, 160, 120), rounding_of<double>);

  session.window.press(Args(20, "plus"));
  session.program.next_line("as deep as it goes");
  CHECK(session.ask().view().step / 0x1p-51 == doctest::Approx(1));

  session.window.press({"r", "minus", "minus", "minus", "minus"});
  session.window.wait_for_title("zoom 0.125, 256 iterations, float,");
  session.window.press({"Escape"});
  CHECK(session.program.exit_code() == 0);
}

TEST_CASE("on a device without double, it says so and carries on") {
  Session session({.options = to_the_brink, .has_double = false});
  session.window.press({"plus"});
  session.program.next_line("has no double precision. The picture will break into blocks.");
  session.window.wait_for_title("float (out of digits)");
  session.window.close();
  CHECK(session.program.exit_code() == 0);

  tool::Command insisting =
      view_command(session.folder.path(), Desktop::no_display(), {"--precision", "double"});
  insisting.environment["LD_PRELOAD"] = NO_DOUBLE;
  const std::string said = output_of(insisting, 2);
  CHECK_SAYS(said, "has no double precision: leave out --precision");
}

TEST_CASE("a dense screen gets all its pixels, and buttons to match") {
  Session session({.dots_per_inch = 192});
  Place place{.width = 640, .height = 480};
  session.expect(place);
  const gpulab::Image shown = session.window.picture();
  CHECK(shown.at(75, 25) == shown.at(25, 143));  // the far corners of the two buttons
  CHECK(shown.at(75, 25).r > 200);
  session.window.click({70, 70});
  session.expect(place = place.zoomed(2, 320, 240));
  session.window.scroll({500, 100}, 4);
  session.expect(place.zoomed(2, 500, 100));
}

TEST_CASE("with only the first task done, it draws, and names what the rest needs") {
  const tool::TemporaryFolder work;
  const fs::path course = COURSE;
  fs::copy(course / "solutions/12-mandelbrot/escape_float.cpp", work.path());
  for (const char* name : {"escape_double.cpp", "colour.cpp", "navigate.cpp"}) {
    fs::copy(course / "labs/12-mandelbrot" / name, work.path());
  }
  Session session({.options = {"--zoom", "1e5"}, .work = {"--from", work.path()}});
  session.program.next_line("escape_double.cpp is not started");
  session.program.next_line("colour.cpp is not started");
  session.window.press({"r", "plus", "p"});
  session.program.next_line("navigate.cpp:");
  CHECK(session.ask().zoom == doctest::Approx(1));
  session.window.wait_for_picture(
      [](const gpulab::Image& shown) {
        const gpulab::Pixel outside = shown.at(310, 10);
        return shown.at(200, 120) == gpulab::Pixel{} && outside.r > 0 && outside.r == outside.b;
      },
      "a black set on grey");
}
