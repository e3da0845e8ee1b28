// The five tasks in a row, from a photo to the shapes in it.
#pragma once

#include <gpulab/opengl_reload.hpp>
#include <optional>

#include "../passes.hpp"

struct Settings {
  int blur = 2;
  double radius = 0;      // in the pixels of the picture that is searched
  double threshold = 40;  // a shape needs this percentage of the best score of its kind
};

/// Places are in pixels from the bottom left corner.
struct Point {
  double x;
  double y;
};

struct Line {
  double angle;
  double offset;  // from the middle of the picture, as in votes.frag
};

struct Detections {
  std::vector<Point> corners;
  std::vector<Line> lines;
  std::vector<Point> circles;
};

/// Runs each task that compiles and has its inputs, so a lab that is half done has something to
/// show. A task's shaders are built again whenever its file is saved.
class Detector {
 public:
  explicit Detector(const gpulab::Image& photo)
      : width_(photo.width), height_(photo.height), photo_(gl::make_texture(photo)) {}

  // What the tasks drew. Each is empty if its task could not run.
  std::optional<gl::Target> grey, gradient, corner_scores, line_votes, circle_votes;

  /// Returns whether a file was saved. If so, call draw_all().
  bool refresh() {
    bool saved = grey_.refresh();
    saved |= gradient_.refresh();
    saved |= corners_.refresh();
    saved |= votes_.refresh();
    saved |= peaks_.refresh();
    return saved;
  }

  void draw_all(const Settings& settings) {
    not_started_.clear();
    grey = draw(bool(grey_), width_, height_, GL_R32F, [&](const gl::Target& to) {
      bind_filtered(photo_);
      grey_->draw(photo_, to);
    });
    gradient = draw(grey && gradient_, width_, height_, GL_RG32F, [&](const gl::Target& to) {
      bind_filtered(grey->texture());
      gradient_->draw(*grey, settings.blur, to);
    });
    corner_scores = draw(gradient && corners_, width_, height_, GL_R32F,
                         [&](const gl::Target& to) { corners_->draw(*gradient, to); });
    line_votes = draw(gradient && votes_, table_.angles, table_.distances, GL_R32F,
                      [&](const gl::Target& to) { votes_->for_lines(*gradient, to); });
    draw_circle_votes(settings);
  }

  /// This is all that a new radius changes.
  void draw_circle_votes(const Settings& settings) {
    circle_votes = draw(gradient && votes_, width_, height_, GL_R32F, [&](const gl::Target& to) {
      votes_->for_circles(*gradient, static_cast<float>(settings.radius), to);
    });
  }

  Detections detect(const Settings& settings) {
    const double share = settings.threshold / 100;
    // What a faint shape would score, so that a picture with none gets no marks. Blur flattens it.
    const double faint = 0.08 * share / std::sqrt(settings.blur + 1.0);
    const std::vector<Peak> corners = strong_peaks(corner_scores, share, faint);
    // Where contrast is high, a few tangents outvote a faint circle. Corners tell how high it is.
    const double faint_circle =
        std::max(faint, corners.empty() ? 0 : 1.2 * share * corners[0].score);
    const double faint_line = 1.1 * faint * std::min(width_, height_);

    Detections found;
    found.corners = points(corners, 8, 60);
    found.circles = points(strong_peaks(circle_votes, share, faint_circle), settings.radius, 50);
    for (const Peak& peak : strong_peaks(line_votes, share, faint_line)) {
      const Line line = {table_.angle(peak.x), table_.distance(peak.y)};
      const auto is_the_same = [&](const Line& other) {
        // Half a turn gives the same line again, with the opposite offset.
        const double turn = std::cos(line.angle - other.angle);
        return std::abs(turn) > 0.995 && std::abs(line.offset - turn * other.offset) < 12;
      };
      if (found.lines.size() < 12 && std::ranges::none_of(found.lines, is_the_same)) {
        found.lines.push_back(line);
      }
    }
    return found;
  }

  /// What keeps tasks from running, in whole lines. Empty if nothing does.
  std::string faults() const {
    std::string text =
        grey_.error() + gradient_.error() + corners_.error() + votes_.error() + peaks_.error();
    for (const gpulab::NotStarted& skeleton : not_started_) {
      const std::string line = gl::base_name(skeleton.where.file) + ':' +
                               std::to_string(skeleton.where.line) + ": not started\n";
      if (text.find(line) == std::string::npos) text += line;
    }
    return text;
  }

  /// Throws for a shader that does not compile, or if not even the first task has been started.
  void require_a_picture() const {
    const auto require_compiled = [](const auto& task) {
      try {
        task.rethrow();
      } catch (const gpulab::NotStarted&) {
        return;
      }
    };
    grey_.rethrow();
    require_compiled(gradient_);
    require_compiled(corners_);
    require_compiled(votes_);
    require_compiled(peaks_);
    if (!grey) throw gpulab::NotStarted(not_started_.front().where);
  }

 private:
  template <typename Pass>
  std::optional<gl::Target> draw(bool can_run, int width, int height, GLenum format,
                                 const Pass& pass) {
    if (!can_run) return std::nullopt;
    gl::Target target(width, height, format);
    glClear(GL_COLOR_BUFFER_BIT);
    try {
      pass(target);
    } catch (const gpulab::NotStarted& skeleton) {
      not_started_.push_back(skeleton);
      return std::nullopt;
    }
    return target;
  }

  /// Those with `share` of the best score and no less than `least`, the highest first.
  std::vector<Peak> strong_peaks(const std::optional<gl::Target>& scores, double share,
                                 double least) {
    if (!scores || !peaks_) return {};
    std::vector<Peak> peaks;
    try {
      peaks = peaks_->find(*scores, /*block*/ 8);
    } catch (const gpulab::NotStarted& skeleton) {
      not_started_.push_back(skeleton);
    }
    std::erase_if(peaks, [](const Peak& peak) { return !std::isfinite(peak.score); });
    std::ranges::stable_sort(peaks, std::greater(), &Peak::score);
    if (!peaks.empty()) least = std::max(least, share * peaks.front().score);
    std::erase_if(peaks, [&](const Peak& peak) { return peak.score < least; });
    return peaks;
  }

  /// Leaves out each peak that is within `gap` of a higher one.
  static std::vector<Point> points(const std::vector<Peak>& peaks, double gap, std::size_t most) {
    std::vector<Point> kept;
    for (const Peak& peak : peaks) {
      const Point point = {peak.x + 0.5, peak.y + 0.5};
      const auto is_near = [&](Point other) {
        return std::hypot(point.x - other.x, point.y - other.y) < gap;
      };
      if (kept.size() < most && std::ranges::none_of(kept, is_near)) kept.push_back(point);
    }
    return kept;
  }

  int width_;
  int height_;
  gl::Texture photo_;
  LineTable table_ = LineTable::covering(width_, height_, 360);
  std::vector<gpulab::NotStarted> not_started_;

  gl::Reloading<Grey> grey_{{"grey.cpp"}, make_grey};
  gl::Reloading<Gradient> gradient_{{"gradient.cpp"}, make_gradient};
  gl::Reloading<Corners> corners_{{"corners.frag"}, [] { return std::make_unique<Corners>(); }};
  gl::Reloading<Votes> votes_{{"votes.frag"}, [] { return std::make_unique<Votes>(); }};
  gl::Reloading<Peaks> peaks_{{"peaks.cpp"}, make_peaks};
};
