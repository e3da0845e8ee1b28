// The real course's site: its files, and its pages in a browser, opened from disk.
#include <fmt/format.h>

#include <cmath>
#include <gpulab/webgl/browser.hpp>
#include <numeric>

#include "cli/tests/workspace.hpp"
#include "grading/course.hpp"
#include "handout/files.hpp"
#include "handout/selection.hpp"
#include "site/page.hpp"
#include "site/tags.hpp"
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
  std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".html"); });
  return paths;
}

/// Someone with a browser. No script may fail, and no request may fail or leave the disk.
class Reader {
 public:
  static Reader& at(const std::string& page, int width = 360, const std::string& theme = "light") {
    static Reader reader;
    reader.browser_.request(
        "Emulation.setDeviceMetricsOverride",
        {{"width", width}, {"height", 500}, {"deviceScaleFactor", 1}, {"mobile", false}});
    reader.browser_.request("Emulation.setEmulatedMedia",
                            {{"features", {{{"name", "prefers-color-scheme"}, {"value", theme}}}}});
    reader.browser_.open(webgl::file_url(built_site() / page));
    return reader;
  }

  std::string ask(const std::string& expression) {
    const std::string answer = browser_.evaluate(expression);
    CHECK(std::exchange(trouble_, "") == "");
    return answer;
  }

  std::string text_of(const std::string& selector) {
    return ask("document.querySelector('" + selector + "').textContent");
  }

  void wait_for(const std::string& condition) {
    ask("new Promise((done, fail) => { setInterval(() => (" + condition +
        ") && done(), 10); setTimeout(() => fail(Error('waited in vain')), 60000); })");
  }

  void press(const std::string& key, int code) {
    for (const char* type : {"keyDown", "keyUp"}) {
      browser_.request("Input.dispatchKeyEvent", {{"type", type},
                                                  {"key", key},
                                                  {"windowsVirtualKeyCode", code},
                                                  {"text", key == "Enter" ? "\r" : ""}});
    }
  }

  /// Presses Enter, and waits for the page that this opens.
  void enter() {
    has_loaded_ = false;
    press("Enter", 13);
    browser_.wait_until([&] { return has_loaded_; }, 30);
  }

  void type(const std::string& text) { browser_.request("Input.insertText", {{"text", text}}); }

 private:
  Reader() {
    for (const char* method : {"Runtime.enable", "Log.enable", "Network.enable"})
      browser_.send(method, "{}");
    browser_.listen([this](const std::string& event, const Json& details) {
      has_loaded_ |= event == "Page.loadEventFired";
      if (event == "Network.requestWillBeSent") {
        const std::string address = details.at("request").at("url");
        if (!address.starts_with("file:") && !address.starts_with("data:")) trouble_ += address;
      }
      if (event == "Runtime.exceptionThrown" ||
          (event == "Log.entryAdded" && details.at("entry").at("level") == "error")) {
        trouble_ += details.dump();
      }
    });
  }

  webgl::Browser browser_;
  std::string trouble_;
  bool has_loaded_ = false;
};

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

TEST_CASE("the search works from the keyboard, and finds part of a name") {
  Reader& reader = Reader::at("labs/01-vector-ops/index.html", 1000);
  reader.press("/", 191);
  reader.type("(no+such[word");
  reader.wait_for("document.querySelector('[role=status]').textContent.startsWith('No section')");
  reader.ask("document.activeElement.select()");
  reader.type("streamwaitev");
  reader.wait_for("document.querySelector('.result mark')?.textContent === 'StreamWaitEvent'");
  reader.ask("document.activeElement.select()");
  reader.type("pinned memory");
  reader.wait_for("document.querySelector('.result-heading')?.textContent === 'Pinned memory'");
  reader.press("ArrowDown", 40);
  reader.enter();
  CHECK(reader.ask("location.href").ends_with("/lectures/02-memory-access.html#pinned-memory"));
}

TEST_CASE("the theme follows the system until it is chosen, and is then kept") {
  const std::string is_dark =
      "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 64";
  Reader& reader = Reader::at("index.html");
  CHECK(reader.ask(is_dark) == "false");
  reader.ask("document.querySelector('label[for^=__palette]:not([hidden])').click()");
  CHECK(reader.ask(is_dark) == "true");
  CHECK(Reader::at("docs/findings/race.html").ask(is_dark) == "true");
  reader.ask("localStorage.clear()");
  CHECK(Reader::at("index.html", 360, "dark").ask(is_dark) == "true");
}

TEST_CASE("every page fits a phone, and has its formulae drawn") {
  Reader& reader = Reader::at("docs/notes.html");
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
      return document.querySelector(".katex-error, .maths [mathcolor='#cc0000']")?.textContent ?? "";
    }))") == "");
  }
}

Json figure_numbers(Reader& reader, const std::string& name, const std::string& values) {
  return Json::parse(reader.ask("figures.all." + name + ".compute({" + values + "})"));
}

/// Moves the figure's first slider one step with the keyboard, and gives what the figure then says.
std::string after_one_step(Reader& reader) {
  CHECK(reader.ask("const place = document.querySelector('.figure'), before = "
                   "place.querySelector('svg').innerHTML;"
                   "place.querySelector('input').focus();"
                   "place.scrollWidth <= place.clientWidth && "
                   "place.nextElementSibling.offsetHeight === 0") == "true");
  reader.press("ArrowRight", 39);
  CHECK(reader.ask("const after = place.querySelector('svg').innerHTML;"
                   "after !== before && !/NaN|Infinity|undefined/.test(after)") == "true");
  return reader.text_of(".figure output");
}

TEST_CASE("the stride's figure counts sectors and passes") {
  Reader& reader = Reader::at("lectures/02-memory-access.html");
  for (int stride = 0; stride <= 33; ++stride) {
    const Json numbers = figure_numbers(reader, "stride", fmt::format("stride: {}", stride));
    CHECK(numbers.at("sectors").size() == (stride == 0 ? 1 : std::min(4 * stride, 32)));
    CHECK(numbers.at("passes") == (stride == 0 ? 1 : std::gcd(stride, 32)));
  }
  CHECK(after_one_step(reader) ==
        "The warp wants 128 bytes. Global memory sends 1024, of which 12.5% are used. In shared "
        "memory, the same access has no bank conflict.");
}

TEST_CASE("the bitonic figure's network sorts, in the lecture's steps") {
  Reader& reader = Reader::at("lectures/06-bitonic-sort.html");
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
}

TEST_CASE("the scaling figure follows both laws") {
  Reader& reader = Reader::at("lectures/09-openmp-amdahl.html");
  const Json fifth = figure_numbers(reader, "scaling", "serial: 20, threads: 4");
  CHECK(fifth.at("amdahl").get<double>() == doctest::Approx(2.5));
  CHECK(fifth.at("gustafson").get<double>() == doctest::Approx(3.4));
  CHECK(fifth.at("limit").get<double>() == doctest::Approx(5));
  CHECK_HAS(after_one_step(reader),
            "runs 7.3 times as fast, and no number of threads would pass 9.1");
  reader.press("Home", 36);
  CHECK_HAS(reader.text_of(".figure output"), "runs 32.0 times as fast. A problem");
}

}  // namespace
}  // namespace gpulab::site
