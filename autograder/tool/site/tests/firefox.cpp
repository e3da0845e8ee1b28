// A Reader with Firefox. Its Marionette server takes WebDriver's commands, so it needs no driver.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <gpulab/webgl/browser.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "desktop/background.hpp"
#include "site/tests/reader.hpp"

namespace gpulab::site {
namespace {

/// A free port, no network, and none of the work that a first start does in the background.
constexpr const char* firefox_settings = R"(
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("general.smoothScroll", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("ui.caretBlinkTime", 0);
user_pref("layout.frame_rate", 10);
user_pref("fission.autostart", false);
user_pref("extensions.webextensions.remote", false);
user_pref("browser.tabs.remote.separatePrivilegedContentProcess", false);
user_pref("network.process.enabled", false);
user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
)";

tool::Command firefox_command(const std::filesystem::path& profile) {
  tool::write_file(profile / "user.js", firefox_settings);
  // The toolbars would keep the window wider than a phone.
  tool::write_file(
      profile / "chrome/userChrome.css",
      ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }");
  const std::string named = tool::variable("GPULAB_FIREFOX");
  return {.arguments = {named.empty() ? "firefox-esr" : named, "--headless", "--marionette",
                        "--no-remote", "--profile", profile},
          .environment = {{"HOME", profile},
                          {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                          {"MOZ_CRASHREPORTER_DISABLE", "1"}}};
}

class Firefox : public Reader {
  using Message = nlohmann::json;

 public:
  Firefox()
      : process_(firefox_command(profile_.path())),
        socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const std::string line = process_.next_line("Listening on port");
    sockaddr_in address = {};
    address.sin_family = AF_INET;
    address.sin_port = htons(std::stoi(line.substr(line.rfind(' '))));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const timeval patience = {120, 0};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) give_up();
    receive();  // its greeting
    request("NewSession", Message::object());
  }

  ~Firefox() override { close(socket_); }

  void open(const std::filesystem::path& page, int width) override {
    if (std::exchange(width_, width) != width)
      request("SetWindowRect", {{"width", width}, {"height", 500}});
    request("Navigate", {{"url", webgl::file_url(page)}});
  }

  std::string ask(const std::string& script) override {
    const Message value = request("ExecuteScript", {{"script", "return window.eval(arguments[0])"},
                                                    {"args", {script}}})
                              .at("value");
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  void press(const std::string& key) override {
    static const std::map<std::string, std::string> codes = {
        {"/", "/"},        {"Enter", "\uE006"},     {"Escape", "\uE00C"},    {"Home", "\uE011"},
        {"End", "\uE010"}, {"ArrowDown", "\uE015"}, {"ArrowRight", "\uE014"}};
    act("key", {{{"type", "keyDown"}, {"value", codes.at(key)}},
                {{"type", "keyUp"}, {"value", codes.at(key)}}});
  }

  void type(const std::string& text) override {
    ask("document.execCommand('insertText', false, " + webgl::string_literal(text) + ")");
  }

  void turn_wheel(int pixels) override {
    act("wheel",
        Message::array(
            {{{"type", "scroll"}, {"x", 5}, {"y", 300}, {"deltaX", 0}, {"deltaY", pixels}}}));
  }

  void back() override { request("Back", Message::object()); }

 private:
  void click_at(int x, int y) override {
    act("pointer", {{{"type", "pointerMove"}, {"x", x}, {"y", y}},
                    {{"type", "pointerDown"}, {"button", 0}},
                    {{"type", "pointerUp"}, {"button", 0}}});
  }

  void act(const std::string& device, const Message& actions) {
    request(
        "PerformActions",
        {{"actions", Message::array({{{"type", device}, {"id", device}, {"actions", actions}}})}});
  }

  /// A request is [0, id, command, parameters], and its answer is [1, id, error, result].
  Message request(const std::string& command, const Message& parameters) {
    std::string text = Message{0, ++last_id_, "WebDriver:" + command, parameters}.dump();
    text.insert(0, std::to_string(text.size()) + ":");
    if (send(socket_, text.data(), text.size(), MSG_NOSIGNAL) != std::ssize(text)) give_up();
    const Message answer = receive();
    if (!answer.at(2).is_null())
      throw std::runtime_error(command + ": " + answer[2].value("message", ""));
    return answer.at(3);
  }

  /// Each message is JSON, after its length and a colon.
  Message receive() {
    const auto take = [&](std::size_t count) {
      std::string bytes(count, ' ');
      if (recv(socket_, bytes.data(), count, MSG_WAITALL) != std::ssize(bytes)) give_up();
      return bytes;
    };
    std::string length;
    while (!length.ends_with(':')) length += take(1);
    return Message::parse(take(std::stoul(length)));
  }

  [[noreturn]] void give_up() const {
    throw std::runtime_error("Firefox does not answer. It printed:\n" + process_.output());
  }

  tool::TemporaryFolder profile_;
  desktop::Background process_;
  int socket_;
  int last_id_ = 0;
  int width_ = 0;
};

}  // namespace

Reader& firefox() {
  static Firefox reader;
  return reader;
}

}  // namespace gpulab::site
