// grade --device gpu, as far as it goes with a stand-in for the driver.
#include "classroom/grade/gpus.hpp"

#include <atomic>

#include "classroom.hpp"

namespace gpulab::classroom {
using namespace tool;
namespace {

TEST_CASE("no two commands have the same GPU at once, and a compiler has none") {
  const TemporaryFolder busy;
  const std::string unique = busy.path().filename();
  const std::vector<GpuCard> cards = {{unique + "-a", "Mock", 90}, {unique + "-b", "Mock", 90}};
  Command test{.arguments = {"sh", "-c",
                             "mkdir $CUDA_VISIBLE_DEVICES && sleep 0.2 && touch "
                             "$CUDA_VISIBLE_DEVICES.used && rmdir $CUDA_VISIBLE_DEVICES"},
               .folder = busy.path(),
               .allowances = {.gpu = true}};
  std::atomic<int> alone = 0;
  parallel_for(
      6, [&](std::size_t) { alone += run_with_gpus(cards, test, run_process).succeeded(); }, 6);
  CHECK(alone == 6);
  CHECK(files_in(busy.path()).size() == 2);

  const GpuLease first(cards, {});
  const GpuLease second(cards, {});
  int asked = 0;
  test.cancelled = [&] { return ++asked > 3; };
  CHECK(run_with_gpus(cards, test, run_process).ending == Ending::cancelled);
  const Command compiler{{"sh", "-c", "echo $0 [${CUDA_VISIBLE_DEVICES-all}]", "-arch=native"}};
  CHECK(run_with_gpus(cards, compiler, run_process).output == "-arch=sm_90 []\n");
}

TEST_CASE_FIXTURE(Classroom,
                  "a GPU that is absent, unlike its fellows or broken costs no student") {
  write("class/ann/negate.cu", solved("negate"));
  const std::string manifest = read("labs/90-fixture/lab.toml");  // One task is enough for nvcc.
  write("labs/90-fixture/lab.toml", manifest.substr(0, manifest.find("[[task]]")) +
                                        "[[task]]\nname = 'negate'\ntitle = 'A'\npoints = 100\n");
  write("driver/libcuda.so.1", read_file(MOCK_DRIVER_FOLDER "/libcuda.so.1"));
  environment["LD_LIBRARY_PATH"] = path("driver");
  const auto on_gpu = [&] {
    const Outcome outcome = grade({"--device", "gpu"});
    CHECK(outcome.code == 2);
    CHECK_FALSE(std::filesystem::exists(path("out/grades.csv")));
    return outcome.output;
  };
  CHECK_HAS(on_gpu(), "there is no GPU to use");

  if (!find_nvcc()) FAIL("skipped for want of nvcc");
  environment["MOCK_GPU"] = "9 0 99000 2";
  CHECK_HAS(on_gpu(), "Name GPUs of one kind in CUDA_VISIBLE_DEVICES");

  // nvcc builds the reference solution in the sandbox. Only then does CUDA find the driver wanting.
  environment["MOCK_GPU"] = "9 0 99000";
  CHECK_HAS(on_gpu(), "could not be run:\nerror: cannot find a GPU");
}

}  // namespace
}  // namespace gpulab::classroom
