#include "reports/html.hpp"

#include <stdexcept>

#include "page_style.hpp"  // page.css, as CMake embeds it
#include "reports/text.hpp"

namespace gpulab::reports {

Html::Html(const std::string& text) : code_(escape(text)) {}

Html& Html::operator+=(const Html& more) {
  code_ += more.code_;
  return *this;
}

Html markup(const char* pattern, std::initializer_list<Html> parts) {
  Html result;
  std::string_view rest = pattern;
  for (const Html& part : parts) {
    const std::size_t slot = rest.find("{}");
    if (slot == rest.npos) throw std::logic_error(std::string("too many parts for ") + pattern);
    result.code_ += rest.substr(0, slot);
    result.code_ += part.code_;
    rest.remove_prefix(slot + 2);
  }
  if (rest.find("{}") != rest.npos) {
    throw std::logic_error(std::string("too few parts for ") + pattern);
  }
  result.code_ += rest;
  return result;
}

Html prose(std::string_view text) {
  Html result;
  while (true) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == text.npos ? open : text.find('`', open + 1);
    if (close == text.npos) return result += std::string(text);
    result += markup("{}<code>{}</code>", {std::string(text.substr(0, open)),
                                           std::string(text.substr(open + 1, close - open - 1))});
    text.remove_prefix(close + 1);
  }
}

Html preformatted(const std::string& text) {
  return text.empty() ? Html() : markup("<pre>\n{}</pre>\n", {text});
}

Html titled(const Html& heading, const Html& body, int level) {
  if (body.empty()) return {};
  const std::string digit = std::to_string(level);
  return markup("<h{}>{}</h{}>\n{}", {digit, heading, digit, body});
}

Html folded(const Html& summary, const Html& body, bool open) {
  if (body.empty()) return {};
  return markup("<details{}><summary>{}</summary>\n{}</details>\n",
                {open ? " open" : "", summary, body});
}

std::string document(const std::string& title, const Html& body) {
  return markup(R"(<!DOCTYPE html>
<html lang='en'>
<head>
<meta charset='utf-8'>
<meta name='viewport' content='width=device-width, initial-scale=1'>
<meta http-equiv='Content-Security-Policy' content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
</body>
</html>
)",
                {title, markup(page_style), body})
      .code();
}

}  // namespace gpulab::reports
