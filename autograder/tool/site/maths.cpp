#include "site/maths.hpp"

#include <cctype>

#include "base/text.hpp"
#include "site/tags.hpp"

namespace gpulab::site {
namespace {

constexpr std::size_t no_dollar = std::string::npos;

std::string formula(const std::string& tex, bool is_display) {
  return std::string("<span class=\"maths") + (is_display ? " display" : "") + "\">" +
         escaped(squeezed(tex)) + "</span>";
}

// A formula's dollars hug it and stand apart from the words around it, unlike those of prices.
std::size_t opening_dollar(const std::string& text, std::size_t from) {
  for (std::size_t at = from; (at = text.find('$', at)) != no_dollar; ++at) {
    const bool follows_word = at > 0 && std::isalnum(text[at - 1] & 0xff);
    if (!follows_word && !std::isspace(text[at + 1] & 0xff)) return at;
  }
  return no_dollar;
}

std::size_t closing_dollar(const std::string& text, std::size_t from) {
  const std::size_t at = text.find('$', from);
  if (at == no_dollar || (at > 0 && std::isspace(text[at - 1] & 0xff))) return no_dollar;
  return std::isalnum(text[at + 1] & 0xff) ? no_dollar : at;
}

class MathsMarker {
 public:
  MathsMarker(Markdown& tree, const std::string& text) : tree_(tree), source_(squeezed(text)) {}

  Maths mark() {
    for (Node node : tree_.nodes()) {
      if (is(node, CMARK_NODE_CODE)) mark_code(node);
      if (is(node, CMARK_NODE_CODE_BLOCK) &&
          cmark_node_get_fence_info(node) == std::string("math")) {
        tree_.replace(node, "<p>" + formula(literal_of(node), true) + "</p>\n");
        ++found_.formulae;
      }
    }
    for (Node node : tree_.nodes()) {
      if (is(node, CMARK_NODE_TEXT) && !is_only_text(cmark_node_parent(node))) mark_text(node);
    }
    return found_;
  }

 private:
  /// Headings also stand in menus, and a picture's text in an attribute.
  static bool is_only_text(Node node) {
    return is(node, CMARK_NODE_HEADING) || is(node, CMARK_NODE_IMAGE);
  }

  void mark_code(Node node) {
    Node before = cmark_node_previous(node);
    Node after = cmark_node_next(node);
    if (!is(before, CMARK_NODE_TEXT) || !is(after, CMARK_NODE_TEXT)) return;
    std::string opening = literal_of(before);
    const std::string closing = literal_of(after);
    if (!opening.ends_with('$') || !closing.starts_with('$')) return;
    if (is_only_text(cmark_node_parent(node))) return;
    opening.pop_back();
    cmark_node_set_literal(before, opening.c_str());
    cmark_node_set_literal(after, closing.c_str() + 1);
    tree_.replace(node, formula(literal_of(node), false));
    ++found_.formulae;
  }

  void mark_text(Node node) {
    const std::string text = literal_of(node);
    std::size_t done = 0;
    for (std::size_t open = 0; (open = opening_dollar(text, open)) != no_dollar;) {
      const std::size_t width = text[open + 1] == '$' ? 2 : 1;
      const std::size_t start = open + width;
      const std::size_t close = width == 2 ? text.find("$$", start) : closing_dollar(text, start);
      if (text.find('$', start) == no_dollar && closes_after_emphasis(node)) garbled(node);
      if (close == no_dollar) {
        open = start;
        continue;
      }
      const std::string tex = text.substr(start, close - start);
      if (!tool::contains(source_, squeezed("$" + tex + "$"))) {
        if (tool::contains(source_, squeezed("\\$" + tex + "\\$"))) {
          open = close + width;
          continue;
        }
        garbled(node);
      }
      Markdown::insert(node, CMARK_NODE_TEXT, text.substr(done, open - done));
      Markdown::insert(node, CMARK_NODE_HTML_INLINE, formula(tex, width == 2));
      ++found_.formulae;
      done = open = close + width;
    }
    if (done > 0) cmark_node_set_literal(node, text.c_str() + done);
  }

  /// As in $a*b*c$.
  static bool closes_after_emphasis(Node node) {
    Node next = cmark_node_next(node);
    return is(next, CMARK_NODE_EMPH) &&
           closing_dollar(plain_text(next) + literal_of(cmark_node_next(next)), 0) != no_dollar;
  }

  void garbled(Node node) { found_.garbled.push_back(tree_.line_of(node, "$")); }

  Markdown& tree_;
  std::string source_;
  Maths found_;
};

}  // namespace

Maths mark_maths(Markdown& tree, const std::string& text) { return MathsMarker(tree, text).mark(); }

}  // namespace gpulab::site
