#include "browser_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

namespace gpulab::webgl {
namespace fs = std::filesystem;
namespace {

constexpr const char* advice =
    "Install Debian's chromium-headless-shell, or set GPULAB_CHROMIUM to a Chromium or Chrome that "
    "is not a snap: see docs/webgl.md.";

std::optional<std::string> find_program(const std::string& name) {
  const auto runs = [](const fs::path& file) {
    return access(file.c_str(), X_OK) == 0 && !fs::is_directory(file);
  };
  if (name.find('/') != std::string::npos) return runs(name) ? std::optional(name) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (runs(fs::path(folder) / name)) return fs::path(folder) / name;
  }
  return std::nullopt;
}

std::string find_browser() {
  if (const char* named = std::getenv("GPULAB_CHROMIUM"); named != nullptr && *named != '\0') {
    if (const auto program = find_program(named)) return *program;
    throw NoBrowser(std::string("GPULAB_CHROMIUM is ") + named +
                    ", which is not a program. Give its whole path.");
  }
  for (const char* name : {"chromium-headless-shell", "/opt/chromium/chrome-headless-shell",
                           "/opt/google/chrome/chrome", "chromium"}) {
    if (const auto program = find_program(name)) return *program;
  }
  throw NoBrowser(std::string("no Chromium was found. ") + advice);
}

std::vector<std::string> flags_for(Graphics graphics, bool sandboxed) {
  std::vector<std::string> flags = {"--headless",
                                    "--remote-debugging-pipe",
                                    "--enable-unsafe-swiftshader",
                                    "--no-first-run",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--disable-quic",
                                    "--no-proxy-server",
                                    "--host-resolver-rules=MAP * ~NOTFOUND",
                                    "--disable-dev-shm-usage",
                                    "--disable-gpu-watchdog",
                                    "--disable-gpu-shader-disk-cache",
                                    "--password-store=basic",
                                    "--hide-scrollbars"};
  if (!sandboxed) flags.insert(flags.end(), {"--no-sandbox", "--no-zygote"});
  // Chromium reaches a GPU through an X display, even when it is headless.
  const char* display = std::getenv("DISPLAY");
  if (graphics == Graphics::best && display != nullptr && *display != '\0') {
    flags.emplace_back("--enable-gpu");
    return flags;
  }
  flags.emplace_back("--use-angle=swiftshader");
  if (!sandboxed) flags.emplace_back("--in-process-gpu");
  return flags;
}

struct Member {
  pid_t id;
  long ticks;  // of processor time
};

/// `root` and each process below it, parents before their children.
std::vector<Member> family_of(pid_t root) {
  std::multimap<pid_t, Member> children;
  std::vector<Member> family;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const pid_t id = std::atoi(entry.path().filename().c_str());
    std::string line;
    if (id == 0 || !std::getline(std::ifstream(entry.path() / "stat"), line)) continue;
    // The fields after the name, which may hold anything: see proc(5).
    std::istringstream rest(line.substr(line.rfind(')') + 1));
    const std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
    if (fields.size() < 13) continue;
    const long ticks = std::stol(fields[11]) + std::stol(fields[12]);
    children.insert({std::stoi(fields[1]), {id, ticks}});
    if (id == root) family.push_back({id, ticks});
  }
  for (std::size_t i = 0; i < family.size(); ++i) {
    const auto [first, last] = children.equal_range(family[i].id);
    for (auto child = first; child != last; ++child) family.push_back(child->second);
  }
  return family;
}

/// Chromium reads requests from descriptor 3, and answers on 4.
[[noreturn]] void become_browser(std::vector<std::string> words, const fs::path& profile,
                                 int requests, int answers) {
  const int in = fcntl(requests, F_DUPFD, 10);
  const int out = fcntl(answers, F_DUPFD, 10);
  const int log = open((profile / "log").c_str(), O_WRONLY | O_CREAT, 0600);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  dup2(in, 3);
  dup2(out, 4);
  closefrom(5);
  for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
    setenv(name, profile.c_str(), 1);
  }
  for (const char* name : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"}) {
    setenv(name, "disabled:", 1);
  }
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  execvp(arguments[0], arguments.data());
  std::perror(arguments[0]);
  _exit(127);
}

}  // namespace

bool may_use_sandbox() { return geteuid() != 0 && prctl(PR_GET_SECCOMP) == 0; }

BrowserProcess::BrowserProcess(const BrowserOptions& options, bool sandboxed)
    : program_(find_browser()) {
  std::string profile = fs::absolute(options.scratch) / "gpulab-profile-XXXXXX";
  std::array<int, 2> requests{};
  std::array<int, 2> answers{};
  if (mkdtemp(profile.data()) == nullptr || pipe2(requests.data(), O_CLOEXEC) != 0 ||
      pipe2(answers.data(), O_CLOEXEC) != 0) {
    throw NoBrowser("cannot make " + profile + " and two pipes: " + std::strerror(errno));
  }
  profile_ = profile;
  std::vector<std::string> words = flags_for(options.graphics, sandboxed);
  words.insert(words.begin(), program_);
  words.insert(words.end(), {"--user-data-dir=" + profile, "about:blank"});

  std::signal(SIGPIPE, SIG_IGN);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // so that we can wait for its children, too
  child_ = fork();
  if (child_ < 0) throw NoBrowser("cannot start " + program_ + ": " + std::strerror(errno));
  if (child_ == 0) become_browser(words, profile_, requests[0], answers[1]);
  close(requests[0]);
  close(answers[1]);
  requests_ = requests[1];
  answers_ = answers[0];
}

BrowserProcess::~BrowserProcess() {
  // Nothing of it is worth saving, and a shader that never ends would hold up a polite request.
  const std::vector<Member> family = family_of(child_);
  for (const Member& member : family) kill(member.id, SIGKILL);
  for (const Member& member : family) waitpid(member.id, nullptr, 0);
  close(requests_);
  close(answers_);
  // A process that is dying may yet finish making a file.
  std::error_code error;
  for (int attempt = 0; attempt < 20; ++attempt) {
    fs::remove_all(profile_, error);
    if (!error) break;
    poll(nullptr, 0, 20);
  }
}

void BrowserProcess::write(const std::string& message) {
  // The zero after the text ends the message.
  for (std::size_t done = 0; done <= message.size();) {
    const ssize_t count = ::write(requests_, message.c_str() + done, message.size() + 1 - done);
    if (count < 0 && errno != EINTR) throw BrowserError("the browser has ended");
    if (count > 0) done += count;
  }
}

std::optional<std::string> BrowserProcess::read() {
  std::size_t end = unread_.find('\0');
  while (end == std::string::npos) {
    pollfd waiting = {answers_, POLLIN, 0};
    if (poll(&waiting, 1, 100) <= 0) return std::nullopt;
    std::array<char, 65536> buffer;
    const ssize_t count = ::read(answers_, buffer.data(), buffer.size());
    if (count <= 0) throw BrowserError("the browser has ended");
    unread_.append(buffer.data(), count);
    end = unread_.find('\0', unread_.size() - count);
  }
  std::string message = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return message;
}

double BrowserProcess::processor_seconds() const {
  double total = 0;
  for (const Member& member : family_of(child_)) total += static_cast<double>(member.ticks);
  return total / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::string BrowserProcess::complaint() const {
  constexpr std::size_t most = 1000;
  std::ostringstream log;
  log << std::ifstream(profile_ / "log").rdbuf();
  return log.str().substr(0, most) + "\n" + program_ + " did not start. " + advice;
}

}  // namespace gpulab::webgl
