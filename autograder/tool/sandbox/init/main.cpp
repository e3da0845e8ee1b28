// The first process in a sandbox, which the others can neither signal nor inspect. It runs one
// command under limits and reports on it: see protocol.hpp.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "base/process.hpp"
#include "sandbox/init/confinement.hpp"
#include "sandbox/init/protocol.hpp"
#include "sandbox/init/users.hpp"

namespace gpulab::sandbox_init {
namespace fs = std::filesystem;
using namespace tool;
namespace {

class Journal {
 public:
  Journal() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    const int reader = fcntl(ends[0], F_DUPFD_CLOEXEC, journal_descriptor + 1);
    const int writer = fcntl(ends[1], F_DUPFD_CLOEXEC, journal_descriptor + 1);
    for (const int end : ends) close(end);
    fchmod(writer, 0622);  // The program opens it anew, perhaps as another user.
    dup2(writer, journal_descriptor);
    close(writer);
    drain_ = std::thread([this, reader] {
      std::array<char, 65536> buffer;
      for (ssize_t count = 0; (count = read(reader, buffer.data(), buffer.size())) > 0;) {
        if (text_.size() <= most_text_bytes) text_.append(buffer.data(), count);
      }
    });
  }
  ~Journal() { finish(); }
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// Waits until every other writer has ended.
  const std::string& finish() {
    if (drain_.joinable()) {
      close(journal_descriptor);
      drain_.join();
    }
    return text_;
  }

 private:
  std::string text_;
  std::thread drain_;
};

/// As the first process of its namespace, sandbox-init reaches nothing outside the sandbox.
void end_all_others(std::optional<uid_t> user) {
  if (user) {
    end_processes_of(*user);
    while (waitpid(-1, nullptr, __WALL) > 0) continue;
  } else {
    while (kill(-1, SIGKILL) == 0 && waitpid(-1, nullptr, __WALL) > 0) continue;
  }
}

Outcome run_watched(Command command, std::optional<uid_t> user) {
  std::vector<std::string> folders = {"/tmp", fs::current_path()};
  if (user) {
    folders.clear();  // They are on a disk.
    const std::string id = std::to_string(*user);
    command.arguments.insert(command.arguments.begin(), {"setpriv", "--reuid", id, "--regid", id,
                                                         "--clear-groups", "--no-new-privs", "--"});
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // A container's first process may never collect orphans.
  }
  // A child shares its parent's memory for the moment before exec, so one reading is not enough.
  int readings_over = 0;
  command.cancelled = [&] {
    readings_over =
        memory_in_use(user, folders) > command.limits.memory_bytes ? readings_over + 1 : 0;
    return readings_over > 2;
  };
  Outcome outcome = run_process(command);
  end_all_others(user);
  if (outcome.ending == Ending::cancelled) outcome.ending = Ending::memory_limit;
  return outcome;
}

/// Reads one byte more than `most`, to show that there is more.
std::optional<std::string> read_output(const std::string& name, std::size_t most) {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(name, error))) return std::nullopt;
  std::string bytes(std::min<std::uintmax_t>(fs::file_size(name, error), most + 1), '\0');
  if (!std::ifstream(name, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return std::nullopt;
  }
  return bytes;
}

void send(const std::optional<std::string>& bytes) {
  fmt::print("{}\n", bytes ? std::ssize(*bytes) : -1);
  if (bytes) std::fwrite(bytes->data(), 1, bytes->size(), stdout);
}

void serve(std::vector<std::string> words) {
  constexpr int limit_count = 7;
  std::optional<uid_t> user;
  if (words.size() > 2 && words[0] == "--user") {
    user = std::stoul(words[1]);
    words.erase(words.begin(), words.begin() + 2);
  }
  const auto dashes = std::find(words.begin(), words.end(), "--");
  const bool is_placed = user ? geteuid() == 0 && *user != 0 : getpid() == 1;
  if (!is_placed || dashes == words.end() || dashes - words.begin() < limit_count) {
    throw std::runtime_error("only `gpulab grade` starts this, inside a sandbox");
  }
  const Limits limits = {std::stoi(words[0]), std::stod(words[1]), std::stoull(words[2]),
                         std::stoull(words[3]), std::stoull(words[4])};
  if (!user && fs::exists(inbox)) fs::copy(inbox, ".");
  confine(std::stoi(words[5]), words[6]);
  Journal journal;
  Outcome outcome = run_watched({.arguments = {dashes + 1, words.end()}, .limits = limits}, user);

  std::vector<std::optional<std::string>> parts;
  const auto add = [&](const std::string& name, std::optional<std::string> bytes,
                       std::size_t most) {
    if (bytes && bytes->size() > most) {
      if (outcome.ending == Ending::exited) outcome.ending = Ending::output_limit;
      outcome.output += fmt::format("\nthe {} is larger than {} MiB\n", name, most >> 20);
      bytes.reset();
    }
    parts.push_back(std::move(bytes));
  };
  add("list of findings", journal.finish(), most_text_bytes);
  for (auto name = words.begin() + limit_count; name != dashes; ++name) {
    const std::size_t most = *name == program_name ? most_program_bytes : most_text_bytes;
    add(*name, read_output(*name, most), most);
  }
  fmt::print("{}{} {}\n", greeting, static_cast<int>(outcome.ending), outcome.code);
  send(outcome.output);
  for (const std::optional<std::string>& part : parts) send(part);
}

}  // namespace
}  // namespace gpulab::sandbox_init

int main(int argc, char** argv) {
  try {
    gpulab::sandbox_init::serve({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpulab-sandbox-init: %s\n", error.what());
    return 2;
  }
}
