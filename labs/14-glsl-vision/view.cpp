// Draws the corners, lines and circles that your tasks find in a picture.
#include <cstdio>
#include <filesystem>
#include <gpulab/image_file.hpp>
#include <gpulab/opengl_context.hpp>
#include <gpulab/options.hpp>
#include <gpulab/snapshot.hpp>
#include <gpulab/window.hpp>

#include "viewer/pictures.hpp"

namespace {

const std::vector<std::string> stages = {"marks",   "grey",  "gradient",
                                         "corners", "lines", "circles"};

constexpr const char* controls = R"(
  1      the picture, with marks     + -  a larger or smaller radius
  2 3    grey, gradient              [ ]  a lower or higher threshold: more or fewer marks
  4 5 6  scores for corners, lines   s    save what is shown
         and circles                 q    quit, as does Escape
  Save a task's file, and its shaders are built again.
)";

struct Request {
  std::string input;
  std::string out;
  std::string stage = "marks";
  int size = 512;
  Settings settings;  // its radius is in the photo's pixels
};

std::string counted(std::size_t count, const std::string& thing) {
  return std::to_string(count) + ' ' + thing + (count == 1 ? "" : "s");
}

/// A photo, and what was found in it. It needs an OpenGL context.
class Search {
 public:
  Search(const Image& photo, const Request& request)
      : photo_(photo),
        searched_(shrunk_to(photo, request.size)),
        scale_(1.0 * std::max(searched_.width, searched_.height) /
               std::max(photo.width, photo.height)),
        settings_(request.settings),
        stage_(request.stage),
        detector_(searched_) {
    gl::print_errors();
    settings_.radius *= scale_;
    std::printf("%d x %d pixels, searched at %d x %d on %s\n", photo.width, photo.height,
                searched_.width, searched_.height, glGetString(GL_RENDERER));
    if (settings_.radius < 2) {
      std::printf("The radius is under 2 pixels there. Raise --radius or --size.\n");
    }
    detector_.draw_all(settings_);
    found_ = detector_.detect(settings_);
  }

  const Detector& detector() const { return detector_; }

  /// Returns whether a task's file was saved.
  bool refresh() {
    if (!detector_.refresh()) return false;
    detector_.draw_all(settings_);
    found_ = detector_.detect(settings_);
    return true;
  }

  void type(int character) {
    if (character >= '1' && character <= '6') stage_ = stages[character - '1'];
    if (character == '+' || character == '=' || character == '-') {
      settings_.radius = std::max(settings_.radius + (character == '-' ? -1 : 1), 1.0);
      detector_.draw_circle_votes(settings_);
    } else if (character == '[' || character == ']') {
      settings_.threshold = std::clamp(settings_.threshold + (character == '[' ? -5 : 5), 1., 100.);
    } else {
      return;
    }
    found_ = detector_.detect(settings_);
  }

  std::string summary() const {
    return counted(found_.corners.size(), "corner") + ", " + counted(found_.lines.size(), "line") +
           ", " + counted(found_.circles.size(), "circle") + " of radius " +
           std::to_string(std::lround(settings_.radius / scale_)) + ", threshold " +
           std::to_string(std::lround(settings_.threshold));
  }

  std::string title() const {
    const std::string faults = detector_.faults();
    return "Vision (" + stage_ +
           "): " + (faults.empty() ? summary() : faults.substr(0, faults.find('\n')));
  }

  /// The chosen stage, with marks on `canvas`, or else the last stage that could be drawn.
  Image picture(const Image& canvas) const {
    const Detector& d = detector_;
    const bool has_marks = found_.corners.size() + found_.lines.size() + found_.circles.size() > 0;
    if (stage_ == "marks" && (has_marks || d.faults().empty())) {
      return with_marks(canvas, searched_, found_, settings_.radius);
    }
    const bool wants_last = stage_ == "marks";
    if (d.line_votes && stage_ == "lines") return picture_of_scores(*d.line_votes, true);
    if (d.circle_votes && (stage_ == "circles" || wants_last)) {
      return picture_of_scores(*d.circle_votes, true);
    }
    if (d.corner_scores && (stage_ == "corners" || wants_last)) {
      return picture_of_scores(*d.corner_scores, true);
    }
    if (d.gradient && stage_ != "grey") return picture_of_gradient(*d.gradient);
    return d.grey ? picture_of_scores(*d.grey, false) : canvas;
  }

  /// With no path, it takes a name that is free.
  void save(std::string path = "") const {
    if (path.empty()) {
      path = gpulab::save_snapshot(picture(photo_), "vision");
    } else {
      gpulab::save_image(picture(photo_), path);
    }
    std::printf("%s\nSaved %s\n", summary().c_str(), path.c_str());
  }

 private:
  const Image& photo_;
  Image searched_;
  double scale_;
  Settings settings_;
  std::string stage_;
  Detector detector_;
  Detections found_;
};

void handle(const gpulab::WindowEvent& event, gpulab::Window& window, Search& search) {
  const bool is_typed = event.kind == gpulab::WindowEvent::typed;
  if (is_typed ? event.code == 'q' : event.code == GLFW_KEY_ESCAPE) window.close();
  if (!is_typed) return;
  search.type(event.code);
  try {
    if (event.code == 's') search.save();
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
}

void explore(const Image& photo, const Request& request) {
  const Image canvas = shrunk_to(photo, 1000);
  gpulab::Window window({.title = "Vision",
                         .width = std::max(canvas.width, 320),
                         .height = std::max(canvas.height, 240),
                         .debug = true});
  Search search(photo, request);
  std::printf("%s%s", search.detector().faults().c_str(), controls);
  for (bool has_changed = true; window.is_open();) {
    const gpulab::Window::Size size = window.size();
    if (has_changed && size.width > 0 && size.height > 0) {
      window.draw(framed(search.picture(canvas), size.width, size.height));
      window.present();
      window.set_title(search.title());
    }
    has_changed = false;
    for (const gpulab::WindowEvent& event : window.events(0.1)) {
      if (event.kind == gpulab::WindowEvent::moved) continue;
      handle(event, window, search);
      has_changed = true;
    }
    has_changed |= search.refresh();
  }
}

void save_without_window(const Image& photo, const Request& request) {
  const gl::Context context(gl::Renderer::any, true);
  const Search search(photo, request);
  search.detector().require_a_picture();
  std::fputs(search.detector().faults().c_str(), stdout);
  search.save(request.out);
}

}  // namespace

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  Request request;
  Settings& settings = request.settings;
  bool wants_help = false;
  gpulab::Options options;
  options.text("--input", "FILE", request.input, "a PNG or JPEG, in place of the built-in scene");
  options.text("--out", "FILE", request.out, "save the picture, and open no window");
  options.number("--radius", settings.radius, 0, 10'000,
                 "of the circles, in the picture's pixels; 0 for 1/14 of its shorter side");
  options.number("--threshold", settings.threshold, 1, 100, "percent of the best score");
  options.number("--blur", settings.blur, 0, 100, "rounds of blur");
  options.number("--size", request.size, 16, 4096,
                 "a longer side is shrunk to this for the search");
  options.choice("--show", request.stage, stages, "the stage to show");
  options.flag("--help", wants_help, "print this");
  options.parse(argc, argv);
  if (wants_help) return std::printf("%s%s", options.help().c_str(), controls) < 0;
  if (std::error_code absent; std::filesystem::equivalent(request.input, request.out, absent)) {
    throw gpulab::UsageError(request.input + " would be overwritten; name another file with --out");
  }

  Image photo = request.input.empty() ? sample_scene() : gpulab::load_image(request.input);
  // What is transparent shows white paper, and not the colours that hide there.
  for (Pixel& pixel : photo.pixels) {
    if (pixel.a < 255) pixel = mix({255, 255, 255}, pixel, pixel.a / 255.0);
  }
  if (settings.radius == 0) settings.radius = std::min(photo.width, photo.height) / 14.0;

  if (request.out.empty()) {
    try {
      explore(photo, request);
      return 0;
    } catch (const gpulab::NoWindow& reason) {
      std::printf("No window: %s.\n", reason.what());
    }
  }
  save_without_window(photo, request);
}
