// grade --device gpu, as far as it goes with a stand-in for the driver.
#include "classroom/grade/gpus.hpp"

#include <atomic>

#include "mock_gpu.hpp"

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

TEST_CASE_FIXTURE(MockGpuClassroom, "a GPU that is absent costs no student") {
  CHECK_HAS(refusal_on_gpu(), "there is no GPU to use");
}

}  // namespace
}  // namespace gpulab::classroom
