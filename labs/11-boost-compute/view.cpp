// Puts a picture through the four tasks, and saves the result: the picture with noise, under a card
// that charts its brightness from the darkest pixel to the brightest.
#include <algorithm>
#include <boost/compute/exception/program_build_failure.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <gpulab/image_file.hpp>
#include <gpulab/not_started.hpp>
#include <gpulab/sample_image.hpp>
#include <gpulab/task_file.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "on_device.hpp"

namespace {

using gpulab::Image;

constexpr int max_pixels = 1 << 24;  // as the contracts say
constexpr int bars = 21;

struct Options {
  std::string input;
  std::string out = "11-boost-compute.png";
  std::string top;  // in place of the card
  float sigma = 20;
  std::uint32_t seed = 1;
  float opacity = 0.85f;
  std::optional<int> x, y;
};

template <typename T>
T number(const std::string& option, const std::string& text, long low, long high) {
  T value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc() && stop == end && value >= low && value <= high) return value;
  throw std::invalid_argument(option + " takes a " + (std::is_integral_v<T> ? "whole " : "") +
                              "number from " + std::to_string(low) + " to " + std::to_string(high) +
                              ", not `" + text + "`");
}

void set_option(Options& options, const std::string& name, const std::string& value) {
  if (name == "--input") {
    options.input = value;
  } else if (name == "--out") {
    options.out = value;
  } else if (name == "--top") {
    options.top = value;
  } else if (name == "--sigma") {
    options.sigma = number<float>(name, value, 0, 100);
  } else if (name == "--seed") {
    options.seed = number<std::uint32_t>(name, value, 0, UINT32_MAX);
  } else if (name == "--opacity") {
    options.opacity = number<float>(name, value, 0, 1);
  } else if (name == "--x" || name == "--y") {
    (name == "--x" ? options.x : options.y) = number<int>(name, value, -max_pixels, max_pixels);
  } else {
    throw std::invalid_argument("there is no option `" + name +
                                "`; there are --sigma, --seed, --top, --opacity, --x and --y");
  }
}

Options parse(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      set_option(options, word.substr(0, equals), word.substr(equals + 1));
    } else {
      set_option(options, word, i + 1 < argc ? argv[++i] : "");
    }
  }
  for (const std::string& source : {options.input, options.top}) {
    if (std::error_code absent; !std::filesystem::equivalent(source, options.out, absent)) continue;
    throw std::invalid_argument(source + " would be overwritten; name another file with --out");
  }
  return options;
}

/// A picture that is too large for the tasks keeps every second pixel, or every third.
Image load_to_fit(const std::string& path) {
  Image image = gpulab::load_image(path);
  int step = 1;
  const auto thinned = [&](int side) { return (side + step - 1) / step; };
  while (thinned(image.width) * thinned(image.height) > max_pixels) ++step;
  if (step == 1) return image;

  Image smaller(thinned(image.width), thinned(image.height));
  for (int y = 0; y < smaller.height; ++y) {
    for (int x = 0; x < smaller.width; ++x) smaller.at(x, y) = image.at(x * step, y * step);
  }
  std::printf("%s has over 2^24 pixels, so it is scaled to 1/%d.\n", path.c_str(), step);
  return smaller;
}

/// A bar for each level, on a dark card that fades out towards its edges.
Image draw_card(int height, const std::vector<unsigned char>& levels) {
  Image card(height * 3 / 2, height);
  for (int row = 0; row < card.height; ++row) {
    for (int column = 0; column < card.width; ++column) {
      const float across = (column + 0.5f) / card.width;
      const float up = 1 - (row + 0.5f) / card.height;
      const float from_edge = std::min({1.5f * across, 1.5f * (1 - across), up, 1 - up});
      card.at(column, row) = {10, 15, 30, std::uint8_t(210 * std::min(from_edge / 0.08f, 1.0f))};

      const float place = (across - 0.09f) / 0.82f * levels.size();
      if (place < 0 || place >= levels.size() || std::fmod(place, 1.0f) > 0.75f) continue;
      const float bar = 0.02f + 0.72f * levels[static_cast<int>(place)] / 255;
      if (up > 0.13f && up < 0.13f + bar) card.at(column, row) = {255, 205, 80, 255};
    }
  }
  return card;
}

/// Runs the steps whose tasks have been started.
class Steps {
 public:
  template <typename Step>
  void attempt(const char* task, Step step) {
    std::printf("%-15s", task);
    try {
      step();
      any_ran_ = true;
    } catch (const gpulab::NotStarted& skeleton) {
      std::printf("not started\n");
      if (!first_skeleton_) first_skeleton_ = skeleton;
    } catch (const compute::program_build_failure& failure) {
      std::printf("does not build\n");
      throw gpulab::CompileError(failure.build_log());
    }
  }

  void require_any() const {
    if (!any_ran_ && first_skeleton_) throw gpulab::NotStarted(first_skeleton_->where);
  }

 private:
  bool any_ran_ = false;
  std::optional<gpulab::NotStarted> first_skeleton_;
};

std::vector<unsigned char> chart_levels(const Image& image, compute::command_queue& queue) {
  const std::vector<unsigned char> greys = brightness(image);
  std::vector<int> ranks;
  for (int bar = 0; bar < bars; ++bar) ranks.push_back((greys.size() - 1) * bar / (bars - 1));
  const auto levels = quantiles(Greys(greys.begin(), greys.end(), queue), ranks, queue);
  if (levels.size() != bars) {
    std::printf("gave %zu values for %d ranks\n", levels.size(), bars);
  } else {
    std::printf("darkest %d, median %d, brightest %d\n", levels[0], levels[bars / 2],
                levels.back());
  }
  return levels;
}

}  // namespace

int main(int argc, char** argv) {
  const Options options = parse(argc, argv);
  const Image image =
      options.input.empty() ? gpulab::sample_image(900, 600) : load_to_fit(options.input);
  Image top = options.top.empty() ? Image() : load_to_fit(options.top);
  const Size size = {image.width, image.height};
  const gpulab::opencl::Device device = gpulab::opencl::choose_device();
  compute::command_queue queue = make_queue(device);
  std::printf("%d x %d pixels on %s\n", size.width, size.height, describe(device).c_str());

  const Pixels clean = upload(image, queue);
  Pixels result = upload(image, queue);
  std::vector<unsigned char> levels;
  Steps steps;
  steps.attempt("quantiles", [&] { levels = chart_levels(image, queue); });
  steps.attempt("add_noise", [&] {
    add_noise(clean, result, options.sigma, options.seed, queue);
    std::printf("sigma %g, seed %u\n", options.sigma, options.seed);
  });
  steps.attempt("squared_error", [&] {
    const double mean = squared_error(clean, result, queue) / (3.0 * clean.size());
    std::printf("root mean square %.2f\n", std::sqrt(mean));
  });
  steps.attempt("overlay", [&] {
    const int card_height = std::max(std::min(size.width, size.height) / 3, 1);
    if (options.top.empty()) top = draw_card(card_height, levels);
    const int margin = card_height / 8;
    const Placement placement = {options.x.value_or(size.width - top.width - margin),
                                 options.y.value_or(size.height - top.height - margin),
                                 options.opacity};
    overlay(result, size, upload(top, queue), {top.width, top.height}, placement, queue);
    std::printf("%d x %d pixels at %d,%d, opacity %g\n", top.width, top.height, placement.x,
                placement.y, placement.opacity);
  });
  steps.require_any();

  gpulab::save_image(download(result, size, queue), options.out);
  std::printf("Saved %s\n", options.out.c_str());
}
