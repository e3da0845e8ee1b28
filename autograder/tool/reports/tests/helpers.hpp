#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "grading/results.hpp"

namespace gpulab::reports {

using tool::contains;

// Tries to leave an element, a comment and both kinds of attribute, and ends in broken UTF-8.
inline const std::string hostile =
    "'\"out></code></pre>--><script>alert(1)</script>&lt;{}\xFF\x01\xE2";

inline int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// Checks that the text is UTF-8, that its tags nest, and that none of them runs or loads anything.
inline void check_sound(const std::string& document) {
  CHECK(tool::printable(document) == document);
  for (const char* banned : {"<script", "<link", "url(", "@import", "\"out", "'&quot;out"}) {
    CHECK_MESSAGE(!contains(document, banned), std::string(banned));
  }
  CHECK(occurrences(document, " src=") == occurrences(document, " src='data:image/svg+xml;"));
  const std::set<std::string> never_closed = {"!DOCTYPE", "meta", "br", "img"};
  std::vector<std::string> open;
  for (std::size_t at = document.find('<'); at != document.npos; at = document.find('<', at + 1)) {
    const std::string tag = document.substr(at + 1, document.find('>', at) - at - 1);
    const std::string name = tag.substr(0, tag.find(' '));
    if (name.starts_with('/')) {
      if (open.empty() || open.back() != name.substr(1)) FAIL("stray <" << name << ">");
      open.pop_back();
    } else if (!tag.ends_with('/') && !never_closed.contains(name)) {
      open.push_back(name);
    }
  }
  CHECK(open.empty());
}

inline tool::WorstAccess load(const char* space, int size, int cost, int ideal,
                              const std::function<std::int64_t(int)>& offset_of_lane) {
  tool::WorstAccess access{space, "load", "data", size, cost, ideal};
  for (int lane = 0; lane < 32; ++lane) access.offsets.push_back(offset_of_lane(lane));
  return access;
}

}  // namespace gpulab::reports
