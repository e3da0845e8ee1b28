// gpulab-gradescope COMMAND NAME=VALUE... The gpulab tool and a bundle's scripts start this.
#include <iostream>

#include "classroom/gradescope/bundle.hpp"
#include "grading/error.hpp"

int main(int argc, char** argv) {
  using namespace gpulab::classroom::gradescope;
  try {
    const std::string command = argc > 1 ? argv[1] : "";
    std::map<std::string, std::string> given;
    for (int i = 2; i < argc; ++i) {
      const std::string word = argv[i];
      given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
    if (command == "export") return export_bundle(given);
    if (command == "prepare") return prepare(std::filesystem::canonical(given["source"]));
    if (command == "grade") return grade(std::filesystem::canonical(given["source"]));
    throw gpulab::grading::Error("use `gpulab export`");
  } catch (const std::exception& error) {
    std::cerr << "gpulab: " << error.what() << '\n';
    return 2;
  }
}
