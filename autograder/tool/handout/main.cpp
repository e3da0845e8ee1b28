// gpulab-handout COMMAND NAME=VALUE... The gpulab tool checks the command line and starts this.
#include "base/error.hpp"
#include "base/helper_program.hpp"
#include "handout/commands.hpp"
#include "handout/selection.hpp"

namespace gpulab::handout {
namespace {

int dispatch(tool::Invocation& call) {
  const std::string& command = call.command;
  auto& given = call.values;
  for (const auto& [key, value] : given) {
    if (split_list(value).empty()) throw tool::Error("`" + key + "` was given an empty value");
  }
  const bool force = given.contains("force");
  if (command == "init") return init_command(given["dir"]);
  if (command == "release") {
    return release_command(
        {given["dir"], split_list(given["labs"]), split_list(given["allow"]), force});
  }
  if (command == "update") {
    return update_command({given["handout"], given["into"], given.contains("dry-run"), force});
  }
  if (command == "pack") {
    return pack_command(
        {given["lab"], split_list(given["author"]), given["out"], !given.contains("no-check")});
  }
  if (command == "new-lab") return new_lab_command({given["name"], given["from"], given["title"]});
  throw tool::Error("this program is started by ./gpulab");
}

}  // namespace
}  // namespace gpulab::handout

int main(int argc, char** argv) {
  return gpulab::tool::helper_main(argc, argv, gpulab::handout::dispatch);
}
