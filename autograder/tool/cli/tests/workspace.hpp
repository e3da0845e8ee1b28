// A copy of the fixture course, in a folder with spaces in its name, in which to run the real tool.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

/// Shows the whole text when the part is not in it.
#define CHECK_HOLDING(text, part, wanted)                                  \
  do {                                                                     \
    const std::string& whole = (text);                                     \
    CHECK_MESSAGE(gpulab::tool::contains(whole, part) == (wanted), whole); \
  } while (false)
#define CHECK_HAS(text, part) CHECK_HOLDING(text, part, true)
#define CHECK_LACKS(text, part) CHECK_HOLDING(text, part, false)

namespace gpulab::cli {

using Json = nlohmann::json;
using Args = std::vector<std::string>;

class Workspace {
 public:
  Workspace();

  std::filesystem::path path(const std::string& name) const { return root_ / name; }
  std::string read(const std::string& name) const { return tool::read_file(path(name)); }
  void write(const std::string& name, const std::string& text) const;
  void write_script(const std::string& name, const std::string& body) const;
  void replace(const std::string& name, const std::string& old_text, const std::string& text) const;

  tool::Outcome run(const Args& arguments) const;
  tool::Outcome tool(Args arguments) const;

  /// Runs a line of bash, in which $TOOL is the tool.
  tool::Outcome shell(const std::string& line) const;

  /// As shell(), on a terminal at which `typed` is typed.
  tool::Outcome on_terminal(const std::string& line, const std::string& typed = "") const;

  tool::Environment environment;

 private:
  tool::TemporaryFolder folder_;
  std::filesystem::path root_;
};

}  // namespace gpulab::cli
