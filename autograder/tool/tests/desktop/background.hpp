// For the project's own tests: a program that runs beside the test, and waiting for what it does.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <string>

#include "base/files.hpp"
#include "base/process.hpp"

namespace gpulab::desktop {

/// Returns as soon as the condition holds. If it does not within two minutes, which is for the
/// busiest of machines, this throws with the text of `complaint`.
void wait_until(const std::function<bool()>& condition,
                const std::function<std::string()>& complaint);

/// Killed with this object, if it has not ended by then.
class Background {
 public:
  explicit Background(tool::Command command);
  ~Background();
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  /// Standard output and error, so far.
  std::string output() const;

  /// Waits for a line that holds `part`, later than the one that the last call returned.
  std::string next_line(const std::string& part = "");

  /// As desktop::wait_until(), but throws at once if the program ends first.
  void wait_until(const std::function<bool()>& condition,
                  const std::function<std::string()>& wanted) const;

  bool has_ended() const;

  /// Waits for the end. A signal gives 128 plus its number.
  int exit_code() const;

 private:
  tool::TemporaryFolder folder_;
  std::size_t read_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<tool::Outcome> outcome_;
};

}  // namespace gpulab::desktop
