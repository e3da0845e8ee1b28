#include "handout/links.hpp"

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab::handout {
using namespace tool;
namespace {

constexpr std::size_t nowhere = std::string::npos;

/// Where the bracket is that the one at `close` closes.
std::size_t opening_bracket(const std::string& prose, std::size_t close) {
  int depth = 0;
  for (std::size_t at = close; at != nowhere; --at) {
    depth += (prose[at] == ']') - (prose[at] == '[');
    if (depth == 0) return at;
  }
  return nowhere;
}

/// What stands between a link's parentheses, as a path. Empty if it names no file of the course.
std::string resolve(const std::string& page, std::string_view inside) {
  inside = trim(inside);
  inside = inside.starts_with('<') ? inside.substr(1, inside.find('>') - 1)
                                   : inside.substr(0, inside.find_first_of(" \n"));
  if (inside.empty() || inside.starts_with('#')) return "";
  return resolve_address(page, std::string(inside)).path;
}

std::string percent_decoded(std::string text) {
  for (std::size_t at = 0; at + 2 < text.size(); ++at) {
    const auto is_digit = [&](std::size_t i) { return std::isxdigit(text[i] & 0xff) != 0; };
    if (text[at] != '%' || !is_digit(at + 1) || !is_digit(at + 2)) continue;
    text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
  }
  return text;
}

}  // namespace

std::string prose_of(const std::string& text) {
  std::string prose;
  bool in_block = false;
  bool in_span = false;
  for (std::string line : split_lines(text)) {
    const bool is_fence = trim(line).starts_with("```");
    if (is_fence) in_block = !in_block;
    if (is_fence || trim(line).empty()) in_span = false;
    for (char& c : line) {
      if (c == '`' && !is_fence && !in_block) in_span = !in_span;
      if (is_fence || in_block || in_span) c = ' ';
    }
    prose += line + "\n";
  }
  return prose;
}

Address resolve_address(const std::string& page, const std::string& address) {
  const std::size_t mark = address.find_first_of(":/?#");
  if (address.starts_with("//") || (mark != address.npos && address[mark] == ':')) return {true};
  const std::size_t hash = address.find('#');
  const std::string anchor = hash == address.npos ? "" : percent_decoded(address.substr(hash + 1));
  const std::string file = percent_decoded(address.substr(0, address.find_first_of("?#")));
  if (file.empty()) return {false, page, anchor};
  std::string path = (fs::path(page).parent_path() / file).relative_path().lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return {false, path.empty() ? "." : path, anchor};
}

std::string without_links(const std::string& page, const std::string& text,
                          const std::function<bool(const std::string&)>& kept) {
  const std::string prose = prose_of(text);
  std::vector<bool> dropped(prose.size());
  for (std::size_t at = prose.find("]("); at != nowhere; at = prose.find("](", at + 1)) {
    const std::size_t open = opening_bracket(prose, at);
    const std::size_t end = prose.find(')', at);
    if (open == nowhere || end == nowhere) continue;
    const std::string target = resolve(page, prose.substr(at + 2, end - at - 2));
    if (target.empty() || kept(target)) continue;
    dropped[open] = true;
    if (open > 0 && prose[open - 1] == '!') dropped[open - 1] = true;
    std::fill(dropped.begin() + at, dropped.begin() + end + 1, true);
  }
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!dropped[at]) result += text[at];
  }
  return result;
}

std::vector<std::string> link_targets(const std::string& page, const std::string& text) {
  std::vector<std::string> targets;
  without_links(page, text, [&](const std::string& target) {
    targets.push_back(target);
    return true;
  });
  constexpr std::string_view source = " src=\"";  // Of a picture in HTML.
  const std::string prose = prose_of(text);
  for (std::size_t at = prose.find(source); at != nowhere; at = prose.find(source, at)) {
    at += source.size();
    const std::string target = resolve(page, prose.substr(at, prose.find('"', at) - at));
    if (!target.empty()) targets.push_back(target);
  }
  return targets;
}

}  // namespace gpulab::handout
