#include "site/tags.hpp"

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/html.hpp"

namespace gpulab::site {
namespace {

/// Moves `at` to the first of the characters, or to the end, and returns what it has passed.
std::string take_until(std::string_view html, std::size_t& at, std::string_view characters) {
  const std::size_t start = std::min(at, html.size());
  at = std::min(html.find_first_of(characters, start), html.size());
  return std::string(html.substr(start, at - start));
}

Tag read_tag(std::string_view html, std::size_t at) {
  Tag tag = {.begin = at, .closes = html[at + 1] == '/'};
  at += tag.closes ? 2 : 1;
  tag.name = tool::lower_case(take_until(html, at, " \t\n/>"));
  while ((at = html.find_first_not_of(" \t\n/=", at)) < html.size() && html[at] != '>') {
    std::string& value = tag.attributes[tool::lower_case(take_until(html, at, " \t\n/>="))];
    if (at + 1 >= html.size() || html[at] != '=') continue;
    const char quote = html[++at];
    const bool is_quoted = quote == '"' || quote == '\'';
    at += is_quoted;
    value = take_until(html, at, is_quoted ? std::string_view(&quote, 1) : " \t\n>");
    at += is_quoted;
    value = tool::replace_all(value, "&amp;", "&");
  }
  tag.end = std::min(at, html.size() - 1) + 1;
  return tag;
}

}  // namespace

std::string Tag::attribute(const std::string& key) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? "" : found->second;
}

std::string Tag::html() const {
  std::string text = (closes ? "</" : "<") + name;
  for (const auto& [key, value] : attributes) text += " " + key + "=\"" + escaped(value) + "\"";
  return text + ">";
}

std::vector<Tag> tags_in(std::string_view html) {
  std::vector<Tag> tags;
  for (std::size_t at = 0; (at = html.find('<', at)) != html.npos && at + 2 < html.size();) {
    if (html.substr(at).starts_with("<!--")) {
      tags.push_back({at, std::min(html.find("-->", at), html.size() - 3) + 3, "!--"});
    } else if (std::isalpha(html[at + (html[at + 1] == '/' ? 2 : 1)] & 0xff)) {
      tags.push_back(read_tag(html, at));
    } else {
      ++at;
      continue;
    }
    at = tags.back().end;
  }
  return tags;
}

std::string escaped(const std::string& text) { return reports::Html(text).code(); }

std::string address_of(const std::string& path, const std::string& page) {
  const fs::path folder = fs::path(page).parent_path();
  return tool::percent_encoded(fs::path(path).lexically_relative(folder).string(), "/-._");
}

}  // namespace gpulab::site
