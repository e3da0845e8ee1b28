// `./gpulab view 12`: the explorer, as the stages of a gpulab::Application.
#include <gpulab/application.hpp>

#include "tests/orbit.hpp"
#include "viewer/explorer.hpp"

class Viewer : public gpulab::Application {
 public:
  Viewer() : Application("Explores the Mandelbrot set with your tasks.\n\n" + controls) {}

 private:
  void add_options(gpulab::Options& options) override {
    options.number("--re", centre_.re, -farthest_centre, farthest_centre, "the centre's real part");
    options.number("--im", centre_.im, -farthest_centre, farthest_centre, "its imaginary part");
    options.number("--zoom", zoom_, least_zoom / 2, 1e16, "1 shows the whole set");
    options.number("--iterations", limit_, fewest_iterations, most_iterations, "a pixel's limit");
    options.number("--width", width_, 1, 8192, "in pixels");
    options.number("--height", height_, 1, 8192, "in pixels");
    options.number("--samples", samples_, 1, 4, "smooth each pixel over N x N points");
    options.choice("--precision", precision_, {"auto", "float", "double"}, "of the orbits");
    options.text("--out", "FILE", out_, "save a .png or .jpg file, and open no window");
  }

  void initialise() override {
    if (1.0 * width_ * height_ * samples_ * samples_ > 8192.0 * 8192) {
      throw gpulab::UsageError("that is over 8192 x 8192 points: lower --samples, or the size");
    }
    scene_ = {view_at(centre_, zoom_, width_, height_), limit_};
    if (scene_.view.step < least_step(centre_) / 2) {
      say("Even double has too few digits for this zoom. The picture will break into blocks.");
    }
    painter_.emplace(queue(), precision_);
    used_ = painter_->precision_for(scene_.view);
  }

  void warm_up() override { painter_->launch({scene_.view, 1}, used_, samples_); }

  void run() override { painter_->launch(scene_, used_, samples_); }

  /// Holds a thousand points, spread over the picture, to the rule that the tests use.
  std::optional<std::string> verify() override {
    const View& points = painter_->points();
    const std::vector<int> counts = painter_->counts();
    const double rounding =
        used_ == Precision::in_double ? rounding_of<double> : rounding_of<float>;
    for (std::size_t sample = 0; sample < 1000; ++sample) {
      const int i = static_cast<int>(sample * 2'654'435'761 % counts.size());  // a large prime
      const int column = i % points.width;
      const int row = i / points.width;
      const Orbit orbit(points, column + 0.5, row + 0.5, limit_, rounding);
      if (!orbit.allows(counts[i])) {
        return formatted("counts[%d][%d] is %d; expected ", row, column, counts[i]) +
               orbit.counts();
      }
    }
    return std::nullopt;
  }

  void show() override {
    if (!out_.empty()) {
      gpulab::save_image(painter_->picture(), out_);
      return say("Saved " + out_);
    }
    try {
      gpulab::Window window({"Mandelbrot", width_, height_, /*OpenGL*/ 3, 2});
      say("\n" + controls + "\n");
      Explorer(window, *painter_, scene_, samples_).run();
    } catch (const gpulab::NoWindow& reason) {
      say(std::string("No window: ") + reason.what() + ".");
      say("Saved " + gpulab::save_snapshot(painter_->picture(), "mandelbrot"));
    }
  }

  Point centre_ = home;
  double zoom_ = 1;
  int limit_ = 512;
  int width_ = 800;
  int height_ = 600;
  int samples_ = 1;
  std::string precision_ = "auto";
  std::string out_;

  Scene scene_{};
  std::optional<Painter> painter_;
  Precision used_ = Precision::in_float;
};

int main(int argc, char** argv) { return Viewer().main(argc, argv); }
