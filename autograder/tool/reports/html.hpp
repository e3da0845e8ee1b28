// HTML in which text stays text. A string becomes Html only by being escaped, and tags come only
// from the literal patterns given to markup().
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace gpulab::reports {

class Html {
 public:
  Html() = default;
  Html(const std::string& text);
  Html(const char* text) : Html(std::string(text)) {}

  /// From the code() of Html that was kept in a file.
  static Html stored(const std::string& code) {
    Html html;
    html.code_ = code;
    return html;
  }

  Html& operator+=(const Html& more);
  bool empty() const { return code_.empty(); }
  const std::string& code() const { return code_; }

 private:
  friend Html markup(const char* pattern, std::initializer_list<Html> parts);
  std::string code_;
};

/// `pattern` with each {} replaced by the next part: markup("<p>{}</p>", {message}).
Html markup(const char* pattern, std::initializer_list<Html> parts = {});

/// Text in which `backquotes` mark code.
Html prose(std::string_view text);

/// Text that keeps its lines and spaces, or nothing if it is empty.
Html preformatted(const std::string& text);

/// A heading and its body, or nothing if the body is empty.
Html titled(const Html& heading, const Html& body, int level = 2);

/// A body that opens on a click, or nothing if the body is empty.
Html folded(const Html& summary, const Html& body, bool open = false);

/// A whole page with its style sheet. It loads nothing and runs no script.
std::string document(const std::string& title, const Html& body);

}  // namespace gpulab::reports
