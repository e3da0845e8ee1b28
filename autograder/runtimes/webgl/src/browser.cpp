#include "gpulab/webgl/browser.hpp"

#include <cctype>
#include <chrono>
#include <nlohmann/json.hpp>

#include "browser_process.hpp"

namespace gpulab::webgl {
namespace {

using Json = nlohmann::json;
using Clock = std::chrono::steady_clock;

constexpr double start_up_seconds = 30;

double seconds_since(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

std::string text_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Browser::Browser(const BrowserOptions& options) : options_(options) {
  options_.deadline_seconds = start_up_seconds;
  // Some systems, such as Ubuntu 24.04, do not let a downloaded browser make its sandbox.
  for (bool sandboxed = may_use_sandbox();; sandboxed = false) {
    try {
      start(sandboxed);
      break;
    } catch (const NoBrowser&) {
      throw;
    } catch (const std::runtime_error&) {
      if (!sandboxed) throw NoBrowser(process_->complaint());
    }
  }
  options_ = options;
}

Browser::~Browser() = default;

void Browser::start(bool sandboxed) {
  session_.clear();
  process_ = std::make_unique<BrowserProcess>(options_, sandboxed);
  std::string tab;
  const Clock::time_point started = Clock::now();
  while (tab.empty()) {
    if (seconds_since(started) > options_.wall_seconds) throw Overdue("the browser opened no tab");
    const Json targets = request("Target.getTargets", Json::object());
    for (const Json& target : targets.at("targetInfos")) {
      if (target.at("type") == "page") tab = target.at("targetId");
    }
    if (tab.empty()) process_->read();  // as a pause
  }
  session_ =
      request("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).at("sessionId");
  send("Page.enable", "{}");
  evaluate("0");
}

int Browser::post(const std::string& method, const Json& parameters) {
  Json message = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) message["sessionId"] = session_;
  process_->write(text_of(message));
  return last_id_;
}

void Browser::dispatch(const std::string& text) {
  Json message = Json::parse(text, nullptr, false);
  // A script can make a string that is not Unicode.
  if (!message.is_object()) throw BrowserError("the browser sent text that cannot be read");
  if (message.value("id", -1) == awaited_id_) {
    answer_ = std::make_unique<Json>(std::move(message));
    return;
  }
  const std::string event = message.value("method", "");
  if (event == "Inspector.targetCrashed") throw BrowserError("the browser's tab crashed");
  if (event == "Inspector.detached") throw BrowserError("the browser's tab was closed");
  if (event == "Page.loadEventFired") loaded_ = true;
  if (event == "Page.javascriptDialogOpening") {
    post("Page.handleJavaScriptDialog", {{"accept", true}});
  }
  if (listener_ && !event.empty()) listener_(event, message["params"]);
}

void Browser::wait_until(const std::function<bool()>& done, double seconds) {
  const Clock::time_point started = Clock::now();
  Clock::time_point last_look = started;
  std::optional<double> used_before;
  while (!done()) {
    if (const std::optional<std::string> message = process_->read()) dispatch(*message);
    // Most answers come before the first look, which takes a moment itself.
    if (done() || seconds_since(last_look) < 0.2) continue;
    last_look = Clock::now();
    const double used = process_->processor_seconds();
    if (!used_before) used_before = used;
    if (used - *used_before > seconds || seconds_since(started) > options_.wall_seconds) {
      throw Overdue("the page does not answer: look for a loop that never ends");
    }
  }
}

Json Browser::request(const std::string& method, const Json& parameters) {
  answer_.reset();
  awaited_id_ = post(method, parameters);
  wait_until([&] { return answer_ != nullptr; }, options_.deadline_seconds);
  if (answer_->contains("error")) {
    throw BrowserError(method + ": " + answer_->at("error").value("message", "refused"));
  }
  return std::move(answer_->at("result"));
}

std::string Browser::send(const std::string& method, const std::string& parameters,
                          const std::string& wanted) {
  const Json result = request(method, Json::parse(parameters));
  return wanted.empty() ? "" : result.at(wanted).get<std::string>();
}

void Browser::open(const std::string& url) {
  loaded_ = false;
  const Json result = request("Page.navigate", {{"url", url}});
  if (result.contains("errorText")) {
    throw BrowserError("cannot open " + url + ": " + result.value("errorText", ""));
  }
  wait_until([&] { return loaded_; }, options_.deadline_seconds);
}

std::string Browser::evaluate(const std::string& expression) {
  const Json answer =
      request("Runtime.evaluate",
              {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  const Json& result = answer.at("result");
  if (answer.contains("exceptionDetails")) {
    throw BrowserError(result.value("description", "the page threw an exception"));
  }
  const Json value = result.value("value", Json());
  return value.is_string() ? value.get<std::string>() : text_of(value);
}

std::string file_url(const std::filesystem::path& path) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string url = "file://";
  for (const unsigned char c : std::filesystem::absolute(path).string()) {
    if (std::isalnum(c) || std::string_view("/-._").find(static_cast<char>(c)) != hex.npos) {
      url += static_cast<char>(c);
    } else {
      url += {'%', hex[c >> 4], hex[c & 15]};
    }
  }
  return url;
}

std::string string_literal(const std::string& text) { return text_of(text); }

}  // namespace gpulab::webgl
