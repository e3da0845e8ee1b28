#include "desktop/background.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>
#include <utility>

namespace gpulab::desktop {

using namespace std::chrono_literals;

void wait_until(const std::function<bool()>& condition,
                const std::function<std::string()>& complaint) {
  const auto deadline = std::chrono::steady_clock::now() + 2min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error(complaint());
    std::this_thread::sleep_for(10ms);
  }
}

Background::Background(tool::Command command) {
  const std::string log = folder_.path() / "output";
  tool::write_file(log, "");
  command.arguments.insert(command.arguments.begin(),
                           {"sh", "-c", R"(exec "$@" >>"$0" 2>&1)", log});
  command.cancelled = [this] { return cancelled_.load(); };
  outcome_ = std::async(std::launch::async, tool::run_process, std::move(command));
}

Background::~Background() {
  cancelled_ = true;
  outcome_.wait();
}

std::string Background::output() const { return tool::read_file(folder_.path() / "output"); }

std::string Background::next_line(const std::string& part) {
  std::string line;
  const auto has_come = [&] {
    const std::string text = output();
    for (std::size_t end = 0; (end = text.find('\n', read_)) != std::string::npos;) {
      line = text.substr(read_, end - read_);
      read_ = end + 1;
      if (line.find(part) != std::string::npos) return true;
    }
    return false;
  };
  wait_until(has_come, [&] { return "a line with '" + part + "'"; });
  return line;
}

void Background::wait_until(const std::function<bool()>& condition,
                            const std::function<std::string()>& wanted) const {
  const auto complaint = [&] {
    return std::string(has_ended() ? "the program ended" : "time ran out") + " before " + wanted() +
           ". It printed:\n" + output();
  };
  const auto holds = [&] {
    const bool ended = has_ended();  // first, since its last act may meet the condition
    if (condition()) return true;
    if (ended) throw std::runtime_error(complaint());
    return false;
  };
  desktop::wait_until(holds, complaint);
}

bool Background::has_ended() const { return outcome_.wait_for(0s) == std::future_status::ready; }

int Background::exit_code() const {
  wait_until([&] { return has_ended(); }, [] { return "the program's end"; });
  const tool::Outcome& outcome = outcome_.get();
  return outcome.ending == tool::Ending::exited ? outcome.code : 128 + outcome.code;
}

}  // namespace gpulab::desktop
