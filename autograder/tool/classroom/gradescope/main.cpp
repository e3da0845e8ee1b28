// gpulab-gradescope COMMAND NAME=VALUE... The gpulab tool and a bundle's scripts start this.
#include "base/error.hpp"
#include "base/helper_program.hpp"
#include "classroom/gradescope/bundle.hpp"

int main(int argc, char** argv) {
  using namespace gpulab::classroom::gradescope;
  return gpulab::tool::helper_main(argc, argv, [](gpulab::tool::Invocation& call) {
    if (call.command == "export") return export_bundle(call.values);
    const auto source = [&] { return std::filesystem::canonical(call.values["source"]); };
    if (call.command == "prepare") return prepare(source());
    if (call.command == "grade") return grade(source());
    throw gpulab::tool::Error("use `gpulab export`");
  });
}
