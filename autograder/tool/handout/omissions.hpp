// What belongs to the labs that a handout or a site leaves out, outside their folders too.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "handout/selection.hpp"

namespace gpulab::handout {

/// Every path is from the course's root.
class Omissions {
 public:
  Omissions(const tool::Course& course, const Selection& selection);

  /// Whether it is in such a lab's folder, or is its lecture. That never goes out.
  bool hides(const std::string& path) const;

  /// Whether it is a page, a figure or an example that is named after such a lab. A variant shares
  /// those of its original, so it goes out if a page that goes out uses it.
  bool is_named_after_one(const std::string& path) const;

  /// Whether such a lab's README or lecture links to it.
  bool is_linked_by_one(const std::string& path) const { return linked_.contains(path); }

  /// Whether it is the script of an interactive figure that only unpublished labs show.
  bool is_private_figure(const std::string& path) const;

  /// The page without the rows, items, sections and sentences that are about an unpublished lab.
  std::string without_mentions(const std::string& page, const std::string& text) const;

 private:
  /// `others` are the labs with which it may share a lecture, a number or a title.
  void add(const tool::Lab& lab, const std::vector<tool::Lab>& others, bool is_private);

  fs::path root_;
  std::vector<std::string> folders_, prefixes_;
  std::set<std::string> lectures_, linked_;
  // Of the unpublished labs:
  std::set<std::string> private_pages_;
  std::vector<std::string> addresses_, names_;
};

}  // namespace gpulab::handout
