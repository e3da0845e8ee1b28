#include "site/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "authoring/skeleton.hpp"
#include "base/text.hpp"
#include "handout/files.hpp"
#include "site/markdown.hpp"
#include "site/maths.hpp"
#include "site/tags.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

/// Code hosts drop the others, and the site must load nothing through them.
bool is_shown(const std::string& tag) {
  static const std::vector<std::string> shown = {
      "a",    "b",     "blockquote", "br",  "code",    "dd",  "del",   "details", "div",
      "dl",   "dt",    "em",         "h1",  "h2",      "h3",  "h4",    "hr",      "i",
      "img",  "ins",   "kbd",        "li",  "ol",      "p",   "pre",   "q",       "s",
      "samp", "span",  "strong",     "sub", "summary", "sup", "table", "tbody",   "td",
      "th",   "thead", "tr",         "ul",  "var"};
  return contains(shown, tag);
}

bool is_kept(const std::string& attribute) {
  static const std::vector<std::string> kept = {"align", "alt",     "colspan", "height",
                                                "href",  "id",      "name",    "open",
                                                "src",   "rowspan", "title",   "width"};
  return contains(kept, attribute);
}

/// A comment such as <!-- from FILE -->.
struct Marker {
  std::string word = {}, subject = {};
};

Marker marker_of(Node node) {
  const std::string text = squeezed(literal_of(node));
  if (!is(node, CMARK_NODE_HTML_BLOCK) || !text.starts_with("<!-- ")) return {};
  const std::size_t first = text.find(' ', 5);
  const std::size_t second = text.find(' ', first + 1);
  if (second == text.npos || text.substr(second) != " -->") return {};
  return {text.substr(5, first - 5), text.substr(first + 1, second - first - 1)};
}

std::string without_indentation(const std::string& code) {
  std::string text = "\n";
  for (const std::string& line : split_lines(code)) text.append(trim(line)) += '\n';
  return text;
}

std::string unescaped(std::string text) {
  for (const auto& [entity, sign] : {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&amp;", "&"}}) {
    text = replace_all(text, entity, sign);
  }
  return text;
}

/// A heading's words and code, in MkDocs's dialect.
std::string heading_text(Node heading) {
  std::string text;
  for (Node part = cmark_node_first_child(heading); part; part = cmark_node_next(part)) {
    if (is(part, CMARK_NODE_CODE)) {
      text += "`` " + literal_of(part) + " ``";
      continue;
    }
    for (const char c : plain_text(part)) {
      if (contains("\\`*_[]<>&{}#", std::string_view(&c, 1))) text += '\\';
      text += c;
    }
  }
  return squeezed(text);
}

class PageReader {
 public:
  PageReader(const fs::path& root, const std::string& path, const std::string& text,
             const Linker& linker)
      : root_(root), linker_(linker), text_(text), tree_(text), page_{path} {}

  Page read() {
    const std::vector<Node> nodes = tree_.nodes();
    page_.sections.push_back({});
    for (Node node : nodes) index(node);
    if (page_.title.empty() && page_.sections.size() > 1) fault(1, "the page has no `# Title`");
    if (page_.title.empty()) page_.title = page_.path;
    page_.sections.front().title = page_.title;

    const Maths maths = mark_maths(tree_, text_);
    page_.has_maths = maths.formulae > 0;
    for (const int line : maths.garbled) {
      fault(line, "Markdown changes this formula. Write it as $`...`$, or as a `math` block");
    }
    for (Node node : nodes) {
      if (is(node, CMARK_NODE_CODE_BLOCK) && cmark_node_parent(node)) stage_code(node);
    }
    for (Node node : nodes) {
      if (is(node, CMARK_NODE_HEADING)) stage_heading(node);
      if (is(node, CMARK_NODE_LINK) || is(node, CMARK_NODE_IMAGE)) stage_link(node);
      if (is(node, CMARK_NODE_HTML_BLOCK)) stage_marker(node);
      if (is(node, CMARK_NODE_HTML_BLOCK) || is(node, CMARK_NODE_HTML_INLINE)) stage_html(node);
    }
    if (open_tags_["details"] != 0) fault(0, "<details> and </details> do not pair up");
    page_.staged = tree_.html();
    return std::move(page_);
  }

 private:
  void fault(int line, const std::string& message) {
    page_.faults.push_back({page_.path, line, message});
  }

  /// Finds the anchors, and the text for the search.
  void index(Node node) {
    if (is(node, CMARK_NODE_HEADING)) {
      const std::string title(trim(plain_text(node)));
      std::string anchor = anchor_of(title);
      for (int repeat = 1; page_.anchors.contains(anchor); ++repeat) {
        anchor = anchor_of(title) + "-" + std::to_string(repeat);
      }
      page_.anchors.insert(anchors_[node] = anchor);
      if (page_.title.empty() && cmark_node_get_heading_level(node) == 1) {
        page_.title = title;
      } else {
        open_sections_.back() = page_.sections.size();
        page_.sections.push_back({anchor, title});
      }
      return;
    }
    if (is_block(node)) section().text += ' ';
    if (is(node, CMARK_NODE_STRONG) && !plain_text(node).ends_with('.')) {  // not a sentence
      section().terms += plain_text(node) + ' ';
    }
    if (is(node, CMARK_NODE_HTML_BLOCK) || is(node, CMARK_NODE_HTML_INLINE)) {
      index_html(node);
    } else if (is(node, CMARK_NODE_CODE_BLOCK)) {
      section().code += shown_code(literal_of(node));
    } else if (!is(cmark_node_parent(node), CMARK_NODE_HEADING)) {
      add_words(literal_of(node));
    }
  }

  /// A folded answer is a section of its own, whose title is its question.
  void index_html(Node node) {
    const std::string html = literal_of(node);
    std::size_t done = 0;
    for (const Tag& tag : tags_in(html)) {
      add_words(unescaped(html.substr(done, tag.begin - done)));
      done = tag.end;
      if (tag.name == "summary") is_in_summary_ = !tag.closes && section().is_folded;
      if (tag.name != "details") continue;
      if (!tag.closes) {
        std::string anchor = tag.attribute("id");
        if (anchor.empty()) anchor = fmt::format("folded.{}", folded_anchors_.size() + 1);
        folded_anchors_.push_back(anchor);
        open_sections_.push_back(page_.sections.size());
        page_.sections.push_back({.anchor = anchor, .title = "", .is_folded = true});
      } else if (open_sections_.size() > 1) {
        open_sections_.pop_back();
      }
    }
    add_words(unescaped(html.substr(done)));
  }

  Section& section() { return page_.sections[open_sections_.back()]; }

  void add_words(const std::string& words) {
    (is_in_summary_ ? section().title : section().text) += words;
  }

  std::string shown_code(const std::string& code) const {
    return page_.path.starts_with("solutions/") ? without_markup(code) : code;
  }

  void stage_heading(Node node) {
    const int level = cmark_node_get_heading_level(node);
    const std::string& anchor = anchors_.at(node);
    const bool is_inside = !is(cmark_node_parent(node), CMARK_NODE_DOCUMENT) ||
                           open_tags_["details"] > 0 || open_tags_["div"] > 0;
    if (is_inside || anchor.empty()) {
      tree_.replace(node, fmt::format("<h{0} id=\"{1}\">{2}</h{0}>\n", level, anchor,
                                      escaped(plain_text(node))));
    } else {
      tree_.replace(node, fmt::format("\n{} {} {{#{}}}\n\n", std::string(level, '#'),
                                      heading_text(node), anchor));
    }
  }

  void stage_link(Node node) {
    const std::string written = cmark_node_get_url(node);
    const std::string address =
        linker_({written, tree_.line_of(node, written), is(node, CMARK_NODE_IMAGE)});
    if (address.empty()) return tree_.unwrap(node);
    cmark_node_set_url(node, address.c_str());
  }

  void stage_code(Node node) {
    std::string language = cmark_node_get_fence_info(node);
    language.erase(
        std::ranges::find_if(language, [](char c) { return !std::isalnum(c & 0xff) && c != '+'; }),
        language.end());
    const std::string code = shown_code(literal_of(node));
    const int line = tree_.line_of(node);
    Node before = cmark_node_previous(node);
    const Marker marker = marker_of(before);
    const bool is_quoted = marker.word == "from" && tree_.line_of(before) == line - 1;
    const bool is_program = !contains({"", "sh", "text", "csv", "toml", "json"}, language);
    if (!is_quoted && is_program && page_.path.starts_with("lectures/")) {
      fault(line, "this code names no example. Put <!-- from FILE --> on the line above it");
    }
    // A finding's feedback names lines of the program.
    const bool is_numbered =
        is_program && language != "diff" && page_.path.starts_with("docs/findings/");
    std::string html = is_numbered ? numbered(language, code, false) : fenced(language, code);
    if (is_quoted) {
      quoted_.insert(before);
      const fs::path file = root_ / resolve_address(page_.path, marker.subject).path;
      if (fs::is_regular_file(file) &&
          !contains(without_indentation(shown_code(handout::text_of(read_file(file)))),
                    without_indentation(code))) {
        fault(line, "this code is not in " + marker.subject);
      }
      const std::string address =
          linker_({.address = marker.subject, .line = line - 1, .is_quoted = true});
      if (!address.empty()) {
        html = fmt::format("<div class=\"quoted\">\n{}<a href=\"{}\">{}</a></div>\n", html,
                           escaped(address), escaped(file.filename()));
      }
    }
    tree_.replace(node, html);
  }

  void stage_marker(Node node) {
    const Marker marker = marker_of(node);
    const int line = tree_.line_of(node);
    if (marker.word == "from" && !quoted_.contains(node)) {
      fault(line, "a block of code must start on the line after this marker");
    }
    if (contains({"counts", "prints", "finds"}, marker.word) &&
        !fs::exists(root_ / resolve_address(page_.path, marker.subject).path)) {
      fault(line, "there is no " + marker.subject);
    }
    if (marker.word != "interactive") return;

    Node paragraph = cmark_node_next(node);
    if (!fs::exists(theme_folder() / "assets/figures" / (marker.subject + ".js"))) {
      fault(line, "there is no interactive figure called " + marker.subject);
    } else if (!is(cmark_node_first_child(paragraph), CMARK_NODE_IMAGE) ||
               cmark_node_first_child(paragraph) != cmark_node_last_child(paragraph)) {
      fault(line, "a picture must follow this marker, for readers who have no slider");
    } else {
      page_.figures.insert(marker.subject);
      Markdown::insert(paragraph, CMARK_NODE_HTML_BLOCK,
                       "<div data-figure=\"" + escaped(marker.subject) + "\"></div>\n");
    }
  }

  void stage_html(Node node) {
    const std::string html = literal_of(node);
    if (html.starts_with("<details") && contains(html, "`")) {
      fault(tree_.line_of(node, "`"),
            "these backquotes are shown as they are. Use <code> in a <summary>, and leave an empty "
            "line after it");
    }
    std::string staged;
    std::size_t done = 0;
    for (const Tag& tag : tags_in(html)) {
      staged += html.substr(done, tag.begin - done);
      done = tag.end;
      const std::string written = html.substr(tag.begin, tag.end - tag.begin);
      if (is_shown(tag.name)) {
        staged += stage_tag(tag, tree_.line_of(node, written));
      } else if (tag.name != "!--") {
        staged += escaped(written);
        if (tag.closes) continue;
        fault(tree_.line_of(node, written),
              "a code host does not show <" + tag.name + ">. If it is code, put it in backquotes");
      }
    }
    cmark_node_set_literal(node, (staged + html.substr(done)).c_str());
  }

  std::string stage_tag(Tag tag, int line) {
    open_tags_[tag.name] += tag.closes ? -1 : 1;
    std::erase_if(tag.attributes, [](const auto& pair) { return !is_kept(pair.first); });
    if (tag.name == "details" && !tag.closes) {
      tag.attributes["id"] = folded_anchors_.at(staged_answers_++);
    }
    for (const char* key : {"id", "name"}) {
      if (tag.attributes.contains(key)) page_.anchors.insert(tag.attributes[key]);
    }
    if (tag.attributes.contains("href")) {
      tag.attributes["href"] = linker_({tag.attributes["href"], line});
      if (tag.attributes["href"].empty()) tag.attributes.erase("href");
    }
    if (tag.attributes.contains("src")) {
      tag.attributes["src"] = linker_({tag.attributes["src"], line, true});
      if (tag.attributes["src"].empty()) return escaped(tag.attribute("alt"));
    }
    return tag.html();
  }

  const fs::path& root_;
  const Linker& linker_;
  const std::string& text_;
  Markdown tree_;
  Page page_;
  std::map<Node, std::string> anchors_;   // Of the headings.
  std::set<Node> quoted_;                 // The `from` markers that code follows.
  std::map<std::string, int> open_tags_;  // So far.

  std::vector<std::size_t> open_sections_ = {0};  // A heading's, then each <details> inside it.
  bool is_in_summary_ = false;
  std::vector<std::string> folded_anchors_;  // One for each <details>. No heading's has a dot.
  std::size_t staged_answers_ = 0;
};

}  // namespace

Page read_page(const fs::path& root, const std::string& path, const std::string& text,
               const Linker& linker) {
  return PageReader(root, path, text, linker).read();
}

fs::path theme_folder() { return source_root() / "autograder/tool/site/theme"; }

}  // namespace gpulab::site
