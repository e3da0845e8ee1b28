// A headless Chromium of our own, with one tab. It has a throw-away profile and finds no host, and
// it is driven through a pair of pipes in the DevTools protocol. docs/webgl.md is the manual.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>

namespace gpulab::webgl {

enum class Graphics {
  software,  // SwiftShader, which is the same everywhere
  best,      // a GPU, if there is a display and Chromium finds one
};

struct BrowserOptions {
  Graphics graphics = Graphics::software;
  /// The processor time that the browser may spend on one request.
  double deadline_seconds = 30;
  /// The wall time, for a browser that waits rather than works.
  double wall_seconds = 90;
  /// The profile is made in this folder, and removed afterwards.
  std::filesystem::path scratch = std::filesystem::temp_directory_path();
};

/// There is no browser, or it does not start.
struct NoBrowser : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A request was not answered by the deadline.
struct Overdue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The tab or the browser has crashed, or it refused a request.
struct BrowserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class BrowserProcess;

class Browser {
 public:
  using Listener = std::function<void(const std::string& event, const nlohmann::json& details)>;

  explicit Browser(const BrowserOptions& options = {});
  ~Browser();

  /// Returns once the page has loaded.
  void open(const std::string& url);

  /// The value of a JavaScript expression, or of the promise that it gives, as text.
  std::string evaluate(const std::string& expression);

  /// Any request of the protocol, with its parameters in JSON. Gives one string of the result.
  std::string send(const std::string& method, const std::string& parameters,
                   const std::string& wanted = "");

  nlohmann::json request(const std::string& method, const nlohmann::json& parameters);

  /// Does not wait for the answer, and so may be called by a listener.
  int post(const std::string& method, const nlohmann::json& parameters);

  /// Events are passed on while a request waits, and in wait_until().
  void listen(Listener listener) { listener_ = std::move(listener); }

  /// Throws Overdue once the browser has worked for `seconds`.
  void wait_until(const std::function<bool()>& done, double seconds);

 private:
  void start(bool sandboxed);
  void dispatch(const std::string& text);

  BrowserOptions options_;
  std::unique_ptr<BrowserProcess> process_;
  std::string session_;
  Listener listener_;
  int last_id_ = 0;
  int awaited_id_ = 0;
  std::unique_ptr<nlohmann::json> answer_;
  bool loaded_ = false;
};

/// The address of a file or folder, with every unusual character escaped.
std::string file_url(const std::filesystem::path& path);

/// `text` as a string in JSON and in JavaScript.
std::string string_literal(const std::string& text);

}  // namespace gpulab::webgl
