// The view command, and bench without a GPU, through the real tool.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/runtime.hpp"
#include "toolchain/toolchain.hpp"

namespace gpulab::benchmarking {
namespace fs = std::filesystem;
using namespace tool;
namespace {

struct Viewer {
  TemporaryFolder temporary;
  fs::path root = fs::canonical(temporary.path()) / "a course";
  std::string command = "view";

  void copy(const char* course) const {
    fs::copy(source_root() / "autograder/tool" / course, root, fs::copy_options::recursive);
  }

  void expect(Args arguments, int status, const Args& parts) const {
    arguments.insert(arguments.begin(), {build_folder() / "bin/gpulab", command});
    const Outcome outcome =
        run_process({.arguments = arguments,
                     .folder = root,
                     .environment = {{"GPULAB_COURSE_DIR", root}, {"CUDA_VISIBLE_DEVICES", ""}}});
    INFO(outcome.output);
    CHECK(outcome.code == status);
    for (const std::string& part : parts) CHECK_MESSAGE(contains(outcome.output, part), part);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Viewer, "view runs a lab's viewer, and explains what stops it") {
  copy("bench/tests/course");
  write_file(root / "my photo", "");
  expect({"93", "--solution", "--input", "my photo", "--out", "a.png", "--", "--size=3", "x y"}, 0,
         {"[--input][my photo][--out][a.png][--size=3][x y] " +
          (root / "labs/93-show/greeting.txt 42").string()});
  expect({"93", "--solution", "--", "refuse"}, 2, {"42"});
  expect({"93", "--solution", "--", "picture"}, 2, {"gpulab: this is no picture"});
  expect({"93", "--solution", "--", "shader"}, 1, {"does not compile", "shade.frag:3: no such"});
  expect({"93", "--solution", "--", "crash"}, 1, {"signal 6", "check 93 --solution"});
  expect({"93"}, 1, {"93-show / twice", "twice.cpp, and delete not_started() on line 3"});
  expect({"93", "--input", "absent.png"}, 2, {"absent.png: No such file"});
  expect({"93", "--input", "my photo", "--out", "my photo"}, 2, {"would overwrite the input"});

  write_file(root / "mine/twice.cpp", "int twice(int x) { return oops; }");
  expect({"93", "--from", "mine"}, 1, {"mine/twice.cpp:1:", "there is no file mine/model.cpp"});
  write_file(root / "mine/twice.cpp", "int helper = 3; int twice(int x) { return helper * x; }");
  expect({"93", "--from", "mine"}, 0, {"greeting.txt 63"});
  write_file(root / "mine/model.cpp", "void absent(); int\u00A0main() { absent(); }");
  expect({"93", "--from", "mine"}, 0, {"greeting.txt 63"});
  write_file(root / "mine/model.cpp", "int helper = 4;");
  expect({"93", "--from", "mine"}, 1, {"two task files define the same name", "helper"});
}

TEST_CASE_FIXTURE(Viewer, "bench can use a task that is not assigned") {
  copy("bench/tests/course");
  command = "bench";
  write_file(root / "labs/93-show/assignment.toml",
             "format = 1\nposition = 1\n[points]\nmodel = 50\n");
  expect({"93", "--solution", "--plots", "plots"}, 0, {"93-show-fit.svg"});
}

TEST_CASE_FIXTURE(Viewer, "view runs a CUDA lab on the simulator, and shows its findings") {
  copy("cli/tests/course");
  expect({"90"}, 2, {"90-fixture has nothing to view"});
  write_file(root / "labs/90-fixture/view.cpp", R"(#include <cuda_runtime.h>
#include <cstdio>
#include "fixture.hpp"
int main(int argc, char**) {
  float value = 4;
  float *in, *out;
  cudaMalloc(&in, sizeof value);
  cudaMalloc(&out, sizeof value);
  cudaMemcpy(in, &value, sizeof value, cudaMemcpyHostToDevice);
  twice(in, out, argc);
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  std::printf("it is %g\n", value);
  cudaFree(in);
  cudaFree(out);
})");
  const fs::path task = root / "solutions/90-fixture/twice.cu";
  write_file(task, read_file(task) + "void main() {}");
  expect({"90", "--solution"}, 0, {"using the simulator", "it is 8"});
  expect({"90", "--solution", "--", "one too many"}, 1, {"FAIL", "twice.cu:"});
}

TEST_CASE_FIXTURE(Viewer, "bench estimates a CUDA lab's times if there is no GPU") {
  copy("cli/tests/course");
  command = "bench";
  write_file(root / "labs/90-fixture/bench.cu", R"(#include <gpulab/bench.hpp>
#include "fixture.hpp"
void run(bench::Session& session) {
  const std::size_t n = session.fit(1 << 28, 8);
  gpulab::DeviceBuffer<float> in(std::vector<float>(n, 3)), out(n);
  bench::Case problem = {"floats", n, 8e-9 * n};
  session.time_baseline(problem, "a copy", [&] {
    cudaMemcpy(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice);
  });
  session.time_task(problem, {.task = "twice",
                              .prepare = [&] { bench::poison(out); },
                              .run = [&] { twice(in.data(), out.data(), n); },
                              .is_right = [&] { return out.to_vector().back() == 6; }});
}
int main(int argc, char** argv) { return bench::main(argc, argv, run); })");
  const Args twice = {"90", "--task", "twice", "--plots", "plots", "--json", "out.json"};
  const auto seconds = [&] {
    return nlohmann::json::parse(read_file(root / "out.json"))["results"][0]["seconds"]
        .get<double>();
  };
  expect(joined(twice, {"--solution"}), 0, {"NVIDIA H100, estimated", "ladder.svg"});
  CHECK(seconds() * 1.66e9 / (1 << 16) == doctest::Approx(1).epsilon(0.1));  // Starting its blocks
  expect(joined(twice, {"--solution", "--gpu", "t4"}), 0, {"Tesla T4, estimated"});
  CHECK(seconds() * 278e9 / (8 << 22) == doctest::Approx(1).epsilon(0.1));  // Main memory
  write_file(root / "labs/90-fixture/twice.cu", "void twice(const float*, float*, int) {}");
  expect(twice, 1, {"wrong"});
}

}  // namespace gpulab::benchmarking
