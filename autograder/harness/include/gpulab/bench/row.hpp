// One line of a benchmark's results: a JSON object. nvcc compiles this for every benchmark run,
// which a JSON library would slow by many seconds.
#pragma once

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace bench {

class Row {
 public:
  /// An empty text is left out.
  Row& add(const char* key, const std::string& text) {
    if (text.empty()) return *this;
    std::string quoted = "\"";
    for (const unsigned char c : text) {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", c);
      const bool plain = c >= ' ' && c != '"' && c != '\\';
      quoted += plain ? std::string(1, static_cast<char>(c)) : escape;
    }
    return add_field(key, quoted + '"');
  }

  /// JSON has no infinity or NaN, so those are left out.
  Row& add(const char* key, double number) {
    if (!std::isfinite(number)) return *this;
    char text[32];
    std::snprintf(text, sizeof text, "%.15g", number);
    return add_field(key, text);
  }

  Row& add(const char* key, const std::vector<Row>& rows) {
    std::string list;
    for (const Row& row : rows) list += (list.empty() ? "" : ",") + row.text();
    return add_field(key, '[' + list + ']');
  }

  Row& add_flag(const char* key, bool holds = true) {
    return holds ? add_field(key, "true") : *this;
  }

  std::string text() const { return '{' + fields_ + '}'; }

 private:
  Row& add_field(const char* key, const std::string& json) {
    if (!fields_.empty()) fields_ += ',';
    fields_ += '"' + std::string(key) + "\":" + json;
    return *this;
  }

  std::string fields_;
};

}  // namespace bench
