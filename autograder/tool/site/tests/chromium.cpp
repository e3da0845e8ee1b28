// A Reader with Chromium, which is driven in the DevTools protocol.
#include <doctest/doctest.h>

#include <gpulab/webgl/browser.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "site/tests/reader.hpp"

namespace gpulab::site {
namespace {

class Chromium : public Reader {
 public:
  static Chromium& instance() {
    static Chromium reader;
    return reader;
  }

  void open(const std::filesystem::path& page, int width) override {
    browser_.request(
        "Emulation.setDeviceMetricsOverride",
        {{"width", width}, {"height", 500}, {"deviceScaleFactor", 1}, {"mobile", false}});
    browser_.open(webgl::file_url(page));
  }

  std::string ask(const std::string& script) override {
    const std::string answer = browser_.evaluate(script);
    if (!trouble_.empty()) FAIL_CHECK(std::exchange(trouble_, ""));
    return answer;
  }

  void press(const std::string& key) override {
    static const std::map<std::string, int> codes = {
        {"/", 191},  {"Enter", 13},     {"Escape", 27},    {"Home", 36},
        {"End", 35}, {"ArrowDown", 40}, {"ArrowRight", 39}};
    for (const char* type : {"keyDown", "keyUp"}) {
      browser_.request("Input.dispatchKeyEvent", {{"type", type},
                                                  {"key", key},
                                                  {"windowsVirtualKeyCode", codes.at(key)},
                                                  {"text", key == "Enter" ? "\r" : ""}});
    }
  }

  void type(const std::string& text) override {
    browser_.request("Input.insertText", {{"text", text}});
  }

  void turn_wheel(int pixels) override {
    browser_.request(
        "Input.dispatchMouseEvent",
        {{"type", "mouseWheel"}, {"x", 5}, {"y", 300}, {"deltaX", 0}, {"deltaY", pixels}});
  }

  void back() override { ask("setTimeout(() => history.back())"); }

  /// Animations are off too, since drawing them is most of the work.
  void set_theme(const std::string& theme) {
    browser_.request("Emulation.setEmulatedMedia",
                     {{"features",
                       {{{"name", "prefers-color-scheme"}, {"value", theme}},
                        {{"name", "prefers-reduced-motion"}, {"value", "reduce"}}}}});
  }

 private:
  Chromium() {
    for (const char* method : {"Runtime.enable", "Log.enable", "Network.enable"})
      browser_.send(method, "{}");
    set_theme("light");
    browser_.listen([this](const std::string& event, const nlohmann::json& details) {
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

  void click_at(int x, int y) override {
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      browser_.request("Input.dispatchMouseEvent",
                       {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
    }
  }

  webgl::Browser browser_;
  std::string trouble_;
};

}  // namespace

Reader& chromium() { return Chromium::instance(); }

void set_system_theme(const std::string& theme) { Chromium::instance().set_theme(theme); }

}  // namespace gpulab::site
