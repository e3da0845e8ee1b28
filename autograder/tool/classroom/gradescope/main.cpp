// gpulab-gradescope COMMAND NAME=VALUE... The gpulab tool and a bundle's scripts start this.
#include "classroom/gradescope/bundle.hpp"
#include "grading/error.hpp"
#include "grading/helper_program.hpp"

int main(int argc, char** argv) {
  using namespace gpulab::classroom::gradescope;
  return gpulab::grading::helper_main(argc, argv, [](gpulab::grading::Invocation& call) {
    if (call.command == "export") return export_bundle(call.values);
    const auto source = [&] { return std::filesystem::canonical(call.values["source"]); };
    if (call.command == "prepare") return prepare(source());
    if (call.command == "grade") return grade(source());
    throw gpulab::grading::Error("use `gpulab export`");
  });
}
