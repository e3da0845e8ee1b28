// What every OpenCL program does around its own work. Derive from Application, fill in the stages
// that you need, and write:
//
//   int main(int argc, char** argv) { return Mine().main(argc, argv); }
#pragma once

#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "gpulab/not_started.hpp"
#include "gpulab/opencl.hpp"
#include "gpulab/options.hpp"
#include "gpulab/task_file.hpp"
#include "gpulab/timing.hpp"

namespace gpulab {

class Application {
 public:
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  virtual ~Application() = default;

  /// Runs the stages in the order below. The result is the exit status: 0, or 1 if verify()
  /// complained, or 2 after a wrong option or an exception, which it prints.
  int main(int argc, const char* const* argv) {
    try {
      return parse_arguments(argc, argv) ? run_stages() : 0;
    } catch (const NotStarted&) {
      throw;  // `gpulab view` explains this and the next as `check` would
    } catch (const CompileError&) {
      throw;
    } catch (const UsageError& error) {
      std::fprintf(stderr, "error: %s; --help lists the options\n", error.what());
    } catch (const std::exception& error) {
      std::fprintf(stderr, "error: %s\n", error.what());
    }
    return 2;
  }

 protected:
  /// `description` opens the text of --help.
  explicit Application(std::string description) : description_(std::move(description)) {}

  /// Ties options to your members. The device is not open yet.
  virtual void add_options(Options&) {}

  /// Makes the buffers, and fills them.
  virtual void initialise() {}

  /// Counts as set-up. A kernel is built when it is first used, which must not be timed as its run.
  virtual void warm_up() { run(); }

  /// Launches the kernels. It is timed, and called more than once, so leave the inputs as they are.
  virtual void run() = 0;

  /// What is wrong with the result, or nothing.
  virtual std::optional<std::string> verify() = 0;

  /// Prints, saves or displays the result. A wrong one is shown too, since that helps to fix it.
  virtual void show() {}

  /// For what no destructor frees. Once initialise() has begun, it is called whatever happens.
  virtual void clean_up() noexcept {}

  /// The device, with its context and its queue.
  opencl::Queue& queue() {
    if (!queue_) throw std::logic_error("queue() is not there before initialise()");
    return *queue_;
  }

 private:
  /// False if all that was wanted was help.
  bool parse_arguments(int argc, const char* const* argv) {
    Options options;
    bool help = false;
    add_options(options);
    options.text("--opencl-device", "DEVICE", device_, "its number, or a part of its name");
    options.number("--runs", runs_, 1, 1000, "how often to time the kernels");
    options.flag("--help", help, "print this text");
    options.parse(argc, argv);
    if (help) std::printf("%s\n\nOptions:\n%s", description_.c_str(), options.help().c_str());
    return !help;
  }

  int run_stages() {
    const HostTimer set_up;
    queue_.emplace(device_.empty() ? opencl::choose_device()
                                   : opencl::choose_device(opencl::all_devices(), device_));
    std::printf("Device:  %s\n", describe(queue().device()).c_str());

    struct CleanUp {
      Application& application;
      ~CleanUp() { application.clean_up(); }
    } const at_the_end{*this};
    initialise();
    warm_up();
    queue().finish();
    std::printf("Set-up:  %.1f ms\n", 1e3 * set_up.seconds());

    const auto run_and_wait = [this] {
      run();
      queue().finish();  // or we would time only the putting of launches into the queue
    };
    const Timing kernels = time_on_host(no_preparation, run_and_wait,
                                        {.warm_up_runs = 0, .min_runs = runs_, .max_runs = runs_});
    std::printf("Kernels: %.3f ms\n", 1e3 * kernels.seconds);

    const std::optional<std::string> complaint = verify();
    std::printf("Result:  %s\n", complaint ? ("WRONG: " + *complaint).c_str() : "verified");
    std::fflush(stdout);
    show();
    return complaint ? 1 : 0;
  }

  std::string description_;
  std::string device_;
  int runs_ = 1;
  std::optional<opencl::Queue> queue_;
};

}  // namespace gpulab
