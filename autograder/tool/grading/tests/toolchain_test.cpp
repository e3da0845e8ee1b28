#include <doctest/doctest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/execution_context.hpp"
#include "toolchain/libraries.hpp"

namespace gpulab::tool {
namespace {

/// Starts six commands together, each of which waits for up to `patience` to see all the others.
int most_at_once(bool gpu, std::chrono::milliseconds patience) {
  constexpr int count = 6;
  std::atomic<int> running = 0;
  std::atomic<int> most = 0;
  const Runner wait = [&](const Command&) {
    const int now = ++running;
    int known = most;
    while (known < now && !most.compare_exchange_weak(known, now)) continue;
    const auto end = std::chrono::steady_clock::now() + patience;
    while (most < count && std::chrono::steady_clock::now() < end) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    --running;
    return Outcome();
  };
  // Each task of a check has a runner of its own.
  const Command command{.arguments = {}, .allowances = {.gpu = gpu}};
  parallel_for(
      count, [&](std::size_t) { sharing_gpu(wait)(command); }, count);
  return most;
}

TEST_CASE("at most two commands use the GPU at once, and other commands do not wait") {
  CHECK(most_at_once(true, std::chrono::milliseconds(200)) <= 2);
  CHECK(most_at_once(false, std::chrono::seconds(60)) == 6);
}

TEST_CASE("a word is repeated for each value of its placeholder, but a shell's command is not") {
  CHECK(expand({"-I{two}", "{none}", "cc {two} {none}"}, {{"two", {"a", "b"}}, {"none", {}}}) ==
        Args{"-Ia", "-Ib", "cc a b "});
}

TEST_CASE("cuBLAS is linked only by nvcc, and the harness only to tests") {
  const auto link_for = [](const char* pass) {
    return compile_placeholders(*default_runtime(), pass, {.libraries = {"thrust", "cublas"}})
        .at("link");
  };
  CHECK(link_for("sim") == Args{built_file("harness_sim")});
  CHECK(link_for("gpu").back() == "-lcublas");
  CHECK(link_for("bench") == Args{"-lcublas"});
}

TEST_CASE("a lab or a runtime that links stb gets libpng and libjpeg, and stb where it is there") {
  Runtime runtime = *default_runtime();
  Args wanted = {"-lm", "-lpng", "-ljpeg"};
  const Command search = {.arguments = {built_file("c++"), "-print-file-name=libstb.so"},
                          .environment = compiler_environment()};
  if (run_process(search).output.starts_with('/')) wanted.emplace_back("-lstb");
  CHECK(compile_placeholders(runtime, "bench", {.linked = {"stb", "m"}}).at("link") == wanted);
  runtime.link = {"-lm", "-lstb"};
  CHECK(compile_placeholders(runtime, "bench", {}).at("link") == wanted);
}

TEST_CASE("a library of NVIDIA's is known by the functions that are called") {
  CHECK(options_to_link({"cudaMalloc", "cublasCreate_v2", "cublasSgemm_v2"}) == Args{"-lcublas"});
  CHECK(options_to_link({"cusparseSpMV", "printf"}) == Args{"-lcusparse"});
  CHECK(options_to_link({"cudaMalloc", "use_cublas"}).empty());
}

TEST_CASE("a target that was left out is built once its packages are there") {
  const TemporaryFolder project;
  const std::filesystem::path script = project.path() / "cmake/build-targets.sh";
  write_file(script, read_file(source_root() / "cmake/build-targets.sh"));
  write_file(project.path() / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(mock NONE)
    if(EXISTS ${PROJECT_SOURCE_DIR}/package)
      add_custom_target(part)
    else()
      message(STATUS "part is left out, because it needs a package")
    endif())");
  const auto build = [&] {
    return run_process({{"bash", script, project.path() / "build", "the part", "part"}});
  };
  const Outcome before = build();
  CHECK(before.code == 2);
  CHECK(contains(before.output, "because it needs a package"));
  write_file(project.path() / "package", "");
  CHECK(build().succeeded());
}

}  // namespace
}  // namespace gpulab::tool
