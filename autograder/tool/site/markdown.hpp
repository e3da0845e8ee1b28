// Markdown as a tree. The parser is GitHub's own, so a page means here what it means there.
#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::site {

using Node = cmark_node*;

class Markdown {
 public:
  /// A line break inside a paragraph is part of the text around it.
  explicit Markdown(const std::string& text);

  /// Every node, in the order of the text. Each stays valid for as long as this object.
  std::vector<Node> nodes() const;

  /// The line in or after the start of a node's block on which `part` stands, or else that start.
  int line_of(Node node, std::string_view part = "") const;

  /// Puts text or HTML, which html() passes on as it is, in front of a node.
  static void insert(Node node, cmark_node_type type, const std::string& literal);

  void remove(Node node);
  void replace(Node node, const std::string& html);

  /// Leaves only the text of a link or a picture.
  void unwrap(Node node);

  std::string html() const;

 private:
  using Owned = std::unique_ptr<cmark_node, void (*)(Node)>;

  std::vector<std::string> lines_;
  std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_;
  Owned root_;
  std::vector<Owned> removed_;
};

inline bool is(Node node, cmark_node_type type) { return cmark_node_get_type(node) == type; }

bool is_block(Node node);

/// What a text, code or HTML node holds. Empty for any other, and for none.
std::string literal_of(Node node);

/// The words of a node, without their formatting.
std::string plain_text(Node node);

/// The anchor that a code host gives to a heading.
std::string anchor_of(std::string_view heading);

/// With one space for each run of white space, and none at the ends.
std::string squeezed(std::string_view text);

/// A block of code, with a fence that nothing in the code can close.
std::string fenced(const std::string& language, const std::string& code);

/// The same with a number beside each line, and the anchors L1, L2 and so on if `has_anchors`.
std::string numbered(const std::string& language, const std::string& code, bool has_anchors);

}  // namespace gpulab::site
