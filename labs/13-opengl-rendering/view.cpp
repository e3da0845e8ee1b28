// `./gpulab view 13`: your tasks in a window, or in a file.
#include <gpulab/opengl_context.hpp>
#include <gpulab/options.hpp>

#include "viewer/visit.hpp"

namespace {

struct Settings {
  int shown = Gallery::all;
  Controls controls;
  int width = 960;
  int height = 600;
  bool is_still = false;
  bool is_smooth = false;
  std::string input;
  std::string out;
};

/// Nothing, if all that was wanted was help.
std::optional<Settings> read_settings(int argc, char** argv) {
  std::vector<std::string> names = {"all"};
  for (const Exhibit& exhibit : all_exhibits()) names.push_back(exhibit.task);
  std::string name = names.front();
  bool wants_help = false;
  Settings settings;
  gpulab::Options options;
  options.choice("--show", name, names, "the task");
  options.text("--input", "PHOTO", settings.input, "for the mosaic, and to wrap the lit mesh in");
  options.text("--out", "FILE", settings.out, "save a .png or .jpg file, and open no window");
  options.number("--triangles", settings.controls.triangles, fewest_triangles, most_triangles,
                 "in the mosaic");
  options.number("--time", settings.controls.time, 0, 1e4, "to start at, in seconds");
  options.number("--width", settings.width, 1, 4096, "in pixels");
  options.number("--height", settings.height, 1, 4096, "in pixels");
  options.flag("--still", settings.is_still, "start with the movement stopped");
  options.flag("--smooth", settings.is_smooth, "draw four points for each pixel");
  options.flag("--help", wants_help, "print this text");
  options.parse(argc, argv);
  settings.shown = static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
  if (!wants_help) return settings;
  std::printf("Shows your tasks.\n\n%s\nOptions:\n%s", controls_help, options.help().c_str());
  return std::nullopt;
}

// A context is made to last beyond main(), in case a task keeps something in a static variable.

void save_picture(const Settings& settings, const gpulab::Image& photo) {
  [[maybe_unused]] static const auto* context = new gl::Context(gl::Renderer::any, true);
  gl::print_errors();
  Gallery gallery(photo, settings.is_smooth);
  gallery.require_something(settings.shown);
  gallery.print_errors(settings.shown);
  const gpulab::Image picture =
      gallery.picture(settings.shown, settings.controls, settings.width, settings.height);
  if (!settings.out.empty()) gpulab::save_image(picture, settings.out);
  const std::string name =
      settings.out.empty() ? gpulab::save_snapshot(picture, "rendering") : settings.out;
  std::printf("Saved %s\n", name.c_str());
}

void open_window(const Settings& settings, const gpulab::Image& photo) {
  static auto* window = new gpulab::Window(
      {.title = "Rendering", .width = settings.width, .height = settings.height, .debug = true});
  gl::print_errors();
  std::fputs(controls_help, stderr);
  Gallery gallery(photo, settings.is_smooth);
  Visit(*window, gallery, settings.shown, settings.controls, !settings.is_still).run();
}

}  // namespace

int main(int argc, char** argv) {
  const std::optional<Settings> settings = read_settings(argc, argv);
  if (!settings) return 0;
  // So that a file is known as it was compiled, even if it is edited before it is first shown.
  for (const Exhibit& exhibit : all_exhibits()) gl::first_source(gpulab::task_file(exhibit.file));
  gpulab::Image photo;
  if (!settings->input.empty()) {
    photo = shrunk_for(most_triangles, gpulab::load_image(settings->input));
  }
  try {
    (settings->out.empty() ? open_window : save_picture)(*settings, photo);
  } catch (const gpulab::NoWindow& reason) {
    std::printf("No window: %s.\n", reason.what());
    save_picture(*settings, photo);
  }
}
