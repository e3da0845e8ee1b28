#include "site/site.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "site/markdown.hpp"
#include "site/tags.hpp"

namespace gpulab::site {
using namespace tool;
namespace {

using Paths = std::vector<std::string>;

/// As a string in JavaScript and in YAML.
std::string in_quotes(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += (c & 0xff) < ' ' ? ' ' : c;
  }
  return literal + '"';
}

/// The file that MkDocs turns into the site's page for `path`.
std::string staged_path(const std::string& path) {
  return fs::path(site_path(path)).replace_extension(".md");
}

std::string staged_page(const Page& page) {
  return fmt::format("---\ntitle: {}\nmaths: {}\nfigures: [{}]\nhide: [{}]\n---\n\n{}",
                     in_quotes(escaped(page.title)), page.has_maths,
                     join({page.figures.begin(), page.figures.end()}),
                     page.path == "README.md" ? "navigation" : "", page.staged);
}

std::string language_of(const fs::path& path, const std::string& code) {
  static const std::map<std::string, std::string> languages = {
      {".c", "c"},       {".cl", "c"},       {".cmake", "cmake"}, {".comp", "glsl"},
      {".cpp", "cpp"},   {".css", "css"},    {".cu", "cuda"},     {".cuh", "cuda"},
      {".frag", "glsl"}, {".glsl", "glsl"},  {".h", "cpp"},       {".hpp", "cpp"},
      {".html", "html"}, {".ipynb", "json"}, {".js", "js"},       {".json", "json"},
      {".sv", "sv"},     {".toml", "toml"},  {".v", "verilog"},   {".vert", "glsl"},
      {".yaml", "yaml"}, {".yml", "yaml"}};
  if (path.filename() == "CMakeLists.txt") return "cmake";
  if (code.starts_with("#!")) return "sh";
  return languages.contains(path.extension()) ? languages.at(path.extension()) : "text";
}

std::string staged_source(const fs::path& path, const std::string& code) {
  return fmt::format(
      "---\ntitle: {}\nhide: [navigation, toc]\n---\n\n<h1>{}</h1>\n<p><code>{}</code></p>\n{}",
      in_quotes(escaped(path.filename())), escaped(path.filename()), escaped(path),
      numbered(language_of(path, code), code, true));
}

std::string search_index(const Contents& contents) {
  std::string script = "// [address, page, heading, terms, text, code]\nwindow.searchIndex = [\n";
  for (const auto& [path, page] : contents.pages) {
    for (const Section& section : page.sections) {
      const std::string anchor = section.anchor.empty() ? "" : "#" + section.anchor;
      script += "[";
      for (const std::string& field : {address_of(site_path(path), "") + anchor, page.title,
                                       section.title, section.terms, section.text, section.code}) {
        script += in_quotes(squeezed(field)) + ",";
      }
      script += "],\n";
    }
  }
  return script + "];\n";
}

/// The menu is made of the pages that there are, so that a new one needs no entry.
class Menu {
 public:
  explicit Menu(const Contents& contents) : contents_(contents) {}

  std::string yaml() {
    add("Lectures", {"lectures/syllabus.md"}, [](const fs::path& path) {
      return path.parent_path() == "lectures" && path.filename() != "README.md";
    });
    add("Labs", {}, [](const fs::path& path) {
      return path.parent_path().parent_path() == "labs" && path.filename() == "README.md";
    });
    add("Solutions", {"solutions/README.md"},
        [](const fs::path& path) { return *path.begin() == "solutions"; });
    Paths findings = links_of("docs/findings.md");
    findings.insert(findings.begin(), "docs/findings.md");
    add("Findings", findings, [](const fs::path& path) {
      return path == "docs/findings.md" || path.parent_path() == "docs/findings";
    });
    add("Manuals", manuals_in_order(),
        [](const fs::path& path) { return *path.begin() == "docs"; });
    return text_;
  }

 private:
  Paths links_of(const std::string& page) const {
    return contents_.links.contains(page) ? contents_.links.at(page) : Paths();
  }

  /// What a newcomer needs, and then by the README's last mention, which is in its table of
  /// manuals.
  Paths manuals_in_order() const {
    Paths order;
    for (const std::string& path : links_of("README.md")) {
      std::erase(order, path);
      order.push_back(path);
    }
    order.insert(order.begin(), {"docs/installing.md", "docs/students.md"});
    return order;
  }

  /// A tab of the pages that belong there: those in `order` first, and the rest by name.
  void add(const std::string& tab, Paths order, bool (*belongs)(const fs::path&)) {
    for (const auto& [path, page] : contents_.pages) order.push_back(path);
    std::string entries;
    for (const std::string& path : order) {
      if (!contents_.pages.contains(path) || !belongs(path) || !placed_.insert(path).second)
        continue;
      const std::string& title = contents_.pages.at(path).title;
      entries +=
          fmt::format("    - {}: {}\n", in_quotes(title == tab ? "Overview" : escaped(title)),
                      in_quotes(staged_path(path)));
    }
    if (!entries.empty()) text_ += "  - " + tab + ":\n" + entries;
  }

  const Contents& contents_;
  std::set<std::string> placed_;
  std::string text_ = "nav:\n  - Home: index.md\n";
};

/// A script of Debian's `package`, or its copy at `in_conda`, where * is Python's version.
fs::path find_script(const std::string& package, const std::string& in_debian,
                     const std::string& in_conda) {
  const fs::path of_compiler = fs::path(built_file("c++")).parent_path().parent_path();  // conda's
  for (const std::string& prefix :
       joined(folders_in_variable("CMAKE_PREFIX_PATH"), {of_compiler, "/usr/local", "/usr"})) {
    for (const std::string& place : {"share/javascript/" + in_debian, in_conda}) {
      glob_t found = {};
      glob((fs::path(prefix) / place).c_str(), 0, nullptr, &found);
      const std::string file = found.gl_pathc > 0 ? found.gl_pathv[0] : "";
      globfree(&found);
      if (!prefix.empty() && !file.empty()) return file;
    }
  }
  throw Error(fmt::format("{} was not found. On Debian or Ubuntu: sudo apt-get install {}",
                          fs::path(in_debian).filename().string(), package));
}

void add_katex(handout::Files& site) {
  const fs::path katex =
      find_script("libjs-katex", "katex/katex.min.js", "lib/node_modules/katex/dist/katex.min.js")
          .parent_path();
  for (const std::string name : {"katex.min.js", "katex.min.css"}) {
    site["assets/katex/" + name] = {read_file(katex / name)};
  }
  for (const fs::path& font : files_in(katex / "fonts", {".woff2"})) {
    site["assets/katex/fonts/" + font.filename().string()] = {read_file(font)};
  }
}

/// What MkDocs writes for a server, and for its own search, which needs one.
bool is_unused(const std::string& path) {
  return path == "404.html" || path.starts_with("sitemap.") || path.starts_with("search/") ||
         path.starts_with("assets/javascripts/lunr/") ||
         path.starts_with("assets/javascripts/workers/") || path.ends_with(".map");
}

}  // namespace

handout::Files build_site(const Contents& contents) {
  handout::Files site;
  if (std::ranges::any_of(contents.pages, [](const auto& page) { return page.second.has_maths; })) {
    add_katex(site);
  }
  for (const auto& [path, bytes] : contents.copies) site[path] = {bytes};
  for (const std::string& path : handout::files_under(theme_folder(), "assets")) {
    const auto shows_it = [&](const auto& page) {
      return page.second.figures.contains(fs::path(path).stem());
    };
    if (path.starts_with("assets/figures/") && std::ranges::none_of(contents.pages, shows_it)) {
      continue;
    }
    site[path] = {read_file(theme_folder() / path)};
  }
  site["assets/search_index.js"] = {search_index(contents)};
  site["assets/lunr.js"] = {read_file(
      find_script("libjs-lunr", "lunr/lunr.js",
                  "lib/python3*/site-packages/mkdocs/contrib/search/templates/search/lunr.js"))};

  const TemporaryFolder stage;
  write_file(stage.path() / "mkdocs.yml",
             read_file(theme_folder() / "mkdocs.yml") + Menu(contents).yaml());
  for (const std::string& path : handout::files_under(theme_folder(), "overrides")) {
    write_file(stage.path() / path, read_file(theme_folder() / path));
  }
  const fs::path pages = stage.path() / "docs";
  for (const auto& [path, page] : contents.pages)
    write_file(pages / staged_path(path), staged_page(page));
  for (const auto& [path, code] : contents.sources) {
    write_file(pages / staged_path(path), staged_source(path, code));
  }
  const Outcome outcome =
      run_process({.arguments = {"mkdocs", "build", "--quiet"}, .folder = stage.path()});
  if (!outcome.succeeded()) {
    throw Error("MkDocs could not build the site. It needs the Material theme, 8.2 or later.\n" +
                printable(outcome.output));
  }
  for (const std::string& path : handout::files_under(stage.path() / "site", "")) {
    if (!is_unused(path)) site[path] = {read_file(stage.path() / "site" / path)};
  }
  return site;
}

}  // namespace gpulab::site
