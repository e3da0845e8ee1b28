#include "site/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "reports/html.hpp"

namespace gpulab::site {
namespace {

/// Moves `at` to the first of the characters, or to the end, and returns what it has passed.
std::string take_until(std::string_view html, std::size_t& at, std::string_view characters) {
  const std::size_t start = std::min(at, html.size());
  at = std::min(html.find_first_of(characters, start), html.size());
  return std::string(html.substr(start, at - start));
}

std::string in_lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(c & 0xff));
  return text;
}

Tag read_tag(std::string_view html, std::size_t at) {
  Tag tag = {.begin = at, .closes = html[at + 1] == '/'};
  at += tag.closes ? 2 : 1;
  tag.name = in_lower_case(take_until(html, at, " \t\n/>"));
  while ((at = html.find_first_not_of(" \t\n/=", at)) < html.size() && html[at] != '>') {
    std::string& value = tag.attributes[in_lower_case(take_until(html, at, " \t\n/>="))];
    if (at + 1 >= html.size() || html[at] != '=') continue;
    const char quote = html[++at];
    const bool is_quoted = quote == '"' || quote == '\'';
    at += is_quoted;
    value = take_until(html, at, is_quoted ? std::string_view(&quote, 1) : " \t\n>");
    at += is_quoted;
    for (std::size_t amp = 0; (amp = value.find("&amp;", amp)) != value.npos;) {
      value.erase(++amp, 4);
    }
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
  const std::filesystem::path folder = std::filesystem::path(page).parent_path();
  std::string address;
  for (const unsigned char c : std::filesystem::path(path).lexically_relative(folder).string()) {
    const bool is_plain = std::isalnum(c) || c == '/' || c == '-' || c == '.' || c == '_';
    address += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return address;
}

}  // namespace gpulab::site
