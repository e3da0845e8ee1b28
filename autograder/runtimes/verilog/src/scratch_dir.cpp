#include "scratch_dir.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace gpulab::verilog {
namespace {

constexpr int cannot_start = 127;

}  // namespace

ScratchDir::ScratchDir() : folder_(std::filesystem::current_path() / "scratch-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make " + folder_);
  }
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchDir::read(const std::string& name) const { return read_text(path(name)); }

void ScratchDir::write(const std::string& name, const std::string& text) const {
  std::ofstream file(path(name));
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path(name));
}

ToolRun ScratchDir::run(const Args& command) const {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  write("log", "");

  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), command.front());
  if (child == 0) {
    // Yosys gives its temporary folder to a shell unquoted, and saves its history in HOME.
    setenv("TMPDIR", ".", 1);
    setenv("HOME", ".", 1);
    const int log = chdir(folder_.c_str()) == 0 ? open("log", O_WRONLY) : -1;
    if (dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
      execv(arguments[0], arguments.data());
    }
    _exit(cannot_start);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  ToolRun result{status == 0, WIFSIGNALED(status), read("log")};
  if ((WIFEXITED(status) && WEXITSTATUS(status) == cannot_start) ||
      (!result.succeeded && mentions(result.log, "No space left on device"))) {
    throw std::runtime_error("cannot run " + command.front() + "\n" + result.log);
  }
  return result;
}

ToolRun ScratchDir::run_yosys(const std::string& script) const {
  return run({GPULAB_YOSYS, "-q", "-p", script});
}

ToolRun ScratchDir::run_verilator(Args arguments) const {
  arguments.insert(arguments.begin(), {GPULAB_VERILATOR, "--no-timing", "-Wno-fatal"});
  return run(arguments);
}

std::string read_text(const std::string& path) {
  const std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Args lines_of(const std::string& text) {
  Args lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<int> lines_named(const std::string& text, const std::string& file) {
  std::vector<int> lines;
  const std::string mark = file + ':';
  for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark, at + 1)) {
    const int line = std::atoi(text.c_str() + at + mark.size());
    if (line > 0 && std::count(lines.begin(), lines.end(), line) == 0) lines.push_back(line);
  }
  return lines;
}

}  // namespace gpulab::verilog
