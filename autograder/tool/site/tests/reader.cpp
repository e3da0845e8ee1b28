#include "site/tests/reader.hpp"

#include <gpulab/webgl/browser.hpp>
#include <nlohmann/json.hpp>

#include "desktop/background.hpp"

namespace gpulab::site {

void Reader::click(const std::string& selector) {
  const auto place = nlohmann::json::parse(
      ask("{ const part = document.querySelector(" + webgl::string_literal(selector) + R"();
        part.scrollIntoView({ block: "nearest" });
        if (part.closest("article")) part.scrollIntoView({ block: "center" });
        const { x, y, width, height } = part.getClientRects()[0];
        [x + Math.min(width / 2, 100), y + height / 2] })"));
  click_at(place.at(0), place.at(1));
}

void Reader::wait_for(const std::string& condition) {
  std::string answer;
  const auto holds = [&] {
    try {
      answer = ask("new Promise((done) => setTimeout(done, 30)).then(() => !!(" + condition + "))");
    } catch (const std::runtime_error& error) {  // The page was replaced while it was asked.
      answer = error.what();
    }
    return answer == "true";
  };
  desktop::wait_until(holds, [&] { return "waited in vain for " + condition + ": " + answer; });
}

std::string Reader::text_of(const std::string& selector) {
  return ask("document.querySelector('" + selector + "').textContent");
}

}  // namespace gpulab::site
