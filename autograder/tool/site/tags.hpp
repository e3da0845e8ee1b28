// The tags in a piece of HTML, and the addresses in them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "handout/links.hpp"

namespace gpulab::site {

using handout::Address;
using handout::resolve_address;

struct Tag {
  std::size_t begin = 0, end = 0;  ///< Where it stands, with its angle brackets.
  std::string name = {};           ///< In lower case. "!--" for a comment.
  bool closes = false;
  std::map<std::string, std::string> attributes = {};  ///< As written, but for &amp;.

  std::string attribute(const std::string& key) const;
  std::string html() const;
};

std::vector<Tag> tags_in(std::string_view html);

/// Text as it must be written in HTML.
std::string escaped(const std::string& text);

/// The address of one file on the page that is another. Both are paths from the top folder.
std::string address_of(const std::string& path, const std::string& page);

}  // namespace gpulab::site
