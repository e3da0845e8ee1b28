#include "gpulab/application.hpp"

#include <doctest/doctest.h>

#include <functional>

namespace {

using Arguments = std::vector<const char*>;

class Recorder : public gpulab::Application {
 public:
  Recorder() : Application("Records its stages.") {}

  int start(Arguments arguments = {}) {
    arguments.insert(arguments.begin(), "program");
    return main(static_cast<int>(arguments.size()), arguments.data());
  }

  std::string stages;
  std::function<void()> work = [] {};
  std::optional<std::string> complaint;

 private:
  void add_options(gpulab::Options&) override { stages += "options"; }
  void initialise() override { stages += queue().context() != nullptr ? " initialise" : ""; }
  void run() override {
    stages += " run";
    work();
  }
  std::optional<std::string> verify() override {
    stages += " verify";
    return complaint;
  }
  void show() override { stages += " show"; }
  void clean_up() noexcept override { stages += " clean"; }
};

struct Settings {
  int count = 3;
  double scale = 1;
  bool loud = false;
  std::string name;
  std::string mode = "fast";
  gpulab::Options options;

  Settings() {
    options.number("--count", count, 1, 9, "how many");
    options.number("--scale", scale, -2, 2, "how large");
    options.flag("--loud", loud, "say more");
    options.text("--name", "TEXT", name, "a name");
    options.choice("--mode", mode, {"fast", "slow"}, "a mode");
  }

  /// The error, if there is one.
  std::string parse(Arguments arguments) const {
    arguments.insert(arguments.begin(), "program");
    try {
      options.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const gpulab::UsageError& error) {
      return error.what();
    }
    return "";
  }
};

}  // namespace

TEST_CASE("the stages run in order, after one run to warm up") {
  Recorder application;
  CHECK(application.start({"--runs", "2"}) == 0);
  CHECK(application.stages == "options initialise run run run verify show clean");
}

TEST_CASE("a wrong result is still shown, and the status is 1") {
  Recorder application;
  application.complaint = "too small";
  CHECK(application.start() == 1);
  CHECK(application.stages == "options initialise run run verify show clean");
}

TEST_CASE("it cleans up after an exception") {
  Recorder failing;
  failing.work = [] { throw std::runtime_error("as planned"); };
  CHECK(failing.start() == 2);
  CHECK(failing.stages == "options initialise run clean");

  Recorder unwritten;
  unwritten.work = [] { gpulab::not_started(); };
  CHECK_THROWS_AS(unwritten.start(), gpulab::NotStarted);
  CHECK(unwritten.stages == "options initialise run clean");
}

TEST_CASE("help, a wrong option and an unknown device run no stage") {
  const std::pair<const char*, int> cases[] = {
      {"--help", 0}, {"--runs=0", 2}, {"--opencl-device=no such device", 2}};
  for (const auto& [word, status] : cases) {
    Recorder application;
    CHECK(application.start({word}) == status);
    CHECK(application.stages == "options");
  }
}

TEST_CASE("options are read in both spellings") {
  Settings settings;
  CHECK(settings.parse({"--count=+9", "--scale", "-1.5e-3", "--loud", "--name=a=b c", "--mode",
                        "slow"}) == std::string());
  CHECK(settings.count == 9);
  CHECK(settings.scale == -1.5e-3);
  CHECK(settings.loud);
  CHECK(settings.name == "a=b c");
  CHECK(settings.mode == "slow");
  CHECK(settings.options.help().starts_with("  --count N         how many (default: 3)\n"));
}

TEST_CASE("a wrong option is named, with what it takes") {
  const Settings settings;
  for (const char* value : {"0", "10", "2.5", "3x", "99999999999999999999"}) {
    CHECK(settings.parse({"--count", value}) ==
          std::string("--count takes a whole number from 1 to 9, not '") + value + "'");
  }
  for (const char* value : {"nan", "inf", "0,5", "+-1"}) {
    CHECK(settings.parse({"--scale", value}) ==
          std::string("--scale takes a number from -2 to 2, not '") + value + "'");
  }
  CHECK(settings.parse({"--name"}) == "--name needs a value");
  CHECK(settings.parse({"--name", "--loud"}) == "--name needs a value");
  CHECK(settings.parse({"--loud=no"}) == "--loud takes no value");
  CHECK(settings.parse({"--mode", "x"}) == "--mode takes one of fast|slow, not 'x'");
  CHECK(settings.parse({"--size", "3"}) == "there is no option '--size'");
}
