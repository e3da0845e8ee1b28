// gpulab-handout COMMAND NAME=VALUE... The gpulab tool checks the command line and starts this.
#include <algorithm>
#include <cstdio>
#include <map>

#include "grading/error.hpp"
#include "grading/text.hpp"
#include "handout/commands.hpp"

namespace gpulab::handout {
namespace {

/// The values of an option that may be repeated, or given a list with commas.
std::vector<std::string> items(std::string value) {
  std::replace(value.begin(), value.end(), ',', '\n');
  std::vector<std::string> found;
  for (const std::string& line : grading::split_lines(value)) {
    if (!grading::trim(line).empty()) found.emplace_back(grading::trim(line));
  }
  return found;
}

int run(const std::string& command, std::map<std::string, std::string> given) {
  for (const auto& [key, value] : given) {
    if (items(value).empty()) throw grading::Error("`" + key + "` was given an empty value");
  }
  const bool force = given.contains("force");
  if (command == "release") {
    return release_command({given["dir"], items(given["labs"]), items(given["allow"]), force});
  }
  if (command == "update") {
    return update_command({given["handout"], given["into"], given.contains("dry-run"), force});
  }
  if (command == "pack") {
    return pack_command(
        {given["lab"], items(given["author"]), given["out"], !given.contains("no-check")});
  }
  if (command == "new-lab") return new_lab_command({given["name"], given["from"], given["title"]});
  throw grading::Error("this program is started by ./gpulab");
}

}  // namespace
}  // namespace gpulab::handout

int main(int argc, char** argv) {
  std::map<std::string, std::string> given;
  for (int i = 2; i < argc; ++i) {
    const std::string word = argv[i];
    given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  try {
    return gpulab::handout::run(argc > 1 ? argv[1] : "", given);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpulab: %s\n", error.what());
    return 2;
  }
}
