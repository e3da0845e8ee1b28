#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "base/error.hpp"
#include "base/waiting_clock.hpp"

namespace gpulab::tool {
namespace {

using Clock = std::chrono::steady_clock;

[[noreturn]] void cannot_start(const Command& command, int number) {
  throw Error(fmt::format("cannot start {}: {}", command.arguments.front(),
                          std::generic_category().message(number)));
}

class Pipe {
 public:
  explicit Pipe(const Command& command) {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) cannot_start(command, errno);
  }
  ~Pipe() {
    close(ends_[0]);
    close_writer();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void close_writer() {
    if (ends_[1] >= 0) close(ends_[1]);
    ends_[1] = -1;
  }

 private:
  std::array<int, 2> ends_{};
};

/// While a program shares our terminal, Ctrl-C is meant for it alone.
class InterruptsIgnored {
 public:
  InterruptsIgnored() : previous_(std::signal(SIGINT, SIG_IGN)) {}
  ~InterruptsIgnored() { std::signal(SIGINT, previous_); }
  InterruptsIgnored(const InterruptsIgnored&) = delete;
  InterruptsIgnored& operator=(const InterruptsIgnored&) = delete;

 private:
  void (*previous_)(int);
};

std::vector<std::string> environment_for(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!command.environment.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) {
    pointers[i] = const_cast<char*>(strings[i].c_str());
  }
  return pointers;
}

/// Runs between vfork and exec, in our own memory: it must only make system calls.
bool prepare_child(const Command& command, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_DFL);
  if (!command.pass_through) {
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (setpgid(0, 0) != 0 || dup2(nothing, 0) < 0 || dup2(output, 1) < 0 || dup2(output, 2) < 0) {
      return false;
    }
  }
  // Setting a limit fails only where a stricter one is in force already.
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (const rlim_t seconds = command.limits.cpu_seconds) {
    const rlimit cpu = {seconds, seconds + 2};
    setrlimit(RLIMIT_CPU, &cpu);
  }
  if (const rlim_t bytes = command.limits.file_bytes) {
    const rlimit size = {bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &size);
  }
  return command.folder.empty() || chdir(command.folder.c_str()) == 0;
}

/// Unlike fork, vfork does not copy the page tables, which is slow in a large grader. posix_spawn
/// cannot set limits. The child writes the number of any error to `failure`.
[[gnu::noinline]] pid_t spawn(const Command& command, char* const* argv, char* const* envp,
                              int output, int failure) {
  const pid_t child = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (child != 0) return child;
  if (prepare_child(command, output)) execvpe(argv[0], argv, envp);
  _exit(write(failure, &errno, sizeof errno) < 0 ? 126 : 127);
}

pid_t start(const Command& command, int output) {
  const std::vector<std::string> environment = environment_for(command);
  Pipe failure(command);
  std::fflush(nullptr);
  const pid_t child = spawn(command, pointers_to(command.arguments).data(),
                            pointers_to(environment).data(), output, failure.writer());
  if (child < 0) cannot_start(command, errno);
  failure.close_writer();
  int number = 0;
  if (read(failure.reader(), &number, sizeof number) > 0) {
    waitpid(child, nullptr, 0);
    cannot_start(command, number);
  }
  return child;
}

/// Leaves the child unreaped, so that its id cannot pass to another process yet.
bool has_ended(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::size_t resident_bytes(pid_t child) {
  std::size_t total = 0;
  std::size_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", child)) >> total >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

/// Waits a little for output and appends it. Says whether there was any.
bool collect(int reader, int milliseconds, std::string& output) {
  pollfd waiting = {reader, POLLIN, 0};
  if (poll(&waiting, 1, milliseconds) <= 0) return false;
  std::array<char, 65536> buffer;
  const ssize_t count = read(reader, buffer.data(), buffer.size());
  if (count > 0) output.append(buffer.data(), count);
  // The pipe closes just before the program ends, or long before if the program closed it.
  if (count == 0 && milliseconds > 0) poll(nullptr, 0, 1);
  return count > 0;
}

bool floods(const Limits& limits, const std::string& output) {
  return limits.output_bytes > 0 && output.size() > limits.output_bytes;
}

/// Returns when the child has ended, or else with the reason to end it.
std::optional<Ending> watch(const Command& command, pid_t child, int reader, std::string& output) {
  const Limits& limits = command.limits;
  const Clock::time_point started = Clock::now();
  WaitingClock waiting(child);
  while (!has_ended(child)) {
    collect(reader, 20, output);
    const double seconds = std::chrono::duration<double>(Clock::now() - started).count();
    if (floods(limits, output)) return Ending::output_limit;
    if (command.cancelled && command.cancelled()) return Ending::cancelled;
    if (limits.memory_bytes > 0 && resident_bytes(child) > limits.memory_bytes) {
      return Ending::memory_limit;
    }
    if (limits.wall_seconds == 0) continue;
    if ((limits.cpu_seconds > 0 ? waiting.seconds(seconds) : seconds) > limits.wall_seconds) {
      // The same signal as for processor time: it lets a test say where it was.
      kill(child, SIGXCPU);
      for (int wait = 0; wait < 100 && !has_ended(child); ++wait) poll(nullptr, 0, 10);
      return Ending::timeout;
    }
    if (limits.cpu_seconds > 0 && seconds > most_slowdown * limits.wall_seconds)
      return Ending::starved;
  }
  return std::nullopt;
}

}  // namespace

Outcome run_process(const Command& command) {
  std::optional<InterruptsIgnored> interrupts;
  if (command.pass_through) interrupts.emplace();
  Pipe pipe(command);
  const pid_t child = start(command, pipe.writer());
  if (!command.pass_through) pipe.close_writer();

  Outcome outcome;
  const std::optional<Ending> stopped = watch(command, child, pipe.reader(), outcome.output);
  kill(child, SIGKILL);
  if (!command.pass_through) kill(-child, SIGKILL);
  int status = 0;
  rusage usage = {};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  while (!floods(command.limits, outcome.output) && collect(pipe.reader(), 0, outcome.output)) {
  }

  if (stopped == Ending::starved) {
    throw Error(fmt::format(
        "the machine is too busy: in {:g} s, a program did not get its {} s of processor time. Run "
        "the command again when there is less load.",
        most_slowdown * command.limits.wall_seconds, command.limits.cpu_seconds));
  }

  const bool signalled = WIFSIGNALED(status);
  outcome.code = signalled ? WTERMSIG(status) : WEXITSTATUS(status);
  const int limit = command.limits.cpu_seconds;
  const bool used_its_time = limit > 0 && usage.ru_utime.tv_sec + usage.ru_stime.tv_sec >= limit;
  if (stopped) {
    outcome.ending = *stopped;
  } else if (floods(command.limits, outcome.output) || (signalled && outcome.code == SIGXFSZ)) {
    outcome.ending = Ending::output_limit;
  } else if (signalled) {
    outcome.ending = outcome.code == SIGXCPU || used_its_time ? Ending::timeout : Ending::signalled;
  }
  if (floods(command.limits, outcome.output)) outcome.output.resize(command.limits.output_bytes);
  return outcome;
}

void replace_process(const std::vector<std::string>& arguments) {
  const std::vector<char*> argv = pointers_to(arguments);
  std::fflush(nullptr);
  execv(argv[0], argv.data());
  const int number = errno;
  cannot_start({arguments}, number);
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<std::string> folders_in_variable(const char* name) {
  std::vector<std::string> folders;
  std::istringstream list(variable(name));
  for (std::string folder; std::getline(list, folder, ':');) folders.push_back(folder);
  return folders;
}

std::optional<fs::path> find_program(const std::string& name) {
  for (const std::string& folder : folders_in_variable("PATH")) {
    const fs::path program = fs::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0 && !fs::is_directory(program)) {
      return fs::absolute(program);
    }
  }
  return std::nullopt;
}

}  // namespace gpulab::tool
