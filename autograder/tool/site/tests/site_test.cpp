// The real course's site: its files, and its pages in a browser, opened from disk.
#include <fmt/format.h>

#include <cmath>
#include <gpulab/webgl/browser.hpp>
#include <numeric>

#include "cli/tests/workspace.hpp"
#include "grading/course.hpp"
#include "handout/files.hpp"
#include "handout/selection.hpp"
#include "site/markdown.hpp"
#include "site/page.hpp"
#include "site/tags.hpp"
#include "site/tests/reader.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::site {
namespace {
using namespace tool;
using cli::Json;

/// It is built once, for all of these tests.
const std::filesystem::path& built_site() {
  static const TemporaryFolder folder;
  static const Outcome outcome =
      run_process({.arguments = {build_folder() / "bin/gpulab", "notes", "--out", folder.path()},
                   .environment = {{"GPULAB_COURSE_DIR", std::nullopt}}});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.output);
  return folder.path();
}

std::vector<std::string> built_pages() {
  std::vector<std::string> paths = handout::files_under(built_site(), "");
  std::erase_if(paths, [](const std::string& path) {
    return !path.ends_with(".html") || path.starts_with("run/");
  });
  return paths;
}

constexpr int phone = 360, laptop = 1000;

Reader& at(Reader& reader, const std::string& page, int width = phone) {
  reader.open(built_site() / page, width);
  REQUIRE(reader.ask("innerWidth") == std::to_string(width));
  return reader;
}

/// A test that starts with this runs once for each browser.
Reader& each_browser() {
  Reader* reader = nullptr;
  SUBCASE("in Chromium") { reader = &chromium(); }
#ifdef GPULAB_HAS_FIREFOX
  SUBCASE("in Firefox") { reader = &firefox(); }
#endif
  REQUIRE(reader != nullptr);
  return *reader;
}

void wait_for_page(Reader& reader, const std::string& ending) {
  reader.wait_for("location.href.endsWith('" + ending + "') && document.readyState === 'complete'");
}

TEST_CASE("every link and picture of the site leads to something in it") {
  std::map<std::string, std::set<std::string>> ids;
  std::map<std::pair<std::string, std::string>, std::string> addresses;  // By folder; to its page.
  for (const std::string& page : built_pages()) {
    std::string html = read_file(built_site() / page);
    // The menu is most of a page, and the same on each.
    if (page != "index.html" && page != "docs/findings/race.html") {
      const std::size_t menu = html.find("<nav class=\"md-nav md-nav--primary");
      html.erase(menu, html.find("</div>", menu) - menu);
    }
    // MkDocs brackets what it has set aside with these.
    CHECK_MESSAGE(html.find_first_of("\2\3") == html.npos, page);
    for (const Tag& tag : tags_in(html)) {
      for (const auto& [key, value] : tag.attributes) {
        if (key == "id" || (key == "name" && tag.name == "a")) ids[page].insert(value);
        if (key != "href" && key != "src") continue;
        if (tag.name != "a") CHECK_MESSAGE(!resolve_address(page, value).is_external, value);
        addresses[{value.starts_with('#') ? page : page.substr(0, page.rfind('/') + 1), value}] =
            page;
      }
    }
  }
  for (const auto& [written, page] : addresses) {
    const Address target = resolve_address(page, written.second);
    if (target.is_external) continue;
    INFO(page, " links to ", written.second);
    CHECK(std::filesystem::is_regular_file(built_site() / target.path));
    CHECK((target.anchor.empty() || ids[target.path].contains(target.anchor)));
  }

  const std::string menu = read_file(built_site() / "index.html");
  for (const Lab& lab : handout::select_labs({source_root()}, {"all"}).labs) {
    const std::string& name = lab.name;
    CHECK_MESSAGE(contains(menu, "labs/" + name + "/index.html\" class=\"md-nav__link"), name);
  }
  CHECK(ids["docs/findings.html"].contains("out-of-bounds"));
  CHECK_FALSE(std::filesystem::exists(built_site() / "solutions"));
}

/// Types into the open search box, and gives the address of the best result.
std::string search_for(Reader& reader, const std::string& query) {
  reader.ask(
      "document.querySelector('[role=status]').textContent = ''; document.activeElement.select()");
  reader.type(query);
  reader.wait_for("/section/.test(document.querySelector('[role=status]').textContent)");
  return reader.ask("document.querySelector('.result')?.href ?? ''");
}

/// The theme closes the search just after a page opens, and would lock it 0.4 s after it is opened.
void let_theme_act(Reader& reader) { reader.ask("new Promise((done) => setTimeout(done, 450))"); }

void open_search_on_phone(Reader& reader) {
  reader.click(".md-header__button[for=__search]");
  let_theme_act(reader);
}

void check_scrolls(Reader& reader) {
  let_theme_act(reader);
  REQUIRE(
      reader.ask("[document.documentElement, document.body].map((part) => getComputedStyle(part))"
                 ".some((style) => style.position === 'fixed' || style.overflowY === 'hidden')") ==
      "false");
  const std::string before = reader.ask("scrollY");
  reader.turn_wheel(-100);
  reader.wait_for("scrollY < " + before);
}

bool is_on_screen(Reader& reader, const std::string& element) {
  return reader.ask("{ const { top } = " + element +
                    ".getBoundingClientRect(); top > 40 && top < innerHeight }") == "true";
}

TEST_CASE("the search finds the explanation first, however it is typed, and unfolds an answer") {
  Reader& reader = at(each_browser(), "labs/01-vector-ops/index.html", laptop);
  let_theme_act(reader);
  reader.press("/");
  CHECK(search_for(reader, "(zzyzx+[") == "");
  CHECK(search_for(reader, "zzyzx occupancy") != "");
  CHECK_HAS(reader.text_of("[role=status]"), "No section has all of these words. These have some");
  CHECK(search_for(reader, "streamwaitev") != "");
  CHECK(reader.text_of(".result mark") == "StreamWaitEvent");
  for (const char* query : {"__syncthreads", "__syncthreads()", "syncthreads"}) {
    const std::string best = search_for(reader, query);
    CHECK_MESSAGE((best.ends_with("access.html#tiles") || best.ends_with("#barriers")), best);
  }
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\"pinned memory\"", "#pinned-memory"},
      {"“pinned memory”", "#pinned-memory"},
      {"what is coalesced?", "#coalescing"},
      {"Amdahl's law", "#amdahls-law"},
      {"Amdahl’s law", "#amdahls-law"},
      {"lab 3", "/labs/03-reductions/index.html"},
      {"lab03", "/labs/03-reductions/index.html"},
      {"Lab 13", "/labs/13-opengl-rendering/index.html"},
      {"lecture 1", "/lectures/01-vector-ops.html"}};
  for (const auto& [query, ending] : cases) {
    const std::string best = search_for(reader, query);
    CHECK_MESSAGE(best.ends_with(ending), query, " finds ", best);
  }

  const Page lecture = read_page(source_root(), "lectures/03-reductions.md",
                                 read_file(source_root() / "lectures/03-reductions.md"),
                                 [](const Reference&) { return ""; });
  const auto answer = std::ranges::find_if(lecture.sections, &Section::is_folded);
  REQUIRE(answer != lecture.sections.end());
  search_for(reader, '"' + squeezed(answer->text) + '"');
  reader.press("ArrowDown");
  reader.press("Enter");
  wait_for_page(reader, "/03-reductions.html#" + answer->anchor);
  CHECK(reader.ask("document.querySelectorAll('details[open]').length") == "1");
  CHECK(is_on_screen(reader, "document.querySelector('details[open]')"));
}

TEST_CASE("on a phone, the page scrolls after the search, however that was closed") {
  Reader& reader = at(each_browser(), "lectures/02-memory-access.html");
  reader.ask("scrollTo(0, 900)");
  let_theme_act(reader);
  open_search_on_phone(reader);
  reader.press("Escape");
  CHECK(reader.ask("scrollY") == "900");
  check_scrolls(reader);

  open_search_on_phone(reader);
  reader.click(".md-search__icon");
  check_scrolls(reader);

  open_search_on_phone(reader);
  search_for(reader, "pinned memory");
  reader.click(".result");
  check_scrolls(reader);
  CHECK(is_on_screen(reader, "document.getElementById('pinned-memory')"));

  // An answer on the open page unfolds too.
  open_search_on_phone(reader);
  search_for(reader, reader.text_of("summary"));
  reader.press("Enter");
  reader.wait_for("document.querySelector('details').open");
  check_scrolls(reader);
  CHECK(is_on_screen(reader, "document.querySelector('details')"));
}

TEST_CASE("on a phone, a figure's labels can be read, and a tap makes it larger") {
  Reader& reader = at(each_browser(), "lectures/03-reductions.html");
  CHECK(reader.ask("[...document.querySelectorAll('.picture img')].every((i) => i.width === "
                   "i.naturalWidth)") == "true");
  CHECK(reader.ask("var frame = document.querySelector('.picture'); frame.scrollLeft = 100; "
                   "frame.scrollLeft") == "100");
  const int width = std::stoi(reader.ask("frame.firstChild.width"));
  const auto enlarged = [&] {
    return std::stoi(reader.ask("document.querySelector('dialog[open] img').width"));
  };
  reader.click(".picture");
  CHECK(enlarged() > width);
  reader.click("dialog [aria-pressed]");
  CHECK(enlarged() == phone);
  reader.press("Escape");
  check_scrolls(reader);
}

TEST_CASE("a link to a web page runs it, and the name under its code shows its source") {
  Reader& reader = at(each_browser(), "lectures/15-webgl.html");
  CHECK(reader.ask("document.querySelector('.quoted a').href").ends_with("/disc.html.html"));
  // A headless Firefox may have no WebGL, so the page only has to run as far as asking for it.
  const bool has_webgl = &reader == &chromium();
  reader.click("article a[href$='/disc.html']");
  wait_for_page(reader, "/disc.html");
  CHECK(reader.ask("typeof not_started + document.querySelectorAll('canvas').length") ==
        "function1");
  if (has_webgl) CHECK_HAS(reader.text_of("pre"), "3.14");

  at(reader, "labs/15-webgl/index.html").click("article a[href$='/run/labs/15-webgl/index.html']");
  reader.wait_for("document.querySelector('#fractal .notice')");
  CHECK(reader.ask("typeof createFractal") == "function");
  if (has_webgl) CHECK_HAS(reader.text_of("#fractal .notice"), "fractal.js is not started");
  CHECK_HAS(reader.text_of("[role=note]"), "without your code");
}

TEST_CASE("the theme follows the system until it is chosen, and is then kept") {
  const std::string is_dark =
      "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 64";
  Reader& reader = at(chromium(), "index.html");
  CHECK(reader.ask(is_dark) == "false");
  reader.ask("document.querySelector('label[for^=__palette]:not([hidden])').click()");
  CHECK(reader.ask(is_dark) == "true");
  CHECK(at(chromium(), "docs/findings/race.html").ask(is_dark) == "true");
  reader.ask("localStorage.clear()");
  set_system_theme("dark");
  CHECK(at(reader, "index.html").ask(is_dark) == "true");
  set_system_theme("light");
}

TEST_CASE("every page fits a phone, and has its formulae drawn") {
  Reader& reader = at(chromium(), "docs/notes.html");
  CHECK(reader.ask("document.fonts.ready.then((fonts) => fonts.check('1em KaTeX_Math') && "
                   "document.querySelectorAll('.display .mfrac').length)") == "1");
  // To load each page would take ten times as long as to put its text into this one.
  reader.ask("document.body.style.visibility = 'hidden'");  // It is measured, but not painted.
  const std::string behaviour = read_file(theme_folder() / "assets/page.js");
  for (const std::string& page : built_pages()) {
    if (std::filesystem::path(page).stem().has_extension() && !page.ends_with("/buffer.hpp.html"))
      continue;
    std::string html = read_file(built_site() / page);
    html = html.substr(html.find('>', html.find("<article")) + 1);
    html.erase(html.find("</article>"));
    for (std::size_t at = 0; (at = html.find(" src=\"", at)) != html.npos; at += 6) {
      html.insert(at + 6, webgl::file_url((built_site() / page).parent_path()) + "/");
    }
    reader.ask("document.querySelector('article').innerHTML = " + webgl::string_literal(html) +
               ";" + behaviour);
    INFO(page);
    CHECK(
        reader.ask(R"(Promise.all([...document.images].map((image) => image.decode())).then(() => {
      for (const answer of document.querySelectorAll("details")) answer.open = true;
      const spills = (box) => box.scrollWidth > innerWidth;
      if ([document.documentElement, document.querySelector(".md-content")].some(spills)) return "too wide";
      const isShrunk = (image) => image.src.endsWith(".svg") && image.width < image.naturalWidth;
      if ([...document.querySelectorAll("article img")].some(isShrunk)) return "labels too small";
      return document.querySelector(".katex-error, .maths [mathcolor='#cc0000']")?.textContent ?? "";
    }))") == "");
  }
}

Json figure_numbers(Reader& reader, const std::string& name, const std::string& values) {
  return Json::parse(reader.ask("figures.all." + name + ".compute({" + values + "})"));
}

/// Moves the figure's first slider one step with the keyboard, and gives what the figure then says.
std::string after_one_step(Reader& reader) {
  CHECK(reader.ask("var place = document.querySelector('.figure'), before = "
                   "place.querySelector('svg').innerHTML;"
                   "place.querySelector('input').focus();"
                   "place.scrollWidth <= place.clientWidth && "
                   "place.nextElementSibling.offsetHeight === 0") == "true");
  reader.press("ArrowRight");
  CHECK(reader.ask("var after = place.querySelector('svg').innerHTML;"
                   "after !== before && !/NaN|Infinity|undefined/.test(after)") == "true");
  return reader.text_of(".figure output");
}

/// Leaves the page and comes Back. The figure must then be the one for where its sliders are.
void check_sliders_after_back(Reader& reader) {
  reader.press("End");
  const std::string page = reader.ask("location.href");
  reader.ask("addEventListener('unload', () => {})");  // or Firefox would keep the page alive
  reader.open(built_site() / "assets/logo.svg", phone);
  reader.back();
  wait_for_page(reader, page);
  CHECK(reader.ask(R"(new Promise((done) => setTimeout(done, 100)).then(() => {
    const figure = document.querySelector(".figure"), before = figure.innerHTML;
    figure.dispatchEvent(new Event("input"));
    return figure.innerHTML === before;
  }))") == "true");
}

TEST_CASE("the stride's figure counts sectors and passes") {
  Reader& reader = at(each_browser(), "lectures/02-memory-access.html");
  for (int stride = 0; stride <= 33; ++stride) {
    const Json numbers = figure_numbers(reader, "stride", fmt::format("stride: {}", stride));
    CHECK(numbers.at("sectors").size() == (stride == 0 ? 1 : std::min(4 * stride, 32)));
    CHECK(numbers.at("passes") == (stride == 0 ? 1 : std::gcd(stride, 32)));
  }
  CHECK(after_one_step(reader) ==
        "The warp wants 128 bytes. Global memory sends 1024, of which 12.5% are used. In shared "
        "memory, the same access has no bank conflict.");
  check_sliders_after_back(reader);
}

TEST_CASE("the bitonic figure's network sorts, in the lecture's steps") {
  Reader& reader = at(each_browser(), "lectures/06-bitonic-sort.html");
  // By the zero-one principle. Six steps sort each half alike, so the halves can be given sorted.
  CHECK(reader.ask(R"({
    const { range, all: { bitonic } } = figures;
    const sorts = (keys, step, length) => {
      const run = bitonic.compute({ step, keys }).keys.slice(0, length);
      return `${run}` === `${keys.slice(0, length).sort()}`;
    };
    const half = (zeros) => range(8).map((i) => +(i >= zeros));
    range(256).every((bits) => sorts(range(16).map((i) => (bits >> i % 8) & 1), 6, 8)) &&
      range(81).every((i) => sorts([...half(i % 9), ...half(Math.floor(i / 9))], 10, 16));
  })") == "true");
  CHECK(figure_numbers(reader, "bitonic", "step: 7").at("keys") ==
        Json{2, 4, 5, 7, 8, 6, 3, 1, 16, 14, 11, 9, 10, 12, 13, 15});
  CHECK_HAS(after_one_step(reader),
            "stage 4, compares mirror images within runs of 16, and swaps 4 pairs");
  check_sliders_after_back(reader);
}

TEST_CASE("the scaling figure follows both laws") {
  Reader& reader = at(each_browser(), "lectures/09-openmp-amdahl.html");
  const Json fifth = figure_numbers(reader, "scaling", "serial: 20, threads: 4");
  CHECK(fifth.at("amdahl").get<double>() == doctest::Approx(2.5));
  CHECK(fifth.at("gustafson").get<double>() == doctest::Approx(3.4));
  CHECK(fifth.at("limit").get<double>() == doctest::Approx(5));
  CHECK_HAS(after_one_step(reader),
            "runs 7.3 times as fast, and no number of threads would pass 9.1");
  reader.press("Home");
  CHECK_HAS(reader.text_of(".figure output"), "runs 32.0 times as fast. A problem");
  check_sliders_after_back(reader);
}

}  // namespace
}  // namespace gpulab::site
