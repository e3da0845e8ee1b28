// Pages of a small course, as they are read and checked.
#include "authoring/skeleton.hpp"
#include "base/text.hpp"
#include "cli/tests/workspace.hpp"
#include "site/contents.hpp"
#include "site/markdown.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::site {
namespace {

class SmallCourse : public cli::Workspace {
 public:
  Contents gather() const { return gather_contents({path("")}, every_lab({path("")})); }

  Page page_of(const std::string& text) const {
    write("lectures/new.md", text);
    return gather().pages.at("lectures/new.md");
  }

  /// What `notes --check` says once the course has this lecture.
  std::string faults_of(const std::string& text) const {
    write("lectures/new.md", text);
    const Contents contents = gather();
    std::vector<Fault> faults = contents.faults;
    for (const Fault& fault : check_printed_links({path("")}, contents)) faults.push_back(fault);
    std::string lines;
    for (const Fault& fault : faults) {
      lines += fault.file + ":" + std::to_string(fault.line) + ": " + fault.message + "\n";
    }
    return lines;
  }
};

TEST_CASE("anchors are those of a code host") {
  CHECK(anchor_of("Amdahl's law") == "amdahls-law");
  CHECK(anchor_of("C++ & CUDA: __shared__") == "c--cuda-__shared__");
  CHECK(anchor_of("Über 3 × 3 Σ") == "über-3--3-σ");
  const Page page = SmallCourse().page_of(
      "# A\n## A\n## The `b` [of](#a) *c*\n```\n# no\n```\n<a id=\"own\"></a>\n\nLow\n---\n");
  CHECK(page.anchors == std::set<std::string>{"a", "a-1", "the-b-of-c", "own", "low"});
}

TEST_CASE("links lead to the site's pages, listings and copies") {
  const SmallCourse course;
  course.write("lectures/more files/a.cu", "one\ntwo\nthree\n");
  course.write("lectures/a.svg", "<svg/>");
  const std::string text =
      "[lab](../labs/90-fixture) [folder](<more files/>) [lines](more%20files/a.cu#L2-L3)\n"
      "[top][] <img src='a.svg' onload='x()'> [out](https://example.org/a.md) `a[i](x)`\n\n"
      "[top]: /lectures/90-fixture.md\n";
  CHECK(course.faults_of(text) == "");
  const std::string html = course.page_of(text).staged;
  for (const char* address :
       {"../labs/90-fixture/index.html", "more%20files/index.html", "more%20files/a.cu.html#L2",
        "90-fixture.html", "https://example.org/a.md"}) {
    CHECK_HAS(html, std::string("href=\"") + address + "\"");
  }
  CHECK_HAS(html, "<img src=\"a.svg\">");
  const Contents contents = course.gather();
  CHECK_HAS(contents.pages.at("lectures/more files/README.md").staged, "href=\"a.cu.html\"");
  CHECK(contents.copies.at("lectures/a.svg") == "<svg/>");
}

TEST_CASE("each kind of fault is named, with its line") {
  const SmallCourse course;
  course.write("lectures/a.cu", "void f() {\n  one();\n  two();\n}\n");
  course.write("lectures/a.svg", "<svg/>");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[a](gone.md)", "3: there is no lectures/gone.md"},
      {"| a |\n|---|\n| [a](A.cu) |", "5: there is no lectures/A.cu"},
      {"some\nwords ![a](gone.svg)", "4: there is no lectures/gone.svg"},
      {"<img src=\"gone.png\">", "3: there is no lectures/gone.png"},
      {"![a](https://example.org/a.png)", "3: the site loads no picture from elsewhere"},
      {"![a](a.cu)", "3: lectures/a.cu is no picture"},
      {"[a](#titel)", "3: lectures/new.md has no #titel"},
      {"[a](../labs/90-fixture#gone)", "3: labs/90-fixture/README.md has no #gone"},
      {"[a](a.cu#L5)", "3: lectures/a.cu has no line #L5"},
      {"[a](../..)", "3: ../.. leads out of the course's files"},
      {"[a]()", "3: this link has no address"},
      {"```cpp\none();\n```", "3: this code names no example"},
      {"<!-- from a.cu -->\n```cpp\ntwo();\none();\n```", "4: this code is not in a.cu"},
      {"<!-- from a.cu -->\n```cpp\nne();\n```", "4: this code is not in a.cu"},
      {"<!-- from b.cu -->\n```cpp\none();\n```", "3: there is no lectures/b.cu"},
      {"<!-- from a.cu -->\nwords", "3: a block of code must start"},
      {"<!-- counts b.cu -->", "3: there is no b.cu"},
      {"<!-- interactive nothing -->\n![a](a.svg)", "3: there is no interactive figure"},
      {"<!-- interactive stride -->\nwords", "3: a picture must follow"},
      {"a vector<float> of", "3: a code host does not show <float>"},
      {"<script src=\"https://example.org/a.js\"></script>", "3: a code host does not show"},
      {"<details><summary>`a`</summary>\n\nb\n\n</details>", "3: these backquotes are shown"},
      {"<details><summary>a</summary>", "0: <details> and </details> do not pair up"},
      {"so $a\\,b$", "3: Markdown changes this formula"},
      {"so $a*b*c$", "3: Markdown changes this formula"}};
  for (const auto& [text, fault] : cases) {
    CHECK_HAS(course.faults_of("# Title\n\n" + text + "\n"), "lectures/new.md:" + fault);
  }
  CHECK_HAS(course.faults_of("#Title\n\n## Part\n"), "new.md:1: the page has no `# Title`");
  CHECK(course.faults_of("<!-- from a.cu -->\r\n```cpp\r\none();\r\ntwo();\r\n```\r\n") == "");
}

TEST_CASE("links that the tool would print are checked too") {
  const SmallCourse course;
  course.replace("labs/90-fixture/lab.toml", "[read]", "[read]\nleak = 'gone'");
  course.write("autograder/a.cpp", "\nsay(\"See docs/findings.md#rase, or docs/gone.md.\");\n");
  course.write("docs/findings.md", "# Findings\n## race\n");
  const std::string faults = course.faults_of("");
  CHECK_HAS(faults, "lab.toml:0: readers are sent to lectures/90-fixture.md#gone");
  CHECK_HAS(faults, "a.cpp:2: readers are sent to docs/findings.md#rase,");
  CHECK_HAS(faults, "a.cpp:2: readers are sent to docs/gone.md,");
  CHECK_HAS(faults, "docs/findings.md#deadlock");
  CHECK_HAS(faults, "docs/findings.md#opengl-error");
  CHECK_LACKS(faults, "#race");
  CHECK(course.tool({"notes", "--check"}).code == 1);
}

TEST_CASE("formulae are found, and prices and variables are left alone") {
  const SmallCourse course;
  const Page page =
      course.page_of("$a_1 <\nb_2$, $`c\\,d`$ and\n\n$$\ne\n$$\n\n```math\nf\\\\g\n```\n");
  CHECK(page.faults.empty());
  for (const char* formula :
       {"maths\">a_1 &lt; b_2<", "maths\">c\\,d<", "display\">e<", "display\">f\\\\g<"}) {
    CHECK_HAS(page.staged, formula);
  }
  const Page prices = course.page_of("From $5 to $10, $1/$2, *not* `$a$` or \\$b\\$, in $HOME.\n");
  CHECK(prices.faults.empty());
  CHECK_FALSE(prices.has_maths);
}

TEST_CASE("no answer is published, by whatever way a page leads to it") {
  const SmallCourse course;
  REQUIRE(
      course
          .shell("cp 'my work/twice.cu' labs/90-fixture/ && cd lectures &&"
                 "ln -s ../solutions/90-fixture/mistakes.toml link.toml && ln -s ../solutions s &&"
                 "grep -v SOLUTION ../solutions/90-fixture/negate.cu | tee copy.cu >copy.md")
          .succeeded());
  course.write("solutions/README.md", "# Answers\n");
  course.write("labs/90-fixture/hidden_cases.hpp", "int a;\n");
  course.write("labs/90-fixture/tests/more.cpp", "int a;\n");
  const std::string faults = course.faults_of(
      "[a](../solutions) [b](../solutions/90-fixture/twice.cu) [c](../labs/90-fixture/twice.cu)\n"
      "[d](link.toml) [e](s/README.md) [f](copy.cu) [g](../labs/90-fixture/hidden_cases.hpp)\n"
      "[h](../labs/90-fixture/tests/more.cpp) [i](../labs/90-fixture/fixture.hpp)\n");
  CHECK_HAS(faults,
            "copy.md:0: left out of the site, because it repeats solutions/90-fixture/negate.cu");
  const Contents contents = course.gather();
  CHECK_HAS(contents.pages.at("lectures/new.md").staged, "a b c\nd e f g\nh <a");
  REQUIRE(contents.sources.size() == 1);
  CHECK(contents.sources.contains("labs/90-fixture/fixture.hpp"));
  for (const auto& [path, page] : contents.pages) {
    CHECK_LACKS(path, "solutions");
    CHECK_LACKS(page.staged, "__global__");
  }
}

TEST_CASE("a solution's page quotes and links to lines as if there were no markup") {
  const SmallCourse course;
  course.write("solutions/90-fixture/README.md",
               "# A\n[line](twice.cu#L9)\n\n<!-- from twice.cu -->\n```cpp\n"
               "if (i < n) out[i] = 2 * in[i];\n// END SOLUTION\n}\n```\n");
  const Contents contents =
      gather_contents({course.path("")}, every_lab({course.path("")}), {.solutions = true});
  CHECK(contents.faults.empty());
  const std::string& html = contents.pages.at("solutions/90-fixture/README.md").staged;
  CHECK_HAS(html, "twice.cu.html#L7");
  CHECK_LACKS(html, "SOLUTION");
  CHECK_HAS(tool::split_lines(contents.sources.at("solutions/90-fixture/twice.cu")).at(6),
            "2 * in[i]");
}

TEST_CASE("a folded answer is a section of its own for the search") {
  const Page page = SmallCourse().page_of(
      "# A\none\n<details><summary>Why "
      "<code>b</code>?</summary>\n\n**two**\n\n```\nthree\n```\n</details>\n\nfour\n");
  REQUIRE(page.sections.size() == 2);
  CHECK(squeezed(page.sections[0].text) == "one four");
  const Section& answer = page.sections[1];
  CHECK(answer.title + "|" + squeezed(answer.terms) + "|" + answer.code == "Why b?|two|three\n");
  CHECK_HAS(page.staged, "<details id=\"" + answer.anchor + "\">");
}

TEST_CASE(
    "a web page is copied with what it loads, but never with a solution or a student's work") {
  const SmallCourse course;
  course.write("lectures/a.js", "run()");
  course.write("lectures/a.html",
               "<!DOCTYPE html><script src='a.js'></script>\n<img src=gone.png>"
               "<script src='../solutions/90-fixture/twice.cu'></script><link "
               "href='https://example.org/a.css'>");
  const std::string faults = course.faults_of("[a](a.html#b) [source](a.html#L2)");
  CHECK_HAS(faults, "lectures/a.html:2: there is no lectures/gone.png");
  CHECK_HAS(faults, "lectures/a.html:2: the site loads nothing from elsewhere");
  Contents contents = course.gather();
  CHECK_HAS(contents.pages.at("lectures/new.md").staged, "\"../run/lectures/a.html#b\"");
  CHECK_HAS(contents.pages.at("lectures/new.md").staged, "\"a.html.html#L2\"");
  CHECK(contents.copies.at("run/lectures/a.js") == "run()");
  CHECK(contents.copies.size() == 2);

  REQUIRE(course
              .shell("for top in labs solutions; do cp -r " +
                     tool::shell_quote(tool::source_root()) + "/$top/15-webgl $top; done")
              .succeeded());
  course.write("labs/15-webgl/wave.js", "my answer");
  contents = course.gather();
  CHECK(contents.copies.at("run/labs/15-webgl/wave.js") ==
        tool::make_skeleton(tool::load_source(course.path("solutions/15-webgl/wave.js"))));
  CHECK_LACKS(contents.copies.at("run/labs/15-webgl/index.html"), "file:");
  contents = gather_contents({course.path("")}, every_lab({course.path("")}), {.is_local = true});
  CHECK_HAS(contents.copies.at("run/labs/15-webgl/index.html"), "location.replace('file:///");
}

}  // namespace
}  // namespace gpulab::site
