#include "cli/command_spec.hpp"

#include <unistd.h>

#include <cctype>

#include "base/error.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::cli {

std::string OptionSpec::key() const {
  std::string text = name;
  text.erase(0, text.find_first_not_of('-'));
  for (char& c : text) c = static_cast<char>(std::tolower(c));
  return text;
}

int delegate(const std::string& program, const std::string& description, const Invocation& call) {
  std::vector<std::string> words = call.words();
  words.insert(words.begin(), tool::helper_program(program, description));
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execv(arguments.front(), arguments.data());
  throw tool::Error("cannot start " + words.front());
}

}  // namespace gpulab::cli
