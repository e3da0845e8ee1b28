#include "reports/reading.hpp"

#include "authoring/proof.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "grading/course.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::reports {
namespace {

/// From the anchor, or else from the top, to the next heading.
std::string section_at(const std::string& place) {
  const std::size_t mark = std::min(place.find('#'), place.size());
  const fs::path root =
      place.starts_with("docs/") ? tool::source_root() : tool::current_course().root;
  const fs::path file = root / place.substr(0, mark);
  if (!fs::is_regular_file(file)) return "";
  std::string text;
  bool found = mark == place.size();
  for (const std::string& line : tool::split_lines(tool::read_file(file))) {
    found = found || tool::contains(tool::markdown_anchors(line), place.substr(mark + 1));
    if (!found || line.starts_with("<") || line.starts_with("![") || line.starts_with("```"))
      continue;
    if (line.starts_with("## ") && !tool::trim(text).empty()) break;
    if (!line.empty() || !text.ends_with("\n\n")) text += line + "\n";
  }
  return std::string(tool::trim(text));
}

}  // namespace

Html read_link(const std::string& place) {
  return markup("<p>Read: <a href='#read:{}'><code>{}</code></a></p>\n", {place, place});
}

Html readings(const Html& body) {
  // No text of a student's can pass for this, since every < in it is escaped.
  constexpr std::string_view start = "<a href='#read:";
  const std::string& code = body.code();
  std::vector<std::string> places;
  Html html;
  for (std::size_t at = code.find(start); at != code.npos; at = code.find(start, at)) {
    at += start.size();
    const std::string place = code.substr(at, code.find('\'', at) - at);
    if (tool::contains(places, place)) continue;
    places.push_back(place);
    html += markup("<h3 id='read:{}'><code>{}</code></h3>\n<pre class='reading'>{}</pre>\n",
                   {place, place, section_at(place)});
  }
  return titled("Reading", html);
}

}  // namespace gpulab::reports
