#include "reports/listing.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace gpulab::reports {
namespace {

constexpr int all_lines = -1;

}  // namespace

std::string file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

void Listing::mark(const tool::Location& location) {
  Margin& margin = files_[location.file][location.line];
  margin.marked = true;
  if (!location.note.empty()) {
    margin.notes += markup("<div class='note'>↳ {}</div>", {prose(location.note)});
  }
}

void Listing::add_cost(const std::string& file, int line, const Html& cost) {
  files_[file][line].cost += cost;
}

Html Listing::excerpt(int context) const {
  Html html;
  for (const auto& [file, margins] : files_) html += file_listing(file, margins, context);
  return html;
}

Html Listing::whole() const {
  Html html;
  auto others = files_;
  for (const tool::Source& source : sources_) {
    html += file_listing(source.path, others[source.path], all_lines);
    others.erase(source.path);
  }
  for (const auto& [file, margins] : others) html += file_listing(file, margins, all_lines);
  return html;
}

Html Listing::file_listing(const std::string& file, const Margins& margins, int context) const {
  std::vector<std::string> lines;
  for (const tool::Source& source : sources_) {
    if (source.path == file) lines = tool::split_lines(source.text);
  }
  const int line_count = static_cast<int>(lines.size());

  std::set<int> shown;
  for (int n = 1; context == all_lines && n <= line_count; ++n) shown.insert(n);
  for (const auto& [line, margin] : margins) {
    shown.insert(line);
    if (line < 1 || line > line_count) continue;
    for (int n = std::max(1, line - context); n <= std::min(line_count, line + context); ++n) {
      shown.insert(n);
    }
  }
  if (shown.empty()) return {};

  Html rows;
  const Margin plain;
  for (const int n : shown) {
    if (n != *shown.begin() && !shown.contains(n - 1))
      rows += markup("<div class='skip'>⋮</div>\n");
    const Margin& margin = margins.contains(n) ? margins.at(n) : plain;
    rows +=
        markup("<div class='line{}{}'><span class='n'>{}</span><code>{}</code>{}{}</div>\n",
               {margin.marked ? " marked" : "", margin.cost.empty() ? "" : " costed",
                n > 0 ? std::to_string(n) : "", n >= 1 && n <= line_count ? lines[n - 1] : "",
                margin.cost.empty() ? Html() : markup("<div class='cost'>{}</div>", {margin.cost}),
                margin.notes});
  }
  return markup("<div class='listing'><div class='file'>{}{}</div>\n{}</div>\n",
                {file_name(file), lines.empty() ? " (its text is not in this report)" : "", rows});
}

}  // namespace gpulab::reports
