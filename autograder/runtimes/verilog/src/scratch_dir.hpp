// A scratch folder in which Verilator, Yosys, nextpnr and the compiler are run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab::verilog {

using Args = std::vector<std::string>;

struct ToolRun {
  bool succeeded = false;
  bool was_killed = false;  ///< By a limit on time or memory, or by its own crash.
  std::string log;
};

class ScratchDir {
 public:
  /// Makes the folder inside the working one. The destructor removes it.
  ScratchDir();
  ~ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;

  std::string path(const std::string& name) const { return folder_ + '/' + name; }
  std::string read(const std::string& name) const;
  void write(const std::string& name, const std::string& text) const;

  /// Throws if the program cannot be started.
  ToolRun run(const Args& command) const;
  ToolRun run_yosys(const std::string& script) const;
  ToolRun run_verilator(Args arguments) const;

 private:
  std::string folder_;
};

std::string read_text(const std::string& path);
Args lines_of(const std::string& text);

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Each number that follows "FILE:" in a tool's text, once.
std::vector<int> lines_named(const std::string& text, const std::string& file);

}  // namespace gpulab::verilog
