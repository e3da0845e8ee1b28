#include <algorithm>

#include "reports/plots.hpp"
#include "reports/svg.hpp"

namespace gpulab::reports {
namespace {

constexpr double gap = 12;
constexpr double row_height = 26;
constexpr double bar_height = 16;
constexpr double track_width = 300;
constexpr double text_drop = 12.5;  // from the top of a bar to the baseline of its text

// Where the columns are. All panels share them.
struct Columns {
  double track = 0;
  double rate_end = 0;
  double ratio_end = 0;
  double width = 0;
};

Columns lay_out(const LabBench& bench, const std::vector<BenchPanel>& panels) {
  double label = 0, rate = 0, target = text_width("baseline");
  double heading =
      std::max(text_width(bench.lab + ": " + bench.title, 19), text_width(bench.device_text()));
  for (const BenchProblem& problem : bench.problems) {
    label = std::max(label, text_width(problem.task));
  }
  for (const BenchPanel& panel : panels) {
    heading = std::max(heading, text_width(panel.heading, 15) + text_width("rate ratio") * 2);
    for (const BenchRow* row : panel.rows) {
      label = std::max({label, text_width(row->label), text_width(row->baseline)});
      rate = std::max({rate, text_width(rate_text(row->rate, row->unit)),
                       text_width(rate_text(row->baseline_rate, row->unit))});
      target = std::max(target, text_width(target_text(*row)));
    }
  }
  Columns columns;
  columns.track = margin + label + gap;
  columns.rate_end = columns.track + track_width + gap + rate;
  columns.ratio_end = columns.rate_end + gap + text_width("00.000");
  columns.width = std::max(columns.ratio_end + gap + target, margin + heading) + margin;
  return columns;
}

class Ladder {
 public:
  explicit Ladder(const Columns& columns) : columns_(columns) {}

  void draw_title(const LabBench& bench) {
    svg_.text({margin, 32}, bench.lab + ": " + bench.title, "title");
    svg_.text({margin, 52}, bench.device_text(), "muted");
    svg_.text({margin, 70}, "Longer is faster. Ratio is the baseline's time over the task's.",
              "muted");
    y_ = 76;
  }

  void draw_panel(const BenchPanel& panel) {
    full_scale_ = 1;
    for (const BenchRow* row : panel.rows) {
      full_scale_ = std::max({full_scale_, row->timed() ? row->ratio : 0, row->target.value_or(0)});
    }
    draw_heading(panel.heading);
    if (panel.baseline) svg_.text({columns_.rate_end, y_ - 10}, "rate", "muted end");
    svg_.text({columns_.ratio_end, y_ - 10}, "ratio", "muted end");

    const double top = y_;
    for (const BenchRow* row : panel.rows) draw_task(*row);
    const BenchRow& baseline = panel.baseline ? *panel.baseline : *panel.rows.front();
    if (!baseline.baseline.empty()) {
      draw_bar(baseline.baseline, 1, rate_text(baseline.baseline_rate, baseline.unit), "solid c0");
      draw_note("baseline", "muted");
      y_ += row_height;
    }
    svg_.line({x_of(1), top - 4}, {x_of(1), y_ - row_height + bar_height + 4}, "guide");
  }

  void draw_problems(const std::vector<BenchProblem>& problems) {
    draw_heading("Not timed");
    for (const BenchProblem& problem : problems) draw_status(problem.task, problem.status);
  }

  std::string finish(const std::string& description) const {
    return svg_.plot_file(columns_.width, y_ + gap, description);
  }

 private:
  double x_of(double ratio) const { return columns_.track + track_width * ratio / full_scale_; }

  void draw_heading(const std::string& heading) {
    svg_.text({margin, y_ + 24}, heading, "strong");
    y_ += 34;
  }

  void draw_task(const BenchRow& row) {
    if (!row.timed()) return draw_status(row.label, row.status);
    draw_bar(row.label, row.ratio, rate_text(row.rate, row.unit), "solid c1");
    if (row.target) {
      const double x = x_of(*row.target);
      svg_.line({x, y_ - 3}, {x, y_ + bar_height + 3}, "mark");
      draw_note(target_text(row), row.meets_target() ? "good" : "bad");
    }
    y_ += row_height;
  }

  void draw_bar(const std::string& label, double ratio, const std::string& rate, const char* css) {
    svg_.text({columns_.track - gap, y_ + text_drop}, label, "end");
    svg_.rect({columns_.track, y_}, track_width, bar_height, "track");
    svg_.rect({columns_.track, y_}, std::max(1.0, x_of(ratio) - columns_.track), bar_height, css);
    svg_.text({columns_.rate_end, y_ + text_drop}, rate, "end");
    svg_.text({columns_.ratio_end, y_ + text_drop}, ratio_text(ratio), "strong end");
  }

  void draw_note(const std::string& note, const char* css) {
    svg_.text({columns_.ratio_end + gap, y_ + text_drop}, note, css);
  }

  void draw_status(const std::string& label, BenchStatus status) {
    svg_.text({columns_.track - gap, y_ + text_drop}, label, "end");
    svg_.text({columns_.track, y_ + text_drop}, status_text(status),
              status == BenchStatus::not_started ? "muted" : "bad");
    y_ += row_height;
  }

  Svg svg_;
  Columns columns_;
  double y_ = 0;
  double full_scale_ = 1;  // the ratio at the right end of the current panel's tracks
};

}  // namespace

std::string ladder_plot(const LabBench& bench) {
  const std::vector<BenchPanel> all_panels = panels(bench);
  Ladder ladder(lay_out(bench, all_panels));
  ladder.draw_title(bench);
  for (const BenchPanel& panel : all_panels) ladder.draw_panel(panel);
  if (!bench.problems.empty()) ladder.draw_problems(bench.problems);
  return ladder.finish("The speed of each task of " + bench.lab + " against its baseline");
}

}  // namespace gpulab::reports
