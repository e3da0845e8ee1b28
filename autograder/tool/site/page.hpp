// One page of Markdown: what it offers, what it refers to, and its text for MkDocs.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace gpulab::site {

struct Fault {
  std::string file;
  int line = 0;  ///< Zero: the file as a whole.
  std::string message;
};

struct Reference {
  std::string address;  ///< As it is written.
  int line = 0;
  bool is_picture = false;
  bool is_quoted = false;  ///< It names the file that a block of code is from.
};

/// What the search can lead to: the text under a heading, or a folded answer.
struct Section {
  std::string anchor;  ///< Empty for the top of the page.
  std::string title;
  std::string text = {};
  std::string code = {};   ///< Its blocks of code, which are not in `text`.
  std::string terms = {};  ///< Its bold words. A page makes a term bold where it explains it.
  bool is_folded = false;
};

struct Page {
  std::string path;  ///< From the course's root.
  std::string title = {};
  std::set<std::string> anchors = {};
  std::vector<Section> sections = {};
  std::vector<Fault> faults = {};
  bool has_maths = false;
  std::set<std::string> figures = {};  ///< The interactive ones.

  /// MkDocs reads another dialect, so it is left only headings, for its tables of contents, and
  /// code, to colour. The rest is HTML.
  std::string staged = {};
};

/// Gives a reference's address in the site. If that is empty, only the text is kept.
using Linker = std::function<std::string(const Reference&)>;

/// `path` says where in the course the text stands, and `root` where to find the code it quotes.
Page read_page(const fs::path& root, const std::string& path, const std::string& text,
               const Linker& linker);

/// The folder with the site's settings, style sheet and scripts.
fs::path theme_folder();

}  // namespace gpulab::site
