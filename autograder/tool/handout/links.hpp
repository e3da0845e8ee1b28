// The links of Markdown pages.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gpulab::handout {

/// The page with its code blanked out, where `a[i](x)` is no link. Offsets stay the same.
std::string prose_of(const std::string& text);

/// An address, seen from the page on which it stands.
struct Address {
  bool is_external = false;
  std::string path = {};  ///< From the top folder, which is ".". It may start with "..".
  std::string anchor = {};
};

Address resolve_address(const std::string& page, const std::string& address);

// `page` and the targets are paths from the course's root, without anchors. Links to other sites
// and within the page do not count, and neither does code.

std::vector<std::string> link_targets(const std::string& page, const std::string& text);

/// The page, in which each link or picture whose target is not `kept` has become its own text.
std::string without_links(const std::string& page, const std::string& text,
                          const std::function<bool(const std::string&)>& kept);

}  // namespace gpulab::handout
