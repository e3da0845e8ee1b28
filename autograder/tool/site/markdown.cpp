#include "site/markdown.hpp"

#include <cmark-gfm-extension_api.h>

#include <algorithm>
#include <cctype>
#include <clocale>
#include <cstdlib>
#include <cwctype>

#include "base/text.hpp"

// conda-forge's cmark-gfm-core-extensions.h, which declares it, includes a file that is missing.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace gpulab::site {
namespace {

constexpr int markdown_options = CMARK_OPT_UNSAFE | CMARK_OPT_FOOTNOTES;

void collect(Node node, std::vector<Node>& nodes) {
  nodes.push_back(node);
  for (Node child = cmark_node_first_child(node); child; child = cmark_node_next(child)) {
    collect(child, nodes);
  }
}

char32_t code_point(std::string_view utf8) {
  char32_t code = utf8[0] & (utf8.size() == 1 ? 0x7f : 0x7f >> utf8.size());
  for (const char byte : utf8.substr(1)) code = code << 6 | (byte & 0x3f);
  return code;
}

std::string as_utf8(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  std::string bytes;
  for (; code >= 0x40U >> bytes.size(); code >>= 6) {
    bytes.insert(bytes.begin(), static_cast<char>(0x80 | (code & 0x3f)));
  }
  return static_cast<char>(0xff80 >> bytes.size() | code) + bytes;
}

}  // namespace

Markdown::Markdown(const std::string& text)
    : lines_(tool::split_lines(text)),
      parser_(cmark_parser_new(markdown_options), cmark_parser_free),
      root_(nullptr, cmark_node_free) {
  cmark_gfm_core_extensions_ensure_registered();
  for (const char* name : {"table", "strikethrough", "autolink", "tasklist"}) {
    cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_feed(parser_.get(), text.data(), text.size());
  root_.reset(cmark_parser_finish(parser_.get()));
  for (Node node : nodes()) {
    if (!is(node, CMARK_NODE_SOFTBREAK)) continue;
    insert(node, CMARK_NODE_TEXT, "\n");
    remove(node);
  }
  cmark_consolidate_text_nodes(root_.get());
}

std::vector<Node> Markdown::nodes() const {
  std::vector<Node> all;
  collect(root_.get(), all);
  return all;
}

int Markdown::line_of(Node node, std::string_view part) const {
  while (!is_block(node) && cmark_node_parent(node)) node = cmark_node_parent(node);
  const int start = std::max(cmark_node_get_start_line(node), 1);
  part = part.substr(0, part.find('\n'));
  for (std::size_t line = start; line <= lines_.size(); ++line) {
    if (tool::contains(lines_[line - 1], part)) return static_cast<int>(line);
  }
  return start;
}

void Markdown::insert(Node node, cmark_node_type type, const std::string& literal) {
  Node added = cmark_node_new(type);
  cmark_node_set_literal(added, literal.c_str());
  if (!cmark_node_insert_before(node, added)) cmark_node_free(added);
}

void Markdown::remove(Node node) {
  if (!cmark_node_parent(node)) return;
  cmark_node_unlink(node);
  removed_.emplace_back(node, cmark_node_free);
}

void Markdown::replace(Node node, const std::string& html) {
  insert(node, is_block(node) ? CMARK_NODE_HTML_BLOCK : CMARK_NODE_HTML_INLINE, html);
  remove(node);
}

void Markdown::unwrap(Node node) {
  while (Node child = cmark_node_first_child(node)) {
    if (!cmark_node_insert_before(node, child)) remove(child);
  }
  remove(node);
}

std::string Markdown::html() const {
  const std::unique_ptr<char, void (*)(void*)> text(
      cmark_render_html(root_.get(), markdown_options,
                        cmark_parser_get_syntax_extensions(parser_.get())),
      std::free);
  return text.get();
}

bool is_block(Node node) {
  return (cmark_node_get_type(node) & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK;
}

std::string literal_of(Node node) {
  const char* literal = cmark_node_get_literal(node);
  return literal ? literal : "";
}

std::string plain_text(Node node) {
  std::vector<Node> parts;
  collect(node, parts);
  std::string text;
  for (Node part : parts) {
    if (is(part, CMARK_NODE_TEXT) || is(part, CMARK_NODE_CODE)) text += literal_of(part);
  }
  return text;
}

std::string anchor_of(std::string_view heading) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::string anchor;
  while (!heading.empty()) {
    const std::size_t length = std::max<std::size_t>(tool::utf8_length(heading), 1);
    const char32_t code = code_point(heading.substr(0, length));
    heading.remove_prefix(length);
    if (code == ' ' || code == '-') anchor += '-';
    if (code == '_') anchor += '_';
    if (unicode ? iswalnum_l(code, unicode) : std::iswalnum(code)) {
      anchor += as_utf8(unicode ? towlower_l(code, unicode) : std::towlower(code));
    }
  }
  return anchor;
}

std::string squeezed(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (!std::isspace(c & 0xff)) {
      result += c;
    } else if (!result.empty() && result.back() != ' ') {
      result += ' ';
    }
  }
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

std::string fenced(const std::string& language, const std::string& code) {
  std::string fence = "```";
  while (tool::contains(code, fence)) fence += '`';
  return "\n" + fence + language + "\n" + code + (code.ends_with('\n') ? "" : "\n") + fence +
         "\n\n";
}

std::string numbered(const std::string& language, const std::string& code, bool has_anchors) {
  std::string html = R"(<div class="source"><pre class="lines" aria-hidden="true">)";
  const std::size_t lines = tool::split_lines(code).size();
  for (std::size_t line = 1; line <= lines; ++line) {
    const std::string number = std::to_string(line);
    html += has_anchors ? "<span id=\"L" + number + "\">" + number + "</span>\n" : number + "\n";
  }
  return html + "</pre>\n" + fenced(language, code) + "</div>\n";
}

}  // namespace gpulab::site
