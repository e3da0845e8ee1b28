// The machine's GPUs, lent to one command at a time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "toolchain/execution_context.hpp"

namespace gpulab::classroom {

struct GpuCard {
  std::string id;  ///< As CUDA_VISIBLE_DEVICES takes it. Empty for a GPU that is not NVIDIA's.
  std::string name = {};
  int capability = 0;
  std::vector<std::string> files = {};  ///< What a sandbox must show for it to work.
};

/// NVIDIA's GPUs, of those that CUDA_VISIBLE_DEVICES leaves. Failing those, one entry stands for
/// all others. Throws an Error if they are not all alike, since scores would then depend on luck.
std::vector<GpuCard> visible_gpus();

/// While it lives, no other thread or grader on this machine, whoever's it is, holds its card.
class GpuLease {
 public:
  /// Waits for any of the cards, or until `cancelled` says yes.
  GpuLease(const std::vector<GpuCard>& cards, const std::function<bool()>& cancelled);
  ~GpuLease();
  GpuLease(const GpuLease&) = delete;
  GpuLease& operator=(const GpuLease&) = delete;

  /// Null if the wait was cancelled.
  const GpuCard* card() const { return card_; }

 private:
  const GpuCard* card_ = nullptr;
  int socket_ = -1;
};

/// Passes a command on to `run`: with a card to itself if it needs one, and otherwise with none.
tool::Outcome run_with_gpus(const std::vector<GpuCard>& cards, tool::Command command,
                            const tool::Runner& run);

}  // namespace gpulab::classroom
